#include "boxology.h"

#include "engine/explain/reading.h"
#include "engine/syntax/terms.h"
#include "engine/workspace/builtin_files.h"
#include "notation.h"
#include "stages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tenon {
namespace {

/// Where a library brings in a person. Nothing of the kind is guessed from a user's names.
struct HumanStep {
    const char* name; ///< that is handed to the person, or with `supplies` comes from them
    const char* person;
    Role role;
    const char* process;
    bool supplies = false;
};

constexpr HumanStep humanSteps[]{
    {"author#adoptable", "expert", Role::Generation, "adopt"},
    {"cp#handOn", "officer", Role::Transformation, "hand on"},
    {"hy#askAbout", "respondent", Role::Transformation, "answer"},
    {"cr#disposed", "reviewer", Role::Transformation, "dispose", true}};

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::count(names, name) > 0;
}

bool isHostField(std::string_view field)
{
    return field.starts_with("tool#")
           || isAnyOf(field, {"prompt", "schema", "groundIn", "mustSay", "contextKey"});
}

/// The positive atom whose value is that variable.
const Wiring::Read* readGiving(const std::vector<Wiring::Read>& reads, const ast::Term& variable)
{
    const auto found = std::ranges::find_if(reads, [&](const Wiring::Read& read) {
        const ast::Term& value = read.atom->terms.back();
        return !read.negated && read.atom->kind == Element::Kind::Slot
               && value.is(ast::Term::Kind::Variable) && value.name == variable.name;
    });
    return variable.is(ast::Term::Kind::Variable) && found != reads.end() ? &*found : nullptr;
}

class BoxologyMaker {
public:
    explicit BoxologyMaker(const Analysis& analysis)
        : m_wiring(analysis), m_stages(m_wiring), m_rules(analysis.program.rules)
    {
        // Everything is added in an order that does not depend on that of the rules.
        for (std::size_t rule = 0; rule < m_rules.size(); ++rule)
            m_order.push_back(rule);
        std::ranges::sort(m_order, {}, [&](std::size_t rule) {
            const Stage& stage = m_stages.ofRule[rule];
            return std::tuple<std::size_t, bool, const std::string&>(
                stage.copies ? 0 : stage.requests.size(), stage.copies, m_rules[rule]->text);
        });
    }

    Diagram make()
    {
        for (const Wiring::Request& request : m_wiring.requests)
            m_calls.push_back(addCall(request));
        for (const std::size_t rule : m_order)
            addRuleTo(processOf(m_stages.ofRule[rule]), rule);
        if (m_rules.empty())
            addBox(m_boxology, Role::Symbol, "facts");
        for (const std::size_t rule : m_order)
            addReads(rule);
        addResults();
        addPeople();
        for (std::size_t request = 0; request < m_calls.size(); ++request)
            addInputs(request);
        for (std::size_t request = 0; request < m_calls.size(); ++request)
            addRequestArrow(request);

        Diagram boxology = m_boxology.take();
        for (Diagram::Node& node : boxology.nodes) {
            std::ranges::sort(node.lines, {}, &Diagram::Line::text);
            if (node.places.empty() && !node.rules.empty())
                node.places = {node.rules.front()->place};
        }
        return boxology;
    }

private:
    std::string titleOf(const Wiring::Request& request) const
    {
        const bool shared =
            std::ranges::count(m_wiring.requests, request.name, &Wiring::Request::name) > 1;
        return shared ? fmt::format("{}/{}", request.name, request.arity) : request.name;
    }

    BoxologyPart addCall(const Wiring::Request& request)
    {
        const std::string name = titleOf(request);
        const BoxologyPart call = addParticipants(request.tool, name);
        for (const std::size_t issuer : request.issuers) {
            m_boxology[call.entry].rules.push_back(m_rules[issuer]);
            m_boxology[call.entry].places.push_back(m_rules[issuer]->place);
        }
        return call;
    }

    BoxologyPart addParticipants(const std::string& tool, const std::string& name)
    {
        if (isAnyOf(tool, {"_llm", "_judge", "_repairJudge"}))
            return addModelCall(m_boxology, name);
        if (isAnyOf(tool, {"_query", "_evidence_needs", "_checkCandidate", "_assume"})) {
            const std::size_t process =
                addBox(m_boxology, Role::Deduction, name + " (" + tool + ")");
            const std::size_t knowledge =
                addBox(m_boxology, Role::SemanticModel,
                       tool == "_checkCandidate" ? "checker and cases" : "program for " + name);
            m_boxology[process].title = name;
            m_boxology.connect({knowledge, process, Tie::Applies});
            return {process, process};
        }
        const std::size_t process = addBox(m_boxology, Role::Transformation, name);
        const bool isTurn = isAnyOf(tool, {"_turn", "_repairTurn"});
        if (!isTurn && tool != "_ask") {
            m_boxology[process].note = tool;
            return {process, process};
        }
        m_boxology.connect({addBox(m_boxology, Role::Person, "respondent"), process, Tie::Applies});
        if (!isTurn)
            return {process, process};
        const std::size_t inference = addBox(m_boxology, Role::Inference, name);
        const std::size_t question = addBox(m_boxology, Role::Text, name + " question");
        m_boxology[question].title = "question";
        m_boxology[process].title = "answer";
        m_boxology.connect(
            {addBox(m_boxology, Role::GenerativeModel, name), inference, Tie::Applies});
        m_boxology.connect({inference, question});
        m_boxology.connect({question, process});
        return {inference, process};
    }

    std::size_t processOf(const Stage& stage)
    {
        if (stage.copies)
            return m_calls[*stage.requests.begin()].exit;
        if (const auto known = m_processes.find(stage); known != m_processes.end())
            return known->second;
        std::vector<std::string> names;
        for (const std::size_t request : stage.requests)
            names.push_back(titleOf(m_wiring.requests[request]));
        const std::string after = fmt::format("after {}", fmt::join(names, ", "));
        const std::size_t process = addBox(m_boxology, Role::Deduction, after);
        m_boxology[process].title = "derive";
        if (m_calls.size() > 1 && !names.empty())
            m_boxology[process].note = after;
        const std::size_t knowledge = addBox(m_boxology, Role::SemanticModel, "rules " + after);
        m_boxology[knowledge].title = "rules";
        m_boxology.connect({knowledge, process, Tie::Applies});
        return m_processes[stage] = process;
    }

    void addRuleTo(std::size_t node, std::size_t rule)
    {
        m_boxology[node].rules.push_back(m_rules[rule]);
        m_boxology[node].places.push_back(m_rules[rule]->place);
    }

    /// What a process hands on, under that title.
    std::size_t outputOf(std::size_t process, const std::string& title)
    {
        const std::size_t symbol =
            addBox(m_boxology, Role::Symbol, title + " of " + m_boxology[process].id);
        m_boxology[symbol].title = title;
        m_boxology.connect({process, symbol});
        return symbol;
    }

    std::size_t receivedFrom(std::size_t request)
    {
        const bool byModel = m_boxology[m_calls[request].entry].role == Role::Inference;
        return outputOf(m_calls[request].exit, byModel ? "proposed" : "result");
    }

    /// The symbol that holds what the rule writes. With a `title`, a symbol apart.
    std::size_t symbolOf(const Wiring::Write& write, const std::string& title = {})
    {
        const Stage& stage = m_stages.ofRule[write.rule];
        const std::size_t symbol =
            stage.copies ? receivedFrom(*stage.requests.begin())
                         : outputOf(processOf(stage), title.empty() ? "derived" : title);
        addName(symbol, *write.atom);
        if (m_shown.emplace(symbol, write.rule).second)
            addRuleTo(symbol, write.rule);
        return symbol;
    }

    void addName(std::size_t node, const ast::Atom& atom)
    {
        const auto element = elementOf(atom);
        const std::string name = element ? plainName(element->name) : nameOf(atom);
        if (name != m_boxology[node].title && m_named.emplace(node, name).second)
            m_boxology[node].lines.push_back({name});
    }

    std::size_t givenFacts(const Rule& reader, const ast::Atom& atom)
    {
        const std::size_t facts = addBox(m_boxology, Role::Symbol, "facts");
        const Wiring::Statement* statement = m_wiring.statementOf(atom);
        if (statement || !isLibrary(*reader.place.source))
            addName(facts, atom);
        if (statement && m_boxology[facts].places.empty())
            m_boxology[facts].places = {statement->place};
        return facts;
    }

    void addReads(std::size_t rule)
    {
        const Stage& stage = m_stages.ofRule[rule];
        const std::size_t process = processOf(stage);
        for (const Wiring::Read& read : m_wiring.reads[rule]) {
            const std::vector<Wiring::Write> writers = read.requests.empty()
                                                           ? sorted(m_wiring.writersOf(*read.atom))
                                                           : std::vector<Wiring::Write>();
            for (const Wiring::Write& write : writers)
                m_read.insert(write.atom);
            if (stage.copies)
                continue;
            for (const std::size_t request : read.requests) {
                if (!read.field.empty())
                    feed(receivedFrom(request), process, read.uncertain);
            }
            if (read.requests.empty() && m_wiring.isGiven(*read.atom))
                m_boxology.connect({givenFacts(*m_rules[rule], *read.atom), process,
                                    stage.requests.empty() ? Tie::Flow : Tie::Supplies});
            for (const Wiring::Write& write : writers) {
                if (m_stages.ofRule[write.rule] != stage)
                    feed(symbolOf(write), process);
            }
        }
    }

    void feed(std::size_t symbol, std::size_t process, bool uncertain = false)
    {
        if (m_boxology[symbol].title == "proposed")
            m_boxology[process].title = "accept";
        m_boxology.connect({symbol, process, Tie::Flow, uncertain ? "uncertain" : ""});
    }

    std::vector<Wiring::Write> sorted(std::vector<Wiring::Write> writes) const
    {
        if (!m_calls.empty()) // else all are of one process
            std::ranges::sort(writes, {}, [&](const Wiring::Write& write) -> const std::string& {
                return m_rules[write.rule]->text;
            });
        return writes;
    }

    /// What a query asks, and what nothing reads. A library offers more than a program uses, so its
    /// unread names count only where the program's own rules give no result.
    void addResults()
    {
        std::set<const ast::Atom*> asked;
        for (const CheckedGoal& query : m_wiring.program.queries) {
            forEachAtom(query.written, [&](const ast::Atom& atom, bool) {
                for (const Wiring::Write& write : m_wiring.writersOf(atom))
                    asked.insert(write.atom);
            });
        }
        for (const bool fromLibraries : {false, true}) {
            bool found = false;
            for (const auto& [element, writes] : m_wiring.writes) {
                for (const Wiring::Write& write : sorted(writes)) {
                    const bool counts =
                        fromLibraries || !isLibrary(*m_rules[write.rule]->place.source);
                    if (asked.contains(write.atom) || (counts && !m_read.contains(write.atom))) {
                        symbolOf(write, "results");
                        found = true;
                    }
                }
            }
            if (found)
                return;
        }
        for (const auto& [element, writes] : m_wiring.writes) // each is read, as in a recursion
            symbolOf(sorted(writes).front(), "results");
    }

    void addPeople()
    {
        for (const HumanStep& step : humanSteps) {
            const auto addProcess = [&] {
                const std::size_t process = addBox(m_boxology, step.role, step.process);
                m_boxology.connect(
                    {addBox(m_boxology, Role::Person, step.person), process, Tie::Applies});
                return process;
            };
            for (const std::size_t rule : m_order) {
                const Rule& content = *m_rules[rule];
                if (!isLibrary(*content.place.source))
                    continue;
                const auto isStep = [&](const ast::Atom& atom) {
                    return elementOf(atom) && elementOf(atom)->name == step.name;
                };
                for (const ast::Atom& atom : content.head) {
                    if (!step.supplies && isStep(atom))
                        m_boxology.connect(
                            {symbolOf({rule, &atom}, plainName(step.name)), addProcess()});
                }
                for (const Wiring::Read& read : m_wiring.reads[rule]) {
                    if (step.supplies && isStep(*read.atom))
                        feed(outputOf(addProcess(), plainName(step.name)),
                             processOf(m_stages.ofRule[rule]));
                }
            }
        }
    }

    void addInputs(std::size_t index)
    {
        const Wiring::Request& request = m_wiring.requests[index];
        std::set<std::size_t> inputs;
        for (auto [field, givers] : request.fields) {
            std::ranges::sort(givers, {}, [&](const auto& giver) -> const std::string& {
                return m_rules[giver.first]->text;
            });
            for (const auto& [rule, value] : givers) {
                if (!isHostField(field))
                    trace(rule, *value, inputs);
            }
        }
        const auto selecting = m_wiring.writes.find(Element::ofSlot("selectedFor"));
        if (request.fields.contains("contextKey") && selecting != m_wiring.writes.end()) {
            for (const Wiring::Write& write : sorted(selecting->second))
                inputs.insert(symbolOf(write, "context"));
        }
        for (const std::size_t input : inputs)
            m_boxology.connect({input, m_calls[index].entry});
    }

    /// Finds what holds the value that `rule` gives to a field.
    void trace(std::size_t rule, const ast::Term& value, std::set<std::size_t>& inputs)
    {
        const Wiring::Read* read = readGiving(m_wiring.reads[rule], value);
        if (!read) {
            if (value.is(ast::Term::Kind::Variable))
                inputs.insert(outputOf(processOf(m_stages.ofRule[rule]), "derived"));
            return;
        }
        for (const std::size_t request : read->requests)
            inputs.insert(receivedFrom(request));
        if (!read->requests.empty())
            return;
        if (const auto document = documentBehind(rule, *read)) {
            inputs.insert(*document);
            return;
        }
        if (m_wiring.isGiven(*read->atom))
            inputs.insert(givenFacts(*m_rules[rule], *read->atom));
        for (const Wiring::Write& write : sorted(m_wiring.writersOf(*read->atom)))
            inputs.insert(symbolOf(write));
    }

    /// The text that `read` gets, if it is a stated string, which rules may have passed along.
    std::optional<std::size_t> documentBehind(std::size_t rule, const Wiring::Read& read,
                                              int depth = 4)
    {
        const ast::Atom& atom = *read.atom;
        const Wiring::Statement* statement = m_wiring.statementOf(atom);
        const std::vector<Wiring::Write> writers = sorted(m_wiring.writersOf(atom));
        const bool isText = statement ? statement->atom->terms.back().value.is(Value::Kind::String)
                                      : writers.empty() && plainName(nameOf(atom)) == "text";
        if (isText) {
            const std::string owner = classOf(*m_rules[rule], atom.terms.front());
            const std::string name = nameOf(atom) == "document#text" ? "document"
                                     : owner.empty()                 ? nameOf(atom)
                                                                     : owner;
            const std::size_t text = addBox(m_boxology, Role::Text, plainName(name));
            if (m_boxology[text].places.empty())
                m_boxology[text].places = {statement ? statement->place : m_rules[rule]->place};
            return text;
        }
        if (writers.size() != 1 || depth == 0)
            return std::nullopt;
        const auto [writer, written] = writers.front();
        const Wiring::Read* source = readGiving(m_wiring.reads[writer], written->terms.back());
        return source && source->requests.empty() ? documentBehind(writer, *source, depth - 1)
                                                  : std::nullopt;
    }

    /// From the latest of the processes that issue it.
    void addRequestArrow(std::size_t request)
    {
        Stage latest;
        for (const std::size_t issuer : m_wiring.requests[request].issuers) {
            const Stage& stage = m_stages.ofRule[issuer];
            if (std::pair(stage.requests.size(), stage) > std::pair(latest.requests.size(), latest))
                latest = stage;
        }
        const auto bound = m_stages.loopBounds.find(request);
        m_boxology.connect({processOf(latest), m_calls[request].entry, Tie::Requests,
                            bound == m_stages.loopBounds.end() ? "" : bound->second});
    }

    const Wiring m_wiring;
    const Stages m_stages;
    const std::vector<RulePtr>& m_rules;
    DiagramBuilder m_boxology{Diagram::Kind::Boxology, "Boxology"};
    std::vector<std::size_t> m_order;
    std::vector<BoxologyPart> m_calls; ///< by request
    std::map<Stage, std::size_t> m_processes;
    std::set<const ast::Atom*> m_read;                     ///< of heads
    std::set<std::pair<std::size_t, std::size_t>> m_shown; ///< a symbol and a rule behind it
    std::set<std::pair<std::size_t, std::string>> m_named; ///< a symbol and a line of it
};

} // namespace

Diagram deriveBoxology(const Analysis& analysis)
{
    return BoxologyMaker(analysis).make();
}

} // namespace tenon
