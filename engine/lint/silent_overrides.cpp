// silent-override: something other than the host supplies or alters what a tool is said to have
// said.
#include "engine/syntax/printer.h"
#include "engine/syntax/terms.h"
#include "engine/workspace/receipts_format.h"
#include "lints.h"
#include "request_flow.h"
#include "tool_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

/// Tests and files of nothing but receipts are where receipts belong.
bool mayStateReceipts(const ast::File& file)
{
    const auto isTest = [](const ast::Statement& statement) {
        return std::holds_alternative<ast::Expectation>(statement.content);
    };
    const auto isReceipt = [](const ast::Statement& statement) {
        const auto* clause = std::get_if<ast::Clause>(&statement.content);
        return clause && clause->body.empty() && std::ranges::any_of(clause->head, isReceiptAtom);
    };
    return file.source->name().ends_with(".test.fx") || std::ranges::any_of(file.statements, isTest)
           || file.source->text().starts_with(receiptsHeading)
           || std::ranges::all_of(file.statements, isReceipt);
}

/// `error`, `result` and `row` are free for other uses, so they count only on a request.
bool forgesReceipt(const ast::Atom& head, const ast::Clause& clause, const RequestFlow& flow)
{
    if (!isReceiptAtom(head))
        return false;
    const auto isToolAtom = [&](const ast::Atom& atom) {
        const auto element = elementOf(atom);
        return element && element->name.starts_with("tool#")
               && sameTerm(atom.terms[0], head.terms[0]);
    };
    bool ofRequest = isToolAtom(head);
    forEachAtom(clause.body, [&](const ast::Atom& atom, bool) {
        ofRequest |= isToolAtom(atom) || (replyKey(atom) && sameTerm(atom.terms[0], head.terms[0]));
    });
    return ofRequest || flow.namesRequest(head.terms.front());
}

} // namespace

void lintSilentOverrides(LintRun& run, const RequestFlow& flow)
{
    const bool inWorkspace = run.inspection.workspace.isFolder();
    const Sources& programs = run.inspection.workspace.programs();
    for (const ast::File& file : run.inspection.analysis.files) {
        const bool isProgram =
            inWorkspace && std::ranges::find(programs, file.source) != programs.end();
        if (!isProgram && mayStateReceipts(file))
            continue;
        for (const ast::Statement& statement : file.statements) {
            const auto* clause = std::get_if<ast::Clause>(&statement.content);
            const auto forges = [&](const ast::Atom& head) {
                return forgesReceipt(head, *clause, flow);
            };
            if (!clause || std::ranges::none_of(clause->head, forges))
                continue;
            run.warn("silent-override", {file.source, statement.span},
                     fmt::format("Silent Rule Override (exact): this {} part of a receipt, so a "
                                 "proof would credit the tool with it; write the correction as a "
                                 "rule with a slot of its own, and keep receipts in receipts/",
                                 clause->body.empty() ? "states" : "derives"));
        }
    }
    for (const RequestKind& request : flow.requests()) {
        if (!findBuiltInTool(request.tool)) {
            run.note("silent-override", request.place(),
                     fmt::format("Silent Rule Override (beyond reach): {} is not a built-in tool, "
                                 "so Tenon cannot tell whether it asks a model and alters the "
                                 "reply; check its code, then waive this",
                                 nameToText(request.tool)));
        }
    }
}

} // namespace tenon
