// The items of a long XML list, such as the rows of a sheet, with only a few in memory at a time.
#pragma once

#include "engine/documents/office_archive.h"

namespace tenon {

class XmlItems {
public:
    struct Names {
        std::string part;
        std::string list; ///< the element that holds the items, without a prefix
        std::string item;
    };

    /// The archive must outlive it. Nothing is read yet.
    XmlItems(const OfficeArchive& archive, Names names,
             std::uint64_t limit = OfficeArchive::largestPart);

    /// Null at the end. Valid until the next call.
    Result<pugi::xml_node> next();
    /// Where the last item, or an element inside it, starts in the part.
    std::size_t offsetOf(pugi::xml_node element) const;

private:
    Result<> unpackMore();
    Result<> enterList();
    Result<> parseSome();
    void drop(std::size_t bytes);

    const OfficeArchive* m_archive;
    Names m_names;
    Result<OfficeArchive::Unpacker> m_unpack;
    std::optional<std::string> m_prefix; ///< such as "x:"; nothing until the list is found
    bool m_ended = false;
    std::string m_window;
    std::size_t m_windowStart = 0;
    pugi::xml_document m_parsed;
    std::size_t m_parsedStart = 0;
    pugi::xml_node m_next;
};

} // namespace tenon
