// `tenon bundle` and `tenon verify`: one page for an auditor, and the check of it.
#include "conversation.h"
#include "engine/system/files.h"
#include "output.h"
#include "patterns/audit/page.h"
#include "patterns/audit/verification.h"
#include "program_input.h"
#include "reviewer.h"
#include "terminal.h"

namespace tenon::cli {
namespace {

Exit runBundle(const Arguments& arguments)
{
    const std::string output = arguments.text("--output");
    if (lowerCaseExtension(output) != ".html" && lowerCaseExtension(output) != ".htm"
        && output != "/dev/stdout")
        return fail(usageError("a bundle is a web page; end its name in .html"));
    const auto workspace = openWorkspace(arguments);
    if (!workspace)
        return fail(workspace.error());
    const auto page = audit::bundleOf(
        *workspace, {arguments.text("--goal"), arguments.text("--as-of"), limitsOf(arguments)},
        interruption());
    if (!page)
        return fail(page.error());
    const auto written = writeFile(output, *page);
    return written ? Exit::Done : fail(written.error());
}

Result<audit::Verification> verificationOf(const Arguments& arguments, const std::string& signers)
{
    const std::filesystem::path path = arguments.text("PATH");
    if (std::error_code error;
        std::filesystem::is_directory(path, error) || path.filename() == Manifest::fileName) {
        return Workspace::open({path}, {.receipts = arguments.text("--receipts")})
            .and_then([&](const Workspace& workspace) {
                return audit::verifyWorkspace(workspace, signers, interruption());
            });
    }
    return readText(path).and_then([&](const std::string& page) {
        return audit::verifyBundle(page, signers, interruption());
    });
}

Exit runVerify(const Arguments& arguments)
{
    const auto verification = trustedSigners(arguments).and_then(
        [&](const std::string& signers) { return verificationOf(arguments, signers); });
    if (!verification)
        return fail(verification.error());
    std::vector<std::string> faults;
    for (const Diagnostic& fault : verification->faults)
        faults.push_back(fault.place ? toText(fault) : fault.message);
    if (arguments.has("--json")) {
        printJson(nlohmann::ordered_json{
            {"verified", faults.empty()}, {"faults", faults}, {"notes", verification->notes}});
    } else {
        printLine(faults.empty() ? "Verified." : "NOT verified.");
        for (const std::string& line : faults.empty() ? verification->notes : faults)
            printLine("  " + harmless(line));
    }
    return faults.empty() ? Exit::Done : Exit::Rejected;
}

Command bundleCommand()
{
    return {
        .name = "bundle",
        .topic = Topic::Review,
        .summary = "Write one page that proves decisions to an auditor",
        .operands = {"PATH..."},
        .options =
            Options{
                {"-o,--output", "FILE", "The page to write", Option::Kind::Text, true},
                {"--goal", "FACT", "Only this decision, and no other case's data"},
                {"--as-of", "DATE", "Under the rules in force on this day"},
            }
            + programOptions(),
        .example = "tenon bundle . --goal 'c4[decision -> approved]' -o c4.html",
        .run = runBundle,
    };
}

Command verifyCommand()
{
    return {
        .name = "verify",
        .topic = Topic::Review,
        .summary = "Check a bundle or a workspace offline, and name what was altered",
        .operands = {"PATH"},
        .options = {signersOption(),
                    {"--receipts", "NAME", "Of a workspace, check this run"},
                    jsonOption()},
        .example = "tenon verify c4.html",
        .run = runVerify,
    };
}

TENON_COMMAND(bundleCommand)
TENON_COMMAND(verifyCommand)

} // namespace
} // namespace tenon::cli
