// Text as people save it, turned into UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

enum class Encoding : std::uint8_t { Utf8, Utf8WithMark, Utf16Little, Utf16Big, Windows1252 };

bool isValidUtf8(std::string_view bytes);

/// How many bytes at the start are whole, valid UTF-8 characters.
std::size_t validUtf8Prefix(std::string_view bytes);

/// UTF-16 if a byte order mark or the pattern of zero bytes at the start says so.
std::optional<Encoding> detectUtf16(std::string_view bytes);

/// What is neither UTF-16 nor valid UTF-8 is taken for Windows-1252.
Encoding detectEncoding(std::string_view bytes);

/// Valid UTF-8 without a byte order mark; U+FFFD stands for what cannot be decoded. Text that is
/// so already is handed back without a copy. Line ends stay as they are.
std::string decodeText(std::string bytes);
std::string decodeText(std::string bytes, Encoding encoding);

/// Each stray byte becomes U+FFFD: for what a server or another program sent.
std::string repairUtf8(std::string bytes);

void appendUtf8(std::string& text, char32_t character);

/// The first `count` characters of UTF-8 text.
std::string_view firstCharacters(std::string_view text, std::size_t count);

} // namespace tenon
