#include "receipts_format.h"

#include "engine/syntax/utf8.h"
#include "engine/system/files.h"

#include <fmt/format.h>

namespace tenon {

Result<> checkReceiptsFormat(const SourcePtr& source)
{
    constexpr std::string_view opening = "// tenon receipts ";
    std::string_view text = source->text();
    if (text.starts_with(utf8::byteOrderMark))
        text.remove_prefix(utf8::byteOrderMark.size());
    if (!text.starts_with(opening))
        return {};
    text.remove_prefix(opening.size());
    const auto format = text.substr(0, text.find_first_not_of("0123456789"));
    if (format.empty() || format == "1")
        return {};
    Diagnostic error = environmentError(
        "newer-format", fmt::format("these receipts have format {}, and this Tenon reads format 1; "
                                    "open them with a newer Tenon",
                                    format));
    error.place = {source, source->lineAround(0)};
    return failure(error);
}

} // namespace tenon
