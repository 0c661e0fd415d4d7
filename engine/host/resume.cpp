#include "resume.h"

#include "engine/system/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

using Start = RunRequest::Start;

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other)
{
    std::error_code missing;
    return std::filesystem::equivalent(one, other, missing);
}

Result<> checkNotAnInput(const std::filesystem::path& file, const Workspace& workspace,
                         const Sources& sources, const EpisodeOptions& options)
{
    std::vector<std::filesystem::path> inputs{workspace.pathOf(Manifest::fileName)};
    for (const Sources* part : {&sources, &workspace.caseFiles()}) {
        for (const SourcePtr& source : *part)
            inputs.push_back(workspace.pathOf(source->name()));
    }
    for (const auto* names : {&workspace.documents(), &workspace.tables()}) {
        for (const std::string& name : *names)
            inputs.push_back(workspace.pathOf(name));
    }
    for (const AdapterFile& adapter : options.adapters)
        inputs.push_back(adapter.file);
    if (std::ranges::none_of(inputs, std::bind_front(isSameFile, file)))
        return {};
    return failure(environmentError(
        "usage", fmt::format("the receipts would replace '{}', which is one of the inputs; choose "
                             "another file, or go on with a run by --resume",
                             file.string())));
}

/// Empty unless the file holds something: it may also be a device or a pipe.
Result<SourcePtr> presentReceipts(const std::filesystem::path& file, const std::string& name)
{
    std::error_code missing;
    if (!std::filesystem::is_regular_file(file, missing))
        return SourcePtr();
    return readSource(file, name).and_then([](const SourcePtr& source) {
        return checkReceiptsFormat(source).map([&] { return source; });
    });
}

} // namespace

Checked<Sources> prepareRun(const Workspace& workspace, const RunRequest& request,
                            EpisodeOptions& options, const std::stop_token& stop)
{
    const bool resumes = request.start != Start::Afresh;
    const std::string recorded = request.receipts.empty() ? "" : receiptsFileOf(request.receipts);
    const auto file = request.file.empty() && resumes && !recorded.empty()
                          ? workspace.pathOf(recorded)
                          : request.file;
    options.receiptsFile = file;
    options.receiptsName = file.empty() ? "" : workspace.nameOf(file);

    auto sources = resumes || recorded.empty() ? workspace.forLiveRun(stop)
                                               : workspace.forRun(request.receipts, stop);
    const auto present = sources.and_then([&](const Sources& loaded) {
        return checkNotAnInput(file, workspace, loaded, options).and_then([&] {
            return presentReceipts(file, options.receiptsName);
        });
    });
    if (!present)
        return failures({present.error()});

    const auto earlier = resumes && !recorded.empty() ? workspace.file(recorded) : *present;
    if (!earlier)
        return failures({earlier.error()});
    if (resumes && !*earlier && (file.empty() || request.start == Start::RetryFailed)) {
        return failures({environmentError(
            "usage", "there is no run to go on with; name its file with --receipts-out, or a "
                     "workspace's run with --receipts")});
    }
    if (resumes && *earlier) {
        const auto kept = resumableReceipts(*earlier, request.start == Start::Resume);
        if (!kept)
            return failures(kept.error());
        options.resumed = makeSource(options.receiptsName, std::string((*kept)->text()));
        sources->push_back(options.resumed);
    }
    options.fileOrder.clear();
    for (const SourcePtr& source : *sources)
        options.fileOrder.push_back(source->name());
    return std::move(*sources);
}

} // namespace tenon
