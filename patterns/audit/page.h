// A dossier as one self-contained page: sentences first, and the data to check them last.
#pragma once

#include "dossier.h"

namespace tenon::audit {

/// The same dossier always gives the same bytes. The page runs no script and loads nothing.
Checked<std::string> pageOf(const Dossier& dossier, const std::stop_token& stop = {});

/// The JSON text of the dossier in a page. Empty if it holds none.
std::string_view dataIn(std::string_view page);

/// `compileDossier`, then `pageOf`.
Checked<std::string> bundleOf(const Workspace& workspace, const DossierRequest& request,
                              const std::stop_token& stop = {});

} // namespace tenon::audit
