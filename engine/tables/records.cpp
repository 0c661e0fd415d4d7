#include "records.h"

#include "engine/syntax/lexer.h"
#include "engine/syntax/utf8.h"

#include <fmt/format.h>

namespace tenon {

void Records::addCell(std::size_t column, std::string_view text, CellKind kind)
{
    if (text.empty())
        return;
    if (column >= mostColumns) {
        const bool reported =
            m_cells.size() > firstCell(size()) && m_cells.back().kind == CellKind::Fault;
        if (!reported)
            addCell(mostColumns - 1, fmt::format("a table has at most {} columns", mostColumns),
                    CellKind::Fault);
        return;
    }
    m_cells.push_back({m_text.size(), static_cast<std::uint32_t>(text.size()),
                       static_cast<std::uint16_t>(column), kind});
    m_text += text;
}

void Records::endRow(std::uint64_t number, std::size_t width)
{
    if (m_cells.size() > firstCell(size()))
        m_rows.push_back({number, static_cast<std::uint32_t>(m_cells.size()),
                          static_cast<std::uint32_t>(width)});
}

void Records::dropOpenRow()
{
    const std::size_t first = firstCell(size());
    if (first < m_cells.size())
        m_text.resize(m_cells[first].begin);
    m_cells.resize(first);
}

void Records::addRow(const Records& other, std::size_t row)
{
    for (const Cell& cell : other.cells(row))
        addCell(cell.column, other.text(cell), cell.kind);
    endRow(other.number(row), other.width(row));
}

std::span<const Records::Cell> Records::cells(std::size_t row) const
{
    return std::span(m_cells).subspan(firstCell(row), m_rows[row].endCell - firstCell(row));
}

std::string Records::text(std::size_t row, std::size_t column) const
{
    std::string joined;
    for (const Cell& cell : cells(row)) {
        if (cell.column == column && cell.kind != CellKind::Fault)
            joined.append(joined.empty() ? "" : "; ").append(text(cell));
    }
    return joined;
}

std::string headingKey(std::string_view name)
{
    std::string key;
    for (const char byte : trimmedCell(name)) {
        if (byte != '_' && !isBlank(byte))
            key += isCapital(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    return key;
}

std::optional<std::string_view> expectedName(std::string_view heading)
{
    const std::size_t gap = heading.find_first_of(" _:");
    const std::string word = headingKey(heading.substr(0, gap));
    if (gap == std::string_view::npos || (word != "expect" && word != "expected"))
        return std::nullopt;
    return trimmedCell(heading.substr(gap + 1));
}

std::string quotedCell(std::string_view text)
{
    std::string cell = "\"";
    for (const char byte : text)
        cell.append(byte == '"' ? 2 : 1, byte);
    return cell + '"';
}

std::string_view trimmedCell(std::string_view text)
{
    constexpr std::string_view noBreak = "\u00A0";
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreak)))
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreak.size());
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreak)))
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreak.size());
    return text;
}

std::string cellPlace(std::uint64_t row, std::size_t column, std::string_view heading)
{
    return fmt::format("row {}, column {}{}", row, column + 1,
                       heading.empty() ? "" : " (" + utf8::shortened(heading, 60) + ")");
}

Diagnostic tableProblem(std::string code, std::string_view table, std::string_view place,
                        std::string_view message, Severity severity)
{
    return {.severity = severity,
            .code = std::move(code),
            .message = fmt::format("{}{}{}: {}", table, place.empty() ? "" : ", ", place, message)};
}

} // namespace tenon
