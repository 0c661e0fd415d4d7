// Finding a quote in its source text, byte for byte or loosely.
#pragma once

#include "engine/syntax/source.h"

#include <optional>
#include <string>
#include <string_view>

namespace tenon {

struct QuoteLocation {
    Span span;         ///< the source's own bytes
    int page = 1;      ///< where it starts
    bool exact = true; ///< false if it was found only loosely
};

/// A loose match ignores Unicode composition, ligatures, runs of white space, soft hyphens,
/// zero-width characters and the style of quotation marks and dashes: never a letter, its case or
/// a digit. A blank quote is never found.
class QuoteFinder {
public:
    /// `text` must outlive the finder.
    explicit QuoteFinder(std::string_view text) : m_text(text) {}

    bool containsExactly(std::string_view quote) const;
    bool containsLoosely(std::string_view quote);
    /// The first exact occurrence, or else the first loose one.
    std::optional<QuoteLocation> locate(std::string_view quote);

private:
    std::size_t findTidied(std::string_view tidiedQuote);

    std::string_view m_text;
    std::optional<std::string> m_tidied; ///< made when first needed
};

inline std::optional<QuoteLocation> locateQuote(std::string_view text, std::string_view quote)
{
    return QuoteFinder(text).locate(quote);
}

/// Whether there is nothing but white space and invisible characters.
bool isBlank(std::string_view text);

/// Whether `word` occurs in `text`, in any case.
bool containsIgnoringCase(std::string_view text, std::string_view word);

} // namespace tenon
