// The decision guide: from a person's replies to a recommendation, which guide.fx derives.
#pragma once

#include "catalogue.h"
#include "engine/session/session.h"

#include <array>
#include <map>
#include <memory>

namespace tenon {

enum class GuideReply : std::uint8_t { Yes, No, Unsure };

inline constexpr std::array allGuideReplies{GuideReply::Yes, GuideReply::No, GuideReply::Unsure};

/// "yes", "no" or "unsure".
std::string_view toText(GuideReply reply);
/// Also by the first letter, and in any case.
std::optional<GuideReply> guideReplyNamed(std::string_view word);

/// By the code of the question. One that is left out has its preset or usual answer.
using GuideReplies = std::map<std::string, GuideReply>;

/// From one JSON object, such as `{"N1": "yes"}`.
Result<GuideReplies> readGuideReplies(const SourcePtr& source);

struct GuideQuestion {
    enum class Kind : std::uint8_t {
        Need,    ///< whether a hybrid is needed at all
        Use,     ///< which patterns
        FollowUp ///< on the use before it
    };

    std::string code; ///< such as "N1"
    Kind kind = Kind::Need;
    std::string wording;
    std::string caution; ///< for whoever does not answer no; may be empty
    GuideReply answer = GuideReply::No;
    bool isRelevant = false; ///< given the answers before it
    bool isPreset = false;   ///< by an earlier answer
};

struct Recommendation {
    int pattern = 0;
    std::vector<GuideQuestion> grounds;
    std::set<int> companions; ///< the patterns with which it always goes
    Fact fact;                ///< to prove
};

struct Advice {
    enum class Outcome : std::uint8_t { RulesAlone, ModelAlone, Undecided, Hybrid };

    Outcome outcome = Outcome::ModelAlone;
    Fact fact;                               ///< that states the outcome
    std::vector<GuideQuestion> questions;    ///< all, in the order of asking
    std::vector<Recommendation> recommended; ///< by number
    std::vector<Recommendation> toConsider;  ///< rest on unsure answers only
    std::vector<Composition> compositions;   ///< that `recommended` contains
    std::shared_ptr<const Session> session;  ///< in which the facts can be proved

    std::set<int> patterns() const;
    /// The needs that are unsure, if the outcome hangs on them.
    std::vector<GuideQuestion> openQuestions() const;
};

/// A reply to a question that does not exist, or is not relevant, has no effect.
Advice advise(const GuideReplies& replies);

} // namespace tenon
