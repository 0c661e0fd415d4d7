// Measures what a keystroke costs in large programs, and how fast plain facts are read.
#include "engine/ide/completion.h"
#include "engine/lint/lint.h"
#include "engine/lint/quick_errors.h"
#include "engine/syntax/formatter.h"
#include "tests/rule_bases/rule_base.h"
#include "timing.h"

#include <fmt/format.h>

namespace tenon::bench {
namespace {

/// The rules stand in `files` files, and each keystroke changes the first.
void measureTyping(int rules, int files)
{
    constexpr int keystrokes = 40;
    const std::string all = test::ruleBase(rules, 1);
    std::map<std::string, std::string> texts{{"tenon.json", R"({"version": 1})"}};
    for (std::size_t begin = 0, file = 0; begin < all.size(); ++file) {
        const std::size_t end =
            std::min(all.find('\n', begin + all.size() / files), all.size() - 1) + 1;
        texts[fmt::format("rules/{:02}.fx", file)] = all.substr(begin, end - begin);
        begin = end;
    }
    const test::Folder folder(texts);
    const std::string name = "rules/00.fx";
    const std::string typed = "?C:Urgent <- ?C:Case[amount1 -> ?A] AND ?A > 7.";

    InspectionPtr inspection;
    const double whole = medianMilliseconds(5, [&] { inspection = inspect(folder.workspace()); });
    std::vector<double> times;
    for (int i = 1; i <= keystrokes; ++i) {
        const std::string text = texts[name] + typed.substr(0, i);
        times.push_back(milliseconds(
            [&] { quickErrors(*inspection, folder.workspace().withText(name, text)); }));
    }
    std::ranges::sort(times);

    std::size_t findings = 0;
    const double lints = medianMilliseconds(3, [&] { findings = lint(*inspection).size(); });
    const std::string half = texts[name] + "?C[";
    const double completion =
        medianMilliseconds(5, [&] { completionsAt(*inspection, half, half.size()); });
    const double format = medianMilliseconds(3, [&] { formattingEdits(makeSource(name, all)); });
    fmt::print("{:>6} {:>6} {:>8} {:>8.2f} {:>8.1f} {:>8.1f} {:>9} {:>11.2f} {:>8.1f}\n", rules,
               files, all.size() / 1000, times[keystrokes * 95 / 100 - 1], whole, lints, findings,
               completion, format);
}

void countPlantedFaults(int rules)
{
    constexpr unsigned seeds = 10;
    fmt::print("{:>6} rules, right of {}:", rules, seeds);
    for (const auto& [fault, code] : test::plantedFaults) {
        int right = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            const test::Folder folder({{"rules.fx", test::ruleBase(rules, seed, fault)}});
            std::string codes;
            for (const Diagnostic& each : lint(*inspect(folder.workspace())))
                codes += each.code;
            right += codes == code ? 1 : 0;
        }
        fmt::print("  {} {}", fault == test::Planted::Nothing ? "clean" : code, right);
    }
    fmt::print("\n");
}

void measurePlainFacts()
{
    std::string text;
    for (int i = 0; text.size() < 9'000'000; ++i)
        text += fmt::format("n{}[edge -> n{}; weight -> {}].\n", i, i * 7 % 100'003, i % 97);
    const SourcePtr source = makeSource("facts.fx", std::move(text));
    const double time = medianMilliseconds(7, [&] {
        Prefixes prefixes;
        Diagnostics diagnostics;
        SkippedFacts facts;
        parseFile(source, prefixes, diagnostics, &facts);
    });
    fmt::print("9 MB of plain facts: {:.1f} ms\n", time);
}

} // namespace
} // namespace tenon::bench

int main()
{
    fmt::print(
        "times in ms; 'errors' is from a keystroke, at the 95th percentile\n"
        " rules  files       kB   errors  inspect    lints  findings  completion   format\n");
    for (const int files : {1, 20}) {
        for (const int rules : {500, 5'000})
            tenon::bench::measureTyping(rules, files);
    }
    tenon::bench::measurePlainFacts();
    for (const int rules : {8, 64, 256, 1'024})
        tenon::bench::countPlantedFaults(rules);
}
