#include "document.h"

#include "engine/syntax/utf8.h"
#include "engine/system/encoding.h"
#include "engine/system/files.h"
#include "engine/system/process.h"
#include "quote.h"
#include "word_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tenon {
namespace {

constexpr std::uint64_t largestDocumentFile = 512 << 20;
constexpr std::size_t largestDocumentText = 16 << 20; ///< as for any string of the language

Diagnostic unreadableDocument(std::string code, const std::string& name, std::string_view problem)
{
    return environmentError(std::move(code), fmt::format("cannot read '{}': {}", name, problem));
}

Diagnostic tooMuchText(const std::string& name)
{
    return unreadableDocument("file-too-large", name, "it has over 16 MiB of text; split it");
}

/// Poppler runs as a program of its own: its licence and Graphviz's do not mix in one binary, and
/// a damaged file can then crash or stall only the child.
Result<std::string> pdfText(const std::string& name, std::string_view bytes,
                            const std::stop_token& stop)
{
    const Command pdftotext{
        .arguments = {"pdftotext", "-enc", "UTF-8", "-eol", "unix", "-layout", "-", "-"},
        .outputLimit = largestDocumentText,
    };
    auto ran = runProcess(pdftotext, bytes, stop);
    if (!ran && ran.error().code == "program-missing") {
        return failure(
            unreadableDocument("program-missing", name,
                               "PDF files need 'pdftotext'; install the package poppler-utils"));
    }
    if (!ran)
        return failure(ran.error().code == "program-output" ? tooMuchText(name) : ran.error());
    if (ran->exitCode != 0) {
        const bool locked = ran->errors.find("password") != std::string::npos;
        return failure(unreadableDocument("bad-pdf", name,
                                          locked
                                              ? "it has a password; save a copy without one"
                                              : "it is damaged or is no PDF file; get a new copy"));
    }
    if (ran->output.ends_with('\f'))
        ran->output.pop_back();
    return utf8::repaired(ran->output);
}

Result<std::string> plainText(const std::string& name, std::string bytes)
{
    std::string text = decodeText(std::move(bytes));
    if (text.find('\0') != std::string::npos) {
        return failure(unreadableDocument(
            "not-text", name, "it is not text; save it as text, Markdown, PDF or Word (.docx)"));
    }
    return text;
}

} // namespace

Result<std::string> readDocument(const std::filesystem::path& file, const std::stop_token& stop)
{
    const std::string name = file.filename();
    const std::string extension = lowerCaseExtension(file);
    auto bytes = readBytes(file, largestDocumentFile);
    if (!bytes)
        return bytes;

    const bool isPdf = extension == ".pdf" || bytes->starts_with("%PDF-");
    const bool isWord = extension == ".docx" || extension == ".doc";
    auto text = isPdf    ? pdfText(name, *bytes, stop)
                : isWord ? OfficeArchive::open(name, std::move(*bytes)).and_then(wordText)
                         : plainText(name, std::move(*bytes));
    if (text && text->size() > largestDocumentText)
        return failure(tooMuchText(name));
    if (text && (isPdf || isWord) && isBlank(*text)) {
        return failure(unreadableDocument(
            "no-text", name,
            "it has no text, so it is probably a scan; run text recognition (OCR) on it first"));
    }
    return text;
}

bool isDocumentFile(const std::filesystem::path& file)
{
    constexpr std::array<std::string_view, 7> extensions{".txt", ".text", ".md",  ".markdown",
                                                         ".eml", ".pdf",  ".docx"};
    return std::ranges::find(extensions, lowerCaseExtension(file)) != extensions.end();
}

int pageAt(std::string_view text, std::size_t offset)
{
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\f'));
}

int pageCount(std::string_view text)
{
    return pageAt(text, text.size());
}

} // namespace tenon
