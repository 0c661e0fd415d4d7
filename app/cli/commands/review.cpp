// `tenon review ...`: the queue of changes, and each step from a seal to an adoption.
#include "conversation.h"
#include "engine/explain/text.h"
#include "engine/system/files.h"
#include "output.h"
#include "patterns/author/placement.h"
#include "patterns/review/actions.h"
#include "patterns/review/clearance.h"
#include "patterns/review/gate_reasons.h"
#include "patterns/review/parcel.h"
#include "patterns/review/sealing.h"
#include "patterns/review/wording.h"
#include "program_input.h"
#include "reviewer.h"
#include "stage_line.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon::cli {
namespace {

using review::Desk;
using review::Gate;
using review::Record;

/// A change as it stands on disk.
struct ChangeAtHand {
    Workspace workspace;
    Record record;
    review::Change change;
    Gate gate;
};

Checked<ChangeAtHand> lookUpChange(const Arguments& arguments, const std::string& id)
{
    const auto workspace = openWorkspace(arguments, "WORKSPACE");
    const auto record =
        workspace.and_then([](const Workspace& opened) { return Record::read(opened); });
    const auto change = record.and_then([&](const Record&) { return record->find(id); });
    if (!change)
        return failures({change.error()});
    return review::gateOf(*workspace, *record, **change).map([&](Gate gate) {
        return ChangeAtHand{*workspace, *record, **change, std::move(gate)};
    });
}

/// Prints where the change stands after an action, and what the gate said against that action.
Exit reportChange(const Arguments& arguments, const std::string& id, const Checked<>& action = {})
{
    if (!action && action.error().front().code != "gate")
        return fail(action.error());
    auto now = lookUpChange(arguments, id);
    if (!now)
        return fail(now.error());
    for (const Diagnostic& refusal : action ? Diagnostics() : action.error()) {
        if (std::ranges::count(now->gate.blockers, refusal.message) == 0)
            now->gate.blockers.push_back(refusal.message);
    }
    if (arguments.has("--json"))
        printJson(review::changeJson(now->record, now->change, now->gate));
    else
        print(harmless(review::gateText(now->record, now->change, now->gate)));
    return action ? Exit::Done : Exit::Rejected;
}

Exit actOnChange(const Arguments& arguments,
                 const std::function<Checked<>(const Desk&, const Workspace&)>& act)
{
    const auto workspace = openWorkspace(arguments, "WORKSPACE");
    if (!workspace)
        return fail(workspace.error());
    const std::string id = arguments.text("CHANGE");
    return reportChange(arguments, id,
                        act(Desk(*workspace, id, actorOf(*workspace, arguments)), *workspace));
}

Exit runReviewList(const Arguments& arguments)
{
    const auto workspace = openWorkspace(arguments, "WORKSPACE");
    const auto record =
        workspace.and_then([](const Workspace& opened) { return Record::read(opened); });
    if (!record)
        return fail(record.error());
    auto changes = nlohmann::ordered_json::array();
    std::string text = record->changes().empty()
                           ? "No changes yet; edit the rules, then 'tenon review open'\n"
                           : "";
    for (const review::Change& change : record->changes()) {
        const auto gate = review::gateOf(*workspace, *record, change);
        if (!gate)
            return fail(gate.error());
        changes.push_back(review::headlineJson(change, *gate));
        text += fmt::format("{:<36} {:<9} {}\n", change.id, nameOf(gate->stage),
                            author::onOneLine(change.seal.rationale));
    }
    if (arguments.has("--json"))
        printJson(nlohmann::ordered_json{{"changes", changes}});
    else
        print(harmless(text));
    return record->faults().empty() ? Exit::Done : fail(record->faults());
}

Exit runReviewOpen(const Arguments& arguments)
{
    const auto workspace = openWorkspace(arguments, "WORKSPACE");
    if (!workspace)
        return fail(workspace.error());
    const auto id = withStageLine([&](const review::Watch& watch) {
        return review::openChange(*workspace, arguments.text("--rationale"),
                                  actorOf(*workspace, arguments), watch);
    });
    return id ? reportChange(arguments, *id) : fail(id.error());
}

Exit runReviewRecheck(const Arguments& arguments)
{
    return actOnChange(arguments, [&](const Desk&, const Workspace& workspace) {
        return withStageLine([&](const review::Watch& watch) {
                   return review::recheckChange(workspace, arguments.text("CHANGE"),
                                                arguments.text("--rationale"),
                                                actorOf(workspace, arguments), watch);
               })
            .map([](const std::string&) {});
    });
}

Exit runReviewShow(const Arguments& arguments)
{
    if (arguments.has("--json"))
        return reportChange(arguments, arguments.text("CHANGE"));
    const auto found = lookUpChange(arguments, arguments.text("CHANGE"));
    if (!found)
        return fail(found.error());
    std::string text = review::changeText(found->record, found->change, found->gate);
    if (arguments.has("--why"))
        text += "\nWhy\n"
                + review::toText(review::reasonsOf(found->record, found->change, found->gate), 1);
    if (arguments.has("--proof")) {
        const Session& session = *found->gate.session;
        for (const std::string& cause : found->gate.blockers)
            text += '\n' + toText(prove(session, Gate::blockerFact(cause)), session);
        if (found->gate.blockers.empty())
            text += '\n' + toText(prove(session, Gate::openFact()), session);
    }
    print(harmless(text));
    return Exit::Done;
}

Exit runReviewCritique(const Arguments& arguments)
{
    return actOnChange(arguments, [&](const Desk& desk, const Workspace& workspace) {
        return modelAccessOf(workspace, arguments)
            .and_then([&](const EpisodeOptions& episode) {
                return withStageLine(
                    [&](const review::Watch& watch) { return desk.critique(episode, watch); });
            })
            .and_then([&] { return lookUpChange(arguments, arguments.text("CHANGE")); })
            .and_then([](const ChangeAtHand& now) -> Checked<> {
                if (now.gate.critiqueError.empty())
                    return {};
                return failures({{.code = "gate", .message = "the critique failed"}});
            });
    });
}

Exit runReviewRemark(const Arguments& arguments)
{
    return actOnChange(arguments, [&](const Desk& desk, const Workspace&) {
        return desk.remark(arguments.text("--text"));
    });
}

Checked<> keepRemarkCase(const Arguments& arguments)
{
    return lookUpChange(arguments, arguments.text("CHANGE"))
        .and_then([&](const ChangeAtHand& now) -> Checked<> {
            const auto remark =
                std::ranges::find(now.gate.remarks, arguments.text("REMARK"), &review::Remark::id);
            const auto file = withStageLine([&](const review::Watch& watch) {
                return review::keepCaseOf(now.workspace, now.change.seal, *remark, watch);
            });
            if (!file)
                return failures({file.error()});
            note("Kept its case as " + *file);
            return {};
        });
}

Exit runReviewDispose(const Arguments& arguments)
{
    return actOnChange(arguments, [&](const Desk& desk, const Workspace&) {
        return desk
            .dispose(arguments.text("REMARK"), arguments.text("--as"), arguments.text("--reason"))
            .and_then([&] {
                return arguments.has("--keep-case") ? keepRemarkCase(arguments) : Checked<>();
            });
    });
}

Exit runReviewApprove(const Arguments& arguments)
{
    return actOnChange(arguments, [](const Desk& desk, const Workspace&) {
        return withStageLine([&](const review::Watch& watch) { return desk.approve(watch); });
    });
}

Exit runReviewReject(const Arguments& arguments)
{
    return actOnChange(arguments, [&](const Desk& desk, const Workspace&) {
        return desk.reject(arguments.text("--reason"));
    });
}

Exit runReviewAdopt(const Arguments& arguments)
{
    return actOnChange(arguments, [](const Desk& desk, const Workspace&) { return desk.adopt(); });
}

Exit runReviewGate(const Arguments& arguments)
{
    const auto workspace = openWorkspace(arguments, "WORKSPACE");
    const auto record = workspace.and_then([&](const Workspace& opened) {
        return trustedSigners(arguments).and_then(
            [&](const std::string& signers) { return Record::read(opened, signers); });
    });
    const auto clearance =
        record ? review::clearanceOf(*workspace, *record) : failures({record.error()});
    if (!clearance)
        return fail(clearance.error());
    const review::Change* change = clearance->change;
    if (arguments.has("--json")) {
        printJson(nlohmann::ordered_json{
            {"approved", change != nullptr},
            {"change", change ? nlohmann::json(change->id) : nlohmann::json()},
            {"blockers", clearance->blockers},
            {"provisos",
             change ? review::provisosOf(*record, *change) : std::vector<std::string>()}});
    } else if (change) {
        for (const review::EventPtr& approval : change->current(review::Event::Kind::Approved))
            printLine(harmless(fmt::format("Approved in {} by {}", change->id,
                                           review::whoDid(*record, *approval))));
        for (const std::string& proviso : review::provisosOf(*record, *change))
            printLine(proviso);
    } else {
        for (const std::string& cause : clearance->blockers)
            printLine(harmless("Not approved: " + cause));
    }
    return change ? Exit::Done : Exit::Rejected;
}

Exit runReviewExport(const Arguments& arguments)
{
    const auto written = openWorkspace(arguments, "WORKSPACE")
                             .and_then([&](const Workspace& workspace) {
                                 return review::exportChange(workspace, arguments.text("CHANGE"));
                             })
                             .and_then([&](const std::string& parcel) {
                                 return writeFile(arguments.text("--output"), parcel);
                             });
    return written ? Exit::Done : fail(written.error());
}

Exit runReviewImport(const Arguments& arguments)
{
    const auto arrival = withStageLine([&](const review::Watch& watch) {
        return review::importChange(arguments.text("WORKSPACE"), arguments.text("FILE"), watch);
    });
    if (!arrival)
        return fail(arrival.error());
    note(fmt::format("{}Events added: {}", arrival->madeWorkspace ? "Made a workspace. " : "",
                     arrival->newEvents));
    return reportChange(arguments, arrival->change);
}

Options actingOptions()
{
    return actorOptions() + Options{jsonOption()};
}

Option needed(std::string name, std::string value, std::string help)
{
    return {std::move(name), std::move(value), std::move(help), Option::Kind::Text, true};
}

Command reviewListCommand()
{
    return {
        .name = "review list",
        .topic = Topic::Review,
        .summary = "List the changes and where each stands",
        .operands = {"WORKSPACE"},
        .options = Options{jsonOption()},
        .example = "tenon review list .",
        .run = runReviewList,
    };
}

Command reviewOpenCommand()
{
    return {
        .name = "review open",
        .topic = Topic::Review,
        .summary = "Seal the edited rules as a change",
        .operands = {"WORKSPACE"},
        .options =
            actingOptions() + Options{needed("--rationale", "TEXT", "Why the rules should change")},
        .example = "tenon review open . --rationale 'The hotel limit rises to 200 francs.'",
        .run = runReviewOpen,
    };
}

Command reviewShowCommand()
{
    return {
        .name = "review show",
        .topic = Topic::Review,
        .summary = "Show a change: its edits, checks, impact, remarks and gate",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = Options{{"--why", "", "Add the proof of the gate, in plain words"},
                           {"--proof", "", "Add it as the rules derive it"},
                           jsonOption()},
        .example = "tenon review show . the-hotel",
        .run = runReviewShow,
    };
}

Command reviewRecheckCommand()
{
    return {
        .name = "review recheck",
        .topic = Topic::Review,
        .summary = "Seal a change again, on the rules and cases of today",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions() + Options{{"--rationale", "TEXT", "A new rationale"}},
        .example = "tenon review recheck . the-hotel",
        .run = runReviewRecheck,
    };
}

Command reviewCritiqueCommand()
{
    return {
        .name = "review critique",
        .topic = Topic::Review,
        .summary = "Have a model read a change's effects against its rationale",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions() + Options{trustOption()},
        .example = "tenon review critique . the-hotel",
        .run = runReviewCritique,
    };
}

Command reviewRemarkCommand()
{
    return {
        .name = "review remark",
        .topic = Topic::Review,
        .summary = "Add a remark, which blocks until it is answered",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions() + Options{needed("--text", "TEXT", "The remark")},
        .example = "tenon review remark . the-hotel --text 'From which day?'",
        .run = runReviewRemark,
    };
}

Command reviewDisposeCommand()
{
    return {
        .name = "review dispose",
        .topic = Topic::Review,
        .summary = "Answer a remark",
        .operands = {"WORKSPACE", "CHANGE", "REMARK"},
        .options = actingOptions()
                   + Options{{"--as",
                              "WORD",
                              "It is wrong; right, and wanted; or right, and blocks",
                              Option::Kind::Text,
                              true,
                              {"dismissed", "accepted", "upheld"}},
                             needed("--reason", "TEXT", "Why"),
                             {"--keep-case", "", "Keep its case as a test"}},
        .example = "tenon review dispose . the-hotel 3fa9c1-1 --as accepted --reason Intended",
        .run = runReviewDispose,
    };
}

Command reviewApproveCommand()
{
    return {
        .name = "review approve",
        .topic = Topic::Review,
        .summary = "Approve a change, if the gate is open",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions(),
        .example = "tenon review approve . the-hotel",
        .run = runReviewApprove,
    };
}

Command reviewRejectCommand()
{
    return {
        .name = "review reject",
        .topic = Topic::Review,
        .summary = "Reject a change",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions() + Options{{"--reason", "TEXT", "Why"}},
        .example = "tenon review reject . the-hotel --reason 'Not agreed'",
        .run = runReviewReject,
    };
}

Command reviewAdoptCommand()
{
    return {
        .name = "review adopt",
        .topic = Topic::Review,
        .summary = "Put an approved change into the rules",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = actingOptions(),
        .example = "tenon review adopt . the-hotel",
        .run = runReviewAdopt,
    };
}

Command reviewGateCommand()
{
    return {
        .name = "review gate",
        .topic = Topic::Review,
        .summary = "Exit 0 only if the rules as they stand were approved",
        .operands = {"WORKSPACE"},
        .options = Options{signersOption(), jsonOption()},
        .example = "tenon review gate .",
        .run = runReviewGate,
    };
}

Command reviewExportCommand()
{
    return {
        .name = "review export",
        .topic = Topic::Review,
        .summary = "Write a change as one file, for a reviewer without git",
        .operands = {"WORKSPACE", "CHANGE"},
        .options = Options{needed("-o,--output", "FILE", "The file to write")},
        .example = "tenon review export . the-hotel -o hotel.tenon-change",
        .run = runReviewExport,
    };
}

Command reviewImportCommand()
{
    return {
        .name = "review import",
        .topic = Topic::Review,
        .summary = "Take in an exported change; a new folder becomes a workspace",
        .operands = {"WORKSPACE", "FILE"},
        .options = Options{jsonOption()},
        .example = "tenon review import . hotel.tenon-change",
        .run = runReviewImport,
    };
}

TENON_COMMAND(reviewListCommand)
TENON_COMMAND(reviewOpenCommand)
TENON_COMMAND(reviewShowCommand)
TENON_COMMAND(reviewRecheckCommand)
TENON_COMMAND(reviewCritiqueCommand)
TENON_COMMAND(reviewRemarkCommand)
TENON_COMMAND(reviewDisposeCommand)
TENON_COMMAND(reviewApproveCommand)
TENON_COMMAND(reviewRejectCommand)
TENON_COMMAND(reviewAdoptCommand)
TENON_COMMAND(reviewGateCommand)
TENON_COMMAND(reviewExportCommand)
TENON_COMMAND(reviewImportCommand)

} // namespace
} // namespace tenon::cli
