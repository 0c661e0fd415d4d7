// The desk: all that the pattern libraries put before a person, as one list.
#pragma once

#include "engine/session/session.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenon {

/// All text is plain, and may be a model's.
struct DeskItem {
    enum class Kind : std::uint8_t {
        Case,      ///< handed on, and waiting for a ruling (competence.fx)
        Question,  ///< whose answer would confirm a cause (hypothesis.fx)
        Cause,     ///< that survived, and about which nothing is left to ask
        RuledOut,  ///< a cause that the rules refuted
        Exchange,  ///< what someone asked, and the answer (translator.fx, memory.fx, select.fx)
        Memory,    ///< something said, and what is kept of it (memory.fx)
        Forgotten, ///< something said that no longer counts
        Ruled      ///< a case that has its ruling
    };

    struct Detail {
        std::string label;
        std::string text;
        std::optional<Fact> fact; ///< whose proof says more
        bool isFromModel = false;
    };

    /// What whoever asked or said something is told.
    struct Reply {
        enum class Kind : std::uint8_t {
            Awaited, ///< a call is still to be made
            Failed,  ///< a call gave nothing
            ByRules,
            ByModel
        };

        Kind kind = Kind::Awaited;
        std::string text;
        std::optional<Fact> fact; ///< whose proof says more
    };

    Kind kind = Kind::Case;
    Value subject;
    std::string title;
    /// The fact that a question asks about; for a ruling that recurs, a request to draft its rule;
    /// else the words that were said.
    std::string text;
    Fact fact; ///< that puts it on the desk
    std::vector<Detail> details;
    std::optional<Reply> reply; ///< of an exchange or a memory

    bool is(Kind wanted) const { return kind == wanted; }
};

/// In the order of the kinds.
std::vector<DeskItem> deskOf(const Session& session);

/// "case", "question", ...
std::string_view toText(DeskItem::Kind kind);
/// "Cases handed on", ...
std::string_view headingOf(DeskItem::Kind kind);

} // namespace tenon
