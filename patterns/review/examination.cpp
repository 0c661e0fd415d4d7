#include "examination.h"

#include "edits.h"
#include "engine/impact/impact.h"
#include "engine/impact/impact_text.h"
#include "engine/syntax/printer.h"
#include "engine/system/json_text.h"
#include "evidence.h"
#include "gate.h"
#include "patterns/author/case_verdicts.h"
#include "patterns/author/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tenon::review {
namespace {

constexpr std::size_t mostCasesForCritic = 100;
constexpr std::size_t mostCasesInFull = 100;
constexpr std::size_t longestValueForCritic = 120;

std::string nameOfCase(const ChangedDecision& change)
{
    return cellText(change.subject);
}

std::string lineForCritic(const ChangedDecision& change)
{
    std::vector<std::string> inputs;
    const auto session = change.open(Version::New);
    for (const Fact& fact : session ? session->factsAbout(change.subject) : std::vector<Fact>()) {
        const std::string value = toText(fact.value());
        if (fact.element.kind == Element::Kind::Slot && session->isGiven(fact)
            && value.size() <= longestValueForCritic)
            inputs.push_back(fmt::format("{} = {}", fact.element.name, value));
    }
    return fmt::format("{}: {}; {} before: {}; after: {}\n", nameOfCase(change),
                       fmt::join(inputs, ", "), change.asked.name, toText(change.outcomes.before),
                       toText(change.outcomes.after));
}

std::vector<std::string> linesOf(const Diagnostics& diagnostics, Severity severity)
{
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == severity)
            lines.push_back(toText(diagnostic));
    }
    return lines;
}

/// Shown to the reviewers; it blocks nothing.
void addNote(Examination& found, std::string_view title, std::vector<std::string> details)
{
    if (!details.empty())
        found.checks.push_back({std::string(title), true, std::move(details)});
}

Versions<Workspace> comparing(const Workspace& workspace, Versions<Edition> editions,
                              const std::vector<Decision>& decisions)
{
    editions.before.decisions = editions.after.decisions = decisions;
    const Workspace sealed = workspace.withDefaultReceipts({}); // not a run that this window shows
    return {underEdition(sealed, editions.before), underEdition(sealed, editions.after)};
}

/// What counts as decided where the manifest declares nothing.
std::vector<Decision> conclusionsOf(const Workspace& workspace, Edition edition,
                                    const std::stop_token& stop)
{
    edition.decisions.clear();
    const Workspace undeclared = underEdition(workspace, edition);
    const auto session = Session::load(undeclared.base(stop), {}, stop);
    std::vector<Decision> decisions;
    for (const Question& question :
         session ? questionsOf(undeclared, {&*session, 1}) : std::vector<Question>()) {
        decisions.push_back({question.className});
        std::ranges::transform(question.asked, std::back_inserter(decisions.back().slotNames),
                               &Element::name);
    }
    return decisions;
}

void addDecisions(std::vector<Decision>& all, const std::vector<Decision>& more)
{
    for (const Decision& decision : more) {
        if (decision.className.empty())
            continue;
        auto known = std::ranges::find(all, decision.className, &Decision::className);
        if (known == all.end())
            known = all.insert(known, {decision.className});
        for (const std::string& slot : decision.slotNames) {
            if (std::ranges::count(known->slotNames, slot) == 0)
                known->slotNames.push_back(slot);
        }
    }
}

/// A change cannot narrow its own impact: what either edition counts as a decision is compared.
/// Gives the conclusions that are not.
std::vector<std::string> chooseDecisions(Examination& found, const Workspace& workspace,
                                         const Versions<Edition>& editions,
                                         const std::stop_token& stop)
{
    if (editions.before.decisions.empty() && editions.after.decisions.empty())
        return {};
    std::set<std::string> leftOut;
    for (const Edition* edition : {&editions.after, &editions.before}) {
        const std::vector<Decision> concluded = conclusionsOf(workspace, *edition, stop);
        addDecisions(found.compared, edition->decisions.empty() ? concluded : edition->decisions);
        for (const Decision& decision : concluded)
            leftOut.insert(decision.slotNames.begin(), decision.slotNames.end());
    }
    for (const Decision& decision : found.compared) {
        for (const std::string& slot : decision.slotNames)
            leftOut.erase(slot);
    }
    // What the rules hand to a library is no conclusion.
    std::erase_if(leftOut,
                  [](const std::string& name) { return name.find('#') != std::string::npos; });
    return {leftOut.begin(), leftOut.end()};
}

/// Every changed decision is on record with its outcomes. The facts and the step behind each can be
/// worked out again, and would make the seal of a large table several times as long as the table.
nlohmann::json impactToSeal(const Impact& impact)
{
    nlohmann::json json = toJson(impact);
    nlohmann::json& changed = json["changed"];
    for (std::size_t index = mostCasesInFull; index < changed.size(); ++index) {
        for (const char* key : {"facts", "rule", "parting"})
            changed[index].erase(key);
    }
    return json;
}

void noteImpact(Examination& found, const Impact& impact)
{
    for (const auto& [changes, names] : {std::pair(&impact.witnessed, &found.witnesses),
                                         std::pair(&impact.changed, &found.changedCases)}) {
        for (const ChangedDecision& change : *changes) {
            names->insert(nameOfCase(change));
            if (found.witnesses.size() + found.changedCases.size() <= mostCasesForCritic)
                found.review += lineForCritic(change);
        }
    }
    if (const std::size_t count = found.witnesses.size() + found.changedCases.size();
        count > mostCasesForCritic)
        found.review += fmt::format("({} more cases changed)\n", count - mostCasesForCritic);
    if (found.review.empty())
        found.review = "(no decision changed)";
    found.impact = impactToSeal(impact);
}

void runChecks(Examination& found, Versions<Workspace> versions, const Watch& watch)
{
    const std::stop_token& stop = watch.stop();
    watch.enter("Checking the rules");
    const Diagnostics lints = author::newFindings(author::findingsOf(versions.before, stop),
                                                  author::findingsOf(versions.after, stop));
    const auto now =
        author::judgeCases(versions.after, {}, {}, stop, watch.counting("Running the cases"));
    found.checks.push_back({"The rules load without an error", now && !hasErrors(lints),
                            linesOf(now ? lints : now.error(), Severity::Error)});
    if (!now)
        return;
    auto then = author::judgeCases(versions.before, {}, {}, stop,
                                   watch.counting("Running the cases under the old rules"));
    if (!then) { // rules that never loaded decided nothing
        versions.before = author::runnable(versions.before.withPrograms({}));
        then = author::judgeCases(versions.before, {}, {}, stop);
    }
    const author::CaseComparison cases =
        author::compareCases(then.value_or(author::CaseVerdicts()), *now);
    TableMappings mappings = mappingsOf(versions.after.manifest()).value_or(TableMappings());
    std::vector<std::string> broken;
    std::vector<std::string> overruled;
    for (const std::string& place : cases.newlyFailing) {
        // A table that no longer runs at all stands under its own name.
        const std::string& file = now->byPlace.at(place).file;
        (mappings[file].isHistory && place != file ? overruled : broken).push_back(place);
    }
    found.checks.push_back({"No case that passed fails now", broken.empty(), broken});
    addNote(found, "Rows marked as history that would now be decided otherwise", overruled);
    addNote(found, "Cases that pass only with the change", cases.newlyPassing);
    addNote(found, stillFailingTitle, cases.stillFailing);
    addNote(found, "New warnings", linesOf(lints, Severity::Warning));
    found.findings.insert(cases.newViolations.begin(), cases.newViolations.end());
    for (const auto& [place, verdict] : now->byPlace) {
        if (verdict.file.ends_with(".fx") && place != verdict.file)
            found.expectations.push_back(place);
    }

    const auto impact =
        impactOf(versions, {.progress = watch.counting("Working out the impact")}, stop);
    found.checks.push_back(
        {"The impact was worked out"
             + (found.compared.empty() ? "" : " for " + decisionsText(found.compared)),
         impact.has_value(), linesOf(impact ? impact->problems : impact.error(), Severity::Error)});
    if (impact)
        noteImpact(found, *impact);
}

/// A case that would regress can be revised or removed instead, so reviewers are told of those.
void noteRevisions(Examination& found, const Workspace& workspace, const Seal& inForce)
{
    const nlohmann::json& then = inForce.event->caseData;
    auto [lines, addedTo] = revisionsSince(workspace, memberOf(then, "evidence"));
    lines.insert(lines.end(), addedTo.begin(), addedTo.end());
    if (then.is_null())
        lines = {"Unknown: the details of that adoption were erased"};
    addNote(found, "Cases and their sources that differ from those of the last adoption", lines);
    const nlohmann::json mappings = workspace.manifest().section("tables");
    for (const auto& [table, mapping] : mappings.items()) {
        const std::string use = textOf(memberOf(memberOf(then, "evidence"), table), "use");
        if (memberOf(mapping, "history") == true && !use.empty()
            && use.find(R"("history":true)") == std::string::npos)
            found.findings.insert(
                table + " is now marked as history, so its rows no longer stop a change.");
    }
    std::vector<std::string> gone = stringsIn(memberOf(then, "expectations"));
    std::erase_if(gone, [&](const std::string& place) {
        return std::ranges::binary_search(found.expectations, place);
    });
    if (!found.impact.is_null())
        addNote(found, "Expectations revised or removed since the last adoption", gone);
}

/// Proposing an edit anew must not shake off what a person said against it.
void recallObjections(Examination& found, const Record& record, const std::string& id,
                      const Versions<Edition>& editions)
{
    const auto isObjection = [](const Remark& remark) {
        return remark.open
               && (remark.voice == Remark::Voice::Person || !remark.dispositions.empty());
    };
    for (const Change& other : record.changes()) {
        if (other.id == id || other.adoption || !other.seal.before.hasSameRules(editions.before)
            || !other.seal.after.hasSameSettings(editions.after)
            || !editsBetween(other.seal.after, editions.after).empty())
            continue;
        const auto gate = deriveGate(record, other);
        if (gate
            && (gate->stage == Gate::Stage::Rejected
                || std::ranges::any_of(gate->remarks, isObjection)))
            found.findings.insert(fmt::format(
                "The change {} makes the same edit, and someone has objected to it.", other.id));
    }
}

} // namespace

bool Examination::isShownBy(const Seal& seal) const
{
    const auto lists = [&](const char* key, const std::set<std::string>& texts) {
        const std::vector<std::string> listed = stringsIn(memberOf(seal.event->data, key));
        const std::set<std::string> keys(listed.begin(), listed.end());
        return std::ranges::all_of(
            texts, [&](const std::string& text) { return keys.contains(keyOf(text)); });
    };
    return compared == seal.compared && lists("changed", changedCases)
           && lists("findings", findings);
}

Result<Examination> examine(const Workspace& workspace, const Record& record,
                            const std::string& change, const Versions<Edition>& editions,
                            const Watch& watch)
{
    const std::stop_token& stop = watch.stop();
    watch.enter("Loading the rules");
    Examination found;
    const std::vector<std::string> leftOut = chooseDecisions(found, workspace, editions, stop);
    runChecks(found, comparing(workspace, editions, found.compared), watch);
    addNote(found, "The impact leaves out these conclusions, which are not declared as decisions",
            leftOut);
    if (const Change* inForce = record.inForce())
        noteRevisions(found, workspace, inForce->seal);
    recallObjections(found, record, change, editions);
    watch.enter({});
    if (stop.stop_requested())
        return failure(stopped());
    return found;
}

Versions<Workspace> versionsOf(const Workspace& workspace, const Seal& seal)
{
    return comparing(workspace, {seal.before, seal.after}, seal.compared);
}

} // namespace tenon::review
