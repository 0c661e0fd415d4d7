// What a change does to the rules, statement by statement and in plain words.
#pragma once

#include "edition.h"

namespace tenon::review {

struct StatementText {
    Place place;
    std::string formal;  ///< on one line, and the same whatever its layout
    std::string reading; ///< a sentence that needs no knowledge of .fx
    std::string document;
    std::string clause; ///< what its `@source` comment quotes
};

/// An added statement has no `before`, and a removed one no `after`.
struct StatementEdit {
    std::optional<StatementText> before;
    std::optional<StatementText> after;

    /// "Added", "Removed" or "Changed".
    std::string_view verb() const;
    /// "“180” becomes “200”." Empty unless the readings differ in a few words at one place.
    std::string inShort() const;
    const StatementText& latest() const { return after ? *after : *before; }
};

std::vector<StatementText> statementsOf(const Edition& edition);

/// Layout, order and comments other than citations make no edit.
std::vector<StatementEdit> editsBetween(const Edition& before, const Edition& after);

/// "the decision and the fee of each loan"
std::string decisionsText(const std::vector<Decision>& decisions);

/// A sentence for each setting that differs.
std::vector<std::string> settingsChanged(const Edition& before, const Edition& after);

} // namespace tenon::review
