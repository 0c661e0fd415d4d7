#include "state.h"

#include "engine/syntax/terms.h"

namespace tenon {

std::optional<store::Row> Session::State::findHolding(const Fact& fact) const
{
    auto row = database().find(fact);
    return row && database().tuples(row->relation).contains(row->terms) ? row : std::nullopt;
}

bool Session::State::isGiven(const store::Row& row) const
{
    return model.given().below(row.relation).contains(row.terms);
}

void Session::State::setProgram(Program next)
{
    auto index = std::make_shared<AnnotationIndex>();
    for (std::size_t number = 0; number < next.annotations.size(); ++number) {
        for (const ast::Atom& atom : next.annotations[number].atoms) {
            if (const auto fact = toFact(atom))
                (*index)[*fact].push_back(number);
        }
    }
    annotated = std::move(index);
    program = std::make_shared<Program>(std::move(next));
}

std::optional<Diagnostic> interruptionOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (store::Interruption& interruption) {
        return std::move(interruption.diagnostic);
    } catch (const std::bad_alloc&) {
        return store::outOfMemory();
    }
    return std::nullopt;
}

} // namespace tenon
