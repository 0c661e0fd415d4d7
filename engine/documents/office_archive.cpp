#include "office_archive.h"

#include "engine/system/files.h"
#include "engine/system/shared_library.h"

#include <fmt/format.h>
#include <zip.h>

#include <array>

namespace tenon {
namespace {

struct Libzip {
    SharedLibrary library{"libzip.so.4", "libzip.so.5"};
    decltype(&::zip_source_buffer_create) sourceOf =
        TENON_FUNCTION_OF(library, zip_source_buffer_create);
    decltype(&::zip_open_from_source) open = TENON_FUNCTION_OF(library, zip_open_from_source);
    decltype(&::zip_source_free) freeSource = TENON_FUNCTION_OF(library, zip_source_free);
    decltype(&::zip_discard) discard = TENON_FUNCTION_OF(library, zip_discard);
    decltype(&::zip_name_locate) locate = TENON_FUNCTION_OF(library, zip_name_locate);
    decltype(&::zip_stat) stat = TENON_FUNCTION_OF(library, zip_stat);
    decltype(&::zip_fopen_index) openPart = TENON_FUNCTION_OF(library, zip_fopen_index);
    decltype(&::zip_fread) read = TENON_FUNCTION_OF(library, zip_fread);
    decltype(&::zip_fclose) closePart = TENON_FUNCTION_OF(library, zip_fclose);
};

const Libzip& libzip()
{
    static const Libzip loaded;
    return loaded;
}

Diagnostic badArchive(const std::string& name, std::string_view problem)
{
    return environmentError("bad-archive", fmt::format("cannot read '{}': {}", name, problem));
}

Diagnostic damagedPart(const std::string& name, const std::string& part)
{
    return badArchive(name, fmt::format("its part '{}' is missing or damaged; open the file in "
                                        "the program that made it and save it again",
                                        part));
}

std::string_view withoutXmlPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

} // namespace

Result<OfficeArchive> OfficeArchive::open(std::string name, std::string bytes)
{
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        return failure(badArchive(name, "it is in the old Office format or has a password; save "
                                        "it as .docx or .xlsx, without a password"));
    }
    if (!libzip().library.isComplete())
        return failure(badArchive(name, "Word and Excel files need libzip; install that package"));
    OfficeArchive archive;
    archive.m_name = std::move(name);
    archive.m_bytes = std::make_unique<const std::string>(std::move(bytes));
    zip_source_t* source =
        libzip().sourceOf(archive.m_bytes->data(), archive.m_bytes->size(), 0, nullptr);
    zip_t* opened = source ? libzip().open(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!opened) {
        libzip().freeSource(source);
        return failure(badArchive(archive.m_name, "it is not a Word or Excel file, or it is cut "
                                                  "short; check its extension, or get a new copy"));
    }
    archive.m_archive.reset(opened, libzip().discard);
    return archive;
}

bool OfficeArchive::contains(const std::string& part) const
{
    return libzip().locate(m_archive.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

Result<std::string> OfficeArchive::bytes(const std::string& part, std::uint64_t limit) const
{
    const auto tooLarge = [&] {
        return failure(badArchive(
            m_name, fmt::format("its part '{}' unpacks to more than {} bytes; split the file", part,
                                limit)));
    };
    zip_stat_t stated{};
    if (libzip().stat(m_archive.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0)
        return failure(damagedPart(m_name, part));
    if (stated.size > limit)
        return tooLarge();
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        libzip().openPart(m_archive.get(), stated.index, 0), libzip().closePart);
    if (!file)
        return failure(damagedPart(m_name, part));

    // The stated size can be a lie, so count what really comes out.
    std::string content;
    std::array<char, 65536> piece;
    while (const zip_int64_t count = libzip().read(file.get(), piece.data(), piece.size())) {
        if (count < 0)
            return failure(damagedPart(m_name, part));
        content.append(piece.data(), count);
        if (content.size() > limit)
            return tooLarge();
    }
    return content;
}

Result<pugi::xml_document> OfficeArchive::xml(const std::string& part, std::uint64_t limit) const
{
    const auto content = bytes(part, limit);
    if (!content)
        return failure(content.error());
    pugi::xml_document document;
    if (!document.load_buffer(content->data(), content->size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single))
        return failure(damagedPart(m_name, part));
    return document;
}

std::string_view localName(pugi::xml_node node)
{
    return withoutXmlPrefix(node.name());
}

pugi::xml_node childNamed(pugi::xml_node node, std::string_view name)
{
    return node.find_child([&](pugi::xml_node child) { return localName(child) == name; });
}

std::string_view attributeNamed(pugi::xml_node node, std::string_view name)
{
    const auto fits = [&](pugi::xml_attribute one) { return withoutXmlPrefix(one.name()) == name; };
    return node.find_attribute(fits).value();
}

} // namespace tenon
