#include "suite.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

CaseSet broken(CaseSet set, const Diagnostics& errors)
{
    std::ranges::copy(errors, std::back_inserter(set.problems));
    ++set.totals[Standing::Failed];
    return set;
}

CaseSet runCaseFile(std::string name, const Result<Sources>& sources, const SourcePtr& only,
                    const Session& base, const Sources& baseSources, const std::stop_token& stop)
{
    CaseSet set{std::move(name)};
    if (!sources)
        return broken(set, {sources.error()});
    auto session = loadOnto(base, baseSources, *sources, stop);
    if (!session)
        return broken(set, session.error());
    auto expectations = runExpectations(*session, stop, only);
    if (!expectations)
        return broken(set, {expectations.error()});
    set.session = std::make_shared<Session>(std::move(*session));
    set.expectations = std::move(*expectations);
    for (const ExpectationResult& expectation : set.expectations)
        ++set.totals[standingOf(expectation)];
    return set;
}

} // namespace

Checked<Session> loadOnto(Session base, const Sources& baseSources, const Sources& sources,
                          const std::stop_token& stop)
{
    // One more file spares even the checks of the others. A reload words any error as a load does.
    const bool addsOne = sources.size() == baseSources.size() + 1
                         && std::equal(baseSources.begin(), baseSources.end(), sources.begin());
    if (addsOne && base.add(sources.back(), stop))
        return base;
    return base.reload(sources, stop).map([&] { return std::move(base); });
}

Standing standingOf(const ExpectationResult& expectation)
{
    if (expectation.passed())
        return Standing::Agrees;
    return expectation.actual == Truth::Unknown ? Standing::Undecided : Standing::Differs;
}

CaseSet runTable(const Workspace& workspace, const std::string& table,
                 const std::shared_ptr<const RuleKnowledge>& rules, const SuiteOptions& options,
                 const std::stop_token& stop)
{
    CaseSet set{table};
    auto opened =
        requestFor(workspace, workspace.pathOf(table), questionsOf(workspace, rules->sessions))
            .and_then(
                [&](TableRequest request) { return CaseTable::open(std::move(request), rules); });
    if (!opened)
        return broken(set, {opened.error()});
    set.session = std::make_shared<Session>(rules->sessions.back());

    const auto take = [&](DecidedBlock block) {
        set.totals += block.totals;
        set.blocks.push_back(std::move(block));
        if (options.progress)
            options.progress(set.totals.all());
        return Result<>();
    };
    const bool wanted = !options.onlyTests || opened->layout().expectsAnything();
    const Result<> decided = wanted ? decideTable(*opened, *set.session, take, stop) : Result<>();
    set.layout = std::make_shared<Layout>(opened->layout());
    set.problems = opened->takeProblems();
    return decided ? std::move(set) : broken(std::move(set), {decided.error()});
}

Checked<Suite> runCases(const Workspace& workspace, const SuiteOptions& options,
                        const std::stop_token& stop)
{
    const Sources baseSources = workspace.base(stop);
    const auto base = Session::load(baseSources, options.limits, stop);
    if (!base)
        return failures(base.error());
    Suite suite{.questions = questionsOf(workspace, {&*base, 1})};

    const auto expects = [](const SourcePtr& source) {
        return source->text().find("expect") != std::string_view::npos;
    };
    if (std::ranges::any_of(workspace.programs(), expects)
        || std::ranges::any_of(workspace.inputs(), expects)) {
        CaseSet own = runCaseFile(workspace.title(), workspace.forRun({}, stop), {}, *base,
                                  baseSources, stop);
        if (!own.expectations.empty())
            own.name = own.expectations.front().goal.place.file();
        if (own.totals.all() > 0)
            suite.sets.push_back(std::move(own));
    }
    for (const SourcePtr& file : workspace.caseFiles())
        suite.sets.push_back(runCaseFile(file->name(), workspace.forCase(file->name(), stop), file,
                                         *base, baseSources, stop));
    if (const auto tables = caseTablesOf(workspace); !tables.empty()) {
        const auto rules = std::make_shared<const RuleKnowledge>(std::span(&*base, 1));
        for (const std::string& table : tables)
            suite.sets.push_back(runTable(workspace, table, rules, options, stop));
    }
    if (stop.stop_requested())
        return failures({stopped()});
    for (const CaseSet& set : suite.sets)
        suite.totals += set.totals;
    return suite;
}

std::string mismatchText(const RowResult& result, const Question& question)
{
    const std::size_t asked = result.tellingSlot();
    const Outcome& actual = result.actual[asked];
    return fmt::format("expected {} {}, but it is {}", question.asked[asked].name,
                       toText(Outcome{*result.expected[asked], actual.closed}), toText(actual));
}

} // namespace tenon
