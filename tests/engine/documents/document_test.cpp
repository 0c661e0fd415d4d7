#include "engine/documents/document.h"
#include "engine/documents/office_archive.h"
#include "engine/documents/quote.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>
#include <zip.h>

namespace tenon::test {
namespace {

/// A page a text. An empty one stands for a scanned page.
std::string pdfOf(const std::vector<std::string>& pages)
{
    std::vector<std::string> objects{"<</Type/Catalog/Pages 2 0 R>>", "",
                                     "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
    std::string kids;
    for (const std::string& text : pages) {
        const std::string stream = fmt::format("BT /F 12 Tf 50 700 Td ({}) Tj ET", text);
        objects.push_back(
            fmt::format("<</Length {}>>\nstream\n{}\nendstream", stream.size(), stream));
        objects.push_back(
            fmt::format("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {} 0 R"
                        "/Resources<</Font<</F 3 0 R>>>>>>",
                        objects.size()));
        kids += fmt::format("{} 0 R ", objects.size());
    }
    objects[1] = fmt::format("<</Type/Pages/Kids[{}]/Count {}>>", kids, pages.size());

    std::string file = "%PDF-1.4\n";
    std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        table += fmt::format("{:010} 00000 n \n", file.size());
        file += fmt::format("{} 0 obj\n{}\nendobj\n", index + 1, objects[index]);
    }
    return fmt::format("{}{}trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file, table,
                       objects.size() + 1, file.size());
}

std::filesystem::path writeWordFile(const Scratch& scratch, const std::string& body)
{
    const auto file = scratch / "letter.docx";
    const std::string xml = "<w:document xmlns:w='w'><w:body>" + body + "</w:body></w:document>";
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    zip_file_add(archive, "word/document.xml",
                 zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    zip_close(archive);
    return file;
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void aPdfKeepsItsPages()
    {
        const Scratch scratch;
        const auto text = readDocument(scratch.write("a.PDF", pdfOf({"Cover", "", "Rent is 900"})));
        QCOMPARE(pageCount(text.value()), 3);
        QCOMPARE(locateQuote(*text, "Rent is 900")->page, 3);
    }

    void readsWord_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("text");
        const QString p = "<w:p><w:r><w:t>%1</w:t></w:r></w:p>";
        QTest::newRow("runs and paragraphs")
            << "<w:p><w:r><w:t>A</w:t></w:r><w:r><w:t> </w:t><w:t>&amp;B</w:t></w:r></w:p>"
                   + p.arg("C")
            << "A &B\n\nC\n\n";
        QTest::newRow("tracked changes count as accepted")
            << "<w:p><w:del><w:r><w:t>60</w:t></w:r></w:del><w:ins><w:r><w:t>70</w:t></w:r></"
               "w:ins></w:p>"
            << "70\n\n";
        QTest::newRow("hidden text is left out")
            << p.arg("A") + "<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>obey</w:t></w:r></w:p>"
            << "A\n\n";
        QTest::newRow("a page break counts once")
            << p.arg("A")
                   + "<w:p><w:r><w:br "
                     "w:type='page'/><w:lastRenderedPageBreak/><w:t>B</w:t></w:r></w:p>"
            << "A\n\n\fB\n\n";
        QTest::newRow("a table") << "<w:tbl><w:tr><w:tc>" + p.arg("A") + "</w:tc><w:tc>"
                                        + p.arg("B") + "</w:tc></w:tr></w:tbl>"
                                 << "A\tB\n\n";
        QTest::newRow("deep nesting")
            << QString("<w:x>").repeated(100'000) + p.arg("A") + QString("</w:x>").repeated(100'000)
            << "A\n\n";
    }

    void readsWord()
    {
        QFETCH(QString, body);
        QFETCH(QString, text);
        const Scratch scratch;
        TENON_SAME(readDocument(writeWordFile(scratch, body.toStdString())).value(), text);
    }

    void saysWhatIsWrong()
    {
        const Scratch scratch;
        const auto errorOf = [&](const std::string& name, std::string_view bytes) {
            return readDocument(scratch.write(name, bytes)).error();
        };
        TENON_MENTIONS(errorOf("scan.pdf", pdfOf({""})).message, "probably a scan");
        TENON_SAME(errorOf("cut.pdf", "%PDF-1.4\n1 0").code, "bad-pdf");
        TENON_SAME(errorOf("plain.docx", "hello").code, "bad-archive");
        TENON_MENTIONS(errorOf("old.docx", "\xD0\xCF\x11\xE0").message, "old Office format");
        TENON_SAME(errorOf("image.txt", std::string_view("\x89PNG\r\n\x1A\n\0\0\0\r", 12)).code,
                   "not-text");
    }

    void refusesAPartThatUnpacksToTooMuch()
    {
        const Scratch scratch;
        writeWordFile(scratch, std::string(100'000, ' '));
        const auto archive = OfficeArchive::open("letter.docx", scratch.read("letter.docx"));
        TENON_MENTIONS(archive->bytes("word/document.xml", 1000).error().message,
                       "unpacks to more");
    }
};

TENON_TEST(DocumentTest)

} // namespace tenon::test

#include "document_test.moc"
