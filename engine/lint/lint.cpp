#include "lint.h"

#include "case_model.h"
#include "catalogue.h"
#include "engine/analysis/report_limit.h"
#include "engine/analysis/warnings.h"
#include "engine/workspace/builtin_files.h"
#include "engine/workspace/source_links.h"
#include "lints.h"
#include "request_flow.h"
#include "words.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

void runLints(LintRun& run)
{
    lintUnknownNames(run);
    lintUnusedNames(run);
    lintWrongTypes(run);
    lintStaleSources(run);
    if (run.stop.stop_requested())
        return;

    CaseModel model(run.program, run.vocabulary);
    lintOverlappingRules(run, model, lintUnreachableRules(run, model));
    lintMissingRules(run, model);
    lintFlowFaults(run);
    lintRefusedPrograms(run);

    const RequestFlow flow(run.inspection, run.vocabulary);
    for (const auto each : {lintSilentOverrides, lintCircularEvaluation, lintSelfJudges,
                            lintProsePolicies, lintDecorativeChecks, lintRequestHabits}) {
        if (!run.stop.stop_requested())
            each(run, flow);
    }
}

/// A rule whose variables lack their `?` is wrong in many ways, all of which go with that one fix.
void dropEchoesOfCapitalNames(LintRun& run)
{
    std::set<std::pair<SourcePtr, std::uint32_t>> slips;
    for (const Diagnostic& each : run.inspection.diagnostics) {
        if (each.code == "capital-name")
            slips.emplace(each.place.source, each.place.span.begin);
    }
    std::erase_if(run.findings, [&](const Diagnostic& each) {
        const auto slip = slips.lower_bound({each.place.source, each.place.span.begin});
        return (each.code == "unreachable-rule" || each.code == "wrong-type") && slip != slips.end()
               && slip->first == each.place.source && slip->second < each.place.span.end;
    });
}

/// Where findings of a code are waived: from the comment to the end of its statement, or anywhere.
class Waivers {
public:
    void add(std::string_view code, Span span)
    {
        std::uint32_t& end = m_ends[std::string(code)][span.begin];
        end = std::max(end, span.end);
    }

    bool covers(const Diagnostic& finding) const
    {
        const auto ends = m_ends.find(finding.code);
        if (ends == m_ends.end())
            return false;
        // Statements do not nest, so only the nearest waiver counts, or one for the whole file.
        const std::uint32_t at = finding.place.span.begin;
        const auto after = ends->second.upper_bound(at);
        return after != ends->second.begin()
               && at < std::max(std::prev(after)->second, ends->second.begin()->second);
    }

private:
    std::map<std::string, std::map<std::uint32_t, std::uint32_t>> m_ends; ///< by code and start
};

Waivers waiversOf(const ast::File& file, Diagnostics& faults)
{
    Waivers waivers;
    for (const Span comment : file.comments) {
        auto rest = afterTag(file.source->text(comment), "@waive-file");
        const bool wholeFile = rest.has_value();
        if (!wholeFile && !(rest = afterTag(file.source->text(comment), "@waive")))
            continue;
        std::string_view code = takeWord(*rest);
        code.remove_suffix(code.ends_with(':') ? 1 : 0);
        if (!helpFor(code) || rest->empty()) {
            faults.push_back({Severity::Warning,
                              "waiver",
                              {file.source, comment},
                              helpFor(code)
                                  ? "a waiver needs a reason; write it after the code"
                                  : fmt::format("'{}' is not the code of a warning; write "
                                                "the one that stands in brackets after "
                                                "its message, then the reason",
                                                code)});
            continue;
        }
        const Span statement = statementOf(file, comment).value_or(comment);
        waivers.add(code, wholeFile
                              ? Span{0, static_cast<std::uint32_t>(file.source->text().size())}
                              : Span{std::min(comment.begin, statement.begin),
                                     std::max(comment.end, statement.end)});
    }
    return waivers;
}

/// Of one file, the fixes that are safe and do not touch each other.
std::vector<Edit> safeEdits(const SourcePtr& source, const Diagnostics& diagnostics,
                            std::size_t& fixes)
{
    std::vector<Edit> edits;
    for (const Diagnostic& each : diagnostics) {
        if (each.place.source != source || !each.fix || !each.fix->safe)
            continue;
        const bool clashes = std::ranges::any_of(each.fix->edits, [&](const Edit& edit) {
            return std::ranges::any_of(edits, [&](const Edit& taken) {
                return edit.span.begin < taken.span.end && taken.span.begin < edit.span.end;
            });
        });
        if (!clashes) {
            edits.insert(edits.end(), each.fix->edits.begin(), each.fix->edits.end());
            ++fixes;
        }
    }
    return edits;
}

} // namespace

std::string whereFrom(const Place& from, const Place& place)
{
    return fmt::format("{}line {}", from.source == place.source ? "" : place.file() + ' ',
                       place.source->locate(place.source->lineAround(place.span.begin).begin).line);
}

void suggest(Diagnostic& finding, const std::string& replacement)
{
    finding.message += fmt::format("replace it with {}", replacement);
    finding.fix = {fmt::format("Replace {} with {}", finding.place.text(), replacement),
                   {{finding.place.span, replacement}}};
}

Diagnostics lint(const Inspection& inspection, const std::stop_token& stop,
                 const LintOptions& options)
{
    Diagnostics found = inspection.diagnostics;
    if (!hasErrors(found)) {
        const Vocabulary vocabulary(inspection);
        LintRun run{inspection, inspection.analysis.program, vocabulary, stop};
        runLints(run);
        dropEchoesOfCapitalNames(run);
        std::ranges::move(run.findings, std::back_inserter(found));
    }

    std::vector<ast::File> order;
    std::map<SourcePtr, Waivers> waivers;
    for (const ast::File* file : inspection.files()) {
        order.push_back({.source = file->source});
        waivers[file->source] = waiversOf(*file, found);
    }
    std::erase_if(found, [&](const Diagnostic& each) {
        if (each.severity == Severity::Error || !each.place)
            return false;
        return (isLibrary(*each.place.source) && !options.reportLibraries)
               || waivers[each.place.source].covers(each);
    });
    sortByPlace(found, order);
    limitReports(found);
    return found;
}

std::optional<Fix> waiverFor(const Inspection& inspection, const Diagnostic& diagnostic)
{
    const ast::File* file = inspection.file(diagnostic.place.file());
    if (!file || diagnostic.severity == Severity::Error || diagnostic.code == "waiver")
        return std::nullopt;
    const auto statement =
        std::ranges::partition_point(file->statements, [&](const ast::Statement& each) {
            return each.span.end <= diagnostic.place.span.begin;
        });
    const bool within =
        statement != file->statements.end() && statement->span.begin <= diagnostic.place.span.begin;
    return Fix{fmt::format("Waive {} here, with a reason", diagnostic.code),
               {insertAbove({file->source, within ? statement->span : diagnostic.place.span},
                            fmt::format("// @waive {} ", diagnostic.code))}};
}

FixedWorkspace applySafeFixes(const Workspace& workspace, const std::stop_token& stop)
{
    // A fix lets the parser read further, and a file reports only so many errors at a time.
    constexpr int mostRounds = 100;
    FixedWorkspace result{workspace};
    std::set<std::string> names;
    for (int round = 0; round < mostRounds && !stop.stop_requested(); ++round) {
        const InspectionPtr inspection = inspect(result.workspace);
        // While a statement does not parse, a warning may rest on a misreading.
        Diagnostics diagnostics =
            hasErrors(inspection->diagnostics) ? inspection->diagnostics : lint(*inspection, stop);
        if (hasErrors(diagnostics))
            std::erase_if(diagnostics,
                          [](const Diagnostic& each) { return each.severity != Severity::Error; });
        const std::size_t before = result.fixes;
        for (const ast::File* file : inspection->files()) {
            const SourcePtr& source = file->source;
            std::vector<Edit> edits = isLibrary(*source)
                                          ? std::vector<Edit>{}
                                          : safeEdits(source, diagnostics, result.fixes);
            if (edits.empty())
                continue;
            result.workspace = result.workspace.withText(
                source->name(), applyEdits(source->text(), std::move(edits)));
            names.insert(source->name());
        }
        if (result.fixes == before)
            break;
    }
    for (const std::string& name : names)
        result.changed.push_back(*result.workspace.file(name));
    return result;
}

} // namespace tenon
