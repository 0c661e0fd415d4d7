#include "table_headings.h"

#include "engine/documents/office_archive.h"
#include "engine/syntax/lexer.h"
#include "engine/syntax/utf8.h"
#include "engine/system/encoding.h"
#include "engine/system/files.h"

#include <fstream>
#include <map>
#include <mutex>

namespace tenon {
namespace {

Heading headingAt(std::string_view text, Span span)
{
    const auto isPadding = [](char byte) { return isBlank(byte) || byte == '"'; };
    while (span.begin < span.end && isPadding(text[span.begin]))
        ++span.begin;
    while (span.begin < span.end && isPadding(text[span.end - 1]))
        --span.end;
    constexpr std::string_view expect = "expect";
    const std::string_view cell = text.substr(span.begin, span.end - span.begin);
    const bool isExpectation = cell.size() > expect.size() + 1
                               && (cell[expect.size()] == ' ' || cell[expect.size()] == '_')
                               && headingKey(cell.substr(0, expect.size())) == expect;
    const std::uint32_t skipped = isExpectation ? expect.size() + 1 : 0;
    return {std::string(cell.substr(skipped)), {span.begin + skipped, span.end}, isExpectation};
}

std::vector<Heading> jsonKeys(std::string_view text)
{
    std::vector<Heading> keys;
    Lexer lexer(text);
    for (Token before, token = lexer.next(); !token.is(Token::Kind::End); token = lexer.next()) {
        if (before.is(Token::Kind::String) && text[token.span.begin] == ':')
            keys.push_back(headingAt(text, before.span));
        before = token;
    }
    return keys;
}

std::vector<Heading> firstFullLine(std::string_view text)
{
    constexpr int mostTitleLines = 10;
    std::vector<Heading> firstLine;
    std::vector<Heading> cells;
    std::uint32_t begin = text.starts_with(utf8::byteOrderMark) ? utf8::byteOrderMark.size() : 0;
    bool inQuotes = false;
    for (std::uint32_t at = begin, line = 0; at <= text.size() && line < mostTitleLines; ++at) {
        const char byte = at < text.size() ? text[at] : '\n';
        inQuotes = inQuotes != (byte == '"');
        if (inQuotes || std::string_view(",;\t\n").find(byte) == std::string_view::npos)
            continue;
        if (Heading cell = headingAt(text, {begin, at}); !cell.name.empty())
            cells.push_back(std::move(cell));
        begin = at + 1;
        if (byte != '\n')
            continue;
        if (cells.size() > 1 && !text.starts_with("sep="))
            return cells;
        if (firstLine.empty())
            firstLine = cells;
        cells.clear();
        ++line;
    }
    return firstLine;
}

/// A spreadsheet lists its texts in the order of their first use, so the headings come early.
std::vector<Heading> firstTextsOfSpreadsheet(const std::filesystem::path& file)
{
    constexpr std::size_t mostTexts = 500;
    std::vector<Heading> texts;
    auto bytes = readBytes(file);
    const auto archive = OfficeArchive::open(file.string(), bytes ? std::move(*bytes) : "");
    if (!archive)
        return texts;
    const std::string shared = "xl/sharedStrings.xml";
    const auto part = archive->xml(archive->contains(shared) ? shared : "xl/worksheets/sheet1.xml");
    if (!part)
        return texts;
    part->find_node([&](pugi::xml_node node) {
        if (localName(node) == "t") {
            const std::string_view text = node.child_value();
            texts.push_back(headingAt(text, {0, static_cast<std::uint32_t>(text.size())}));
            texts.back().span = {};
        }
        return texts.size() == mostTexts;
    });
    return texts;
}

/// Unpacking a spreadsheet is too slow to repeat at every keystroke.
std::vector<Heading> rememberedSpreadsheet(const std::filesystem::path& file)
{
    static std::mutex mutex;
    static std::map<std::filesystem::path,
                    std::pair<std::filesystem::file_time_type, std::vector<Heading>>>
        known;
    std::error_code unreadable;
    const auto changed = std::filesystem::last_write_time(file, unreadable);
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = known.try_emplace(file);
    if (isNew || entry->second.first != changed)
        entry->second = {changed, firstTextsOfSpreadsheet(file)};
    return entry->second.second;
}

} // namespace

std::vector<Heading> headingsIn(std::string_view text, bool jsonLines)
{
    return jsonLines ? jsonKeys(text) : firstFullLine(text);
}

std::vector<Heading> headingsOf(const Workspace& workspace, const std::string& table)
{
    const std::filesystem::path file = workspace.pathOf(table);
    const std::string extension = lowerCaseExtension(file);
    if (extension == ".xlsx")
        return rememberedSpreadsheet(file);

    constexpr std::size_t startBytes = 64 << 10;
    std::string start(startBytes, '\0');
    std::ifstream stream(file, std::ios::binary);
    start.resize(static_cast<std::size_t>(stream.read(start.data(), startBytes).gcount()));
    return headingsIn(decodeText(std::move(start)), extension == ".jsonl");
}

} // namespace tenon
