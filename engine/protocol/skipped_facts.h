// For a parse that only looks for errors or for statements other than facts.
#pragma once

#include "engine/syntax/parser.h"

namespace tenon {

class SkippedFacts : public FactSink {
public:
    void take(Element::Kind /*kind*/, std::string_view /*name*/,
              std::span<const PlainValue> /*terms*/, std::uint32_t /*offset*/) override
    {}
};

} // namespace tenon
