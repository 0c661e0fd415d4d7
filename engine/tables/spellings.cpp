#include "spellings.h"

#include "engine/syntax/lexer.h"
#include "records.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tenon {
namespace {

bool skipStart(std::string_view& text, std::initializer_list<std::string_view> starts)
{
    for (const std::string_view start : starts) {
        if (text.starts_with(start)) {
            text.remove_prefix(start.size());
            return true;
        }
    }
    return false;
}

std::string_view takeDigitRun(std::string_view& text)
{
    const auto count =
        static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    return std::exchange(text, text.substr(count)).substr(0, count);
}

/// Leaves the digits, and says whether the number is negative.
bool stripSigns(std::string_view& text)
{
    bool negative = text.size() > 2 && text.front() == '(' && text.back() == ')';
    if (negative)
        text = text.substr(1, text.size() - 2);
    const auto takeMinus = [&] { negative = negative || skipStart(text, {"-", "\u2212"}); };
    if (!skipStart(text, {"+"}))
        takeMinus();
    for (const std::string_view currency : {"$", "€", "£", "¥"}) {
        if (skipStart(text, {currency})) {
            text = trimmedCell(text);
            takeMinus();
            break;
        }
        if (text.ends_with(currency)) {
            text = trimmedCell(text.substr(0, text.size() - currency.size()));
            break;
        }
    }
    return negative;
}

std::optional<Value> numberWithMark(std::string_view text, bool negative, std::string_view mark,
                                    std::string_view otherMark)
{
    const std::string_view lead = takeDigitRun(text);
    std::string plain = (negative ? "-0" : "0") + std::string(lead);
    // Groups have three digits; in India, all but the last have two.
    std::size_t lastGroup = 3;
    while (skipStart(text, {otherMark, "'", "\u2019", " ", "\u00A0", "\u202F"})) {
        const std::string_view group = takeDigitRun(text);
        lastGroup = group.size();
        if (lead.empty() || lead.size() > 3 || lead.front() == '0'
            || !(lastGroup == 3 || (lastGroup == 2 && otherMark == ",")))
            return std::nullopt;
        plain += group;
    }
    if (lastGroup != 3)
        return std::nullopt;
    if (std::int64_t whole = 0;
        text.empty() && !lead.empty()
        && std::from_chars(plain.data(), plain.data() + plain.size(), whole).ec == std::errc())
        return Value::integer(whole);

    if (skipStart(text, {mark}))
        plain += '.';
    else if (lead.empty() || (!text.empty() && text.front() != 'e' && text.front() != 'E'))
        return std::nullopt;
    const auto number = Decimal::parse(plain.append(text));
    return number ? std::optional(Value::decimal(*number)) : std::nullopt;
}

struct DatePart {
    std::int64_t number = 0;
    std::size_t digits = 0; ///< 0 for the name of a month
};

std::optional<std::int64_t> monthNamed(const std::string& word)
{
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const auto month = std::ranges::find_if(
        months, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
    return month == months.end() ? std::nullopt : std::optional(month - months.begin() + 1);
}

bool isDateFiller(const std::string& word)
{
    constexpr std::array<std::string_view, 12> fillers{
        "st",      "nd",        "rd",       "th",     "of",       "monday",
        "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
    return std::ranges::any_of(fillers, [&](std::string_view filler) {
        return filler == word || (word.size() >= 3 && filler.starts_with(word));
    });
}

/// Empty if anything but a time stands beside the parts.
std::vector<DatePart> datePartsOf(std::string_view text)
{
    std::vector<DatePart> parts;
    while (!text.empty() && parts.size() < 3) {
        if (skipStart(text, {" ", "-", "/", ".", ","}))
            continue;
        if (const std::string_view digits = takeDigitRun(text); !digits.empty()) {
            parts.push_back({0, digits.size()});
            std::from_chars(digits.begin(), digits.end(), parts.back().number);
            continue;
        }
        const auto letters =
            static_cast<std::size_t>(std::ranges::find_if_not(text, startsWord) - text.begin());
        const std::string word = headingKey(text.substr(0, letters));
        text.remove_prefix(letters);
        if (const auto month = monthNamed(word))
            parts.push_back({*month, 0});
        else if (!isDateFiller(word))
            return {};
    }
    const bool timeFollows =
        skipStart(text, {"T", ", ", " "}) && !takeDigitRun(text).empty() && text.starts_with(':');
    return timeFollows || text.empty() ? parts : std::vector<DatePart>();
}

} // namespace

Readings<Value> readNumber(std::string_view text)
{
    text = trimmedCell(text);
    if (std::int64_t whole = 0;
        text.size() < 18 && !text.empty()
        && std::from_chars(text.begin(), text.end(), whole).ptr == text.end())
        return {Value::integer(whole), Value::integer(whole)};
    const bool inDollarsOrPounds = text.starts_with('$') || text.starts_with("£");
    const bool negative = stripSigns(text);
    Readings<Value> readings{numberWithMark(text, negative, ".", ","),
                             numberWithMark(text, negative, ",", ".")};
    if (inDollarsOrPounds && readings.isAmbiguous() && readings.first->is(Value::Kind::Integer))
        readings.second.reset(); // $31,200 is never thirty-one dollars
    return readings;
}

Readings<Date> readDate(std::string_view text)
{
    text = trimmedCell(text);
    const auto only = [](std::optional<Date> date) { return Readings<Date>{date, date}; };
    if (const auto date = parseDate(text))
        return only(date);

    const std::vector<DatePart> parts = datePartsOf(text);
    if (parts.size() == 1 && parts[0].digits == 8 && parts[0].number >= 1800'00'00
        && parts[0].number < 2200'00'00)
        return only(
            makeDate(parts[0].number / 10'000, parts[0].number / 100 % 100, parts[0].number % 100));
    if (parts.size() != 3 || parts[1].digits > 2)
        return {};
    const auto [first, second, third] = std::array{parts[0], parts[1], parts[2]};
    if (first.digits == 4 && third.digits > 0 && third.digits <= 2)
        return only(makeDate(first.number, second.number, third.number));
    if (third.digits != 4 || first.digits > 2 || first.digits + second.digits == 0)
        return {};

    const auto dayFirst = makeDate(third.number, second.number, first.number);
    const auto monthFirst = makeDate(third.number, first.number, second.number);
    if (first.digits == 0)
        return only(monthFirst);
    // Those who write full stops put the day first.
    if (second.digits == 0 || text[first.digits] == '.')
        return only(dayFirst);
    return {dayFirst, monthFirst};
}

std::optional<bool> readBoolean(std::string_view text)
{
    constexpr std::array<std::string_view, 9> yes{"true", "yes",  "y",   "t",   "1",
                                                  "ja",   "wahr", "oui", "vrai"};
    constexpr std::array<std::string_view, 9> no{"false", "no",     "n",   "f",   "0",
                                                 "nein",  "falsch", "non", "faux"};
    const std::string word = headingKey(text);
    if (std::ranges::find(yes, word) != yes.end())
        return true;
    return std::ranges::find(no, word) != no.end() ? std::optional(false) : std::nullopt;
}

} // namespace tenon
