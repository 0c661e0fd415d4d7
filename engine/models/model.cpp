#include "model.h"

#include <algorithm>
#include <array>

namespace tenon {
namespace {

constexpr std::array<std::string_view, 10> errorKindNames{
    "request",   "transport", "timeout",   "http",    "refused",
    "truncated", "empty",     "malformed", "blocked", "tool"};

std::string_view withoutOuterSpace(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n\f\v";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

} // namespace

std::string_view toText(CallErrorKind kind)
{
    return errorKindNames.at(static_cast<std::size_t>(kind));
}

std::optional<CallErrorKind> callErrorKindNamed(std::string_view name)
{
    const auto* found = std::ranges::find(errorKindNames, name);
    if (found == errorKindNames.end())
        return std::nullopt;
    return static_cast<CallErrorKind>(found - errorKindNames.begin());
}

std::string_view withoutReasoning(std::string_view reply)
{
    constexpr std::string_view closing = "</think>";
    reply = withoutOuterSpace(reply);
    if (const auto end = reply.find(closing);
        reply.starts_with("<think>") && end != std::string_view::npos)
        reply.remove_prefix(end + closing.size());
    return withoutOuterSpace(reply);
}

} // namespace tenon
