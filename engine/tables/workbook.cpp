// One sheet of an xlsx workbook, with its values as the spreadsheet shows them.
#include "engine/documents/office_archive.h"
#include "engine/syntax/calendar.h"
#include "engine/syntax/lexer.h"
#include "engine/syntax/utf8.h"
#include "formats.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>

namespace tenon {
namespace {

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

class WorkbookReader final : public TableReader {
public:
    explicit WorkbookReader(ReadOptions options) : TableReader(std::move(options)) {}

    Result<> start(const OfficeArchive& archive)
    {
        const auto part = findSheet(archive);
        if (!part)
            return failure(part.error());
        auto sheet = readTexts(archive).and_then([&] { return readStyles(archive); }).and_then([&] {
            return archive.xml(*part);
        });
        if (!sheet)
            return failure(sheet.error());
        m_sheet = std::move(*sheet);

        const pugi::xml_node first =
            childNamed(m_sheet.document_element(), "sheetData").first_child();
        m_next = first;
        if (const auto header = takeHeader(*read(mostRowsAboveHeader)); !header)
            return failure(header.error());
        m_next = first;
        for (m_row = 0; m_next && m_row < m_headerRow;)
            read(1).value();
        return {};
    }

    Result<Records> read(std::size_t mostRows) override
    {
        Records records;
        for (; m_next && records.size() < mostRows; m_next = m_next.next_sibling()) {
            if (localName(m_next) != "row")
                continue;
            m_row = numberIn<std::uint64_t>(attributeNamed(m_next, "r")).value_or(m_row + 1);
            std::size_t column = 0;
            for (const pugi::xml_node cell : m_next.children()) {
                if (localName(cell) != "c")
                    continue;
                column = columnOfReference(attributeNamed(cell, "r")).value_or(column);
                const auto [text, kind] = contentOf(cell);
                records.addCell(column++, text, kind);
            }
            records.endRow(m_row);
        }
        return records;
    }

private:
    using Content = std::pair<std::string, CellKind>;

    Result<std::string> findSheet(const OfficeArchive& archive)
    {
        const auto book = archive.xml("xl/workbook.xml");
        const auto links = archive.xml("xl/_rels/workbook.xml.rels");
        if (!book || !links)
            return failure(book ? links.error() : book.error());
        const std::string_view from1904 =
            attributeNamed(childNamed(book->document_element(), "workbookPr"), "date1904");
        m_from1904 = from1904 == "1" || from1904 == "true";

        for (const pugi::xml_node sheet :
             childNamed(book->document_element(), "sheets").children()) {
            const std::string_view state = attributeNamed(sheet, "state");
            const bool wanted = m_options.sheet.empty()
                                    ? state.empty() || state == "visible"
                                    : attributeNamed(sheet, "name") == m_options.sheet;
            for (const pugi::xml_node link : links->document_element().children()) {
                const std::string target(attributeNamed(link, "Target"));
                if (wanted && !target.empty()
                    && attributeNamed(link, "Id") == attributeNamed(sheet, "id"))
                    return target.starts_with('/') ? target.substr(1) : "xl/" + target;
            }
        }
        return failure(tableProblem(
            "bad-table", name(), {},
            m_options.sheet.empty()
                ? "the workbook has no visible sheet"
                : fmt::format("the workbook has no sheet named '{}'", m_options.sheet)));
    }

    Result<> readTexts(const OfficeArchive& archive)
    {
        const std::string part = "xl/sharedStrings.xml";
        if (!archive.contains(part))
            return {};
        return archive.xml(part).map([&](const pugi::xml_document& texts) {
            for (const pugi::xml_node item : texts.document_element().children()) {
                if (localName(item) == "si")
                    m_texts.push_back(richText(item));
            }
        });
    }

    Result<> readStyles(const OfficeArchive& archive)
    {
        const std::string part = "xl/styles.xml";
        if (!archive.contains(part))
            return {};
        return archive.xml(part).map([&](const pugi::xml_document& styles) {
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

    Content contentOf(pugi::xml_node cell) const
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
        if (const auto index = numberIn<std::size_t>(value);
            type == "s" && index && *index < m_texts.size())
            return {m_texts[*index], CellKind::Text};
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

    pugi::xml_document m_sheet;
    pugi::xml_node m_next;
    std::uint64_t m_row = 0;
    std::vector<std::string> m_texts;
    std::vector<NumberStyle> m_styles;
    bool m_from1904 = false;
};

} // namespace

Result<std::unique_ptr<TableReader>> openWorkbook(std::string bytes, ReadOptions options)
{
    const auto archive = OfficeArchive::open(options.name, std::move(bytes));
    if (!archive)
        return failure(archive.error());
    auto reader = std::make_unique<WorkbookReader>(std::move(options));
    if (const auto started = reader->start(*archive); !started)
        return failure(started.error());
    return reader;
}

} // namespace tenon
