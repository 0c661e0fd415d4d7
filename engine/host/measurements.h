// What the host itself finds out about a model's reply. No model can write these.
#pragma once

#include "tool.h"

namespace tenon {

/// Deletes whatever the model wrote under a measurement's key. Then adds `quoteFound`,
/// `quoteFoundLoosely` and `valueQuoted` to each row if the request has `groundIn`, and
/// `saysDecision` if it has `mustSay`.
void measure(const Request& request, ToolOutput& output);

} // namespace tenon
