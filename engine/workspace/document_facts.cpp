#include "document_facts.h"

#include "engine/documents/document.h"
#include "engine/syntax/literals.h"
#include "engine/syntax/utf8.h"
#include "workspace.h"

#include <fmt/format.h>

namespace tenon {
namespace {

constexpr std::string_view documentScheme = "document:";

std::string repairedLiteral(std::string_view text)
{
    return stringLiteral(utf8::repaired(text));
}

} // namespace

SourcePtr documentFacts(const std::string& name, const Result<SourcePtr>& text)
{
    const std::filesystem::path path(name);
    const std::string content =
        text ? fmt::format("document#pages -> {};\n    document#text -> {}",
                           pageCount((*text)->text()), repairedLiteral((*text)->text()))
             : fmt::format("document#error -> {}", repairedLiteral(text.error().message));
    return makeSource(
        fmt::format("{}{}", documentScheme, name),
        fmt::format("{}:document#File[document#folder -> {}; document#name -> {}; {}].\n",
                    repairedLiteral(name), repairedLiteral(path.parent_path().generic_string()),
                    repairedLiteral(path.stem().string()), content));
}

std::optional<std::string> documentOf(const Source& source)
{
    if (!source.name().starts_with(documentScheme))
        return std::nullopt;
    return source.name().substr(documentScheme.size());
}

} // namespace tenon
