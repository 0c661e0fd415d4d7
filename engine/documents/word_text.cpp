#include "word_text.h"

#include "engine/syntax/utf8.h"
#include "word_numbering.h"

#include <algorithm>
#include <map>
#include <utility>

namespace tenon {
namespace {

constexpr std::uint64_t largestWordPart = 256 << 20;

class WordTextWriter {
public:
    explicit WordTextWriter(WordNumbering numbering) : m_numbering(std::move(numbering)) {}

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
            add(node.text().get());
        } else if (name == "p" && !isRemoved(node)) {
            m_label = m_numbering.labelOf(node);
        } else if (name == "footnoteReference" || name == "endnoteReference") {
            add(noteMark(name.starts_with("foot"), node));
        } else if (name == "footnoteRef" || name == "endnoteRef") {
            add(noteMark(name.starts_with("foot"), m_note));
        } else if (name == "footnote" || name == "endnote") {
            m_note = node;
        } else if (name == "tab" || name == "ptab") {
            add("\t");
        } else if (name == "noBreakHyphen") {
            add("-");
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
            m_text += std::exchange(m_label, {});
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

    /// Of a run, or of a paragraph's properties.
    static bool isHidden(pugi::xml_node node)
    {
        return isSwitchedOn(childNamed(childNamed(node, "rPr"), "vanish"));
    }

    /// Such a paragraph takes no number.
    static bool isRemoved(pugi::xml_node paragraph)
    {
        const pugi::xml_node properties = childNamed(paragraph, "pPr");
        const pugi::xml_node mark = childNamed(properties, "rPr");
        return isHidden(properties) || childNamed(mark, "del") || childNamed(mark, "moveFrom");
    }

    /// Notes count in the order in which the text refers to them.
    std::string noteMark(bool isFootnote, pugi::xml_node node)
    {
        auto& numbers = isFootnote ? m_footnotes : m_endnotes;
        const auto next = static_cast<int>(numbers.size()) + 1;
        const int number = numbers.emplace(attributeNamed(node, "id"), next).first->second;
        return '[' + numberInFormat(number, isFootnote ? "decimal" : "lowerRoman") + ']';
    }

    void add(std::string_view text)
    {
        if (text.empty())
            return;
        m_text += std::exchange(m_label, {});
        m_text += text;
        m_pageIsEmpty = false;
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

    WordNumbering m_numbering;
    std::map<std::string, int> m_footnotes; ///< their numbers, by id
    std::map<std::string, int> m_endnotes;
    pugi::xml_node m_note; ///< the one being written
    std::string m_label;   ///< waits for the paragraph's first text, which may be on the next page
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

Result<pugi::xml_document> partIfPresent(const OfficeArchive& archive, const std::string& part)
{
    return archive.contains(part) ? archive.xml(part, largestWordPart) : pugi::xml_document();
}

} // namespace

Result<std::string> wordText(const OfficeArchive& archive)
{
    const auto numbering = partIfPresent(archive, "word/numbering.xml");
    const auto styles = partIfPresent(archive, "word/styles.xml");
    if (!numbering || !styles)
        return failure(numbering ? styles.error() : numbering.error());
    WordTextWriter writer({numbering->document_element(), styles->document_element()});
    for (const auto& part : {archive.xml(mainPartOf(archive), largestWordPart),
                             partIfPresent(archive, "word/footnotes.xml"),
                             partIfPresent(archive, "word/endnotes.xml")}) {
        if (!part)
            return failure(part.error());
        writer.write(part->document_element());
    }
    return writer.text();
}

} // namespace tenon
