// A bundle's file: a page, and inside it the dossier with a digest of each line of the page.
// Every later release reads this layout, however it words its own pages.
#pragma once

#include "dossier.h"

namespace tenon::audit {

Checked<std::string> bundleOf(const Workspace& workspace, const DossierRequest& request,
                              const review::Watch& watch = {});

/// In the words of this release.
Checked<std::string> bundleOf(Dossier dossier, const review::Watch& watch = {});

/// Puts the dossier and the fingerprint into its page.
std::string bound(std::string page, Dossier dossier);

struct BundleParts {
    std::string page; ///< as `pageOf` gave it
    std::string fingerprint;
    std::string data; ///< JSON; empty if the file is no bundle
};

BundleParts partsOf(std::string_view bundle);

/// Without line ends, and without blank lines at the end.
std::vector<std::string_view> linesOfPage(std::string_view page);
std::string digestOfLine(std::string_view line);

} // namespace tenon::audit
