#include "edited_files.h"

#include "encoding.h"
#include "files.h"

namespace tenon {
namespace {

/// What has to be decoded for editing. Bad UTF-8 stays in rules, so that the parser can point at
/// it.
Encoding encodingToUndo(const std::filesystem::path& file, std::string_view bytes)
{
    if (isWorkbook(file))
        return Encoding::Utf8;
    return file.extension() == ".fx" ? detectUtf16(bytes).value_or(Encoding::Utf8)
                                     : detectEncoding(bytes);
}

} // namespace

bool isWorkbook(const std::filesystem::path& file)
{
    return lowerCaseExtension(file) == ".xlsx";
}

Result<std::string> readForEditing(const std::filesystem::path& file)
{
    const std::uint64_t limit = file.extension() == ".fx" ? largestSource : largestFile;
    return readBytes(file, limit).map([&](std::string bytes) {
        if (const Encoding encoding = encodingToUndo(file, bytes); encoding != Encoding::Utf8)
            return decodeText(std::move(bytes), encoding);
        return bytes;
    });
}

Result<> writeEdited(const std::filesystem::path& file, std::string_view text)
{
    std::error_code missing;
    const std::string old = is_regular_file(file, missing) ? readBytes(file).value_or("") : "";
    const Encoding encoding = encodingToUndo(file, old);
    auto bytes = encodeText(text, encoding);
    const bool hadMark = old.starts_with("\xFF\xFE") || old.starts_with("\xFE\xFF");
    if (bytes && detectUtf16(old) && encoding != Encoding::Utf8 && !hadMark)
        bytes->erase(0, 2);
    return writeFile(file, bytes ? std::string_view(*bytes) : text);
}

} // namespace tenon
