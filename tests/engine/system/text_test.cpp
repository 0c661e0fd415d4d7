#include "engine/system/clock.h"
#include "engine/system/digest.h"
#include "engine/system/encoding.h"
#include "engine/system/json_text.h"
#include "tests/support/scratch.h"

#include <nlohmann/json.hpp>

namespace tenon::test {

class StoredTextTest : public QObject {
    Q_OBJECT

private slots:
    void decodes_data()
    {
        QTest::addColumn<QByteArray>("hex");
        QTest::newRow("UTF-8") << QByteArray("61c3a4e282ac");
        QTest::newRow("UTF-8 with a mark") << QByteArray("efbbbf61c3a4e282ac");
        QTest::newRow("UTF-16, little end first") << QByteArray("fffe6100e400ac20");
        QTest::newRow("UTF-16, big end first") << QByteArray("feff006100e420ac");
        QTest::newRow("Windows-1252") << QByteArray("61e480");
    }

    void decodes()
    {
        QFETCH(QByteArray, hex);
        TENON_SAME(decodeText(QByteArray::fromHex(hex).toStdString()), "aä€");
    }

    void hashesTheStandardsOwnExample()
    {
        TENON_SAME(sha256("abc"),
                   "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    void timesReadBack()
    {
        TENON_SAME(toUtcText(parseUtc("2028-02-29T23:59:07Z").value()), "2028-02-29T23:59:07Z");
        QVERIFY(parseUtc(utcNow()));
        QVERIFY(!parseUtc("2027-02-29"));
    }

    void badJsonIsPointedAt()
    {
        const auto read = readJson(makeSource("a.json", "{\n  \"a\": 1,\n}"));
        TENON_SAME(toText(read.error().place), "a.json:3:1");
    }

    void deepJsonIsRefused()
    {
        const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
        TENON_MENTIONS(readJson(makeSource("a.json", deep)).error().message, "nests");
        QVERIFY(!tryReadJson(deep));
        QVERIFY(tryReadJson('"' + deep + '"'));
    }
};

TENON_TEST(StoredTextTest)

} // namespace tenon::test

#include "text_test.moc"
