// Chooses the rules, conclusions and facts that go into a dossier.
#include "dossier.h"
#include "engine/analysis/checker.h"
#include "engine/analysis/symbols.h"
#include "engine/cases/suite.h"
#include "engine/explain/proof.h"
#include "engine/syntax/printer.h"
#include "engine/system/clock.h"
#include "engine/system/files.h"
#include "engine/workspace/builtin_files.h"
#include "engine/workspace/source_links.h"
#include "patterns/review/clearance.h"
#include "patterns/review/edits.h"
#include "patterns/review/parcel.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon::audit {
namespace {

constexpr std::size_t mostConclusions = 2000;

/// Gives whether they were adopted.
Checked<bool> chooseRules(Dossier& dossier, const Workspace& workspace)
{
    const auto present = review::editionOf(workspace);
    const auto record = workspace.isFolder() ? review::Record::read(workspace) : review::Record();
    if (!present || !record)
        return failures({present ? record.error() : present.error()});
    if (const Diagnostics faults = review::auditRecord(*record); !faults.empty())
        return failures(faults);
    const review::Change* inForce = record->inForce(dossier.asOf);
    if (!inForce && !dossier.asOf.empty())
        return failures(
            {{.code = "no-rules",
              .message = fmt::format("no rules had been adopted by {}; see 'tenon review list'",
                                     dossier.asOf)}});
    dossier.rules = inForce ? inForce->seal.after : *present;
    dossier.events = review::historyOf(*record, inForce);
    std::vector<std::string> libraries = dossier.rules.libraries;
    for (const SourcePtr& library : inForce ? Sources() : workspace.libraries())
        libraries.push_back(
            std::filesystem::path(library->name().substr(library->name().find(':') + 1)).stem());
    for (const std::string& name : libraries) {
        const auto library = librarySource(name);
        if (!library)
            return failures({library.error()});
        dossier.libraries[name] = (*library)->text();
    }
    return inForce != nullptr;
}

/// The run, unless it does not know the subject and a table or a case file does.
Checked<Session> sessionWith(const Value& subject, Session run, const Workspace& workspace,
                             const std::stop_token& stop)
{
    if (!run.factsAbout(subject).empty())
        return run;
    const auto suite = runCases(workspace, {.limits = run.limits()}, stop);
    if (!suite)
        return failures(suite.error());
    for (const CaseSet& set : suite->sets) {
        if (set.session && !set.session->factsAbout(subject).empty())
            return *set.session;
        for (const DecidedBlock& block : set.blocks) {
            for (std::size_t row = 0; row < block.size(); ++row) {
                if (block.cases->subject(row) == subject)
                    return sessionOfRow(*set.session, *block.cases, row, stop)
                        .map_error([](const Diagnostic& error) { return Diagnostics{error}; });
            }
        }
    }
    return failures(
        {{.code = "no-case",
          .message = fmt::format(
              "nothing is known of '{}'; check the name, or choose its run with --receipts",
              toText(subject))}});
}

std::vector<std::string> decisionsIn(const Session& session, const Workspace& workspace)
{
    std::vector<std::string> goals;
    for (const Question& question : questionsOf(workspace, {&session, 1})) {
        for (const Element& asked : question.asked) {
            for (const Fact& fact : session.facts(asked))
                goals.push_back(toText(fact));
            for (const Value& member : session.members(question.className)) {
                if (session.facts(asked, {member}).empty())
                    goals.push_back(toText(goalFor(member, asked).written));
            }
        }
    }
    std::ranges::sort(goals);
    goals.erase(std::ranges::unique(goals).begin(), goals.end());
    return goals;
}

/// The facts that bear on one case: its own, those of what it names, and its proof's.
class CaseSlice {
public:
    CaseSlice(const Session& session, const Fact& goal) : m_session(session)
    {
        for (const Fact& fact : session.factsAbout(goal.subject())) {
            if (fact.element.kind == Element::Kind::Class && session.isGiven(fact))
                std::ranges::copy(session.members(fact.element.name),
                                  std::inserter(m_others, m_others.end()));
        }
        m_others.erase(goal.subject());
        for (const Element& element : session.elements()) {
            for (const Fact& fact : session.facts(element)) {
                // A line item names its case, and a request the thing that it is about.
                const bool isRequest = fact.element.name == "tool#status";
                if (isRequest && !fact.subject().arguments().empty())
                    m_belongsTo.emplace(fact.subject().arguments().front(), fact.subject());
                else if (fact.value() == goal.subject() && session.isGiven(fact))
                    m_belongsTo.emplace(fact.value(), fact.subject());
            }
        }
        reach(goal.subject());
        const Proof proof = prove(session, goal);
        for (const ProofStep& step : proof.steps) {
            if (step.is(ProofStep::Kind::Given))
                facts.insert(*step.fact);
            if (step.request)
                reach(*step.request);
        }
        for (const Fact& fact : facts)
            m_others.erase(fact.subject());
    }

    bool isOtherCase(const Value& value) const { return m_others.contains(value); }

    std::set<Fact> facts;

private:
    void reach(const Value& start)
    {
        for (std::vector<Value> waiting{start}; !waiting.empty();) {
            const Value subject = std::move(waiting.back());
            waiting.pop_back();
            if (isOtherCase(subject) || !m_reached.insert(subject).second)
                continue;
            for (const Fact& fact : m_session.factsAbout(subject)) {
                if (m_session.isGiven(fact) && !isOtherCase(fact.value())) {
                    facts.insert(fact);
                    waiting.push_back(fact.value());
                }
            }
            for (auto [part, end] = m_belongsTo.equal_range(subject); part != end; ++part)
                waiting.push_back(part->second);
        }
    }

    const Session& m_session;
    std::set<Value> m_others;
    std::set<Value> m_reached;
    std::multimap<Value, Value> m_belongsTo;
};

/// Blanks the facts and questions about other cases that stand among the rules. Lines stay.
Sources withoutOtherCases(const Sources& programs, const CaseSlice& slice)
{
    Sources kept;
    for (const ast::File& file : analyse(programs).files) {
        std::vector<Edit> edits;
        for (const ast::Statement& statement : file.statements) {
            bool namesOther = false;
            bool isRule = false;
            forEachOccurrence(
                file, statement,
                [&](Symbol::Kind kind, const std::string& name, int, const Occurrence& use) {
                    namesOther |=
                        kind == Symbol::Kind::Object && slice.isOtherCase(Value::identifier(name));
                    isRule |= use.role == Occurrence::Role::Derives
                              || use.role == Occurrence::Role::Reads;
                });
            if (namesOther && !isRule)
                edits.push_back(
                    {statement.span,
                     std::string(std::ranges::count(file.source->text(statement.span), '\n'),
                                 '\n')});
        }
        kept.push_back(makeSource(file.source->name(), applyEdits(file.source->text(), edits)));
    }
    return kept;
}

void addFact(Dossier& dossier, const Session& session, const Fact& fact)
{
    if (!session.isGiven(fact))
        return;
    const std::vector<Origin> origins = session.supportOf(fact)->origins;
    const auto isInRules = [&](const Origin& origin) {
        return origin.place
               && (isLibrary(*origin.place.source) || dossier.rules.program(origin.place.file()));
    };
    if (origins.empty() || std::ranges::any_of(origins, isInRules))
        return;
    Origin origin{.source = origins.front().source, .detail = origins.front().detail};
    if (const Place& place = origins.front().place; place && documentOf(*place.source))
        origin.source = *documentOf(*place.source);
    else if (place && origin.detail.empty())
        origin.detail = fmt::format("line {}", place.start().line);
    dossier.facts.push_back({fact, std::move(origin)});
}

Checked<> addCase(Dossier& dossier, const Session& session, const Fact& goal, bool adopted)
{
    const CaseSlice slice(session, goal);
    for (const Fact& fact : slice.facts)
        addFact(dossier, session, fact);
    dossier.conclusions = {{toText(goal), session.truthOf(goal)}};
    const review::Edition stripped{withoutOtherCases(dossier.rules.programs, slice)};
    if (adopted && !stripped.hasSameRules(dossier.rules))
        return failures({{.code = "other-cases",
                          .message = "the approved rules state other cases, which this bundle "
                                     "would disclose; move them to the manifest's 'inputs'"}});
    dossier.rules.programs = stripped.programs;
    return {};
}

Checked<> addRun(Dossier& dossier, const Session& session, const Workspace& workspace)
{
    const std::vector<std::string> goals = decisionsIn(session, workspace);
    if (goals.empty() || goals.size() > mostConclusions)
        return failures({environmentError(
            "goal",
            fmt::format(
                "the run has {} decisions, and a bundle holds 1 to {}; name one with --goal",
                goals.size(), mostConclusions))});
    for (const std::string& goal : goals)
        dossier.conclusions.push_back({goal, session.ask(goal).value_or(Answer()).truth});
    for (const Element& element : session.elements()) {
        for (const Fact& fact : session.facts(element))
            addFact(dossier, session, fact);
    }
    return {};
}

Checked<> addConclusions(Dossier& dossier, const Workspace& workspace,
                         const DossierRequest& request, bool adopted, const review::Watch& watch)
{
    const std::stop_token& stop = watch.stop();
    watch.enter("Deriving the decisions");
    const auto sources = workspace.forRun({}, stop);
    const auto run =
        sources ? Session::load(*sources, request.limits, stop) : failures({sources.error()});
    if (!run)
        return failures(run.error());
    if (request.onRun)
        request.onRun(*run);
    watch.enter("Choosing the facts");
    if (request.goal.empty())
        return addRun(dossier, *run, workspace);
    const auto goal = readFact(*run, makeSource("the goal", request.goal));
    if (!goal)
        return failures({goal.error()});
    return sessionWith(goal->subject(), *run, workspace, stop)
        .and_then(
            [&](const Session& session) { return addCase(dossier, session, *goal, adopted); });
}

} // namespace

Checked<Dossier> compileDossier(const Workspace& workspace, const DossierRequest& request,
                                const review::Watch& watch)
{
    const std::stop_token& stop = watch.stop();
    if (!request.asOf.empty() && (request.asOf.size() != 10 || !parseUtc(request.asOf)))
        return failures({environmentError(
            "date", fmt::format("'{}' is no date; write it like 2027-03-31", request.asOf))});
    Dossier dossier{.title = workspace.title(), .madeAt = utcNow(), .asOf = request.asOf};
    watch.enter("Reading the record");
    const auto added = chooseRules(dossier, workspace).and_then([&](bool adopted) {
        return addConclusions(dossier,
                              adopted ? review::underEdition(workspace, dossier.rules) : workspace,
                              request, adopted, watch);
    });
    if (!added)
        return failures(added.error());
    for (const review::StatementText& statement : review::statementsOf(dossier.rules)) {
        if (std::ranges::count(workspace.documents(), statement.document) == 0
            || dossier.policies.contains(statement.document))
            continue;
        if (const auto text = workspace.documentText(statement.document, stop))
            dossier.policies[statement.document] = (*text)->text();
    }

    watch.enter("Deriving them again from the bundle's facts");
    const auto again = dossier.derive(stop);
    if (!again)
        return failures(again.error());
    for (const auto& [goal, truth] : dossier.conclusions) {
        if (again->ask(goal).value_or(Answer()).truth != truth)
            return failures(
                {{.code = "not-separable",
                  .message = fmt::format("{} rests on other cases, or on rules outside the "
                                         "programs, so it cannot be shown on its own",
                                         goal)}});
    }
    return dossier;
}

} // namespace tenon::audit
