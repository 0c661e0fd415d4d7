#include "clearance.h"

#include "engine/syntax/parser.h"
#include "engine/system/json_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tenon::review {
namespace {

/// Of two adoptions on one base, the earlier counts, and its time is only a claim. That is harmless
/// between two clones, but must not replace a line of adoptions, or bring back looser terms.
bool wasPushedAside(const Record& record, const Change& change)
{
    const auto isLooser = [](const Terms& terms, const Terms& than) {
        return (terms.onePerson && !than.onePerson)
               || (terms.signers.empty() && !than.signers.empty());
    };
    return std::ranges::any_of(change.events, [&](const EventPtr& event) {
        const auto sealed =
            std::ranges::find(change.events, textOf(event->data, "seal"), &Event::hash);
        if (event->kind != Event::Kind::Adopted || sealed == change.events.end())
            return false;
        const Seal seal = sealFrom(*sealed);
        if (change.adoption)
            return isLooser(change.seal.terms(), seal.terms());
        return std::ranges::none_of(record.adopted(), [&](const Change* rival) {
            return rival->seal.follows == seal.follows
                   && !isLooser(rival->seal.terms(), seal.after.terms);
        });
    });
}

bool holdsRules(const SourcePtr& source)
{
    Prefixes prefixes;
    Diagnostics ignored;
    SkippedFacts facts;
    return std::ranges::any_of(
        parseFile(source, prefixes, ignored, &facts).statements,
        [](const ast::Statement& statement) {
            if (const auto* clause = std::get_if<ast::Clause>(&statement.content))
                return !clause->body.empty();
            return std::holds_alternative<ast::External>(statement.content)
                   || std::holds_alternative<ast::Closed>(statement.content)
                   || std::holds_alternative<ast::Declaration>(statement.content);
        });
}

} // namespace

Diagnostics auditRecord(const Record& record)
{
    Diagnostics faults = record.faults();
    for (const Change& change : record.changes()) {
        if (wasPushedAside(record, change))
            faults.push_back(
                {.code = "forked",
                 .message = fmt::format("the change {} was adopted, but other adoptions have taken "
                                        "its place; find out who added those, "
                                        "or check it again and adopt it",
                                        change.id)});
    }
    for (const Change* change : record.adopted()) {
        const auto gate = deriveGate(record, *change);
        if (gate && gate->adoptable)
            continue;
        const std::string cause = gate && !gate->blockers.empty()
                                      ? gate->blockers.front()
                                      : "nobody who may has approved it";
        faults.push_back(
            {.code = "ungated",
             .message = fmt::format("the change {} was adopted, but {}", change->id, cause)});
    }
    return faults;
}

Checked<Clearance> clearanceOf(const Workspace& workspace, const Record& record)
{
    const auto present = editionOf(workspace);
    if (!present)
        return failures({present.error()});
    Clearance clearance;
    for (const Diagnostic& fault : auditRecord(record))
        clearance.blockers.push_back(fault.message);
    Sources unreviewed = workspace.inputs();
    for (const std::string& run : workspace.receiptNames()) {
        if (const auto receipts = workspace.file(receiptsFileOf(run)))
            unreviewed.push_back(*receipts);
    }
    for (const SourcePtr& source : unreviewed) {
        if (holdsRules(source))
            clearance.blockers.push_back(
                fmt::format("'{}' holds rules, which no review sees; move them to the programs",
                            source->name()));
    }
    if (!clearance.blockers.empty())
        return clearance;

    const std::string digest = present->digest();
    if (const Change* inForce = record.inForce(); inForce && inForce->seal.after.digest() == digest)
        return Clearance{inForce};
    for (const Change& change : record.changes()) {
        if (change.adoption || change.seal.after.digest() != digest)
            continue;
        const auto gate = gateOf(workspace, record, change);
        if (!gate)
            return failures(gate.error());
        if (gate->adoptable)
            return Clearance{&change};
        clearance.blockers.push_back(fmt::format(
            "{}: {}", change.id,
            gate->blockers.empty() ? "nobody has approved it yet"
                                   : fmt::format("{}", fmt::join(gate->blockers, "; "))));
    }
    if (clearance.blockers.empty())
        clearance.blockers.emplace_back(
            "no change covers the rules as they stand; open one with 'tenon review open'");
    return clearance;
}

} // namespace tenon::review
