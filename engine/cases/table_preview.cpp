#include "table_preview.h"

#include "case_table.h"
#include "engine/syntax/printer.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

ColumnPreview previewOfColumn(const CaseBlock& block, std::size_t index)
{
    constexpr std::size_t mostExamples = 4;
    const Column& column = block.layout().columns[index];
    const bool isRead = column.role != Column::Role::Ignored;
    std::vector<std::string> examples;
    for (std::size_t row = 0; row < block.size() && examples.size() < mostExamples; ++row) {
        const std::string text = block.records().text(row, index);
        const auto cell =
            std::ranges::find(block.records().cells(row), index, &Records::Cell::column);
        if (text.empty())
            continue;
        const auto value = column.reader.read(text, cell->kind);
        const std::string shown = !isRead ? text : value ? toText(*value) : text + " (?)";
        if (std::ranges::count(examples, shown) == 0)
            examples.push_back(shown);
    }
    return {.heading = column.heading,
            .meaning = index == block.layout().idColumn
                           ? "id"
                           : (column.role == Column::Role::Expected ? "expect " : "")
                                 + column.element.name,
            .kind = isRead ? std::string(toText(column.reader.type().kind)) : "",
            .examples = fmt::format("{}", fmt::join(examples, ",  "))};
}

std::vector<std::string> possibleMeanings(const RuleKnowledge& rules)
{
    std::vector<std::string> meanings{"id"};
    const auto isOwn = [](const Element& element) {
        return element.name.find('#') == std::string::npos;
    };
    for (const Element& element : rules.vocabulary) {
        if (isOwn(element) && rules.reads(element) && element.kind == Element::Kind::Slot)
            meanings.push_back(element.name);
    }
    for (const Element& element : rules.vocabulary) {
        if (isOwn(element) && rules.derives(element))
            meanings.push_back("expect " + element.name);
    }
    return meanings;
}

} // namespace

Result<TablePreview> previewOf(const Workspace& workspace, const std::string& table,
                               const TableMapping& mapping, const std::stop_token& stop)
{
    const auto session = Session::load(workspace.base(stop), {}, stop);
    if (!session)
        return failure(*std::ranges::min_element(session.error(), {}, &Diagnostic::severity));
    const auto rules = std::make_shared<const RuleKnowledge>(std::span(&*session, 1));
    TableRequest request{.cases = {workspace.pathOf(table), table, mapping},
                         .questions = questionsOf(workspace, rules->sessions)};
    if (const std::string& items = mapping.items.table; !items.empty())
        request.items = {workspace.pathOf(items), items,
                         mappingsOf(workspace.manifest()).value_or(TableMappings())[items]};
    auto opened = CaseTable::open(std::move(request), rules);
    const auto block = opened.and_then([](CaseTable& rows) { return rows.next(); });
    if (!block)
        return failure(block.error());

    TablePreview preview{.rows = block->size(), .meanings = possibleMeanings(*rules)};
    for (std::size_t row = 0; row < block->size(); ++row) {
        if (const auto facts = block->factsOf(row); !facts)
            preview.problems.push_back(facts.error());
    }
    std::ranges::move(opened->takeProblems(), std::back_inserter(preview.problems));
    for (std::size_t column = 0; column < block->layout().columns.size(); ++column) {
        const std::string& meaning =
            preview.columns.emplace_back(previewOfColumn(*block, column)).meaning;
        if (!meaning.empty() && std::ranges::count(preview.meanings, meaning) == 0)
            preview.meanings.push_back(meaning);
    }
    return preview;
}

} // namespace tenon
