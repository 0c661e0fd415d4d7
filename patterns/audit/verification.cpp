#include "verification.h"

#include "engine/host/measurements.h"
#include "engine/host/timeline.h"
#include "engine/syntax/printer.h"
#include "engine/syntax/utf8.h"
#include "engine/system/digest.h"
#include "engine/system/files.h"
#include "engine/system/json_text.h"
#include "engine/workspace/builtin_files.h"
#include "engine/workspace/source_links.h"
#include "page.h"
#include "patterns/review/edits.h"
#include "patterns/review/gate.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon::audit {
namespace {

void addFault(Verification& verification, std::string message)
{
    verification.faults.push_back({.code = "altered", .message = std::move(message)});
}

void addFaults(Verification& verification, const Diagnostics& faults)
{
    std::ranges::copy_if(faults, std::back_inserter(verification.faults),
                         [](const Diagnostic& fault) { return fault.severity == Severity::Error; });
}

void checkRecord(Verification& verification, const review::Record& record, bool ownSigners)
{
    addFaults(verification, review::auditRecord(record));
    std::size_t events = 0;
    std::size_t signedEvents = 0;
    for (const review::Change& change : record.changes()) {
        events += change.events.size();
        for (const review::EventPtr& event : change.events)
            signedEvents += record.signer(*event).empty() ? 0 : 1;
    }
    verification.notes.push_back(fmt::format(
        "Events checked: {}, of which signed: {}. Adoptions whose gate was derived again: {}.",
        events, signedEvents, record.adopted().size()));
    if (signedEvents < events)
        verification.notes.emplace_back("The name on an unsigned event is only a claim.");
    if (signedEvents > 0 && !ownSigners)
        verification.notes.emplace_back(
            "The keys are those that the record itself allows; give your own list with --signers.");
}

/// Gives how many it checked.
int checkQuotes(Verification& verification, const Session& session)
{
    int quotes = 0;
    for (const Exchange& exchange : readTimeline(session).exchanges) {
        if (!exchange.receipt || !exchange.receipt->outcome || !exchange.request.find("groundIn"))
            continue;
        const ToolOutput& stated = *exchange.receipt->outcome;
        ToolOutput measured = stated;
        measure(exchange.request, measured);
        for (std::size_t row = 0; row < stated.rows.size(); ++row, ++quotes) {
            const auto differs = [&](const auto& field) {
                return measured.rows[row].contains(field.first)
                       && measured.rows[row].at(field.first) != field.second;
            };
            if (std::ranges::any_of(stated.rows[row], differs))
                addFault(verification,
                         fmt::format("altered: the quote in row {} of {}, or its document; the "
                                     "receipt no longer says what measuring it gives",
                                     row + 1, session.print(exchange.request.id)));
        }
    }
    return quotes;
}

void comparePages(Verification& verification, std::string_view page, std::string_view derived)
{
    for (std::string_view* text : {&page, &derived})
        *text = text->substr(0, text->find_last_not_of(" \n") + 1);
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(page, derived).in1 - page.begin());
    if (page == derived)
        return;
    const std::size_t start = at == 0 ? 0 : page.rfind('\n', at - 1) + 1;
    const auto lineIn = [&](std::string_view text) {
        return utf8::shortened(text.substr(start, text.find('\n', start) - start), 200);
    };
    addFault(verification,
             fmt::format("altered: line {} of the page reads '{}', where its data gives '{}'",
                         std::ranges::count(page.substr(0, start), '\n') + 1, lineIn(page),
                         lineIn(derived)));
}

void checkDerivation(Verification& verification, const Dossier& dossier,
                     const std::stop_token& stop)
{
    for (const auto& [name, digest] : dossier.libraryDigests) {
        if (const auto library = librarySource(name);
            library && sha256((*library)->text()) != digest)
            addFault(verification, fmt::format("the library '{}' is not this Tenon's; verify with "
                                               "the version that made the bundle",
                                               name));
    }
    const auto session = dossier.derive(stop);
    if (!session)
        return addFaults(verification, session.error());
    for (const auto& [goal, truth] : dossier.conclusions) {
        const auto answer = session->ask(goal, stop);
        if (!answer || answer->truth != truth)
            addFault(verification, fmt::format("{} is stated to be {}, but that does not follow",
                                               goal, toText(truth)));
    }
    verification.notes.push_back(
        fmt::format("Conclusions derived again: {}. Quotes measured again: {}.",
                    dossier.conclusions.size(), checkQuotes(verification, *session)));
}

} // namespace

Result<Verification> verifyBundle(std::string_view file, const std::string& signers,
                                  const std::stop_token& stop)
{
    const std::string page = review::withoutCarriageReturns(file);
    if (dataIn(page).empty())
        return failure(environmentError(
            "no-bundle", "this file is no audit bundle; make one with 'tenon bundle'"));
    Verification verification;
    const auto dossier =
        dossierFrom(tryReadJson(dataIn(page)).value_or(nlohmann::json()), verification.faults);
    if (!dossier && dossier.error().fault == Fault::Environment)
        return failure(dossier.error());
    if (!dossier) {
        verification.faults.push_back(dossier.error());
        return verification;
    }
    const review::Record record = review::Record::from(dossier->events, signers);
    checkRecord(verification, record, !signers.empty());
    if (!record.inForce() && !signers.empty())
        addFault(verification, "no approval of these rules is on record");
    else if (!record.inForce())
        verification.notes.emplace_back("No approval of these rules is on record.");
    else if (record.inForce()->seal.after.digest() != dossier->rules.digest())
        addFault(verification, "altered: the rules are not those that were approved");
    checkDerivation(verification, *dossier, stop);
    if (verification.faults.empty()) {
        if (const auto derived = pageOf(*dossier, stop))
            comparePages(verification, page, review::withoutCarriageReturns(*derived));
        else
            addFaults(verification, derived.error());
    }
    verification.notes.push_back("Fingerprint: " + fingerprintOf(*dossier));
    if (stop.stop_requested())
        return failure(stopped());
    return verification;
}

Result<Verification> verifyWorkspace(const Workspace& workspace, const std::string& signers,
                                     const std::stop_token& stop)
{
    const auto record = review::Record::read(workspace, signers);
    const auto present = review::editionOf(workspace);
    if (!record || !present)
        return failure(record ? present.error() : record.error());
    Verification verification;
    checkRecord(verification, *record, !signers.empty());
    const auto isPresent = [&](const review::Change& change) {
        return !change.adoption && change.seal.after.hasSameRules(*present);
    };
    if (!record->inForce())
        verification.notes.emplace_back("No rules were adopted yet.");
    else if (std::ranges::any_of(record->changes(), isPresent))
        verification.notes.emplace_back(
            "The rules as they stand are those of a change that is not adopted yet.");
    else if (record->inForce()->seal.after.digest() != present->digest())
        addFault(verification, fmt::format("altered: the rules or their settings differ from those "
                                           "adopted in {}, and no change covers that",
                                           record->inForce()->id));

    for (const review::StatementText& statement : review::statementsOf(*present)) {
        const auto document = statement.clause.empty()
                                  ? failure({})
                                  : workspace.documentText(statement.document, stop);
        if (document && !findCitedText((*document)->text(), statement.clause))
            addFault(verification, fmt::format("{} cites words that {} no longer has",
                                               toText(statement.place), statement.document));
    }
    const auto sources = workspace.forRun({}, stop);
    const auto run = sources ? Session::load(*sources, {}, stop) : failures({sources.error()});
    if (run)
        verification.notes.push_back(
            fmt::format("The run was derived again. Quotes measured again: {}.",
                        checkQuotes(verification, *run)));
    else
        addFaults(verification, run.error());
    if (stop.stop_requested())
        return failure(stopped());
    return verification;
}

} // namespace tenon::audit
