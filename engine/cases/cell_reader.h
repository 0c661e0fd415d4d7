// Gives the cells of one column the values that the rules expect there.
#pragma once

#include "engine/tables/records.h"
#include "engine/tables/spellings.h"
#include "slot_types.h"

#include <map>

namespace tenon {

class CellReader {
public:
    /// The error says what is wrong with the cell and how to mend it.
    using Read = tl::expected<Value, std::string>;

    CellReader() = default;
    CellReader(SlotType type, Custom decimalMark, Custom dateOrder);

    /// Shows it a cell that is yet to be read. One like 25/03/2027 tells how to read 04/03/2027.
    void study(std::string_view text, CellKind kind, std::uint64_t row);
    /// Ends the study, and says what it took for granted that the reader should know.
    std::vector<std::string> settle(char separator);

    Read read(std::string_view text, CellKind kind) const;
    const SlotType& type() const { return m_type; }
    /// Whether the rules use this very text as a name or a string.
    bool knows(std::string_view text) const { return m_words.contains(text); }

private:
    /// One of two customs, as set or as the cells show it.
    struct Habit {
        Custom custom = Custom::Unknown;
        std::map<Custom, std::string> examples;
        bool mattered = false; ///< some cell could be read both ways

        template <class T>
        void study(const Readings<T>& readings, std::string_view text, std::uint64_t row);
        template <class T>
        std::optional<T> choose(const Readings<T>& readings) const;
    };

    Readings<Value> numberReadings(std::string_view text, CellKind kind) const;
    Read number(std::string_view text, CellKind kind) const;
    Read date(std::string_view text) const;
    Read byForm(std::string_view text, CellKind kind) const;
    const Value* wordInOtherCase(std::string_view text) const;

    SlotType m_type;
    std::map<std::string, Value, std::less<>> m_words;
    std::map<std::string, std::vector<Value>> m_wordsByKey;
    Habit m_decimalMark;
    Habit m_dateOrder;
    bool m_pointIsDecimal =
        false;              ///< 1.234 is taken as written, unless semicolons cast doubt on it
    std::string m_misspelt; ///< a note on the first that came close to a word
    std::string m_respelt;  ///< a note on the first cell that matched only in another case
};

} // namespace tenon
