// Times loads, changes, forks, join orders, queries and stopping. Usage: bench_engine [SCALE]
#include "engine/session/session.h"
#include "programs.h"
#include "timing.h"

#include <fmt/format.h>

#include <thread>

namespace tenon::bench {
namespace {

Session load(const SourcePtr& source)
{
    return Session::load({source}).value();
}

void require(const Checked<>& outcome)
{
    if (!outcome)
        throw std::runtime_error(toText(outcome.error().front()));
}

void timeLoads(int scale)
{
    const std::pair<const char*, std::string> programs[] = {
        {"routes", routes(1500 * scale)},
        {"holdings", holdings(50'000 * scale)},
        {"invoices", invoices(50'000 * scale)},
        {"catalogue", catalogue(60'000 * scale)}};
    for (const auto& [name, text] : programs) {
        const SourcePtr source = makeSource(name, text);
        Statistics counts;
        const double time = medianMilliseconds(5, [&] { counts = load(source).statistics(); });
        fmt::print("load {:<10} {:9.1f} ms  {} facts, {} of them derived\n", name, time,
                   counts.facts, counts.derivedFacts);
    }
}

void timeChanges(int scale)
{
    const SourcePtr source = makeSource("invoices", invoices(50'000 * scale));
    const double full = medianMilliseconds(5, [&] { load(source); });
    Session session = load(source);
    const auto report = [&](std::string_view what, int runs, const auto& work) {
        const double time = medianMilliseconds(runs, work);
        fmt::print("{:<28} {:9.4f} ms  1/{:.0f} of a load\n", what, time, full / time);
    };

    int next = 0;
    const auto changeOne = [&](Session& target) {
        const Value invoice = Value::identifier(fmt::format("i{}", ++next));
        const Value old = target.values(invoice, "net").front();
        require(target.apply(
            {.add = {{Fact::slot(invoice, "net", Value::integer(9000 - old.asInteger()))}},
             .retract = {Fact::slot(invoice, "net", old)}}));
    };
    report("first change", 1, [&] { changeOne(session); });
    report("change one fact", 1001, [&] { changeOne(session); });
    report("fork", 1001, [&] { return session.fork(); });
    report("fork and change one fact", 1001, [&] {
        Session fork = session.fork();
        changeOne(fork);
    });
    report("fork and add one rule", 21, [&] {
        require(session.fork().add(
            makeSource("rule", "?I:Held <- ?I:Kind3[days -> 119; lines -> 0].")));
    });
    require(session.add(makeSource("total", "all[due -> ?S] <- ?S := sum{?G | ?I[gross -> ?G]}.")));
    report("change under a sum of all", 1001, [&] { changeOne(session); });
    report("query by value", 1001,
           [&] { session.ask(fmt::format("?I[vendor -> v{}]", ++next % 2000)).value(); });
}

void timeOrders(int scale)
{
    const Session facts = load(makeSource("audit", auditFacts(100'000 * scale)));
    constexpr unsigned orders = 24;
    constexpr int passes = 9;
    std::vector<double> times(orders, 1e9);
    for (int pass = 0; pass < passes; ++pass) {
        for (unsigned order = 0; order < orders; ++order) {
            const SourcePtr rule = makeSource("rule", auditRule(order));
            times[order] =
                std::min(times[order], milliseconds([&] { require(facts.fork().add(rule)); }));
        }
    }
    const auto [best, worst] = std::ranges::minmax(times);
    fmt::print("twelve conditions, {} orders: best {:.1f} ms, worst {:.1f} ms, ratio {:.2f}\n",
               orders, best, worst, worst / best);
}

void timeStopping()
{
    const SourcePtr source = makeSource("routes", routes(20'000));
    for (const int delay : {5, 50, 300, 1000, 2000}) {
        std::jthread worker(
            [&](const std::stop_token& stop) { (void)Session::load({source}, {}, stop); });
        std::this_thread::sleep_for(std::chrono::milliseconds(delay));
        fmt::print("asked to stop after {} ms: returns {:.1f} ms later\n", delay,
                   milliseconds([&] { worker = {}; }));
    }
}

} // namespace
} // namespace tenon::bench

int main(int argc, char** argv)
{
    using namespace tenon::bench;
    const int scale = argc > 1 ? std::stoi(argv[1]) : 1;
    timeLoads(scale);
    timeChanges(scale);
    timeOrders(scale);
    timeStopping();
}
