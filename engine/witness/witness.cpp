#include "witness.h"

#include "engine/cases/new_case.h"
#include "searches.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

/// The solver gives each input at most one value.
void noteSlotsOfManyValues(const CaseSpace& space, std::span<const Specimen> knownCases, Gaps& gaps)
{
    for (const Specimen& known : knownCases) {
        std::set<Fact> stated;
        for (Fact fact : known.facts) {
            if (fact.element.kind != Element::Kind::Slot
                || !(space.graphs.before.isRead(fact.element)
                     || space.graphs.after.isRead(fact.element)))
                continue;
            fact.terms.pop_back();
            if (!stated.insert(fact).second)
                gaps.try_emplace("known cases have several values in one slot", fact.element.name);
        }
    }
}

} // namespace

Result<WitnessSearch> findWitnesses(const Versions<Session>& rules, const Question& question,
                                    const WitnessOptions& options, const std::stop_token& stop)
{
    const CaseSpace space(rules, question, options.knownCases);
    WitnessSearch search;
    if (space.isSameBehind(question.asked))
        return search;

    WitnessBox box(space, options, stop);
    auto [gaps, more] = searchBySolving(space, options.solver, box);
    noteSlotsOfManyValues(space, options.knownCases, gaps);
    if (!gaps.empty())
        searchByVarying(space, options, box);
    if (stop.stop_requested())
        return failure(stopped());
    if (gaps.empty() && more && box.isEmpty())
        gaps.try_emplace("the search ended early");

    search.more = more || box.isFull();
    search.witnesses = box.takeWitnesses();
    for (const auto& [why, where] : gaps)
        search.gaps.push_back(where.empty() ? why : fmt::format("{} ({})", why, where));
    return search;
}

std::string caseText(const Witness& witness, Version right)
{
    const Version wrong = right == Version::Old ? Version::New : Version::Old;
    return factsText(witness.facts)
           + expectationsText(witness.subject, witness.asked, witness.outcomes[right],
                              witness.outcomes[wrong]);
}

} // namespace tenon
