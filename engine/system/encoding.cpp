#include "encoding.h"

#include "engine/syntax/utf8.h"

#include <array>

namespace tenon {
namespace {

constexpr char32_t undecodable = U'\uFFFD';

/// Windows-1252 from 0x80 to 0x9F; all other bytes are their own code points.
constexpr std::u32string_view windowsRange = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD"
                                             U"\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windowsRange.size() == 0x20);

std::string fromUtf16(std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    const auto isLead = [](char32_t unit) { return (unit & 0xFC00) == 0xD800; };
    const auto isTrail = [](char32_t unit) { return (unit & 0xFC00) == 0xDC00; };

    std::string text;
    text.reserve(bytes.size() / 2);
    std::size_t at = bytes.size() >= 2 && unitAt(0) == 0xFEFF ? 2 : 0;
    for (; at + 1 < bytes.size(); at += 2) {
        char32_t character = unitAt(at);
        if (isLead(character) && at + 3 < bytes.size() && isTrail(unitAt(at + 2))) {
            at += 2;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        } else if (isLead(character) || isTrail(character)) {
            character = undecodable;
        }
        utf8::append(text, character);
    }
    if (at < bytes.size())
        utf8::append(text, undecodable);
    return text;
}

std::string fromWindows1252(std::string_view bytes)
{
    std::string text;
    text.reserve(bytes.size());
    for (const unsigned char byte : bytes)
        utf8::append(text,
                     byte >= 0x80 && byte < 0xA0 ? windowsRange[byte - 0x80] : char32_t{byte});
    return text;
}

void appendUtf16(std::string& bytes, char32_t character, bool bigEndian)
{
    if (character > 0xFFFF) {
        appendUtf16(bytes, 0xD800 + ((character - 0x10000) >> 10), bigEndian);
        character = 0xDC00 + (character & 0x3FF);
    }
    bytes += static_cast<char>(bigEndian ? character >> 8 : character);
    bytes += static_cast<char>(bigEndian ? character : character >> 8);
}

bool appendWindows1252(std::string& bytes, char32_t character)
{
    const bool isOwnByte = character < 0x80 || (character >= 0xA0 && character <= 0xFF);
    const std::size_t index = isOwnByte ? 0 : windowsRange.find(character);
    bytes += static_cast<char>(isOwnByte ? character : 0x80 + index);
    return index != std::u32string_view::npos;
}

} // namespace

std::optional<Encoding> detectUtf16(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE"))
        return Encoding::Utf16Little;
    if (bytes.starts_with("\xFE\xFF"))
        return Encoding::Utf16Big;

    // Without a mark: in Latin text, most of every second byte is zero, and few of the others are.
    const std::string_view start = bytes.substr(0, 512);
    const std::size_t units = start.size() / 2;
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < units * 2; ++at)
        zeros[at % 2] += start[at] == '\0' ? 1 : 0;
    const auto zerosStandAt = [&](std::size_t side) {
        return units >= 2 && zeros[side] * 2 > units && zeros[1 - side] * 10 < units;
    };
    if (zerosStandAt(1))
        return Encoding::Utf16Little;
    if (zerosStandAt(0))
        return Encoding::Utf16Big;
    return std::nullopt;
}

Encoding detectEncoding(std::string_view bytes)
{
    if (const auto wide = detectUtf16(bytes))
        return *wide;
    if (bytes.starts_with(utf8::byteOrderMark))
        return Encoding::Utf8WithMark;
    return utf8::isValid(bytes) ? Encoding::Utf8 : Encoding::Windows1252;
}

std::string decodeText(std::string bytes)
{
    const Encoding encoding = detectEncoding(bytes);
    if (encoding == Encoding::Utf8)
        return bytes;
    return decodeText(std::move(bytes), encoding);
}

std::string decodeText(std::string bytes, Encoding encoding)
{
    if (encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big)
        return fromUtf16(bytes, encoding == Encoding::Utf16Big);
    if (encoding == Encoding::Windows1252)
        return fromWindows1252(bytes);
    if (bytes.starts_with(utf8::byteOrderMark))
        bytes.erase(0, utf8::byteOrderMark.size());
    if (utf8::isValid(bytes))
        return bytes;
    return utf8::repaired(bytes);
}

std::optional<std::string> encodeText(std::string_view text, Encoding encoding)
{
    if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithMark)
        return std::string(encoding == Encoding::Utf8 ? "" : utf8::byteOrderMark).append(text);
    const bool bigEndian = encoding == Encoding::Utf16Big;
    std::string bytes;
    if (encoding != Encoding::Windows1252)
        appendUtf16(bytes, 0xFEFF, bigEndian);
    while (!text.empty()) {
        const auto character = utf8::decode(text).value_or(utf8::CodePoint{undecodable, 1});
        text.remove_prefix(character.bytes);
        if (encoding != Encoding::Windows1252)
            appendUtf16(bytes, character.value, bigEndian);
        else if (!appendWindows1252(bytes, character.value))
            return std::nullopt;
    }
    return bytes;
}

} // namespace tenon
