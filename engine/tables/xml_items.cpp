#include "xml_items.h"

#include <algorithm>
#include <utility>

namespace tenon {
namespace {

/// Twice the most that a row may hold, to leave room for its markup.
constexpr std::size_t longestXmlItem = 32 << 20;

} // namespace

XmlItems::XmlItems(const OfficeArchive& archive, Names names, std::uint64_t limit)
    : m_archive(&archive),
      m_names(std::move(names)),
      m_unpack(archive.unpacker(m_names.part, limit))
{}

Result<pugi::xml_node> XmlItems::next()
{
    for (;;) {
        while (m_next) {
            const pugi::xml_node node = std::exchange(m_next, m_next.next_sibling());
            if (localName(node) == m_names.item)
                return node;
        }
        if (m_ended)
            return pugi::xml_node();
        if (const auto read = m_prefix ? parseSome() : enterList(); !read)
            return failure(read.error());
    }
}

std::size_t XmlItems::offsetOf(pugi::xml_node element) const
{
    return m_parsedStart + static_cast<std::size_t>(element.offset_debug()) - 1;
}

// Doubling keeps the work linear where one item is longer than the window.
Result<> XmlItems::unpackMore()
{
    if (!m_unpack)
        return failure(m_unpack.error());
    const std::size_t before = m_window.size();
    if (before >= longestXmlItem)
        return failure({.code = "limit", .message = "a row may hold at most 16 MiB"});
    Result<bool> more = true;
    while (more && *more && m_window.size() < std::max<std::size_t>(2 * before, 1))
        more = (*m_unpack)(m_window);
    if (!more)
        return failure(more.error());
    if (m_window.size() == before)
        return failure(m_archive->damaged(m_names.part));
    return {};
}

Result<> XmlItems::enterList()
{
    for (std::size_t open = 0, close = 0;
         (open = m_window.find('<', close)) != std::string::npos
         && (close = m_window.find('>', open)) != std::string::npos;) {
        const std::string_view tag = std::string_view(m_window).substr(open + 1, close - open - 1);
        const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/"));
        const std::size_t local = name.find(':') + 1;
        if (name.substr(local) == m_names.list) {
            m_prefix = name.substr(0, local);
            m_ended = tag.ends_with('/');
            drop(close + 1);
            return {};
        }
    }
    return unpackMore();
}

Result<> XmlItems::parseSome()
{
    std::size_t end = m_window.find("</" + *m_prefix + m_names.list);
    m_ended = end != std::string::npos;
    if (!m_ended) {
        const std::string closing = "</" + *m_prefix + m_names.item + '>';
        end = m_window.rfind(closing);
        if (end == std::string::npos)
            return unpackMore();
        end += closing.size();
    }
    constexpr unsigned asWritten =
        pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_fragment;
    if (!m_parsed.load_buffer(m_window.data(), end, asWritten, pugi::encoding_utf8))
        return failure(m_archive->damaged(m_names.part));
    m_next = m_parsed.first_child();
    m_parsedStart = m_windowStart;
    drop(end);
    return {};
}

void XmlItems::drop(std::size_t bytes)
{
    m_window.erase(0, bytes);
    m_windowStart += bytes;
}

} // namespace tenon
