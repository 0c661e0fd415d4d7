// Text as people save it, turned into UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

enum class Encoding : std::uint8_t { Utf8, Utf8WithMark, Utf16Little, Utf16Big, Windows1252 };

/// UTF-16 if a byte order mark or the pattern of zero bytes at the start says so.
std::optional<Encoding> detectUtf16(std::string_view bytes);

/// What is neither UTF-16 nor valid UTF-8 is taken for Windows-1252.
Encoding detectEncoding(std::string_view bytes);

/// Valid UTF-8 without a byte order mark; U+FFFD stands for what cannot be decoded. Text that is
/// so already is handed back without a copy. Line ends stay as they are.
std::string decodeText(std::string bytes);
std::string decodeText(std::string bytes, Encoding encoding);

/// The reverse; UTF-16 gets a byte order mark. Nothing if the encoding lacks a character.
std::optional<std::string> encodeText(std::string_view text, Encoding encoding);

} // namespace tenon
