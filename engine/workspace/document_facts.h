// A document as facts.
#pragma once

#include "engine/syntax/diagnostic.h"

#include <string>

namespace tenon {

/// The source "document:NAME" that `documentOf` describes.
SourcePtr documentFacts(const std::string& name, const Result<SourcePtr>& text);

} // namespace tenon
