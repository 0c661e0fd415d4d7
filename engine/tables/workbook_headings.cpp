#include "workbook_headings.h"

#include "records.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace tenon {
namespace {

using WorkbookParts = std::map<std::string, std::string>;

constexpr std::uint64_t largestEditedPart = 512 << 20;

auto formulaInTheWay(std::string message)
{
    return failure({.code = "bad-table", .message = std::move(message)});
}

std::string xmlTextOf(pugi::xml_node node)
{
    std::ostringstream text;
    node.print(text, "", pugi::format_raw);
    return text.str();
}

/// With a text of its own, since other cells may share the one that it had.
std::string cellWithText(pugi::xml_node cell, const std::string& text)
{
    const std::string_view name = cell.name();
    const std::string prefix(name.substr(0, name.find(':') + 1));
    pugi::xml_document document;
    pugi::xml_node changed = document.append_copy(cell);
    changed.remove_children();
    changed.remove_attribute("t");
    changed.append_attribute("t") = "inlineStr";
    changed.append_child((prefix + "is").c_str()).append_child((prefix + 't').c_str()).text() =
        text.c_str();
    return xmlTextOf(changed);
}

/// The parts of the ranges that are formatted as tables. Excel takes a file for damaged if their
/// column names are not those of the cells.
std::vector<std::string> rangeTablesOf(const OfficeArchive& workbook,
                                       const std::filesystem::path& sheet)
{
    std::vector<std::string> parts;
    const auto links = workbook.xml(sheet.parent_path() / "_rels" / sheet.filename() += ".rels");
    for (const pugi::xml_node link : (links ? links->document_element() : pugi::xml_node())) {
        const std::filesystem::path target = sheet.parent_path() / attributeNamed(link, "Target");
        if (attributeNamed(link, "Type").ends_with("/table"))
            parts.push_back(target.lexically_normal().relative_path());
    }
    return parts;
}

/// Whether a formula names the column, as in `SUM(Claims[amount])`.
bool isNamedInFormula(const OfficeArchive& workbook, const std::string& column)
{
    pugi::xml_document reference;
    reference.text() = ('[' + column + ']').c_str();
    const std::string written = xmlTextOf(reference);
    return std::ranges::any_of(workbook.parts(), [&](const std::string& part) {
        const bool holdsFormulas = part.starts_with("xl/worksheets/")
                                   || part.starts_with("xl/tables/") || part == "xl/workbook.xml";
        return holdsFormulas
               && workbook.bytes(part, largestEditedPart).value_or("").find(written)
                      != std::string::npos;
    });
}

Result<> renameColumns(const OfficeArchive& workbook, const std::string& part, std::uint64_t row,
                       std::span<const HeadingCell> cells, WorkbookParts& changed)
{
    const auto table = workbook.xml(part);
    if (!table)
        return failure(table.error());
    const std::string_view range = attributeNamed(table->document_element(), "ref");
    const std::string_view corner = range.substr(0, range.find(':'));
    if (corner.substr(corner.find_last_not_of("0123456789") + 1) != std::to_string(row))
        return {};
    for (const pugi::xml_node column : childNamed(table->document_element(), "tableColumns")) {
        pugi::xml_attribute name = column.attribute("name");
        const auto cell = std::ranges::find(cells, trimmedCell(name.value()), &HeadingCell::before);
        if (cell == cells.end())
            continue;
        if (isNamedInFormula(workbook, name.value()))
            return formulaInTheWay(fmt::format("formulas refer to '{}' by name", cell->before));
        name = cell->after.c_str();
        changed[part] = xmlTextOf(*table);
    }
    return {};
}

} // namespace

Result<std::string> withHeadings(const OfficeArchive& workbook, const std::string& sheetPart,
                                 std::uint64_t row, std::span<const HeadingCell> cells)
{
    const auto sheet = workbook.bytes(sheetPart, largestEditedPart);
    if (!sheet)
        return sheet;
    std::vector<Edit> edits;
    for (const HeadingCell& each : cells) {
        if (childNamed(each.cell, "f"))
            return formulaInTheWay(fmt::format("a formula gives the heading '{}'", each.before));
        const std::string closing = fmt::format("</{}>", each.cell.name());
        const std::size_t end = sheet->find(closing, each.offset);
        if (end == std::string::npos)
            return failure(workbook.damaged(sheetPart));
        edits.push_back({{static_cast<std::uint32_t>(each.offset),
                          static_cast<std::uint32_t>(end + closing.size())},
                         cellWithText(each.cell, each.after)});
    }

    WorkbookParts changed{{sheetPart, applyEdits(*sheet, std::move(edits))}};
    for (const std::string& table : rangeTablesOf(workbook, sheetPart)) {
        if (auto renamed = renameColumns(workbook, table, row, cells, changed); !renamed)
            return failure(renamed.error());
    }
    return workbook.withParts(changed);
}

} // namespace tenon
