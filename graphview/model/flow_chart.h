// The steps of a dialogue that the flow library steers.
#pragma once

#include "diagram.h"
#include "engine/session/session.h"

namespace tenon {

bool hasFlow(const Session& session);

/// The error "no-flow" if there is none.
Result<Diagram> flowChart(const Session& session);

} // namespace tenon
