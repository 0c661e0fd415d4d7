#include "engine/documents/document.h"
#include "engine/documents/office_archive.h"
#include "engine/documents/quote.h"
#include "engine/documents/word_numbering.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include <map>

namespace tenon::test {
namespace {

/// Lines of 10 points, 12 apart, the first of them `down` from the top of the page.
std::string linesAt(int left, int down, const std::vector<std::string>& lines)
{
    std::string stream = fmt::format("BT /F 10 Tf 12 TL {} {} Td", left, 800 - down);
    for (const std::string& line : lines)
        stream += fmt::format(" ({}) Tj T*", line);
    return stream + " ET ";
}

/// A page for each run of `linesAt`. An empty one stands for a scanned page.
std::string pdfOf(const std::vector<std::string>& pages)
{
    std::vector<std::string> objects{"<</Type/Catalog/Pages 2 0 R>>", "",
                                     "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
    std::string kids;
    for (const std::string& stream : pages) {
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

/// `parts` has the content of the other parts' roots, by a name such as "styles".
std::filesystem::path writeWordFile(const Scratch& scratch, const std::string& body,
                                    std::map<std::string, std::string> parts = {})
{
    const auto file = scratch / "letter.docx";
    parts["document"] = "<w:body>" + body + "</w:body>";
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (auto& [name, xml] : parts) {
        xml = fmt::format("<w:{0} xmlns:w='w'>{1}</w:{0}>", name, xml);
        zip_file_add(archive, fmt::format("word/{}.xml", name).c_str(),
                     zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    }
    zip_close(archive);
    return file;
}

QString settingXml(const char* name, const QString& value)
{
    return QString("<w:%1 w:val='%2'/>").arg(name, value);
}

QString levelXml(int depth, const char* format, const char* pattern, const QString& more = {})
{
    return QString("<w:lvl w:ilvl='%1'>").arg(depth) + settingXml("start", "1")
           + settingXml("numFmt", format) + settingXml("lvlText", pattern) + more + "</w:lvl>";
}

/// "12" is level 2 of list 1, from 0; a word is a style. After it, "!" deletes the paragraph.
std::string paragraphXml(QString item)
{
    const bool deleted = item.endsWith('!');
    item.remove('!');
    const QString properties = item[0].isDigit()
                                   ? "<w:numPr>" + settingXml("numId", item.left(1))
                                         + settingXml("ilvl", item.mid(1)) + "</w:numPr>"
                                   : settingXml("pStyle", item);
    return ("<w:p><w:pPr>" + properties
            + (deleted ? "<w:rPr><w:del/></w:rPr></w:pPr>" : "</w:pPr><w:r><w:t>x</w:t></w:r>")
            + "</w:p>")
        .toStdString();
}

/// List 2 goes on with list 1, list 3 starts it again at 5, and list 4 reaches it by a list style.
std::map<std::string, std::string> listParts(const QString& levels)
{
    const auto instance = [](int id, const char* definition, const QString& more = {}) {
        return QString("<w:num w:numId='%1'>").arg(id) + settingXml("abstractNumId", definition)
               + more + "</w:num>";
    };
    const auto style = [](const char* id, const QString& content) {
        return QString("<w:style w:styleId='%1'>%2</w:style>").arg(id, content);
    };
    const QString inList = "<w:pPr><w:numPr>" + settingXml("numId", "1") + "</w:numPr></w:pPr>";
    const QString numbering =
        "<w:abstractNum w:abstractNumId='7'>" + levels + "</w:abstractNum>"
        + "<w:abstractNum w:abstractNumId='8'>" + settingXml("numStyleLink", "Outline")
        + "</w:abstractNum>" + instance(1, "7") + instance(2, "7")
        + instance(3, "7",
                   "<w:lvlOverride w:ilvl='0'>" + settingXml("startOverride", "5")
                       + "</w:lvlOverride>")
        + instance(4, "8");
    const QString styles = style("Outline", inList) + style("Article", inList)
                           + style("Clause", inList)
                           + style("Proviso", settingXml("basedOn", "Clause"))
                           + style("Loop", settingXml("basedOn", "Loop"));
    return {{"numbering", numbering.toStdString()}, {"styles", styles.toStdString()}};
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void aPdfKeepsItsPages()
    {
        const Scratch scratch;
        const auto text = readDocument(scratch.write(
            "a.PDF", pdfOf({linesAt(50, 50, {"Cover"}), "", linesAt(50, 50, {"Rent is 900"})})));
        QCOMPARE(pageCount(text.value()), 3);
        QCOMPARE(locateQuote(*text, "Rent is 900")->page, 3);
    }

    void readsAPageInOrder_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("text"); // with single blanks for all white space
        const auto add = [](const char* name, const std::string& page, const std::string& text) {
            QTest::newRow(name) << shown(page) << shown(text);
        };
        const std::vector<std::string> one{"A guest may keep one dog",
                                           "in the room, if it does not",
                                           "bark at night and if the", "owner has told the desk"};
        const std::vector<std::string> two{"before arrival. The fee is",
                                           "twelve francs a night and", "is paid with the room at",
                                           "the end of the stay."};
        const std::string first = fmt::format("{}", fmt::join(one, " "));
        const std::string second = fmt::format("{}", fmt::join(two, " "));
        const std::string both = first + ' ' + second;
        const std::string columns = linesAt(50, 100, one) + linesAt(200, 100, two);
        add("two columns", columns, both);
        add("drawn right column first", linesAt(200, 100, two) + linesAt(50, 100, one), both);
        add("lines at different heights", linesAt(50, 100, one) + linesAt(200, 106, two), both);
        add("three columns", columns + linesAt(350, 100, one), both + ' ' + first);
        const std::string wide = "House rules for guests who travel with their animals";
        add("between lines of full width",
            linesAt(50, 85, {wide}) + columns + linesAt(50, 150, {wide}),
            wide + ' ' + both + ' ' + wide);
        add("under a running head",
            linesAt(50, 40, {"Inn"}) + linesAt(280, 40, {"Page 3"}) + columns,
            "Inn Page 3 " + both);
        add("hanging clause numbers",
            columns + linesAt(25, 100, {"1."}) + linesAt(182, 100, {"2."}),
            "1. " + first + " 2. " + second);
        add("beside a stamp", columns + "BT /F 10 Tf 0 1 -1 0 20 640 Tm (Copy for the guest) Tj ET",
            both + " Copy for the guest");
        add("above a table",
            columns + linesAt(50, 154, {"Dog", "Cat"}) + linesAt(280, 154, {"12.00", "8.00"}),
            both + " Dog 12.00 Cat 8.00");
        add("a bill is read across",
            linesAt(50, 100, one) + linesAt(300, 100, {"1.00", "2.00", "3.00", "4.00"}),
            fmt::format("{} 1.00 {} 2.00 {} 3.00 {} 4.00", one[0], one[1], one[2], one[3]));
        const std::vector<std::string> sizes{"small animal", "large animal", "caged animal",
                                             "other animal"};
        const std::vector<std::string> terms{"admitted always", "admitted sometimes",
                                             "admitted indoors", "admitted outdoors"};
        add("so is a table in small letters", linesAt(50, 100, sizes) + linesAt(200, 100, terms),
            fmt::format("{} {} {} {} {} {} {} {}", sizes[0], terms[0], sizes[1], terms[1], sizes[2],
                        terms[2], sizes[3], terms[3]));
        const std::vector<std::string> typed(5, "one two and six ten men ran far off the map");
        add("so are lines whose wide blanks line up", "3.5 Tw " + linesAt(50, 100, typed),
            fmt::format("{}", fmt::join(typed, " ")));
        add("so are terms and their meanings",
            linesAt(50, 100, {"Dog", "", "Fee"}) + linesAt(200, 100, two),
            fmt::format("Dog {} {} Fee {} {}", two[0], two[1], two[2], two[3]));
    }

    void readsAPageInOrder()
    {
        QFETCH(QString, page);
        QFETCH(QString, text);
        const Scratch scratch;
        const std::string file = pdfOf({"", page.toStdString(), linesAt(50, 50, {"End"})});
        const QStringList pages =
            shown(readDocument(scratch.write("a.pdf", file)).value()).split('\f');
        QCOMPARE(pages.size(), 3);
        QCOMPARE(pages[1].simplified(), text);
    }

    void writesOutWordsNumbers_data()
    {
        QTest::addColumn<QString>("levels");
        QTest::addColumn<QString>("items");
        QTest::addColumn<QString>("text");
        const QString top = levelXml(0, "decimal", "%1.");
        const QString outline = top
                                + levelXml(1, "decimal", "%1.%2", settingXml("pStyle", "Clause"))
                                + levelXml(2, "lowerLetter", "(%3)");
        QTest::newRow("levels start afresh") << outline << "10 11 12 12 11 12 10 11"
                                             << "1. x|1.1 x|(a) x|(b) x|1.2 x|(a) x|2. x|2.1 x|";
        QTest::newRow("a level is skipped") << outline << "11 10" << "1.1 x|2. x|";
        QTest::newRow("by styles") << outline << "Article Clause Proviso Loop Article"
                                   << "1. x|1.1 x|1.2 x|x|2. x|";
        QTest::newRow("continued and restarted")
            << outline << "10 20 40 30 30 31" << "1. x|2. x|3. x|5. x|6. x|6.1 x|";
        QTest::newRow("switched off, or no such list")
            << outline << "10 00 90 10" << "1. x|x|x|2. x|";
        QTest::newRow("a deleted clause") << outline << "10 10! 10" << "1. x|2. x|";
        QTest::newRow("too deep") << outline << "10 1999" << "1. x|x|";
        QTest::newRow("never restarted")
            << top + levelXml(1, "upperLetter", "%2)", settingXml("lvlRestart", "0"))
            << "10 11 10 11"
            << "1. x|A) x|2. x|B) x|";
        QTest::newRow("legal numbers") << levelXml(0, "upperRoman", "Part %1")
                                              + levelXml(1, "decimalZero", "%1.%2", "<w:isLgl/>")
                                       << "30 31" << "Part V x|5.01 x|";
        QTest::newRow("bullets") << levelXml(0, "bullet", "\uF0B7") << "10" << "• x|";
    }

    void writesOutWordsNumbers()
    {
        QFETCH(QString, levels);
        QFETCH(QString, items);
        QFETCH(QString, text);
        std::string body;
        for (const QString& item : items.split(' '))
            body += paragraphXml(item);
        const Scratch scratch;
        TENON_SAME(readDocument(writeWordFile(scratch, body, listParts(levels))).value(),
                   text.replace('|', "\n\n"));
    }

    void spellsNumbers()
    {
        TENON_SAME(numberInFormat(1949, "lowerRoman"), "mcmxlix");
        TENON_SAME(numberInFormat(28, "upperLetter"), "BB");
        TENON_SAME(numberInFormat(12, "ordinal") + numberInFormat(22, "ordinal"), "12th22nd");
        TENON_SAME(numberInFormat(1'000'000, "lowerLetter"), "1000000");
    }

    void aFootnoteKeepsItsMark()
    {
        const Scratch scratch;
        const auto file = writeWordFile(
            scratch, "<w:p><w:r><w:t>60</w:t><w:footnoteReference w:id='9'/></w:r></w:p>",
            {{"footnotes", "<w:footnote w:id='9'><w:p><w:r><w:footnoteRef/><w:t> net</w:t></w:r>"
                           "</w:p></w:footnote>"}});
        TENON_SAME(readDocument(file).value(), "60[1]\n\n[1] net\n\n");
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
