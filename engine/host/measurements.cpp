#include "measurements.h"

#include "engine/documents/quote.h"
#include "engine/syntax/printer.h"

namespace tenon {
namespace {

/// Empty if the field is missing or is no string.
std::string stringField(const Fields& fields, std::string_view key)
{
    const auto found = fields.find(key);
    const bool isString = found != fields.end() && found->second.is(Value::Kind::String);
    return isString ? found->second.text() : std::string();
}

void measureRow(Fields& row, QuoteFinder& source)
{
    const std::string quote = stringField(row, "quote");
    const auto value = row.find("value");
    const bool isNumber = value != row.end() && value->second.isNumber();
    const std::string valueText = isNumber ? toText(value->second) : stringField(row, "value");

    row["quoteFound"] = Value::boolean(source.containsExactly(quote));
    row["quoteFoundLoosely"] = Value::boolean(source.containsLoosely(quote));
    row["valueQuoted"] = Value::boolean(QuoteFinder(quote).containsExactly(valueText));
}

} // namespace

void measure(const Request& request, ToolOutput& output)
{
    for (const char* key : {"quoteFound", "quoteFoundLoosely", "valueQuoted", "saysDecision"}) {
        output.results.erase(key);
        std::erase(output.ignored, key);
        for (Fields& row : output.rows)
            row.erase(key);
    }
    if (const auto text = request.text("groundIn")) {
        QuoteFinder source(*text);
        for (Fields& row : output.rows)
            measureRow(row, source);
    }
    if (const auto word = request.name("mustSay")) {
        const bool said =
            !isBlank(*word) && containsIgnoringCase(stringField(output.results, "text"), *word);
        output.results["saysDecision"] = Value::boolean(said);
    }
}

} // namespace tenon
