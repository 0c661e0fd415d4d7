#include "runaway.h"

#include "engine/syntax/printer.h"
#include "engine/syntax/utf8.h"
#include "orbit.h"
#include "passage.h"
#include "rule_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tenon::eval {
namespace {

/// A fact, and the column whose value is followed.
struct Station {
    RelationId relation = 0;
    std::size_t column = 0;
    std::vector<Term> tuple;

    Term value() const { return tuple[column]; }
    Station withoutValue() const
    {
        Station rest = *this;
        rest.tuple[column] = noTerm;
        return rest;
    }
    friend auto operator<=>(const Station&, const Station&) = default;
};

struct Hop {
    Station to;
    Passage::Effect effect;
    const Rule* computing = nullptr; ///< the rule, if it changes the value
};

/// The laps of one station that lead away from its value on one side.
struct Laps {
    std::set<OrbitStep> steps;
    Hop example;
};

/// A station on the path of the search.
struct Halt {
    Hop arrival;
    std::vector<Hop> onward;
    std::array<Laps, 2> laps; ///< downwards, upwards
};

class LapSearch {
public:
    LapSearch(store::Database database, const RuleSet& rules, Component component,
              std::uint64_t rows, store::Budget& budget)
        : m_database(std::move(database)),
          m_rules(rules),
          m_budget(budget),
          m_executor(m_database.terms(), budget),
          m_rowsLeft(static_cast<std::int64_t>(rows)),
          m_mostSpent(budget.spent() + rows * 32)
    {
        for (const RelationId relation : rules.relationsOf(component)) {
            for (const Reading& reading : rules.readersOf(relation)) {
                const CompiledRule& code = *rules[reading.rule].code;
                if (!reading.isTrigger && rules.componentOf(code.head.relation) == component)
                    addWays(relation, reading);
            }
        }
    }

    bool mayGoOn() const
    {
        return !m_computedFrom.empty() && m_rowsLeft > 0 && m_budget.spent() < m_mostSpent;
    }

    void startAt(RelationId relation, const std::vector<Term>& tuple)
    {
        for (std::size_t column = 0; column < tuple.size() && mayGoOn(); ++column) {
            if (m_computedFrom.contains({relation, column}))
                searchFrom({relation, column, tuple});
        }
    }

private:
    struct Way {
        Reading reading;
        Passage passage;
    };

    void addWays(RelationId relation, const Reading& reading)
    {
        for (std::size_t column = 0; column < m_database[relation].heading().columns; ++column) {
            auto passage = Passage::of(*m_rules[reading.rule].code, reading.index, column);
            if (!passage)
                continue;
            if (passage->computes())
                m_computedFrom.emplace(relation, column);
            m_ways[{relation, column}].push_back({reading, std::move(*passage)});
        }
    }

    void searchFrom(const Station& start)
    {
        m_depths.clear();
        enter({start});
        while (!m_path.empty()) {
            std::vector<Hop>& onward = m_path.back().onward;
            if (onward.empty() || !mayGoOn()) {
                leave();
                continue;
            }
            Hop next = std::move(onward.back());
            onward.pop_back();
            enter(std::move(next));
        }
    }

    void enter(Hop arrival)
    {
        constexpr int mostRowsOfAWay = 256; // so that the other ways get their turn
        const Station station = arrival.to;
        if (!m_depths.emplace(station.withoutValue(), m_path.size()).second)
            return;
        m_path.push_back({std::move(arrival)});
        store::Batch seed{.size = 1};
        seed.tuples.insert(station.tuple);
        for (const Way& way : m_ways[{station.relation, station.column}]) {
            int rows = 0;
            const auto noticeFew = [&](std::span<const Term> row) {
                if (++rows <= mostRowsOfAWay)
                    notice(way, row, station.value());
            };
            RuleRunner(m_executor)
                .forEachUse(*m_rules[way.reading.rule].code, way.reading.index, seed, m_database,
                            noticeFew);
        }
    }

    void notice(const Way& way, std::span<const Term> row, Term from)
    {
        const auto effect = m_rowsLeft-- > 0 ? way.passage.effectIn(row, m_database) : std::nullopt;
        if (!effect)
            return;
        const RuleEntry& entry = m_rules[way.reading.rule];
        Hop hop{{entry.code->head.relation, way.passage.headColumn()}, *effect};
        for (const Register column : entry.code->head.columns)
            hop.to.tuple.push_back(row[column]);
        if (hop.to.value() != from || effect->slope > 1)
            hop.computing = entry.rule.get();

        const auto met = m_depths.find(hop.to.withoutValue());
        if (met == m_depths.end())
            m_path.back().onward.push_back(std::move(hop));
        else if (met->second < m_path.size())
            closeLap(met->second, std::move(hop));
    }

    /// `lap` comes as the last hop of a chain that starts at `depth`.
    void closeLap(std::size_t depth, Hop lap)
    {
        m_rowsLeft -= static_cast<std::int64_t>(m_path.size() - depth) / 16;
        for (const Halt& passed : std::span(m_path).subspan(depth + 1)) {
            const auto effect = lap.effect.then(passed.arrival.effect);
            if (!effect)
                return;
            lap.effect = *effect;
            if (lap.computing == nullptr)
                lap.computing = passed.arrival.computing;
        }
        if (lap.computing == nullptr)
            return;

        Halt& start = m_path[depth];
        const Station& from = start.arrival.to;
        const store::TermTable& terms = m_database.terms();
        if (terms.kind(from.value()) != Value::Kind::String)
            noteNumbers(start, lap);
        else if (terms.text(lap.to.value()).size() > terms.text(from.value()).size())
            refuse(from, lap, "a string would grow beyond 16 MiB", "its length");
    }

    void noteNumbers(Halt& start, const Hop& lap) const
    {
        constexpr std::size_t enoughLaps = 64;
        const Station& from = start.arrival.to;
        const store::TermTable& terms = m_database.terms();
        const auto change = terms.number(lap.to.value()).plus(terms.number(from.value()).negated());
        for (const bool upwards : {false, true}) {
            const Decimal distance = upwards ? *change : change->negated();
            if (distance < Decimal() || !(upwards ? lap.effect.holdsAbove : lap.effect.holdsBelow))
                continue;
            if (lap.effect.slope == 1 && distance > Decimal()) {
                const Decimal room(std::int64_t{Passage::safeMagnitude});
                if (room.units() / distance.units() > m_budget.limits().facts)
                    refuseFacts(from, lap);
            }
            Laps& laps = start.laps[upwards];
            const auto whole = distance.toInteger();
            if (!whole || laps.steps.size() >= enoughLaps)
                continue;
            laps.steps.insert({lap.effect.slope, static_cast<std::uint64_t>(*whole)});
            if (*whole > 0)
                laps.example = lap;
        }
    }

    /// Laps that multiply overflow soon, so it takes several to pass the limit.
    void leave()
    {
        constexpr std::int64_t rowsWorthACount = 16'384;
        const Halt& halt = m_path.back();
        for (const Laps& laps : halt.laps) {
            const std::vector steps(laps.steps.begin(), laps.steps.end());
            if (steps.size() < 2 || !m_counted.insert(steps).second
                || m_rowsLeft < -4 * rowsWorthACount)
                continue;
            m_rowsLeft -= rowsWorthACount;
            if (leastOrbitSize(steps, Passage::safeMagnitude) > m_budget.limits().facts)
                refuseFacts(halt.arrival.to, laps.example);
        }
        m_depths[halt.arrival.to.withoutValue()] = SIZE_MAX;
        m_path.pop_back();
    }

    [[noreturn]] void refuseFacts(const Station& from, const Hop& lap) const
    {
        refuse(
            from, lap,
            fmt::format("there would be more than {} facts (--max-facts)", m_budget.limits().facts),
            "the number");
    }

    [[noreturn]] void refuse(const Station& from, const Hop& lap, std::string_view limit,
                             std::string_view growing) const
    {
        throw store::Interruption{
            {.code = "limit",
             .place = lap.computing->place,
             .message = fmt::format("{}: from {} follows {}, and so on; add a condition that "
                                    "bounds {}",
                                    limit, shown(from), shown(lap.to), growing),
             .fault = Fault::Limit}};
    }

    std::string shown(const Station& station) const
    {
        constexpr std::size_t longest = 100;
        const std::string text = m_database[station.relation].heading().name != noTerm
                                     ? toText(m_database.fact(station.relation, station.tuple))
                                     : toText(m_database.terms().value(station.value()));
        return utf8::shortened(text, longest);
    }

    store::Database m_database; ///< a fork, which takes the values that are computed on the way
    const RuleSet& m_rules;
    store::Budget& m_budget;
    Executor m_executor;
    std::int64_t m_rowsLeft;
    std::uint64_t m_mostSpent;

    std::map<std::pair<RelationId, std::size_t>, std::vector<Way>> m_ways; ///< by column read
    std::set<std::pair<RelationId, std::size_t>> m_computedFrom;
    std::vector<Halt> m_path;
    std::map<Station, std::size_t> m_depths; ///< on the path; beyond it for those that were left
    std::set<std::vector<OrbitStep>> m_counted;
};

std::vector<Term> oneOf(store::TrieView tuples, const store::Relation& relation, std::uint64_t dice)
{
    std::vector<Term> tuple(relation.heading().columns);
    tuples.pick(dice, tuple);
    return tuple;
}

} // namespace

RunawayWatch::RunawayWatch(const store::Database& database, const RuleSet& rules,
                           Component component, store::Budget& budget)
    : m_database(database),
      m_rules(rules),
      m_component(component),
      m_budget(budget),
      m_spentBefore(budget.spent())
{}

void RunawayWatch::afterRound(const std::map<RelationId, store::Batch>& added)
{
    constexpr std::uint64_t workOfARound = 64;
    constexpr std::uint64_t workThatPaysForARow = 2048;
    constexpr std::uint64_t startsInARelation = 16;

    // The next round may join all that this one added with itself.
    std::uint64_t work = m_budget.spent() - m_spentBefore + ++m_rounds * workOfARound;
    for (const auto& [relation, batch] : added) {
        work += batch.size * std::min(batch.size, workOfARound);
        if (!m_first.contains(relation))
            m_first[relation] = oneOf(batch.tuples, m_database[relation], 0);
    }
    if (work < m_workWorthASearch)
        return;
    m_workWorthASearch = work * 4;

    LapSearch search(m_database, m_rules, m_component, work / workThatPaysForARow, m_budget);
    for (const auto& [relation, tuple] : m_first)
        search.startAt(relation, tuple);
    for (std::uint64_t dice = 1; dice < startsInARelation && search.mayGoOn(); ++dice) {
        for (const auto& [relation, first] : m_first)
            search.startAt(relation,
                           oneOf(m_database.tuples(relation), m_database[relation], dice));
    }
}

} // namespace tenon::eval
