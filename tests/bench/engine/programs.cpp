#include "programs.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <vector>

namespace tenon::bench {
namespace {

class Writer {
public:
    int below(int bound) { return static_cast<int>(m_random() % static_cast<unsigned>(bound)); }

    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments)
    {
        fmt::format_to(std::back_inserter(m_text), format, std::forward<Arguments>(arguments)...);
        m_text += '\n';
    }

    std::string text() { return std::move(m_text); }

private:
    std::mt19937 m_random{1};
    std::string m_text = "world closed.\n";
};

} // namespace

std::string routes(int airports)
{
    Writer out;
    for (int flight = 0; flight < airports * 3; ++flight)
        out.line("a{}[flight -> a{}].", flight / 3, out.below(airports));
    out.line("?A[route -> ?B] <- ?A[flight -> ?B].");
    out.line("?A[route -> ?C] <- ?A[route -> ?B] AND ?B[flight -> ?C].");
    return out.text();
}

std::string holdings(int companies)
{
    Writer out;
    for (int company = 1; company < companies; ++company)
        out.line("c{}[stake(c{}) -> {}].", out.below(company), company, 30 + out.below(71));
    out.line("?A[controls -> ?B] <- ?A[stake(?B) -> ?S] AND ?S > 35.");
    out.line("?A[controls -> ?C] <- ?A[controls -> ?B] AND ?B[controls -> ?C].");
    return out.text();
}

std::string invoices(int count)
{
    Writer out;
    constexpr int kinds = 16;
    constexpr int flags = 99;
    for (int kind = 0; kind < kinds; ++kind)
        out.line("Kind{} extends Invoice.", kind);
    for (int invoice = 0; invoice < count; ++invoice) {
        out.line("i{}:Kind{}[net -> {}; tax -> {}; days -> {}; lines -> {}; vendor -> v{}].",
                 invoice, out.below(kinds), out.below(9000), out.below(900), out.below(120),
                 out.below(40), out.below(count / 20));
    }
    out.line("?I[gross -> ?G] <- ?I[net -> ?N; tax -> ?T] AND ?G := ?N + ?T.");
    for (int flag = 0; flag < flags; ++flag) {
        out.line("?I[flag -> f{}] <- ?I:Kind{}[gross -> ?G; days -> ?D] AND ?G > {} AND ?D > {}.",
                 flag, out.below(kinds), out.below(9000), out.below(120));
        out.line("?I:Held <- ?I[flag -> f{}; lines -> ?L] AND ?L > {} AND NOT ?I[flag -> f{}].",
                 flag, 30 + out.below(10), out.below(flags));
    }
    out.line("?I:Payable <- ?I:Invoice AND NOT ?I:Held.");
    out.line("?V[owed -> ?S] <- ?_[vendor -> ?V] AND ?S := sum{{?G | ?I:Payable[vendor -> ?V; "
             "gross -> ?G]}}.");
    return out.text();
}

std::string catalogue(int products)
{
    Writer out;
    constexpr int categories = 3000;
    for (int category = 1; category < categories; ++category)
        out.line("K{} extends K{}.", category, std::max(0, category - 1 - out.below(200)));
    for (int product = 0; product < products; ++product)
        out.line("p{}:K{}.", product, out.below(categories));
    return out.text();
}

std::string auditFacts(int payments)
{
    Writer out;
    const int people = payments / 20;
    for (int payment = 0; payment < payments; ++payment) {
        out.line("p{}:Payment[payer -> e{}; approver -> e{}; vendor -> v{}; amount -> {}].",
                 payment, out.below(people), out.below(people), out.below(people),
                 out.below(10000));
    }
    for (int person = 0; person < people; ++person) {
        out.line("e{}[team -> t{}; town -> w{}].", person, out.below(8), out.below(30));
        out.line("v{}[town -> w{}; rating -> {}].", person, out.below(30), out.below(10));
    }
    return out.text();
}

std::string auditRule(unsigned seed)
{
    std::vector<std::string> conditions = {
        "?P:Payment",       "?P[payer -> ?A]", "?P[approver -> ?B]", "?P[vendor -> ?V]",
        "?P[amount -> ?M]", "?M > 2000",       "?A[team -> ?T]",     "?B[team -> ?T]",
        "?B[town -> ?W]",   "?V[town -> ?W]",  "?V[rating -> ?R]",   "?R < 5"};
    std::ranges::shuffle(conditions, std::mt19937(seed));
    return fmt::format("?P:Suspect <- {}.", fmt::join(conditions, " AND "));
}

} // namespace tenon::bench
