// The members of `SymbolicRules` that gather the facts of an element.
#include "symbolic_rules.h"

#include "engine/syntax/terms.h"

#include <algorithm>

namespace tenon {

SymbolicRules::SymbolicRules(const CaseSpace& space, Version version, UnknownCase& unknown,
                             Algebra& algebra, Gaps& gaps)
    : m_space(space),
      m_session(space.rules[version]),
      m_graph(space.graphs[version]),
      m_unknown(unknown),
      m_algebra(algebra),
      m_gaps(gaps)
{}

const SymbolicRules::Rows& SymbolicRules::rowsOf(const Element& element, const Pattern& pattern)
{
    if (const auto known = m_rows.find({element, pattern}); known != m_rows.end())
        return known->second;
    if (standsForAny(element) || m_graph.isDerived({element.kind}))
        noteGap("a variable stands for the name of a slot or class");

    Rows rows;
    std::vector<Element> sources{element};
    std::ranges::copy(m_graph.subclassesOf(element), std::back_inserter(sources));
    for (const Element& source : sources) {
        addStated(rows, source, pattern);
        addInputs(rows, source, pattern);
        for (const RulePtr& rule : m_graph.rulesDeriving(source)) {
            for (const ast::Atom& head : rule->head) {
                if (elementOf(head) == source)
                    addDerived(rows, *rule, head, pattern);
            }
        }
    }
    // Under recursion an inner call has got here first, and its caller is done with what it found.
    return m_rows.insert_or_assign({element, pattern}, std::move(rows)).first->second;
}

void SymbolicRules::addStated(Rows& rows, const Element& element, const Pattern& pattern)
{
    // A new case has a new name, so what is said of particular names passes it by.
    const bool isAboutCase = pattern.front() == m_space.subject;
    const bool namesCase = std::ranges::count(pattern, std::optional(m_space.subject)) > 0;
    if (isAboutCase ? m_readOnCase.insert(element).second && !m_space.statesSame(element)
                    : namesCase && m_session.count(element) > 0)
        noteGap("the program states facts about particular cases");

    for (const Fact& fact : m_session.facts(element, pattern)) {
        if (isTooLarge())
            return;
        if (element.kind != Element::Kind::Hierarchy && !m_session.isGiven(fact))
            continue;
        std::vector<Symbolic> terms;
        std::ranges::transform(fact.terms, std::back_inserter(terms), Symbolic::of);
        add(rows, std::move(terms), Expr::True);
    }
}

void SymbolicRules::addInputs(Rows& rows, const Element& element, const Pattern& pattern)
{
    const bool isCaseClass = element == Element::ofClass(m_space.question.className);
    if (!isCaseClass && !m_space.isInput(element))
        return;
    const bool looksUp = !pattern.front() && m_space.isReferenceData(element);
    if (looksUp)
        m_lookedUp.insert(element);
    if ((!pattern.front() && !looksUp)
        || (m_lookedUp.contains(element) && m_readOnCase.contains(element)))
        noteGap("the rules read other objects than the case, such as line items");
    if (looksUp)
        return;

    const bool isSetting = pattern.front() && m_space.isSetting(*pattern.front(), element);
    for (const Value& object : isSetting ? std::vector{*pattern.front()} : m_unknown.objects()) {
        if (pattern.front().value_or(object) != object)
            continue;
        if (isCaseClass && object == m_space.subject) {
            add(rows, {Symbolic::of(object)}, Expr::True);
            continue;
        }
        std::vector<Value> start{object};
        for (int index = 1; index <= element.arity; ++index) {
            const auto& parameter = pattern[static_cast<std::size_t>(index)];
            if (!parameter)
                noteGap("a case may give a method values for any parameters");
            start.push_back(parameter.value_or(Value::integer(1)));
        }
        const UnknownCase::Input& input = m_unknown.input(element, start);
        std::vector<Symbolic> terms;
        std::ranges::transform(start, std::back_inserter(terms), Symbolic::of);
        if (element.kind == Element::Kind::Class)
            add(rows, terms, input.present);
        terms.emplace_back();
        for (const auto& [value, exists] : input.values) {
            terms.back() = value;
            add(rows, terms, exists);
        }
    }
}

void SymbolicRules::addDerived(Rows& rows, const Rule& rule, const ast::Atom& head,
                               const Pattern& pattern)
{
    if (m_space.takesFromModel(rule)) {
        if (const Element element = elementOrAny(head); !m_space.isSameBehind({&element, 1}))
            m_gaps.try_emplace("the way in which a model's answers are taken has changed",
                               toText(rule.place));
        return;
    }
    for (std::size_t column = 0; column < pattern.size(); ++column) {
        const auto constant = toValue(head.terms[column]);
        if (!constant || pattern[column].value_or(*constant) == *constant)
            continue;
        if (pattern[column] == m_space.subject)
            m_gaps.try_emplace("a rule names a particular case", toText(rule.place));
        return;
    }

    const bool bindsSubject = head.terms.front().is(ast::Term::Kind::Variable);
    for (const Path& path : firingsOf(rule, bindsSubject ? pattern.front() : std::nullopt)) {
        std::vector<Symbolic> terms;
        std::vector<Expr> holds{path.holds};
        for (const ast::Term& term : head.terms) {
            auto [value, exists] = valueOf(term, path);
            terms.push_back(std::move(value));
            holds.push_back(exists);
        }
        add(rows, std::move(terms), m_algebra.all(std::move(holds)));
    }
}

void SymbolicRules::add(Rows& rows, std::vector<Symbolic> terms, Expr holds)
{
    if (holds == Expr::False)
        return;
    Expr& known = rows.try_emplace(std::move(terms), Expr::False).first->second;
    known = m_algebra.any({known, holds});
}

const SymbolicRules::Paths& SymbolicRules::firingsOf(const Rule& rule,
                                                     const std::optional<Value>& subject)
{
    constexpr std::size_t deepest = 300;
    static const Paths none;
    const auto [entry, isNew] = m_firings.try_emplace({&rule, subject});
    if (entry->second)
        return *entry->second;
    if (!isNew || m_underWay.size() > deepest) {
        noteGap(isNew ? "the rules are nested too deeply" : "the rules are recursive");
        return none;
    }

    m_underWay.push_back(&rule);
    Path start;
    if (subject)
        start.values[rule.head.front().terms.front().name] = Symbolic::of(*subject);
    Paths paths;
    for (const Branch& branch : rule.branches)
        std::ranges::move(satisfy(branch, start), std::back_inserter(paths));
    m_underWay.pop_back();

    if (m_space.isChanged(rule)) {
        std::vector<Expr> ways;
        std::ranges::transform(paths, std::back_inserter(ways), &Path::holds);
        m_landmarks.firings.insert(m_algebra.any(std::move(ways)));
    }
    return entry->second.emplace(std::move(paths));
}

void SymbolicRules::noteGap(const std::string& why)
{
    m_gaps.try_emplace(why, m_underWay.empty() ? "" : toText(m_underWay.back()->place));
}

void SymbolicRules::noteCondition(Expr holds)
{
    if (!m_underWay.empty() && m_space.isChanged(*m_underWay.back()))
        m_landmarks.conditions.insert(holds);
}

bool SymbolicRules::isTooLarge()
{
    constexpr std::size_t mostSteps = 400'000;
    if (++m_steps == mostSteps)
        noteGap("the rules have too many combinations to write out");
    return m_steps >= mostSteps;
}

} // namespace tenon
