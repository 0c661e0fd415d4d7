#include "cell_reader.h"

#include "engine/syntax/lexer.h"
#include "engine/syntax/printer.h"
#include "engine/syntax/spelling.h"
#include "engine/syntax/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace tenon {
namespace {

tl::unexpected<std::string> unreadable(std::string_view text, std::string_view why)
{
    return tl::unexpected(fmt::format("'{}' {}", utf8::shortened(text, 60), why));
}

bool hasLeadingZero(std::string_view text)
{
    return text.size() > 1 && text[0] == '0' && isDigit(text[1]);
}

} // namespace

template <class T>
void CellReader::Habit::study(const Readings<T>& readings, std::string_view text, std::uint64_t row)
{
    mattered = mattered || readings.isAmbiguous();
    const Custom shown = readings.first ? Custom::First : Custom::Second;
    if (readings.first.has_value() != readings.second.has_value() && !examples.contains(shown))
        examples[shown] = fmt::format("row {} has '{}'", row, text);
}

template <class T>
std::optional<T> CellReader::Habit::choose(const Readings<T>& readings) const
{
    if (custom == Custom::Unknown)
        return readings.isAmbiguous() ? std::nullopt : readings.either();
    return custom == Custom::First ? readings.first : readings.second;
}

CellReader::CellReader(SlotType type, Custom decimalMark, Custom dateOrder)
    : m_type(std::move(type)), m_decimalMark{decimalMark}, m_dateOrder{dateOrder}
{
    // What a condition looks for comes first, should the program have both `meal` and "meal".
    for (const auto* constants : {&m_type.matched, &m_type.constants}) {
        for (const Value& value : *constants) {
            const bool isString = value.is(Value::Kind::String);
            const bool fits = !m_type.declared || m_type.kind == SlotType::Kind::Name
                              || (isString && m_type.kind == SlotType::Kind::String);
            const bool isCode =
                m_type.kind == SlotType::Kind::Name && !value.is(Value::Kind::Boolean);
            const bool isWord = isString || value.is(Value::Kind::Identifier);
            const bool wanted = constants == &m_type.matched || !m_type.isNumeric();
            const std::string text = isWord ? value.text() : toText(value);
            if (fits && wanted && (isWord || isCode) && m_words.try_emplace(text, value).second)
                m_wordsByKey[headingKey(text)].push_back(value);
        }
    }
}

void CellReader::study(std::string_view text, CellKind kind, std::uint64_t row)
{
    if ((kind != CellKind::Plain && kind != CellKind::Text) || knows(text))
        return;
    const bool undetermined = m_type.kind == SlotType::Kind::Any && m_type.compared;
    if (m_type.isNumeric() || undetermined)
        m_decimalMark.study(numberReadings(text, kind), text, row);
    if (m_type.kind == SlotType::Kind::Date || undetermined)
        m_dateOrder.study(readDate(text), text, row);
    if (const Value* word = m_respelt.empty() ? wordInOtherCase(text) : nullptr)
        m_respelt = fmt::format("'{}' is read as {}, as the rules spell it", text, toText(*word));

    constexpr std::size_t mostWords = 50; // among more, some word is always close
    if (!m_misspelt.empty() || m_type.matched.empty() || m_words.size() > mostWords
        || text.size() < 4 || wordInOtherCase(text) != nullptr)
        return;
    if (const auto nearest = nearestName(text, std::views::keys(m_words)))
        m_misspelt = fmt::format("no rule knows '{}', which row {} has; did you mean '{}'?", text,
                                 row, *nearest);
}

std::vector<std::string> CellReader::settle(char separator)
{
    std::vector<std::string> notes;
    const auto follow = [&](Habit& habit, std::string_view first, std::string_view second) {
        if (habit.custom != Custom::Unknown || habit.examples.size() != 1)
            return;
        const auto& [custom, example] = *habit.examples.begin();
        habit.custom = custom;
        if (habit.mattered)
            notes.push_back(fmt::format("read with {}, because {}",
                                        custom == Custom::First ? first : second, example));
    };
    follow(m_decimalMark, "a decimal point", "a decimal comma");
    follow(m_dateOrder, "the day first", "the month first");
    m_pointIsDecimal = separator != ';' && m_decimalMark.examples.empty();
    notes.insert(notes.end(), {m_respelt, m_misspelt});
    std::erase(notes, "");
    return notes;
}

CellReader::Read CellReader::read(std::string_view text, CellKind kind) const
{
    using enum SlotType::Kind;
    if (const auto word = m_words.find(text); word != m_words.end())
        return word->second;
    if (const Value* word = wordInOtherCase(text))
        return *word;

    if (m_type.isNumeric()) {
        const bool isCode = !m_type.declared && !m_type.measured;
        if (isCode
            && (hasLeadingZero(text) || (m_type.isMixed() && !numberReadings(text, kind).either())))
            return Value::string(std::string(text));
        return number(text, kind);
    }
    if (m_type.kind == Boolean) {
        if (const auto truth = readBoolean(text))
            return Value::boolean(*truth);
        return unreadable(
            text, "is neither yes nor no; write yes, no, true or false, or leave the cell empty");
    }
    if (m_type.kind == Date)
        return date(text);
    if (m_type.kind == Name)
        return Value::identifier(std::string(text));
    return m_type.kind == String ? Value::string(std::string(text)) : byForm(text, kind);
}

Readings<Value> CellReader::numberReadings(std::string_view text, CellKind kind) const
{
    Readings<Value> readings = readNumber(text);
    if (kind == CellKind::Number)
        return {readings.first, readings.first};
    // Where only whole numbers can stand, 1,234 is the one that is whole.
    if (m_type.kind == SlotType::Kind::Integer && readings.isAmbiguous()) {
        const Value whole =
            readings.first->is(Value::Kind::Integer) ? *readings.first : *readings.second;
        if (m_decimalMark.custom == Custom::Unknown
            && !(m_pointIsDecimal && text.find('.') != std::string_view::npos))
            return {whole, whole};
    }
    return readings;
}

CellReader::Read CellReader::number(std::string_view text, CellKind kind) const
{
    const Readings<Value> readings = numberReadings(text, kind);
    if (!readings.either())
        return unreadable(text, "is not a number; write it like 1250.50, or leave the cell empty");
    auto value = m_decimalMark.choose(readings);
    if (!value && m_decimalMark.custom == Custom::Unknown && m_pointIsDecimal
        && text.find(',') == std::string_view::npos)
        value = readings.first;
    if (!value && readings.isAmbiguous())
        return unreadable(text, fmt::format("could be {} or {}; say which decimal mark the table "
                                            "uses (--decimal, or its mapping)",
                                            toText(*readings.first), toText(*readings.second)));
    if (!value)
        return unreadable(
            text,
            fmt::format("does not fit this column's decimal {}; write all its numbers in one way",
                        m_decimalMark.custom == Custom::First ? "point" : "comma"));

    const Decimal exact = value->asDecimal();
    const auto whole = exact.toInteger();
    if (m_type.kind == SlotType::Kind::Decimal)
        return Value::decimal(exact);
    if (m_type.kind == SlotType::Kind::Integer)
        return whole ? Read(Value::integer(*whole))
                     : unreadable(text, "is not a whole number, which the signature asks for");
    // A frame tells 4 from 4.0, and a spreadsheet does not.
    if (whole && !m_type.matched.empty() && !m_type.matched.contains(*value)) {
        for (const Value& twin : {Value::integer(*whole), Value::decimal(exact)}) {
            if (m_type.matched.contains(twin))
                return twin;
        }
    }
    return *value;
}

CellReader::Read CellReader::date(std::string_view text) const
{
    const auto readings = readDate(text);
    if (const auto day = m_dateOrder.choose(readings))
        return Value::string(dateText(*day));
    if (readings.isAmbiguous())
        return unreadable(text, fmt::format("could be {} or {}; say whether the day or the month "
                                            "comes first (--dates, or the table's mapping)",
                                            dateText(*readings.first), dateText(*readings.second)));
    if (readings.either())
        return unreadable(
            text,
            fmt::format(
                "does not fit this column, which has the {} first; write all its dates in one way",
                m_dateOrder.custom == Custom::First ? "day" : "month"));
    if (text.size() == 5 && std::ranges::all_of(text, isDigit))
        return unreadable(text, "looks like a spreadsheet's number for a day; format the column as "
                                "dates and save it again");
    return unreadable(text,
                      "is not a date; write it like 2027-03-01, with all four digits of the year");
}

/// The rules do not say what the slot holds. What they only pass on stays as it was written.
CellReader::Read CellReader::byForm(std::string_view text, CellKind kind) const
{
    if (kind == CellKind::Boolean
        || (kind == CellKind::Plain && (text == "true" || text == "false")))
        return Value::boolean(text == "true");
    if (kind == CellKind::Number)
        return number(text, kind);
    if (m_type.compared && !hasLeadingZero(text) && readNumber(text).either())
        return number(text, kind);
    if (m_type.compared && readDate(text).either())
        return date(text);
    if (const auto plain = readNumber(text).first;
        kind == CellKind::Plain && plain && toText(*plain) == text)
        return *plain;
    return Value::string(std::string(text));
}

const Value* CellReader::wordInOtherCase(std::string_view text) const
{
    const auto words =
        m_wordsByKey.empty() ? m_wordsByKey.end() : m_wordsByKey.find(headingKey(text));
    return words != m_wordsByKey.end() && words->second.size() == 1 ? &words->second.front()
                                                                    : nullptr;
}

} // namespace tenon
