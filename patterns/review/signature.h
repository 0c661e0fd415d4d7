// Who acts, and SSH signatures as git makes them: through `ssh-keygen -Y`.
#pragma once

#include "engine/syntax/diagnostic.h"

#include <filesystem>

namespace tenon::review {

struct Actor {
    std::string name;
    std::filesystem::path key; ///< signs, if given
    std::string time;          ///< by default, now
};

/// The person that git is configured for in `folder`, with their SSH signing key if they sign
/// their commits. Either may be empty. TENON_SIGNING_KEY wins over git's key.
Actor configuredActor(const std::filesystem::path& folder);

Result<std::string> sign(const std::filesystem::path& key, std::string_view message);

/// The principal of `allowedSigners` whose key made the signature. An error if there is none.
Result<std::string> signerOf(std::string_view message, const std::string& signature,
                             const std::string& allowedSigners);

} // namespace tenon::review
