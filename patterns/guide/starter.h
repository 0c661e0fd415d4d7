// A first workspace for any set of patterns, put together from the built-in examples.
#pragma once

#include "engine/syntax/diagnostic.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace tenon {

/// The text of each file, by its name in the workspace.
using StarterFiles = std::map<std::string, std::string>;

/// The largest composition among the patterns gives its example, and each other pattern its own.
/// Without patterns, the workspace is empty and ready for a policy.
StarterFiles starterFiles(const std::set<int>& patterns);

/// Writes those files. `folder` must be missing, or hold hidden files only, such as ".git".
Result<> createStarter(const std::filesystem::path& folder, const std::set<int>& patterns);

} // namespace tenon
