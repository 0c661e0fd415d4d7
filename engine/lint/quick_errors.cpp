#include "quick_errors.h"

#include <algorithm>

namespace tenon {
namespace {

/// The whole statements around all that differs, in the old text.
Span editedStatements(const ast::File& file, std::string_view edited)
{
    const std::string_view text = file.source->text();
    const std::size_t same = std::ranges::mismatch(text, edited).in1 - text.begin();
    const std::size_t sameAtEnd =
        std::mismatch(text.rbegin(), text.rend() - same, edited.rbegin(), edited.rend() - same)
            .first
        - text.rbegin();

    // A statement that lacks its full stop is no boundary. Nor is the next one after the edit, on
    // which a full stop that went missing shows.
    const auto isClosed = [&](const ast::Statement& each) {
        return text[each.span.end - 1] == '.';
    };
    const std::vector<ast::Statement>& all = file.statements;
    const auto touched = std::ranges::partition_point(
        all, [&](const ast::Statement& each) { return each.span.end < same; });
    const auto before = std::find_if(std::make_reverse_iterator(touched), all.rend(), isClosed);
    const auto untouched = std::ranges::partition_point(all, [&](const ast::Statement& each) {
        return file.source->lineAround(each.span.begin).begin <= text.size() - sameAtEnd;
    });
    const auto after = std::find_if(untouched, all.end(), isClosed);
    return {before == all.rend() ? 0 : before->span.end,
            after == all.end() ? static_cast<std::uint32_t>(text.size()) : after->span.end};
}

/// `by` may stand for a negative number; unsigned sums wrap around.
Diagnostic movedTo(Diagnostic error, const SourcePtr& source, std::uint32_t by)
{
    const auto shift = [by](Span& span) { span = {span.begin + by, span.end + by}; };
    error.place.source = source;
    shift(error.place.span);
    for (std::size_t i = 0; error.fix && i < error.fix->edits.size(); ++i)
        shift(error.fix->edits[i].span);
    return error;
}

Diagnostics errorsOfStatements(const SourcePtr& source, Span span, Prefixes prefixes)
{
    const SourcePtr part = makeSource(source->name(), std::string(source->text(span)),
                                      source->locate(span.begin).line);
    Diagnostics found;
    const ast::File file = parseFile(part, prefixes, found);
    checkProgram({&file, 1}, {}, found);
    Diagnostics errors;
    for (Diagnostic& each : found) {
        const bool needsWhole =
            each.code == "world" || each.code == "annotation" || each.code == "prefix";
        if (each.severity == Severity::Error && !needsWhole)
            errors.push_back(movedTo(std::move(each), source, span.begin));
    }
    return errors;
}

} // namespace

Diagnostics quickErrors(const Inspection& before, const Workspace& now)
{
    Diagnostics errors;
    for (const ast::File* file : before.files()) {
        const SourcePtr source = now.file(file->source->name()).value_or(file->source);
        const bool edited = source != file->source;
        const Span old = edited ? editedStatements(*file, source->text()) : Span{};
        const auto growth =
            static_cast<std::uint32_t>(source->text().size() - file->source->text().size());

        const auto keep = [&](Span within, std::uint32_t by) {
            for (const Diagnostic& each : before.diagnostics) {
                if (each.severity == Severity::Error && each.place.source == file->source
                    && within.begin <= each.place.span.begin && each.place.span.begin < within.end)
                    errors.push_back(movedTo(each, source, by));
            }
        };
        keep({0, old.begin}, 0);
        if (edited) {
            std::ranges::move(errorsOfStatements(source, {old.begin, old.end + growth},
                                                 before.analysis.program.prefixes),
                              std::back_inserter(errors));
        }
        keep({old.end, static_cast<std::uint32_t>(file->source->text().size())}, growth);
    }
    return errors;
}

} // namespace tenon
