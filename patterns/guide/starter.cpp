#include "starter.h"

#include "catalogue.h"
#include "engine/system/files.h"
#include "engine/system/json_text.h"
#include "engine/workspace/builtin_files.h"
#include "engine/workspace/workspace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tenon {
namespace {

constexpr std::string_view mergedRun = "all";

StarterFiles emptyStarter()
{
    return {
        {"tenon.json", "{\"version\": 1}\n"},
        {"rules/policy.fx",
         "// What no fact states and no rule derives is unknown, not false.\nworld open.\n"},
        {"sources/policy.md", "# Policy\n"},
        {"README.md", "# A new workspace\n\n"
                      "1. Put your policy into `sources/`, as text, Markdown, PDF or Word.\n"
                      "2. Put cases into `cases/`, as a spreadsheet or as `NAME.test.fx`.\n"
                      "3. Write rules in `rules/`, or have them drafted with `tenon draft`.\n"
                      "4. Run `tenon test .` and `tenon check .`.\n"},
    };
}

/// Only one composition is taken: two could each bring a flow, and a run follows one.
std::vector<std::string> examplesFor(std::set<int> patterns)
{
    const PatternCatalogue& catalogue = patternCatalogue();
    std::vector<std::string> examples;
    const auto whole = std::ranges::find_if(catalogue.compositions, [&](const Composition& each) {
        return std::ranges::includes(patterns, each.patterns);
    });
    if (whole != catalogue.compositions.end()) {
        examples.push_back(whole->example);
        std::erase_if(patterns, [&](int number) { return whole->patterns.contains(number); });
    }
    for (const int number : patterns)
        examples.push_back(catalogue[number].name);
    return examples;
}

StarterFiles filesOfExample(const std::string& example)
{
    const std::string folder = fmt::format("resources/examples/{}/", example);
    StarterFiles files;
    for (const std::string& name : builtinFilesIn(folder))
        files[name] = builtinFile(folder + name).value();
    return files;
}

std::string mergedManifest(const std::set<int>& patterns)
{
    std::vector<std::string> libraries;
    for (const int number : patterns)
        libraries.push_back(patternCatalogue()[number].name);
    const nlohmann::ordered_json manifest{{"version", Manifest::formatVersion},
                                          {"patterns", patterns},
                                          {"libraries", libraries},
                                          {"programs", nlohmann::json::array({"rules", "samples"})},
                                          {"receipts", mergedRun}};
    return jsonText(manifest, 2) + '\n';
}

/// The examples use names of their own, for files and for objects, so they simply stand side by
/// side.
StarterFiles mergedExamples(const std::vector<std::string>& examples, const std::set<int>& patterns)
{
    StarterFiles merged;
    std::string readme = fmt::format(
        "# Patterns {}\n\nEach part below has a file of its name in `rules/`, `samples/`, `cases/` "
        "and `receipts/`.\nReplace the samples with your own facts, then change the rules to "
        "fit.\n",
        fmt::join(patterns, ", "));
    std::string receipts;
    for (const std::string& example : examples) {
        StarterFiles files = filesOfExample(example);
        readme += "\n#" + files.at("README.md");
        std::string_view own = files.at(receiptsFileOf(example));
        while (!receipts.empty() && own.starts_with("//"))
            own.remove_prefix(own.find('\n') + 1);
        receipts += own;
        merged.merge(files);
    }
    merged["README.md"] = readme;
    merged[std::string(Manifest::fileName)] = mergedManifest(patterns);
    merged[receiptsFileOf(mergedRun)] = receipts;
    return merged;
}

} // namespace

StarterFiles starterFiles(const std::set<int>& patterns)
{
    const std::vector<std::string> examples = examplesFor(patterns);
    if (examples.empty())
        return emptyStarter();
    return examples.size() == 1 ? filesOfExample(examples.front())
                                : mergedExamples(examples, patterns);
}

Result<> createStarter(const std::filesystem::path& folder, const std::set<int>& patterns)
{
    const auto present = listFiles(folder);
    if (!present)
        return failure(present.error());
    if (!present->empty()) {
        return failure(environmentError(
            "file-exists",
            fmt::format("'{}' already holds something; choose a new folder", folder.string())));
    }
    for (const auto& [name, text] : starterFiles(patterns)) {
        if (auto written = writeFile(folder / name, text, {.replace = false}); !written)
            return written;
    }
    return {};
}

} // namespace tenon
