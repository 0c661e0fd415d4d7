#include "conversation.h"

#include "engine/explain/reading.h"
#include "engine/host/timeline.h"
#include "entries.h"
#include "replies.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

enum class Period : std::uint8_t { Told, Dialogue, Asked, AtTheDesk };

/// When something was said: in a file by its place, in a dialogue by its turn.
struct Moment {
    Period period = Period::Told;
    std::string file;
    std::size_t position = 0;

    friend auto operator<=>(const Moment&, const Moment&) = default;
};

/// Equal moments keep the order in which they are added.
using TimedTurns = std::multimap<Moment, Turn>;

void addDialogue(TimedTurns& turns, const Session& session)
{
    const auto add = [&](bool byPerson, const Value& words) {
        turns.emplace(Moment{Period::Dialogue, {}, turns.size()},
                      Turn{byPerson, wordsOf(session, words)});
    };
    for (const Exchange& exchange : readTimeline(session).exchanges) {
        if (!exchange.receipt || !exchange.receipt->outcome)
            continue;
        const Fields& results = exchange.receipt->outcome->results;
        const std::string& tool = exchange.request.tool;
        if (const Value* said = exchange.request.find("text"); said && tool == "_say")
            add(false, *said);
        const auto question =
            results.find(results.contains("utterance") ? "utterance" : "question");
        if (tool != "_llm" && question != results.end() && results.contains("answer")) {
            add(false, question->second);
            add(true, results.at("answer"));
        }
    }
}

/// A dialogue's answer may have become an utterance, and its receipt outlives the forgetting.
void blankWhatIsForgotten(TimedTurns& turns, const std::vector<DeskItem>& items)
{
    for (auto& [moment, turn] : turns) {
        for (const DeskItem& item : items) {
            if (turn.byPerson && item.is(DeskItem::Kind::Forgotten) && item.text == turn.text)
                turn.text = "(forgotten)";
        }
    }
}

/// Where the words are stated. Nothing if rules derive them.
std::optional<Place> placeOfWords(const Session& session, const DeskItem& item)
{
    for (const Fact& fact : givenFactsAbout(session, item.subject)) {
        if (fact.value() == Value::string(item.text))
            return session.supportOf(fact).value().origins.front().place;
    }
    return std::nullopt;
}

std::string speakerOf(const Session& session, const DeskItem& item)
{
    return item.is(DeskItem::Kind::Memory) ? plainName(wordsAt(session, item.subject, "mem#kind"))
                                           : std::string();
}

Turn answeringTurn(const DeskItem& item)
{
    const DeskItem::Reply reply = item.reply.value_or(DeskItem::Reply());
    Turn turn{.text = reply.text, .kind = reply.kind, .fact = reply.fact, .details = item.details};
    std::erase_if(turn.details, [](const DeskItem::Detail& detail) {
        return detail.fact && detail.fact->element.name == "mem#kind"; // the speaker
    });
    return turn;
}

void addItem(TimedTurns& turns, const Session& session, const DeskItem& item)
{
    const std::optional<Place> place = placeOfWords(session, item);
    if (!place) {
        const auto spoken = std::ranges::find_if(turns, [&](const auto& each) {
            return each.first.period == Period::Dialogue && each.second.byPerson
                   && each.second.text == item.text;
        });
        if (spoken != turns.end()) {
            turns.emplace(spoken->first, answeringTurn(item));
            return;
        }
    }
    Moment moment{item.is(DeskItem::Kind::Memory) ? Period::Told : Period::Asked};
    if (place && *place) {
        moment = {place->file() == deskFile ? Period::AtTheDesk : moment.period, place->file(),
                  place->span.begin};
    }
    turns.emplace(moment, Turn{true, item.text, speakerOf(session, item)});
    turns.emplace(moment, answeringTurn(item));
}

/// What `enterAlike` would copy: items that agree in it are one voice.
std::vector<Fact> mannerOf(const Session& session, const DeskItem& item)
{
    std::vector<Fact> facts = givenFactsAbout(session, item.subject);
    std::erase_if(facts, [&](const Fact& fact) {
        return fact.value() == Value::string(item.text) || fact.element.name == "mem#seq";
    });
    for (Fact& fact : facts)
        fact.terms.front() = Value();
    return facts;
}

std::vector<Voice> voicesOf(const Session& session, const std::vector<DeskItem>& items)
{
    std::vector<Voice> voices;
    std::set<std::vector<Fact>> manners;
    std::map<std::string, int> uses;
    for (const DeskItem& item : items) {
        if (!placeOfWords(session, item) || !manners.insert(mannerOf(session, item)).second)
            continue;
        const std::string speaker = speakerOf(session, item);
        const std::string title = item.is(DeskItem::Kind::Exchange) ? "Ask"
                                  : speaker.empty()                 ? "Say"
                                                                    : "Say, as " + speaker;
        ++uses[voices.emplace_back(Voice{title, item}).title];
    }
    for (Voice& voice : voices) {
        if (uses[voice.title] > 1)
            voice.title += fmt::format(", like \"{}\"", voice.item.text);
    }
    return voices;
}

} // namespace

Conversation conversationOf(const Session& session)
{
    std::vector<DeskItem> items = deskOf(session);
    TimedTurns turns;
    addDialogue(turns, session);
    blankWhatIsForgotten(turns, items);
    std::erase_if(items, [](const DeskItem& item) { return !item.reply; });
    for (const DeskItem& item : items)
        addItem(turns, session, item);

    Conversation conversation{.voices = voicesOf(session, items)};
    for (auto& [moment, turn] : turns)
        conversation.turns.push_back(std::move(turn));
    return conversation;
}

} // namespace tenon
