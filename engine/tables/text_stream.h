// A window that slides over a file or a pipe, so that a table of any length takes little memory.
#pragma once

#include "engine/syntax/diagnostic.h"
#include "engine/system/descriptor.h"
#include "engine/system/encoding.h"

#include <filesystem>

namespace tenon {

/// UTF-16 is decoded and a byte order mark dropped. Other bytes pass as they are.
class TextStream {
public:
    /// "-" is standard input. The window then holds the first 64 KiB.
    static Result<TextStream> open(const std::filesystem::path& file);
    /// The window holds all of it.
    static TextStream ofText(std::string_view text);

    std::string_view window() const { return std::string_view(m_text).substr(m_used); }
    void consume(std::size_t bytes) { m_used += bytes; }
    /// Where the window starts in the text of `ofText`.
    std::uint32_t offset() const { return static_cast<std::uint32_t>(m_used); }
    /// Makes the window longer, unless it reaches the end already.
    Result<> extend();
    bool reachesEnd() const { return m_ended; }

    /// A cell or line as UTF-8: what is not is taken for Windows-1252. Nothing if the file is
    /// marked as Unicode, so that such bytes are damage.
    std::optional<std::string> repaired(std::string_view bytes) const;

private:
    TextStream() = default;
    Result<std::string> read(std::size_t bytes);
    void append(std::string bytes);

    std::filesystem::path m_file;
    Descriptor m_descriptor;
    Encoding m_encoding = Encoding::Utf8;
    std::string m_halfCharacter;
    std::string m_text;
    std::size_t m_used = 0;
    bool m_ended = false;
};

} // namespace tenon
