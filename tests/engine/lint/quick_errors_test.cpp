#include "engine/lint/quick_errors.h"
#include "findings.h"
#include "tests/support/test.h"

#include <random>

namespace tenon::test {

class QuickErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAFullInspectionAfterAnyEdit()
    {
        const std::string start =
            "a:A[p -> 1]. b:A.\n?X:B <- ?X:A\n    AND ?X[p -> ?V] AND ?V > 0.\n"
            "c[p -> 1, q -> 2].\n// é\n?Y:C <- ?X:B.\nd:A.\ne:A.\nf[p -> \"s\"].\n";
        const Folder folder({{"tenon.json", "{\"version\": 1}"},
                             {"rules/0.fx", "world closed."},
                             {"rules/a.fx", start}});
        const InspectionPtr before = inspect(folder.workspace());
        const std::string alphabet = "a.[]?\"\n 5";
        std::mt19937 random(4);
        for (int round = 0; round < 1000; ++round) {
            std::string text = start;
            text.replace(random() % (text.size() + 1), random() % 4, random() % 2,
                         alphabet[random() % alphabet.size()]);
            const Workspace edited = folder.workspace().withText("rules/a.fx", text);
            Diagnostics expected = inspect(edited)->diagnostics;
            std::erase_if(expected,
                          [](const Diagnostic& each) { return each.severity != Severity::Error; });
            QCOMPARE(text.c_str() + reportOf(quickErrors(*before, edited)),
                     text.c_str() + reportOf(expected));
        }
    }
};

TENON_TEST(QuickErrorsTest)

} // namespace tenon::test

#include "quick_errors_test.moc"
