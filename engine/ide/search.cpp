#include "search.h"

#include "engine/syntax/lexer.h"
#include "engine/system/files.h"

#include <algorithm>

namespace tenon {
namespace {

std::string inSmallLetters(std::string_view text)
{
    std::string small(text);
    for (char& byte : small)
        byte = isCapital(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
    return small;
}

Sources searchedFiles(const Workspace& workspace)
{
    Sources sources = workspace.programs();
    for (const Sources* more : {&workspace.inputs(), &workspace.caseFiles()})
        sources.insert(sources.end(), more->begin(), more->end());
    std::vector<std::string> names;
    for (const std::string& run : workspace.receiptNames())
        names.push_back(receiptsFileOf(run));
    for (const std::string& document : workspace.documents()) {
        if (const std::string ending = lowerCaseExtension(document);
            ending != ".pdf" && ending != ".docx")
            names.push_back(document);
    }
    if (workspace.isFolder())
        names.emplace_back(Manifest::fileName);
    for (const std::string& name : names) {
        if (const auto source = workspace.file(name))
            sources.push_back(*source);
    }
    return sources;
}

bool isWholeWord(std::string_view text, std::size_t begin, std::size_t end)
{
    const auto inWord = [&](std::size_t at) {
        return at < text.size() && (continuesWord(text[at]) || (text[at] & 0x80) != 0);
    };
    return !(begin > 0 && inWord(begin - 1) && inWord(begin)) && !(inWord(end - 1) && inWord(end));
}

} // namespace

std::vector<Place> searchWorkspace(const Workspace& workspace, std::string_view wanted,
                                   const SearchOptions& options, const std::stop_token& stop)
{
    std::vector<Place> matches;
    const std::string needle = options.matchCase ? std::string(wanted) : inSmallLetters(wanted);
    for (const SourcePtr& source : needle.empty() ? Sources{} : searchedFiles(workspace)) {
        const std::string small =
            options.matchCase ? std::string() : inSmallLetters(source->text());
        const std::string_view text = options.matchCase ? source->text() : small;
        for (std::size_t at = text.find(needle); at != std::string_view::npos;) {
            if (matches.size() == options.mostMatches || stop.stop_requested())
                return matches;
            const std::size_t end = at + needle.size();
            const bool counts = !options.wholeWords || isWholeWord(text, at, end);
            if (counts)
                matches.push_back(
                    {source, {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)}});
            at = text.find(needle, counts ? end : at + 1);
        }
    }
    return matches;
}

} // namespace tenon
