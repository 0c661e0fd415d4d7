#include "edits.h"

#include "engine/analysis/checker.h"
#include "engine/explain/reading.h"
#include "engine/syntax/printer.h"
#include "engine/workspace/source_links.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace tenon::review {
namespace {

std::string readingOf(const ast::Statement& statement)
{
    const auto* clause = std::get_if<ast::Clause>(&statement.content);
    if (clause && !clause->body.empty())
        return plainReading(Rule{.head = clause->head, .body = clause->body});
    if (clause) {
        std::vector<std::string> facts;
        for (const ast::Atom& atom : clause->head)
            facts.push_back(plainReading(atom));
        return fmt::format("It is stated that {}.", fmt::join(facts, ", and "));
    }
    if (const auto* closed = std::get_if<ast::Closed>(&statement.content))
        return fmt::format("For \"{}\", whatever is not known counts as false.",
                           plainName(closed->element.name));
    if (const auto* world = std::get_if<ast::World>(&statement.content))
        return fmt::format("Whatever is not known {}.",
                           world->closed ? "counts as false" : "stays unknown");
    if (const auto* external = std::get_if<ast::External>(&statement.content))
        return fmt::format("The tool {} is asked: {}", external->tool.text, toText(statement));
    return "A declaration or question: " + toText(statement);
}

std::vector<StatementText> onlyIn(std::vector<StatementText> statements,
                                  const std::vector<StatementText>& others)
{
    std::set<std::pair<std::string_view, std::string_view>> known;
    for (const StatementText& other : others)
        known.emplace(other.formal, other.clause);
    std::erase_if(statements, [&](const StatementText& statement) {
        return known.contains({statement.formal, statement.clause});
    });
    return statements;
}

std::vector<std::string> wordsOfReading(const std::string& reading)
{
    std::vector<std::string> words;
    std::istringstream text(reading);
    for (std::string word; text >> word;)
        words.push_back(word.substr(0, word.find_last_not_of(",.") + 1));
    return words;
}

/// Whether one is most likely the other, reworded.
bool areKin(const StatementText& old, const StatementText& now)
{
    const auto conclusion = [](const std::string& formal) {
        return formal.substr(0, formal.find_first_of("-<"));
    };
    return old.place.file() == now.place.file() && conclusion(old.formal) == conclusion(now.formal);
}

} // namespace

std::string_view StatementEdit::verb() const
{
    if (before && after)
        return "Changed";
    return after ? "Added" : "Removed";
}

std::string StatementEdit::inShort() const
{
    constexpr std::ptrdiff_t mostWords = 6;
    if (!before || !after)
        return {};
    const std::vector<std::string> old = wordsOfReading(before->reading);
    const std::vector<std::string> now = wordsOfReading(after->reading);
    const auto [oldStart, nowStart] = std::ranges::mismatch(old, now);
    const auto [oldEnd, nowEnd] = std::mismatch(old.rbegin(), std::reverse_iterator(oldStart),
                                                now.rbegin(), std::reverse_iterator(nowStart));
    const auto isFew = [](std::ptrdiff_t words) { return words > 0 && words <= mostWords; };
    if (!isFew(oldEnd.base() - oldStart) || !isFew(nowEnd.base() - nowStart))
        return {};
    return fmt::format("“{}” becomes “{}”.", fmt::join(oldStart, oldEnd.base(), " "),
                       fmt::join(nowStart, nowEnd.base(), " "));
}

std::vector<StatementText> statementsOf(const Edition& edition)
{
    std::vector<StatementText> statements;
    for (const ast::File& file : analyse(edition.programs).files) {
        std::map<Span, SourceLink> citations;
        for (SourceLink& link : sourceLinks(file)) {
            if (link.kind == SourceLink::Kind::Source && link.statement)
                citations.emplace(*link.statement, std::move(link));
        }
        for (const ast::Statement& statement : file.statements) {
            const SourceLink& link = citations[statement.span];
            statements.push_back({{file.source, statement.span},
                                  toText(statement),
                                  readingOf(statement),
                                  link.document,
                                  link.quote});
        }
    }
    return statements;
}

std::vector<StatementEdit> editsBetween(const Edition& before, const Edition& after)
{
    const std::vector<StatementText> old = statementsOf(before);
    const std::vector<StatementText> now = statementsOf(after);
    std::vector<StatementText> removed = onlyIn(old, now);
    std::vector<StatementEdit> edits;
    for (const StatementText& added : onlyIn(now, old)) {
        edits.push_back({.after = added});
        const auto kin = std::ranges::find_if(
            removed, [&](const StatementText& gone) { return areKin(gone, added); });
        if (kin != removed.end()) {
            edits.back().before = *kin;
            removed.erase(kin);
        }
    }
    for (const StatementText& gone : removed)
        edits.push_back({.before = gone});
    return edits;
}

std::string decisionsText(const std::vector<Decision>& decisions)
{
    std::vector<std::string> parts;
    for (const Decision& decision : decisions) {
        std::vector<std::string> names;
        std::ranges::transform(decision.slotNames, std::back_inserter(names), plainName);
        parts.push_back(fmt::format("the {} of each {}", fmt::join(names, " and the "),
                                    plainName(decision.className)));
    }
    return parts.empty() ? "all that the rules conclude"
                         : fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<std::string> settingsChanged(const Edition& before, const Edition& after)
{
    std::vector<std::string> sentences;
    if (before.libraries != after.libraries)
        sentences.push_back(fmt::format(
            "The libraries become: {}.",
            fmt::join(after.libraries.empty() ? std::vector<std::string>{"none"} : after.libraries,
                      ", ")));
    if (before.decisions != after.decisions)
        sentences.push_back(
            fmt::format("The impact of later changes covers {}. So far it covered {}.",
                        decisionsText(after.decisions), decisionsText(before.decisions)));
    if (before.terms.onePerson != after.terms.onePerson)
        sentences.push_back(fmt::format("Authors may {} approve their own changes.",
                                        after.terms.onePerson ? "from now on" : "no longer"));
    if (before.terms.critic != after.terms.critic)
        sentences.push_back(fmt::format("Changes {} need a model's critique.",
                                        after.terms.critic ? "from now on" : "no longer"));
    if (before.terms.signers != after.terms.signers)
        sentences.push_back(
            "The allowed signers become: "
            + (after.terms.signers.empty() ? "none; nothing is signed." : after.terms.signers));
    return sentences;
}

} // namespace tenon::review
