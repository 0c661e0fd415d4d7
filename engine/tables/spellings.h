// Numbers, dates and Booleans as people write them.
#pragma once

#include "engine/syntax/calendar.h"
#include "engine/syntax/value.h"

#include <optional>
#include <string_view>

namespace tenon {

/// What a text means under each of two customs. It is ambiguous if both apply and disagree.
template <class T>
struct Readings {
    std::optional<T> first;
    std::optional<T> second;

    bool isAmbiguous() const { return first && second && *first != *second; }
    const std::optional<T>& either() const { return first ? first : second; }
};

/// Which of two `Readings` a column follows.
enum class Custom : std::uint8_t { Unknown, First, Second };

/// With a decimal point first, with a decimal comma second. Takes thousands separators, a currency
/// sign, and brackets for a negative amount. It is an Integer if it is written as one.
Readings<Value> readNumber(std::string_view text);

/// With the day first, then with the month first. A year has four digits; a time is dropped.
Readings<Date> readDate(std::string_view text);

/// true, yes, y, 1 and their opposites, in any case, and in some other languages.
std::optional<bool> readBoolean(std::string_view text);

} // namespace tenon
