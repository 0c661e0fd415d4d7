#include "sealing.h"

#include "engine/documents/quote.h"
#include "engine/impact/impact.h"
#include "engine/impact/impact_text.h"
#include "engine/syntax/printer.h"
#include "engine/system/clock.h"
#include "engine/system/digest.h"
#include "engine/system/files.h"
#include "engine/system/json_text.h"
#include "patterns/author/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace tenon::review {
namespace {

using nlohmann::json;

constexpr std::size_t mostCasesForCritic = 100;
constexpr std::size_t longestValueForCritic = 120;
constexpr std::size_t longestSlug = 28;
constexpr std::size_t longestRationale = 20'000;

struct Proposal {
    std::string rationale;
    Edition before;
    Edition after;
    json draft;
};

std::string newChangeId(const Proposal& proposal, const Actor& actor)
{
    std::string slug;
    for (const unsigned char letter : proposal.rationale) {
        if (letter < 128 && std::isalnum(letter))
            slug += static_cast<char>(std::tolower(letter));
        else if (!slug.empty() && slug.back() != '-')
            slug += '-';
    }
    if (slug.size() > longestSlug)
        slug.resize(std::min(longestSlug, slug.rfind('-', longestSlug)));
    if (!slug.empty() && slug.back() != '-')
        slug += '-';
    const std::string time = actor.time.empty() ? utcNow() : actor.time;
    return slug
           + sha256(proposal.rationale + actor.name + time + proposal.after.digest()).substr(0, 6);
}

std::string caseFileText(const Workspace& workspace, const std::string& name)
{
    if (name.ends_with(".fx"))
        return workspace.file(name)
            .map([](const SourcePtr& file) { return withoutCarriageReturns(file->text()); })
            .value_or("");
    return withoutCarriageReturns(readBytes(workspace.pathOf(name)).value_or(""));
}

json caseDigests(const Workspace& workspace)
{
    json digests = json::object();
    for (const std::string& name : caseFileNames(workspace)) {
        const std::string text = caseFileText(workspace, name);
        digests[name] = {{"digest", sha256(text)}, {"size", text.size()}};
    }
    return digests;
}

/// The files of `sealed` that are gone, or were changed other than by adding to their end.
std::vector<std::string> rewrittenCaseFiles(const Workspace& workspace, const json& sealed)
{
    std::vector<std::string> names;
    const std::vector<std::string> present = caseFileNames(workspace);
    for (const auto& [name, entry] : sealed.items()) {
        const json& size = memberOf(entry, "size");
        if (!size.is_number_unsigned() || std::ranges::count(present, name) == 0
            || sha256(caseFileText(workspace, name).substr(0, size.get<std::size_t>()))
                   != textOf(entry, "digest"))
            names.push_back(name);
    }
    return names;
}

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

/// Builds the two halves of a seal's event.
class SealBuilder {
public:
    explicit SealBuilder(Event& event) : m_event(event) {}

    void addCheck(const std::string& title, bool passed, const std::vector<std::string>& details)
    {
        m_event.data["checks"].push_back({{"title", title}, {"passed", passed}});
        m_event.caseData["details"][title] = details;
    }

    /// Shown to the reviewers; it blocks nothing.
    void addNote(const std::string& title, const std::vector<std::string>& details)
    {
        if (!details.empty())
            addCheck(title, true, details);
    }

    void addNamed(const char* list, const std::set<std::string>& texts)
    {
        for (const std::string& text : texts) {
            m_event.data[list].push_back(keyOf(text));
            m_event.caseData["names"][keyOf(text)] = text;
        }
    }

    void addImpact(const Impact& impact)
    {
        std::set<std::string> names;
        std::string lines;
        for (const auto* changes : {&impact.witnessed, &impact.changed}) {
            for (const ChangedDecision& change : *changes) {
                names.insert(nameOfCase(change));
                if (names.size() <= mostCasesForCritic)
                    lines += lineForCritic(change);
            }
        }
        if (names.size() > mostCasesForCritic)
            lines += fmt::format("({} more cases changed)\n", names.size() - mostCasesForCritic);
        addNamed("changed", names);
        m_event.caseData["review"] = lines.empty() ? "(no decision changed)" : lines;
        m_event.caseData["impact"] = toJson(impact);
    }

private:
    Event& m_event;
};

std::vector<std::string> linesOf(const Diagnostics& diagnostics, Severity severity)
{
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == severity)
            lines.push_back(toText(diagnostic));
    }
    return lines;
}

void examine(SealBuilder& seal, const Workspace& before, const Workspace& after,
             const std::stop_token& stop)
{
    const Diagnostics findings =
        author::newFindings(author::findingsOf(before, stop), author::findingsOf(after, stop));
    const auto now = author::judgeCases(after, {}, {}, stop);
    seal.addCheck("The rules load without an error", now && !hasErrors(findings),
                  linesOf(now ? findings : now.error(), Severity::Error));
    if (!now)
        return;
    // Rules that never loaded decided nothing.
    auto then = author::judgeCases(before, {}, {}, stop);
    const Workspace old = then ? before : author::runnable(before.withPrograms({}));
    if (!then)
        then = author::judgeCases(old, {}, {}, stop);
    const author::CaseComparison cases =
        author::compareCases(then.value_or(author::CaseVerdicts()), *now);
    seal.addCheck("No case that passed fails now", cases.newlyFailing.empty(), cases.newlyFailing);
    seal.addNote("Cases that pass only with the change", cases.newlyPassing);
    seal.addNote("Cases that failed before, and still do", cases.stillFailing);
    seal.addNote("New warnings", linesOf(findings, Severity::Warning));
    seal.addNamed("findings", {cases.newViolations.begin(), cases.newViolations.end()});

    const auto impact = impactOf({old, after}, {}, stop);
    seal.addCheck("The impact was worked out", impact.has_value(),
                  linesOf(impact ? impact->problems : impact.error(), Severity::Error));
    if (impact)
        seal.addImpact(*impact);
}

/// Whether nothing but cases were added since `earlier`, and no more of them fail.
bool continuesRound(const Workspace& workspace, const Seal& earlier, const Seal& now)
{
    const auto stillFailing = [](const Seal& seal) {
        return memberOf(memberOf(seal.event->caseData, "details"),
                        "Cases that failed before, and still do");
    };
    return earlier.rationale == now.rationale && earlier.before.digest() == now.before.digest()
           && earlier.after.digest() == now.after.digest() && earlier.follows == now.follows
           && rewrittenCaseFiles(workspace, memberOf(earlier.event->data, "cases")).empty()
           && stillFailing(earlier) == stillFailing(now)
           && std::ranges::all_of(now.checks, &SealedCheck::passed);
}

/// Witnesses are found anew for each seal, but the remarks on the earlier ones must stay.
void carryOver(Event& event, const Seal& earlier)
{
    event.data["round"] = earlier.round;
    for (const std::string& key : stringsIn(memberOf(earlier.event->data, "changed"))) {
        if (memberOf(memberOf(event.caseData, "names"), key).is_null()) {
            event.data["changed"].push_back(key);
            event.caseData["names"][key] = earlier.shown(key);
        }
    }
}

Checked<std::string> sealProposal(const Workspace& workspace, const Record& record,
                                  Proposal proposal, const Change* earlier, const Actor& actor,
                                  const std::stop_token& stop)
{
    if (isBlank(proposal.rationale) || proposal.rationale.size() > longestRationale) {
        return failures({environmentError(
            "rationale", fmt::format("say why the rules should change, in at most {} bytes",
                                     longestRationale))});
    }
    const Change* inForce = record.inForce();
    if (inForce)
        proposal.before = inForce->seal.after;
    if (proposal.before.digest() == proposal.after.digest())
        return failures(
            {{.code = "no-edit", .message = "these are the rules in force; edit them first"}});

    const std::string follows = inForce ? inForce->adoption->hash : "";
    if (const auto who = identityOf(
            actor,
            Seal{.before = proposal.before, .after = proposal.after, .follows = follows}.terms());
        !who)
        return failures({who.error()});
    Event event{.change = earlier ? earlier->id : newChangeId(proposal, actor)};
    event.data = {{"rationale", proposal.rationale},      {"before", editionJson(proposal.before)},
                  {"after", editionJson(proposal.after)}, {"follows", follows},
                  {"cases", caseDigests(workspace)},      {"draft", proposal.draft}};
    SealBuilder seal(event);
    examine(seal, underEdition(workspace, proposal.before), underEdition(workspace, proposal.after),
            stop);
    if (stop.stop_requested())
        return failures({stopped()});
    if (inForce) {
        event.parents = {follows};
        seal.addNote("Case files revised or removed since the last adoption",
                     rewrittenCaseFiles(workspace, memberOf(inForce->seal.event->data, "cases")));
    }
    if (earlier
        && continuesRound(workspace, earlier->seal, sealFrom(std::make_shared<Event>(event)))) {
        if (memberOf(earlier->seal.event->data, "cases") == event.data["cases"])
            return earlier->id;
        carryOver(event, earlier->seal);
    }
    const auto appended = record.append(workspace, std::move(event), actor);
    if (!appended)
        return failures({appended.error()});
    return (*appended)->change;
}

} // namespace

std::vector<std::string> caseFileNames(const Workspace& workspace)
{
    std::vector<std::string> names = workspace.tables();
    for (const Sources* files : {&workspace.caseFiles(), &workspace.inputs()}) {
        for (const SourcePtr& file : *files)
            names.push_back(file->name());
    }
    for (const std::string& run : workspace.receiptNames()) {
        if (std::ranges::count(names, fmt::format("cases/{}.test.fx", run)) > 0)
            names.push_back(receiptsFileOf(run));
    }
    return names;
}

Workspace underEdition(const Workspace& workspace, const Edition& edition)
{
    return author::runnable(workspace.withPrograms(edition.programs));
}

Checked<std::string> openChange(const Workspace& workspace, const std::string& rationale,
                                const Actor& actor, const std::stop_token& stop)
{
    const auto record = Record::read(workspace);
    const auto edited = editionOf(workspace);
    if (!record || !edited)
        return failures({record ? edited.error() : record.error()});
    Edition before = *edited;
    before.programs =
        record->inForce() ? Sources() : committedPrograms(workspace).value_or(Sources());
    if (before.hasSameRules(*edited))
        before.programs.clear();
    return sealProposal(workspace, *record,
                        {.rationale = rationale, .before = before, .after = *edited}, nullptr,
                        actor, stop);
}

Checked<std::string> openDraftedChange(const author::Checker& checker,
                                       const std::vector<author::Attempt>& attempts,
                                       const Actor& actor, const std::stop_token& stop)
{
    if (attempts.empty() || !attempts.back().passed())
        return failures(
            {{.code = "draft",
              .message = "the draft does not pass its checks: "
                         + (attempts.empty() ? "there is none" : attempts.back().feedback())}});
    const auto workspace = Workspace::open({checker.workspace().root()});
    const auto record =
        workspace.and_then([](const Workspace& onDisk) { return Record::read(onDisk); });
    const auto present = record.and_then([&](const Record&) { return editionOf(*workspace); });
    if (!present)
        return failures({present.error()});
    if (!Edition{author::runnable(*workspace).programs()}.hasSameRules(
            {checker.workspace().programs()}))
        return failures(
            {{.code = "stale",
              .message = "the rules have changed since the draft was checked; check it again"}});
    Proposal proposal{.rationale = checker.brief().request, .before = *present, .after = *present};
    proposal.after.programs = attempts.back().check->after->programs();
    proposal.draft = {{"heads", checker.brief().heads},
                      {"acceptedNames", checker.brief().acceptedNames},
                      {"madeOn", Edition{present->programs}.digest()}};
    for (json attempt : json(author::attemptsJson(attempts))) {
        attempt.erase("warnings"); // they may speak of cases
        proposal.draft["attempts"].push_back(attempt);
    }
    return sealProposal(*workspace, *record, std::move(proposal), nullptr, actor, stop);
}

Checked<std::string> recheckChange(const Workspace& workspace, std::string_view id,
                                   const std::string& rationale, const Actor& actor,
                                   const std::stop_token& stop)
{
    const auto record = Record::read(workspace);
    const auto change = record.and_then([&](const Record&) { return record->find(id); });
    const auto present = change.and_then([&](const Change*) { return editionOf(workspace); });
    if (!present)
        return failures({present.error()});
    if ((*change)->adoption)
        return failures({{.code = "adopted", .message = "this change is adopted; open a new one"}});
    const Seal& seal = (*change)->seal;
    Proposal proposal{.rationale = rationale.empty() ? seal.rationale : rationale,
                      .before = seal.before,
                      .after = *present,
                      .draft = memberOf(seal.event->data, "draft")};

    // Rules that were edited by hand are the change's new text. Others are the ground that it is
    // to be laid on.
    const Change* inForce = record->inForce();
    const bool isGround =
        present->hasSameRules(inForce ? inForce->seal.after : seal.before)
        || textOf(proposal.draft, "madeOn") == Edition{present->programs}.digest();
    const bool groundMoved = inForce && !inForce->seal.after.hasSameRules(seal.before);
    Result<Sources> programs = present->programs;
    if (isGround && !groundMoved)
        programs = seal.after.programs;
    else if (groundMoved && (isGround || present->hasSameRules(seal.after)))
        programs = mergePrograms(seal.before, seal.after, inForce->seal.after);
    else if (!proposal.draft.is_null() && !present->hasSameRules(seal.after))
        programs = mergePrograms(seal.before, seal.after, *present);
    if (!programs)
        return failures({programs.error()});
    proposal.after.programs = *programs;
    if (!proposal.draft.is_null() || groundMoved)
        proposal.draft["madeOn"] = Edition{present->programs}.digest();
    return sealProposal(workspace, *record, std::move(proposal), *change, actor, stop);
}

Result<std::vector<std::string>> staleness(const Workspace& workspace, const Record& record,
                                           const Seal& seal)
{
    const auto present = editionOf(workspace);
    if (!present)
        return failure(present.error());
    std::vector<std::string> causes;
    const Change* inForce = record.inForce();
    const bool isUntouched = present->hasSameRules(seal.after) || present->hasSameRules(seal.before)
                             || textOf(memberOf(seal.event->data, "draft"), "madeOn")
                                    == Edition{present->programs}.digest();
    if (seal.follows != (inForce ? inForce->adoption->hash : "")
        || (inForce && inForce->seal.after.digest() != seal.before.digest()))
        causes.emplace_back("another change was adopted since the seal");
    else if (!isUntouched)
        causes.emplace_back("the rules were edited since the seal");
    if (!present->hasSameSettings(seal.after))
        causes.emplace_back("the libraries or the terms of review were edited since the seal");
    if (caseDigests(workspace) != memberOf(seal.event->data, "cases"))
        causes.emplace_back("the cases were edited since the seal");
    return causes;
}

Result<bool> checksHoldHere(const Workspace& workspace, const Seal& seal,
                            const std::stop_token& stop)
{
    const auto now = author::judgeCases(underEdition(workspace, seal.after), {}, {}, stop);
    const auto then = author::judgeCases(underEdition(workspace, seal.before), {}, {}, stop);
    if (stop.stop_requested())
        return failure(stopped());
    return now && (!then || author::compareCases(*then, *now).newlyFailing.empty());
}

} // namespace tenon::review
