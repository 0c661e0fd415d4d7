#include "pdf_text.h"

#include "engine/syntax/utf8.h"
#include "engine/system/files.h"
#include "engine/system/process.h"
#include "pdf_columns.h"

#include <pugixml.hpp>

#include <algorithm>

namespace tenon {
namespace {

constexpr std::size_t markupPerByteOfText = 32;

/// Poppler runs as a program of its own: its licence and Graphviz's do not mix in one binary, and
/// a damaged file can then crash or stall only the child.
Result<std::string> runPoppler(const char* form, std::string_view bytes, std::size_t limit,
                               const std::stop_token& stop)
{
    const Command pdftotext{
        .arguments = {"pdftotext", "-enc", "UTF-8", "-eol", "unix", form, "-", "-"},
        .outputLimit = limit,
    };
    auto ran = runProcess(pdftotext, bytes, stop);
    if (!ran && ran.error().code == "program-missing") {
        return failure(environmentError(
            "program-missing", "PDF files need 'pdftotext'; install the package poppler-utils"));
    }
    if (!ran)
        return failure(ran.error());
    if (ran->exitCode != 0) {
        const bool locked = ran->errors.find("password") != std::string::npos;
        return failure(environmentError(
            "bad-pdf", locked ? "it has a password; save a copy without one"
                              : "it is damaged or is no PDF file; get a new copy"));
    }
    return std::move(ran->output);
}

PlacedWord boxOf(pugi::xml_node node)
{
    return {node.text().get(), node.attribute("xMin").as_double(),
            node.attribute("yMin").as_double(), node.attribute("xMax").as_double(),
            node.attribute("yMax").as_double()};
}

std::optional<std::string> columnsOfPage(pugi::xml_node page)
{
    std::vector<PlacedWord> words;
    std::string sideways; // such as a stamp in the margin, which belongs to no line
    for (const pugi::xpath_node& line : page.select_nodes("flow/block/line")) {
        const PlacedWord box = boxOf(line.node());
        const bool isSideways = box.bottom - box.top > 5 * (box.right - box.left)
                                && line.node().first_child() != line.node().last_child();
        for (const pugi::xml_node word : line.node().children("word")) {
            if (isSideways)
                sideways += word.text().get() + std::string(word.next_sibling() ? " " : "\n");
            else
                words.push_back(boxOf(word));
        }
    }
    const auto text = textByColumns(words);
    return text && !sideways.empty() ? *text + '\n' + sideways : text;
}

} // namespace

Result<std::string> pdfText(std::string_view bytes, std::size_t mostText,
                            const std::stop_token& stop)
{
    auto laidOut = runPoppler("-layout", bytes, mostText, stop);
    auto boxes = laidOut.and_then([&](const std::string&) {
        return runPoppler("-bbox-layout", bytes, mostText * markupPerByteOfText, stop);
    });
    if (!boxes)
        return boxes;
    pugi::xml_document markup;
    markup.load_buffer_inplace(boxes->data(), boxes->size(), pugi::parse_default,
                               pugi::encoding_utf8);

    std::string text;
    pugi::xml_node page = markup.child("html").child("body").child("doc").child("page");
    for (std::string_view rest = *laidOut; !rest.empty(); page = page.next_sibling("page")) {
        if (stop.stop_requested())
            return failure(stopped());
        const std::string_view asLaidOut = rest.substr(0, rest.find('\f'));
        rest.remove_prefix(std::min(asLaidOut.size() + 1, rest.size()));
        text += columnsOfPage(page).value_or(std::string(asLaidOut));
        text += rest.empty() ? "" : "\f";
    }
    return utf8::repaired(text);
}

} // namespace tenon
