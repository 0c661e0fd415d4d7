// All that was asked, said and answered, as one conversation: the turns of a dialogue, and the
// desk's questions and utterances.
#pragma once

#include "desk.h"

namespace tenon {

/// All text is plain.
struct Turn {
    bool byPerson = false;
    std::string text;
    std::string speaker; ///< of a person's turn, if the rules tell speakers apart
    // Of the other side's turn:
    DeskItem::Reply::Kind kind = DeskItem::Reply::Kind::ByRules;
    std::optional<Fact> fact;
    /// What was made of the turn, or what it rests on.
    std::vector<DeskItem::Detail> details;
};

/// A way for a person to speak up: like `item`, with other words.
struct Voice {
    std::string title; ///< "Ask", "Say, as recipient"
    DeskItem item;
};

/// How a program leads a dialogue, in which it asks and a person answers.
struct DialogueState {
    DeskItem::Reply::Kind questions = DeskItem::Reply::Kind::ByRules; ///< who words them
    bool isUnfinished = false; ///< it has begun, and a request of it is open
};

struct Conversation {
    /// What the files state, then the dialogue, then what was entered at the desk.
    std::vector<Turn> turns;
    /// Questions first.
    std::vector<Voice> voices;
    /// Nothing if the program asks no person.
    std::optional<DialogueState> dialogue;
};

Conversation conversationOf(const Session& session);

} // namespace tenon
