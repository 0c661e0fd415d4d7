#include "word_text.h"

#include "engine/syntax/utf8.h"

#include <algorithm>

namespace tenon {
namespace {

constexpr std::uint64_t largestWordPart = 256 << 20;

class WordTextWriter {
public:
    /// Without recursion, since a file decides how deep its elements nest.
    void write(pugi::xml_node root)
    {
        pugi::xml_node node = root.first_child();
        while (node) {
            if (enter(node) && node.first_child()) {
                node = node.first_child();
                continue;
            }
            leave(node);
            while (!node.next_sibling() && node.parent() != root) {
                node = node.parent();
                leave(node);
            }
            node = node.next_sibling();
        }
    }

    std::string text() const { return utf8::repaired(m_text); }

private:
    /// Whether to go on to its children.
    bool enter(pugi::xml_node node)
    {
        const std::string_view name = localName(node);
        if (name == "t") {
            m_text += node.text().get();
            m_pageIsEmpty = m_pageIsEmpty && node.text().empty();
        } else if (name == "tab" || name == "ptab") {
            m_text += '\t';
        } else if (name == "noBreakHyphen") {
            m_text += '-';
        } else if ((name == "br" && attributeNamed(node, "type") == "page")
                   || (name == "lastRenderedPageBreak" && !m_pageIsEmpty)) {
            breakPage();
        } else if (name == "br" || name == "cr") {
            m_text += '\n';
        } else if (name == "tbl") {
            ++m_tables;
        } else if (name == "r" && isHidden(node)) {
            return false;
        }
        // Properties hold tab stops; a fallback repeats its text box for older readers.
        return name != "pPr" && name != "del" && name != "moveFrom" && name != "Fallback";
    }

    void leave(pugi::xml_node node)
    {
        const std::string_view name = localName(node);
        if (name == "p") {
            endWith(m_tables > 0 ? " " : "\n\n");
        } else if (name == "tc") {
            m_text.erase(m_text.find_last_not_of(' ') + 1);
            m_text += '\t';
        } else if (name == "tr") {
            endWith("\n");
        } else if (name == "tbl") {
            --m_tables;
            endWith("\n\n");
        }
    }

    static bool isHidden(pugi::xml_node run)
    {
        const pugi::xml_node vanish = childNamed(childNamed(run, "rPr"), "vanish");
        const std::string_view value = attributeNamed(vanish, "val");
        return vanish && value != "0" && value != "false" && value != "off";
    }

    void endWith(std::string_view separator)
    {
        if (m_text.empty() || (separator == " " && m_text.ends_with('\t')))
            return;
        m_text.erase(m_text.find_last_not_of(separator == " " ? " " : " \t\n") + 1);
        m_text += separator;
    }

    void breakPage()
    {
        m_text += '\f';
        m_pageIsEmpty = true;
    }

    std::string m_text;
    int m_tables = 0;
    bool m_pageIsEmpty = true; ///< Word marks a page that a manual break began a second time
};

/// Nearly always word/document.xml, but the package has the last word.
std::string mainPartOf(const OfficeArchive& archive)
{
    if (const auto links = archive.xml("_rels/.rels", largestWordPart)) {
        for (const pugi::xml_node link : links->document_element().children()) {
            const std::string_view target = attributeNamed(link, "Target");
            if (attributeNamed(link, "Type").ends_with("/officeDocument"))
                return std::string(target.substr(target.starts_with('/') ? 1 : 0));
        }
    }
    return "word/document.xml";
}

} // namespace

Result<std::string> wordText(const OfficeArchive& archive)
{
    WordTextWriter writer;
    const std::string body = mainPartOf(archive);
    for (const std::string& part :
         {body, std::string("word/footnotes.xml"), std::string("word/endnotes.xml")}) {
        if (part != body && !archive.contains(part))
            continue;
        const auto document = archive.xml(part, largestWordPart);
        if (!document)
            return failure(document.error());
        writer.write(document->document_element());
    }
    return writer.text();
}

} // namespace tenon
