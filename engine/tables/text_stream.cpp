#include "text_stream.h"

#include "engine/syntax/utf8.h"
#include "engine/system/files.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

namespace tenon {
namespace {

constexpr std::size_t pieceBytes = 64 << 10;

} // namespace

Result<TextStream> TextStream::open(const std::filesystem::path& file)
{
    TextStream stream;
    stream.m_file = file;
    stream.m_descriptor = Descriptor(file == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                 : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!stream.m_descriptor)
        return failure(fileError("read", file, errno));
    auto start = stream.read(pieceBytes);
    if (!start)
        return failure(start.error());

    if (start->starts_with(utf8::byteOrderMark)) {
        stream.m_encoding = Encoding::Utf8WithMark;
        stream.m_used = utf8::byteOrderMark.size();
    } else if (const auto wide = detectUtf16(*start); wide && !start->starts_with("PK\3\4")) {
        stream.m_encoding = *wide;
    }
    stream.append(std::move(*start));
    return stream;
}

TextStream TextStream::ofText(std::string_view text)
{
    TextStream stream;
    stream.m_text = text;
    stream.m_ended = true;
    return stream;
}

Result<> TextStream::extend()
{
    if (m_ended)
        return {};
    m_text.erase(0, std::exchange(m_used, 0));
    // Doubling keeps the work linear where one row is longer than the window.
    auto bytes = read(std::max(pieceBytes, m_text.size()));
    if (!bytes)
        return failure(bytes.error());
    append(std::move(*bytes));
    return {};
}

Result<std::string> TextStream::read(std::size_t bytes)
{
    std::string piece(bytes, '\0');
    std::size_t filled = 0;
    while (filled < bytes && !m_ended) {
        const ssize_t count = ::read(m_descriptor.number(), piece.data() + filled, bytes - filled);
        if (count < 0 && errno != EINTR)
            return failure(fileError("read", m_file, errno));
        filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        m_ended = count == 0;
    }
    piece.resize(filled);
    return piece;
}

void TextStream::append(std::string bytes)
{
    if (m_encoding != Encoding::Utf16Little && m_encoding != Encoding::Utf16Big) {
        m_text += bytes;
        return;
    }
    bytes.insert(0, std::exchange(m_halfCharacter, {}));
    if (!m_ended) {
        std::size_t whole = bytes.size() - bytes.size() % 2;
        const char high = bytes[whole - (m_encoding == Encoding::Utf16Big ? 2 : 1)];
        if ((high & 0xFC) == 0xD8) // the first of a surrogate pair
            whole -= 2;
        m_halfCharacter = bytes.substr(whole);
        bytes.resize(whole);
    }
    m_text += decodeText(std::move(bytes), m_encoding);
}

std::optional<std::string> TextStream::repaired(std::string_view bytes) const
{
    if (m_encoding != Encoding::Utf8)
        return std::nullopt;
    return decodeText(std::string(bytes), Encoding::Windows1252);
}

} // namespace tenon
