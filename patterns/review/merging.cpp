#include "merging.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon::review {
namespace {

/// The whole lines of `base` that differ in `text`, as one edit.
Edit editBetween(std::string_view base, std::string_view text)
{
    auto start = static_cast<std::size_t>(std::ranges::mismatch(base, text).in1 - base.begin());
    while (start > 0 && base[start - 1] != '\n')
        --start;
    std::size_t tail = 0;
    while (start + tail < std::min(base.size(), text.size())
           && base[base.size() - tail - 1] == text[text.size() - tail - 1])
        ++tail;
    while (tail > 0 && base.size() - tail > start && base[base.size() - tail - 1] != '\n')
        --tail;
    return {{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(base.size() - tail)},
            std::string(text.substr(start, text.size() - tail - start))};
}

std::optional<std::string> mergeText(std::string_view base, std::string_view ours,
                                     std::string_view theirs)
{
    Edit first = editBetween(base, theirs);
    Edit second = editBetween(base, ours);
    if (second.span < first.span)
        std::swap(first, second);
    if (second.span.begin < first.span.end)
        return {};
    return fmt::format("{}{}{}{}{}", base.substr(0, first.span.begin), first.text,
                       base.substr(first.span.end, second.span.begin - first.span.end), second.text,
                       base.substr(second.span.end));
}

} // namespace

Result<Sources> mergePrograms(const Edition& base, const Edition& ours, const Edition& theirs)
{
    std::vector<std::string> names;
    for (const Edition* edition : {&theirs, &ours}) {
        for (const SourcePtr& program : edition->programs) {
            if (std::ranges::count(names, program->name()) == 0)
                names.push_back(program->name());
        }
    }
    if (std::ranges::is_sorted(theirs.programs, {}, &Source::name))
        std::ranges::sort(names);
    Sources merged;
    for (const std::string& name : names) {
        const SourcePtr old = base.program(name);
        const SourcePtr mine = ours.program(name);
        const SourcePtr other = theirs.program(name);
        if (isSameText(old, mine) || isSameText(mine, other)) {
            merged.push_back(other);
        } else if (isSameText(old, other)) {
            merged.push_back(mine);
        } else if (const auto text = old && mine && other
                                         ? mergeText(old->text(), mine->text(), other->text())
                                         : std::nullopt) {
            merged.push_back(makeSource(name, *text));
        } else {
            return failure({.code = "conflict",
                            .message = fmt::format(
                                "the change and the present rules differ in the same part of '{}'; "
                                "make the edit again, and open a new change",
                                name)});
        }
    }
    std::erase(merged, nullptr);
    return merged;
}

} // namespace tenon::review
