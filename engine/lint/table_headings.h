// The headings of case tables, as far as lints and renaming need them.
#pragma once

#include "engine/tables/records.h"
#include "engine/workspace/workspace.h"

namespace tenon {

struct Heading {
    std::string name; ///< without `expect`
    Span span;        ///< of the name; empty in a spreadsheet
    bool isExpectation = false;
};

/// Of CSV or TSV text, the cells of the first line that has several. Of JSON Lines, every key.
std::vector<Heading> headingsIn(std::string_view text, bool jsonLines);

/// Reads only the start of a text table, so that it stays quick for any size.
std::vector<Heading> headingsOf(const Workspace& workspace, const std::string& table);

} // namespace tenon
