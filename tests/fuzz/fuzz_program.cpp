// Any text as a program: it is formatted, loaded and asked, and some of its facts are proved.
#include "engine/explain/text.h"
#include "engine/syntax/formatter.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    using namespace tenon;
    const SourcePtr source = makeSource("fuzz.fx", {data, size});
    if (const auto once = formatted(source);
        once && formatted(makeSource("fuzz.fx", *once)).value() != *once)
        std::abort();

    const auto session =
        Session::load({source}, {.facts = 2000, .rounds = 40, .memoryBytes = 8 << 20});
    if (!session) {
        toReport(session.error().front());
        return 0;
    }
    for (const Expectation& expectation : session->program().expectations)
        (void)session->ask(expectation.goal);
    for (const Element& element : session->elements()) {
        if (const auto facts = session->facts(element); !facts.empty())
            toText(prove(*session, facts.back(), 50), *session);
    }
    return 0;
}
