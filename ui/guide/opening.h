// Opens an example or a first workspace where its user will want to begin.
#pragma once

#include "ui/common/context.h"

#include <set>

namespace tenon::ui {

/// With the desk in sight, if one of its patterns needs a person. `page` goes with the context.
void openForPatterns(QWidget& page, Context& context, const std::filesystem::path& folder,
                     const std::set<int>& patterns);

} // namespace tenon::ui
