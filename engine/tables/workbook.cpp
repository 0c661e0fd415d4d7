// One sheet of an xlsx workbook, with its values as the spreadsheet shows them.
#include "engine/documents/office_archive.h"
#include "engine/syntax/calendar.h"
#include "engine/syntax/lexer.h"
#include "engine/syntax/utf8.h"
#include "formats.h"
#include "workbook_headings.h"
#include "xml_items.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace tenon {
namespace {

/// For the parts that are parsed whole, at several times their size.
constexpr std::uint64_t largestSmallPart = 64 << 20;

template <class Number>
std::optional<Number> numberIn(std::string_view text, int base = 10)
{
    Number number{};
    std::from_chars_result read{};
    if constexpr (std::is_integral_v<Number>)
        read = std::from_chars(text.begin(), text.end(), number, base);
    else
        read = std::from_chars(text.begin(), text.end(), number);
    return read.ec == std::errc() && read.ptr == text.end() ? std::optional(number) : std::nullopt;
}

/// The text of all runs, without phonetic hints. `_x000D_` stands for a control character.
std::string richText(pugi::xml_node item)
{
    std::string written;
    for (const pugi::xml_node part : item.children()) {
        if (localName(part) == "t" || localName(part) == "r")
            written += (localName(part) == "t" ? part : childNamed(part, "t")).child_value();
    }
    std::string text;
    for (std::string_view rest = written; !rest.empty();) {
        const bool escaped = rest.size() >= 7 && rest.starts_with("_x00") && rest[6] == '_';
        const auto code = escaped ? numberIn<unsigned>(rest.substr(2, 4), 16) : std::nullopt;
        if (code)
            utf8::append(text, *code);
        else
            text += rest.front();
        rest.remove_prefix(code ? 7 : 1);
    }
    return trimmedCell(text).empty() ? std::string() : utf8::repaired(text);
}

struct NumberStyle {
    bool isDate = false;
    std::size_t paddedTo = 0; ///< the format 000 shows 7 as 007
};

NumberStyle styleOfFormat(std::string_view format)
{
    if (format.size() > 1 && format.find_first_not_of('0') == std::string_view::npos)
        return {.paddedTo = format.size()};
    std::string codes;
    for (std::size_t at = 0; at < format.size(); ++at) {
        if (format[at] == '"' || format[at] == '[')
            at = std::min(format.find(format[at] == '"' ? '"' : ']', at + 1), format.size());
        else if (format[at] == '\\' || format[at] == '_' || format[at] == '*')
            ++at;
        else
            codes += format[at];
    }
    return {.isDate = codes.find_first_of("dDyY") != std::string::npos};
}

bool isBuiltInDateFormat(int id)
{
    return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 34 && id <= 36)
           || (id >= 50 && id <= 58);
}

/// 0 for "A7".
std::optional<std::size_t> columnOfReference(std::string_view reference)
{
    std::size_t column = 0;
    for (std::size_t at = 0; at < reference.size() && at < 4 && isCapital(reference[at]); ++at)
        column = column * 26 + static_cast<std::size_t>(reference[at] - 'A' + 1);
    return column > 0 ? std::optional(column - 1) : std::nullopt;
}

/// Each with its column.
std::vector<std::pair<std::size_t, pugi::xml_node>> cellsOf(pugi::xml_node row)
{
    std::vector<std::pair<std::size_t, pugi::xml_node>> cells;
    for (const pugi::xml_node cell : row.children()) {
        const std::size_t next = cells.empty() ? 0 : cells.back().first + 1;
        if (localName(cell) == "c")
            cells.emplace_back(columnOfReference(attributeNamed(cell, "r")).value_or(next), cell);
    }
    return cells;
}

/// The texts that cells refer to by number. They are unpacked only as far as they are asked for.
class SharedTexts {
public:
    explicit SharedTexts(const OfficeArchive& archive)
        : m_items(archive, {"xl/sharedStrings.xml", "sst", "si"}, largestPart)
    {}

    /// Nothing if there is no such text. Valid until the next call.
    Result<std::optional<std::string_view>> at(std::size_t index)
    {
        while (index >= m_starts.size() - 1) {
            const auto item = m_items.next();
            if (!item)
                return failure(item.error());
            if (!*item)
                return std::nullopt;
            m_texts += richText(*item);
            m_starts.push_back(static_cast<std::uint32_t>(m_texts.size()));
        }
        return std::string_view(m_texts).substr(m_starts[index],
                                                m_starts[index + 1] - m_starts[index]);
    }

private:
    static constexpr std::uint64_t largestPart = 256 << 20; ///< since all of them are held

    XmlItems m_items;
    std::string m_texts;
    std::vector<std::uint32_t> m_starts{0};
};

class WorkbookReader final : public TableReader {
public:
    WorkbookReader(OfficeArchive archive, ReadOptions options)
        : TableReader(std::move(options)), m_archive(std::move(archive)), m_texts(m_archive)
    {}

    Result<> start()
    {
        const auto parts = readStyles().and_then([&] { return findSheets(); });
        if (!parts)
            return failure(parts.error());
        // A cover sheet may stand before the table, but damage is never passed over.
        for (const std::string& part : *parts) {
            auto entered = enterSheet(part);
            if (entered ? std::ranges::any_of(m_headings, m_options.isKnownHeading)
                        : entered.error().code != "bad-table")
                return entered;
        }
        return enterSheet(parts->front());
    }

    Result<Records> read(std::size_t mostRows) override
    {
        Records records;
        while (records.size() < mostRows && records.bytes() < mostBytesAtOnce) {
            const auto row = nextRow();
            if (!row)
                return failure(row.error());
            if (!*row)
                break;
            const std::size_t bytesBefore = records.bytes();
            for (const auto& [column, cell] : cellsOf(*row)) {
                const auto content = contentOf(cell);
                if (!content)
                    return failure(content.error());
                records.addCell(column, content->first, content->second);
                if (records.bytes() - bytesBefore > longestRow)
                    return failure(rowTooLong(m_row));
            }
            records.endRow(m_row);
        }
        return records;
    }

private:
    using Content = std::pair<std::string, CellKind>;

    Result<std::vector<Edit>> editsOfHeadings(const NewHeading& newHeading) override
    {
        rewind();
        auto row = nextRow();
        while (row && *row && m_row != m_headerRow)
            row = nextRow();
        if (!row)
            return failure(row.error());
        std::vector<HeadingCell> changed;
        for (const auto& [column, cell] : cellsOf(*row)) {
            if (auto heading =
                    column < m_headings.size() ? newHeading(m_headings[column]) : std::nullopt)
                changed.push_back({cell, m_rows->offsetOf(cell), m_headings[column], *heading});
        }
        if (changed.empty())
            return {};
        const auto size = static_cast<std::uint32_t>(m_options.content->text().size());
        return withHeadings(m_archive, m_part, m_headerRow, changed).map([&](std::string bytes) {
            return std::vector{Edit{{0, size}, std::move(bytes)}};
        });
    }

    /// Takes its header, and stops below it.
    Result<> enterSheet(const std::string& part)
    {
        m_part = part;
        m_headings.clear();
        rewind();
        return read(mostRowsAboveHeader)
            .and_then([&](const Records& rows) { return takeHeader(rows); })
            .and_then([&](std::size_t header) {
                rewind();
                return read(header + 1);
            })
            .map([](const Records&) {});
    }

    void rewind()
    {
        m_rows.emplace(m_archive, XmlItems::Names{m_part, "sheetData", "row"});
        m_row = 0;
    }

    Result<pugi::xml_node> nextRow()
    {
        auto row = m_rows->next();
        if (!row && row.error().code == "limit")
            return failure(rowTooLong(m_row + 1));
        if (row && *row)
            m_row = numberIn<std::uint64_t>(attributeNamed(*row, "r")).value_or(m_row + 1);
        return row;
    }

    /// The parts of the sheet that is asked for, or else of all visible ones.
    Result<std::vector<std::string>> findSheets()
    {
        const auto book = m_archive.xml("xl/workbook.xml", largestSmallPart);
        const auto links = m_archive.xml("xl/_rels/workbook.xml.rels", largestSmallPart);
        if (!book || !links)
            return failure(book ? links.error() : book.error());
        const std::string_view from1904 =
            attributeNamed(childNamed(book->document_element(), "workbookPr"), "date1904");
        m_from1904 = from1904 == "1" || from1904 == "true";

        std::map<std::string_view, std::string> targets;
        for (const pugi::xml_node link : links->document_element().children())
            targets.emplace(attributeNamed(link, "Id"), attributeNamed(link, "Target"));
        std::vector<std::string> parts;
        for (const pugi::xml_node sheet :
             childNamed(book->document_element(), "sheets").children()) {
            const std::string_view state = attributeNamed(sheet, "state");
            const bool wanted = m_options.sheet.empty()
                                    ? state.empty() || state == "visible"
                                    : attributeNamed(sheet, "name") == m_options.sheet;
            if (const std::string& target = targets[attributeNamed(sheet, "id")];
                wanted && !target.empty() && target.find("chartsheets/") == std::string::npos)
                parts.push_back(target.starts_with('/') ? target.substr(1) : "xl/" + target);
        }
        if (!parts.empty())
            return parts;
        return failure(tableProblem(
            "bad-table", name(), {},
            m_options.sheet.empty()
                ? "the workbook has no visible sheet"
                : fmt::format("the workbook has no sheet named '{}'", m_options.sheet)));
    }

    Result<> readStyles()
    {
        const std::string part = "xl/styles.xml";
        if (!m_archive.contains(part))
            return {};
        return m_archive.xml(part, largestSmallPart).map([&](const pugi::xml_document& styles) {
            const auto formatOf = [](pugi::xml_node node) {
                return numberIn<int>(attributeNamed(node, "numFmtId")).value_or(0);
            };
            std::map<int, NumberStyle> own;
            for (const pugi::xml_node format :
                 childNamed(styles.document_element(), "numFmts").children())
                own[formatOf(format)] = styleOfFormat(attributeNamed(format, "formatCode"));
            for (const pugi::xml_node style :
                 childNamed(styles.document_element(), "cellXfs").children()) {
                const int id = formatOf(style);
                if (localName(style) == "xf")
                    m_styles.push_back(own.contains(id) ? own[id]
                                                        : NumberStyle{isBuiltInDateFormat(id)});
            }
        });
    }

    Result<Content> contentOf(pugi::xml_node cell)
    {
        const auto index = attributeNamed(cell, "t") == "s"
                               ? numberIn<std::size_t>(childNamed(cell, "v").child_value())
                               : std::nullopt;
        if (!index)
            return ownContentOf(cell);
        return m_texts.at(*index).map([&](std::optional<std::string_view> text) {
            return text ? Content(*text, CellKind::Text) : ownContentOf(cell);
        });
    }

    Content ownContentOf(pugi::xml_node cell) const
    {
        const std::string_view type = attributeNamed(cell, "t");
        const std::string value = utf8::repaired(childNamed(cell, "v").child_value());
        if (type == "inlineStr")
            return {richText(childNamed(cell, "is")), CellKind::Text};
        if (type == "str" || type == "d")
            return {value, CellKind::Text};
        if (value.empty())
            return {childNamed(cell, "f") ? "the formula has no saved result; open the workbook in "
                                            "a spreadsheet program and save it"
                                          : "",
                    CellKind::Fault};
        if (type == "e")
            return {fmt::format("the cell shows the error {}; mend its formula", value),
                    CellKind::Fault};
        if (type == "b")
            return {value == "0" || value == "false" ? "false" : "true", CellKind::Boolean};
        const auto number = numberIn<double>(value);
        if (type == "s" || !number || !std::isfinite(*number))
            return {"the cell is damaged; save the workbook again", CellKind::Fault};

        const std::size_t index = numberIn<std::size_t>(attributeNamed(cell, "s")).value_or(0);
        const NumberStyle style = index < m_styles.size() ? m_styles[index] : NumberStyle{};
        if (style.isDate)
            return dayOf(*number);
        if (const auto whole = numberIn<std::uint64_t>(value);
            whole && value.size() < style.paddedTo)
            return {fmt::format("{:0{}}", *whole, style.paddedTo), CellKind::Text};
        // Digits beyond the 15 that a spreadsheet shows are noise from its binary fractions.
        return {numberIn<std::int64_t>(value) ? value : fmt::format("{:.15g}", *number),
                CellKind::Number};
    }

    Content dayOf(double serial) const
    {
        // Spreadsheets count a 29 February 1900 that never was.
        const Date start =
            *(m_from1904 ? makeDate(1904, 1, 1) : makeDate(1899, 12, serial < 60 ? 31 : 30));
        const auto day = serial >= 0 && serial < 4e6
                             ? addDays(start, static_cast<std::int64_t>(serial))
                             : std::nullopt;
        if (!day)
            return {"the cell is formatted as a date but holds none", CellKind::Fault};
        return {dateText(*day), CellKind::Date};
    }

    OfficeArchive m_archive;
    SharedTexts m_texts;
    std::string m_part;
    std::optional<XmlItems> m_rows;
    std::uint64_t m_row = 0;
    std::vector<NumberStyle> m_styles;
    bool m_from1904 = false;
};

} // namespace

Result<std::unique_ptr<TableReader>> openWorkbook(std::string bytes, ReadOptions options)
{
    auto archive = OfficeArchive::open(options.name, std::move(bytes));
    if (!archive)
        return failure(archive.error());
    auto reader = std::make_unique<WorkbookReader>(std::move(*archive), std::move(options));
    if (const auto started = reader->start(); !started)
        return failure(started.error());
    return reader;
}

} // namespace tenon
