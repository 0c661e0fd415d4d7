// A temporary folder, and checks on the engine's texts that show them when they fail.
#pragma once

#include "test.h"

#include <QTemporaryDir>

#include <fstream>
#include <map>
#include <sstream>

namespace tenon::test {

class Scratch {
public:
    explicit Scratch(const std::map<std::string, std::string>& files = {})
    {
        for (const auto& [name, text] : files)
            write(name, text);
    }

    std::filesystem::path root() const { return m_folder.path().toStdString(); }
    std::filesystem::path operator/(const std::string& name) const { return root() / name; }

    /// Makes the folders above the file too.
    std::filesystem::path write(const std::string& name, std::string_view bytes) const
    {
        std::filesystem::create_directories((root() / name).parent_path());
        std::ofstream(root() / name, std::ios::binary) << bytes;
        return root() / name;
    }

    std::string read(const std::string& name) const
    {
        std::ostringstream bytes;
        bytes << std::ifstream(root() / name, std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    QTemporaryDir m_folder;
};

inline QString shown(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

inline QString shown(const char* text)
{
    return text;
}

inline QString shown(const QString& text)
{
    return text;
}

} // namespace tenon::test

#define TENON_SAME(actual, expected)                                                               \
    QCOMPARE(::tenon::test::shown(actual), ::tenon::test::shown(expected))

#define TENON_MENTIONS(text, part)                                                                 \
    do {                                                                                           \
        const QString searched = ::tenon::test::shown(text);                                       \
        QVERIFY2(searched.contains(::tenon::test::shown(part)), qUtf8Printable(searched));         \
    } while (false)
