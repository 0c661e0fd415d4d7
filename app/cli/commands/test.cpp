// `tenon test`: checks the expectations of a program, or each case file and table of a workspace.
#include "engine/cases/suite.h"
#include "engine/explain/json.h"
#include "engine/explain/text.h"
#include "engine/syntax/library_name.h"
#include "output.h"
#include "program_input.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace tenon::cli {
namespace {

/// Adds up several runs of one set of rules.
class TestRun {
public:
    TestRun(const Workspace& workspace, const Arguments& arguments)
        : m_workspace(workspace), m_arguments(arguments), m_baseSources(workspace.base())
    {}

    /// Of a case file, only its own statements count: the programs' were counted before.
    void run(const Result<Sources>& sources, const SourcePtr& caseFile = {})
    {
        if (!sources)
            return noteErrors({sources.error()});
        const auto session = caseFile && loadedBase()
                                 ? loadOnto(*loadedBase(), m_baseSources, *sources)
                                 : Session::load(*sources, limitsOf(m_arguments));
        if (!session)
            return noteErrors(session.error());
        if (*sources == m_baseSources)
            m_base = session;
        printOnce(session->warnings());
        if (const auto added = add(*session, caseFile); !added)
            noteErrors({added.error()});
    }

    void runTables()
    {
        const std::vector<std::string> tables = caseTablesOf(m_workspace);
        if (tables.empty())
            return;
        const Checked<Session>& base = loadedBase();
        if (!base)
            return noteErrors(base.error());
        const auto rules = std::make_shared<const RuleKnowledge>(std::span(&*base, 1));
        for (const std::string& table : tables) {
            const CaseSet set = runTable(m_workspace, table, rules, {.onlyTests = true});
            if (set.layout && !set.layout->expectsAnything() && !hasErrors(set.problems))
                continue;
            if (hasErrors(set.problems))
                noteErrors(set.problems);
            else
                printOnce(set.problems);
            for (const DecidedBlock& block : set.blocks)
                addRows(*base, block);
        }
    }

    bool isBroken() const { return m_exit != Exit::Done; }

    Exit finish()
    {
        if (isBroken() && passed() + failed() == 0)
            return m_exit;
        if (m_arguments.has("--json"))
            printAsJson();
        else
            printAsText();
        return std::max(m_exit, failed() > 0 ? Exit::Rejected : Exit::Done);
    }

private:
    struct FailedRow {
        std::string table;
        std::uint64_t row;
        std::string id;
        std::string message;
    };

    const Checked<Session>& loadedBase()
    {
        if (!m_base)
            m_base = Session::load(m_baseSources, limitsOf(m_arguments));
        return *m_base;
    }

    std::size_t passed() const { return m_report.passed() + m_rowsPassed; }
    std::size_t failed() const { return m_report.failed() + m_failedRows.size(); }

    void addRows(const Session& rules, const DecidedBlock& block)
    {
        const CaseBlock& cases = *block.cases;
        m_rowsPassed += block.totals[Standing::Agrees];
        for (std::size_t row = 0; row < block.size(); ++row) {
            const RowResult& result = block[row];
            const bool isBad = result.standing == Standing::Failed;
            if (!isBad && (result.standing == Standing::Agrees || result.expected.empty()))
                continue;
            const std::string& table = cases.layout().table;
            const std::uint64_t number = cases.records().number(row);
            m_failedRows.push_back(
                {table, number, cases.id(row),
                 isBad ? block.failures.at(row).message
                       : fmt::format("{}, row {} ({}): {}", table, number, cases.id(row),
                                     mismatchText(result, cases.layout().question))});
        }
        if (m_arguments.has("--rule-coverage"))
            std::ignore = decide(rules, block.cases, {},
                                 [&](const Session& fork) { std::ignore = addCoverage(fork); });
    }

    Result<> add(const Session& session, const SourcePtr& caseFile)
    {
        auto expectations = runExpectations(session, {}, caseFile);
        if (!expectations)
            return failure(expectations.error());
        std::ranges::move(*expectations, std::back_inserter(m_report.expectations));

        if (m_arguments.has("--json")) {
            auto queries = runQueries(session, {}, caseFile);
            if (!queries)
                return failure(queries.error());
            std::ranges::move(toJson(*queries, session), std::back_inserter(m_queries));
        }
        return m_arguments.has("--rule-coverage") ? addCoverage(session) : Result<>();
    }

    Result<> addCoverage(const Session& session)
    {
        auto idle = rulesNeverFired(session);
        if (!idle)
            return failure(idle.error());
        std::erase_if(*idle, [](const RulePtr& rule) { return namesLibrary(rule->place.file()); });
        if (!m_neverFired)
            m_neverFired = *idle;
        std::set<std::string> places;
        for (const RulePtr& rule : *idle)
            places.insert(toText(rule->place));
        std::erase_if(*m_neverFired,
                      [&](const RulePtr& rule) { return !places.contains(toText(rule->place)); });
        return {};
    }

    void printOnce(Diagnostics warnings)
    {
        std::erase_if(warnings, [&](const Diagnostic& each) {
            return !m_warned.insert(toText(each)).second;
        });
        printDiagnostics(warnings);
    }

    void noteErrors(const Diagnostics& diagnostics)
    {
        m_exit = std::max(m_exit, fail(diagnostics));
    }

    void printAsText() const
    {
        print(failuresText(m_report.expectations));
        for (const FailedRow& row : m_failedRows)
            printLine(row.message);
        for (const RulePtr& rule : m_neverFired.value_or(std::vector<RulePtr>{}))
            printLine(fmt::format("{}: never fired: {}", toText(rule->place), rule->text));
        printLine(fmt::format("{} passed, {} failed", passed(), failed()));
    }

    void printAsJson() const
    {
        Json json{{"queries", m_queries},
                  {"passed", passed()},
                  {"failed", failed()},
                  {"expectations", toJson(m_report.expectations)}};
        for (const auto& [table, row, id, message] : m_failedRows)
            json["failed_rows"].push_back(
                {{"file", table}, {"row", row}, {"id", id}, {"message", message}});
        if (m_neverFired) {
            Json& rules = json["never_fired"] = Json::array();
            for (const RulePtr& rule : *m_neverFired)
                rules.push_back({{"rule", rule->text},
                                 {"file", rule->place.file()},
                                 {"line", rule->place.start().line}});
        }
        printJson(json);
    }

    const Workspace& m_workspace;
    const Arguments& m_arguments;
    Sources m_baseSources;
    std::optional<Checked<Session>> m_base;
    Report m_report;
    std::size_t m_rowsPassed = 0;
    std::vector<FailedRow> m_failedRows;
    Json m_queries = Json::array();
    std::optional<std::vector<RulePtr>> m_neverFired;
    std::set<std::string> m_warned;
    Exit m_exit = Exit::Done;
};

Exit runTestCommand(const Arguments& arguments)
{
    const auto workspace = openWorkspace(arguments);
    if (!workspace)
        return fail(workspace.error());

    TestRun tests(*workspace, arguments);
    tests.run(workspace->forRun());
    if (tests.isBroken())
        return tests.finish();
    for (const SourcePtr& caseFile : workspace->caseFiles())
        tests.run(workspace->forCase(caseFile->name()), caseFile);
    tests.runTables();
    return tests.finish();
}

Command testCommand()
{
    return {
        .name = "test",
        .topic = Topic::Cases,
        .summary = "Check every expectation of a program or a workspace",
        .operands = {"PATH..."},
        .options = Options{jsonOption(), {"--rule-coverage", "", "List the rules that never fired"}}
                   + programOptions(),
        .example = "tenon test expenses --rule-coverage",
        .run = runTestCommand,
    };
}

TENON_COMMAND(testCommand)

} // namespace
} // namespace tenon::cli
