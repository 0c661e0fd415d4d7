// What the views of cases share: the link to a proof, and saving a case.
#pragma once

#include "engine/cases/question.h"
#include "ui/common/context.h"

namespace tenon::ui {

/// Why the case has its answer, or why it has none. `preferred` is the value to show among several.
Link linkToAnswer(SessionPtr session, const Value& subject, const Element& asked,
                  const std::optional<Value>& preferred = {});

/// Writes a new case file and says so, or reports why not. Gives its name, or nothing.
QString keepAsCase(Context& context, std::string_view stem, std::string_view text);

/// "policy.fx:12"
QString shortPlace(const Place& place);

} // namespace tenon::ui
