#include "boxology.h"

#include "engine/explain/reading.h"
#include "engine/syntax/terms.h"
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

/// The variables from which a `:=` of the rule computes that one.
Variables operandsOf(const Rule& rule, const ast::Term& variable)
{
    Variables operands;
    forEachCondition(rule.body, [&](const ast::Condition& condition) {
        if (condition.is(ast::Condition::Kind::Assign) && condition.left.name == variable.name)
            collectVariables(condition.right, operands);
    });
    return operands;
}

/// Bounds the depth of the search for what is sent.
constexpr std::size_t mostTraced = 200;

/// What is sent with one request.
struct Inputs {
    std::size_t request = 0;
    std::size_t row = 0;
    std::set<std::size_t> nodes;
    std::optional<Stage> computedBy;                      ///< shown if no other origin is found
    std::set<std::pair<std::size_t, std::string>> traced; ///< a rule and a variable of it
};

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
        addCalls();
        for (const std::size_t rule : m_order)
            addRuleTo(processOf(m_stages.ofRule[rule]), rule);
        nameLibraries();
        if (m_rules.empty())
            addBox(m_boxology, Role::Symbol, "facts");
        for (const std::size_t rule : m_order)
            addReads(rule);
        addResults();
        addPeople();
        for (std::size_t request = 0; request < m_calls.size(); ++request)
            addInputs(request);
        for (const auto& [write, process] : m_readAcrossRows) {
            const std::size_t row = m_boxology[process].row;
            if (!m_sent.contains({write.atom, row}))
                m_boxology.connect({symbolOf(write, row, true), process});
        }
        for (std::size_t request = 0; request < m_calls.size(); ++request)
            addRequestArrow(request);

        Diagram boxology = m_boxology.take();
        placeBesideTheirProcesses(boxology);
        if (m_hasLibrary)
            dropShortcuts(boxology);
        for (Diagram::Node& node : boxology.nodes) {
            node.row += m_hasLibrary ? 1 : 0; // even one library's requests run back below it
            std::ranges::sort(node.lines, {}, &Diagram::Line::text);
            if (node.places.empty() && !node.rules.empty())
                node.places = {node.rules.front()->place};
        }
        return boxology;
    }

private:
    std::string titleOf(std::size_t index) const
    {
        const Wiring::Request& request = m_wiring.requests[index];
        const std::size_t principal = principalOf(m_wiring, index);
        if (principal != index && m_wiring.requests[principal].name == request.name)
            return request.name + " again";
        const bool shared = std::ranges::any_of(m_wiring.requests, [&](const auto& other) {
            const auto at = static_cast<std::size_t>(&other - m_wiring.requests.data());
            return other.name == request.name && at != index && principalOf(m_wiring, at) == at;
        });
        return shared ? fmt::format("{}/{}", request.name, request.arity) : request.name;
    }

    /// Each row has its own of a box that several use, such as the person.
    std::size_t addBoxIn(std::size_t row, Role role, const std::string& title)
    {
        const std::size_t node =
            addBox(m_boxology, role, row == 0 ? title : fmt::format("{} in row {}", title, row));
        m_boxology[node].title = title;
        return placed(node, row);
    }

    std::size_t placed(std::size_t node, std::size_t row)
    {
        m_boxology[node].row = row;
        m_placed.insert(node);
        return node;
    }

    void placeBesideTheirProcesses(Diagram& boxology)
    {
        for (const Diagram::Edge& edge : boxology.edges) {
            for (const auto& [node, other] :
                 {std::pair(edge.from, edge.to), std::pair(edge.to, edge.from)}) {
                if (m_placed.contains(other) && m_placed.insert(node).second)
                    boxology.nodes[node].row = boxology.nodes[other].row;
            }
        }
    }

    void addCalls()
    {
        m_calls.resize(m_wiring.requests.size());
        for (const bool repairs : {false, true}) {
            for (std::size_t index = 0; index < m_calls.size(); ++index) {
                const Wiring::Request& request = m_wiring.requests[index];
                const std::size_t principal = principalOf(m_wiring, index);
                if (repairs != (principal != index))
                    continue;
                const std::size_t row = m_stages.rowOfRequest[index];
                const BoxologyPart call = m_calls[index] =
                    repairs ? addRepair(m_boxology, titleOf(index), m_calls[principal])
                            : addParticipants(m_boxology, request.tool, titleOf(index));
                placed(call.entry, row);
                placed(call.exit, row);
                for (const std::size_t issuer : request.issuers)
                    addRuleTo(call.entry, issuer);
                if (!repairs && isAnyOf(request.tool, {"_turn", "_repairTurn", "_ask"}))
                    m_boxology.connect(
                        {addBoxIn(row, Role::Person, "respondent"), call.exit, Tie::Applies});
            }
        }
    }

    std::size_t processOf(const Stage& stage)
    {
        if (stage.copies)
            return m_calls[*stage.requests.begin()].exit;
        if (const auto known = m_processes.find(stage); known != m_processes.end())
            return known->second;
        std::vector<std::string> names;
        for (const std::size_t request : stage.requests)
            names.push_back(titleOf(request));
        const std::string after = fmt::format("after {}", fmt::join(names, ", "));
        const std::size_t process = addBoxIn(stage.row, Role::Deduction, after);
        m_boxology[process].title = "derive";
        const std::size_t knowledge = addBoxIn(stage.row, Role::SemanticModel, "rules " + after);
        m_boxology[knowledge].title = "rules";
        m_boxology.connect({knowledge, process, Tie::Applies});
        m_knowledge[process] = knowledge;
        return m_processes[stage] = process;
    }

    void addRuleTo(std::size_t node, std::size_t rule)
    {
        m_boxology[node].rules.push_back(m_rules[rule]);
        m_boxology[node].places.push_back(m_rules[rule]->place);
    }

    /// On the model of each process that a library takes part in.
    void nameLibraries()
    {
        for (const auto& [stage, process] : m_processes) {
            const std::vector<RulePtr>& rules = m_boxology[process].rules;
            const auto rule =
                std::ranges::find_if(rules, [](const RulePtr& each) { return isOfLibrary(*each); });
            if (rule == rules.end())
                continue;
            const std::string file = (*rule)->place.file();
            const std::size_t name = file.find(':') + 1;
            m_boxology[m_knowledge.at(process)].note = file.substr(name, file.rfind('.') - name);
        }
    }

    /// What a process hands on. `kind` is its title, until it gets another.
    std::size_t outputOf(std::size_t process, const std::string& kind)
    {
        const std::size_t symbol =
            addBoxIn(m_boxology[process].row, Role::Symbol, kind + " of " + m_boxology[process].id);
        m_boxology[symbol].title = m_titles.try_emplace(symbol, kind).first->second;
        m_boxology.connect({process, symbol});
        return symbol;
    }

    /// The same for another row, at whose start it stands. All that is of one `kind` is one symbol.
    std::size_t handedTo(std::size_t row, std::size_t process, const std::string& kind)
    {
        const std::size_t symbol = addBoxIn(row, Role::Symbol, kind);
        m_boxology.connect({process, symbol});
        return symbol;
    }

    std::size_t receivedFrom(std::size_t request, std::size_t row)
    {
        const BoxologyPart call = m_calls[request];
        if (m_stages.rowOfRequest[request] != row)
            return handedTo(row, call.exit, "derived");
        return outputOf(call.exit,
                        m_boxology[call.entry].role == Role::Inference ? "proposed" : "result");
    }

    /// The symbol that holds what the rule writes, for a reader in that row.
    std::size_t symbolOf(const Wiring::Write& write, std::size_t row, bool isNamed,
                         const std::string& kind = "derived")
    {
        const Stage& stage = m_stages.ofRule[write.rule];
        const std::size_t symbol = stage.copies       ? receivedFrom(*stage.requests.begin(), row)
                                   : stage.row != row ? handedTo(row, processOf(stage), kind)
                                                      : outputOf(processOf(stage), kind);
        // What a library passes to itself means nothing to its user.
        if (isNamed || !isOfLibrary(*m_rules[write.rule]))
            addName(symbol, *write.atom);
        if (m_shown.emplace(symbol, write.rule).second)
            addRuleTo(symbol, write.rule);
        return symbol;
    }

    void addResult(const Wiring::Write& write)
    {
        const Stage& stage = m_stages.ofRule[write.rule];
        const std::size_t symbol = symbolOf(write, stage.row, true);
        if (!stage.copies)
            m_boxology[symbol].title = m_titles[symbol] = "results";
    }

    void addName(std::size_t node, const ast::Atom& atom)
    {
        const auto element = elementOf(atom);
        const std::string name = element ? plainName(element->name) : nameOf(atom);
        if (name != m_boxology[node].title && m_named.emplace(node, name).second)
            m_boxology[node].lines.push_back({name});
    }

    std::size_t givenFacts(std::size_t reader, const ast::Atom& atom)
    {
        const std::size_t facts = addBoxIn(m_stages.ofRule[reader].row, Role::Symbol, "facts");
        const Wiring::Statement* statement = m_wiring.statementOf(atom);
        if (statement || !isOfLibrary(*m_rules[reader]))
            addName(facts, atom);
        if (statement && m_boxology[facts].places.empty())
            m_boxology[facts].places = {statement->place};
        return facts;
    }

    /// The facts that only set a library up are no part of the design.
    bool decidesOnFacts(const Rule& rule) const
    {
        return !servesLibrary(rule) || m_calls.empty()
               || (!isOfLibrary(rule)
                   && std::ranges::any_of(rule.body, [](const ast::Condition& condition) {
                          return condition.is(ast::Condition::Kind::Compare);
                      }));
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
            for (const std::size_t request : requestsOf(m_wiring, rule, read)) {
                if (!read.field.empty())
                    feed(receivedFrom(request, stage.row), process, read.uncertain);
            }
            if (read.requests.empty() && m_wiring.isGiven(*read.atom)
                && decidesOnFacts(*m_rules[rule]))
                m_boxology.connect({givenFacts(rule, *read.atom), process,
                                    stage.requests.empty() ? Tie::Flow : Tie::Supplies});
            for (const Wiring::Write& write : writers) {
                const Stage& source = m_stages.ofRule[write.rule];
                if (source == stage || isPreparation(write.rule))
                    continue;
                if (source.row == stage.row)
                    feed(symbolOf(write, stage.row, !isOfLibrary(*m_rules[rule])), process);
                else
                    m_readAcrossRows.emplace_back(write, process);
            }
        }
    }

    bool isPreparation(std::size_t rule) const { return m_stages.preparations.contains(rule); }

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
                    const bool counts = fromLibraries || !isOfLibrary(*m_rules[write.rule]);
                    if (asked.contains(write.atom) || (counts && !m_read.contains(write.atom))) {
                        addResult(write);
                        found = true;
                    }
                }
            }
            if (found)
                return;
        }
        for (const auto& [element, writes] : m_wiring.writes) // each is read, as in a recursion
            addResult(sorted(writes).front());
    }

    void addPeople()
    {
        for (const HumanStep& step : humanSteps) {
            const auto isStep = [&](const ast::Atom& atom) {
                return elementOf(atom) && elementOf(atom)->name == step.name;
            };
            for (const std::size_t rule : m_order) {
                if (!isOfLibrary(*m_rules[rule]))
                    continue;
                const Stage& stage = m_stages.ofRule[rule];
                const auto addProcess = [&] {
                    const std::size_t process = addBoxIn(stage.row, step.role, step.process);
                    m_boxology.connect(
                        {addBoxIn(stage.row, Role::Person, step.person), process, Tie::Applies});
                    return process;
                };
                for (const ast::Atom& atom : m_rules[rule]->head) {
                    if (!step.supplies && isStep(atom))
                        m_boxology.connect(
                            {symbolOf({rule, &atom}, stage.row, true), addProcess()});
                }
                for (const Wiring::Read& read : m_wiring.reads[rule]) {
                    if (step.supplies && isStep(*read.atom))
                        feed(outputOf(addProcess(), plainName(step.name)), processOf(stage));
                }
            }
        }
    }

    void addInputs(std::size_t index)
    {
        const Wiring::Request& request = m_wiring.requests[index];
        // A repair is sent what its principal was, and a library's notices are not worth a box.
        if (principalOf(m_wiring, index) != index
            || (isOfLibrary(*m_rules[request.issuers.front()])
                && isAnyOf(request.tool, {"_say", "_forgetAnswers"})))
            return;
        Inputs inputs{index, m_stages.rowOfRequest[index]};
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
                inputs.nodes.insert(symbolOf(write, inputs.row, false, "context"));
        }
        if (inputs.nodes.empty() && inputs.computedBy
            && !inputs.computedBy->requests.contains(index))
            inputs.nodes.insert(outputOf(processOf(*inputs.computedBy), "derived"));
        for (const std::size_t input : inputs.nodes)
            m_boxology.connect({input, m_calls[index].entry});
    }

    /// Finds what holds the value that `rule` gives to a field. Around a library, what rules
    /// pass along is followed to where it came from.
    void trace(std::size_t rule, const ast::Term& value, Inputs& inputs)
    {
        if (!value.is(ast::Term::Kind::Variable) || !inputs.traced.emplace(rule, value.name).second)
            return;
        const Stage& stage = m_stages.ofRule[rule];
        const bool passesOn = m_hasLibrary && inputs.traced.size() < mostTraced;
        const Wiring::Read* read = readGiving(m_wiring.reads[rule], value);
        if (passesOn && !inputs.computedBy)
            inputs.computedBy = stage;
        if (!read && passesOn) {
            for (const std::string& name : operandsOf(*m_rules[rule], value))
                trace(rule, variableTerm(name), inputs);
        } else if (!read) {
            inputs.nodes.insert(outputOf(processOf(stage), "derived"));
        } else if (!read->requests.empty()) {
            for (const std::size_t request : requestsOf(m_wiring, rule, *read)) {
                if (request != inputs.request || !passesOn)
                    inputs.nodes.insert(receivedFrom(request, inputs.row));
            }
        } else if (const auto document = documentBehind(rule, *read)) {
            inputs.nodes.insert(*document);
        } else {
            if (m_wiring.isGiven(*read->atom) && !isOfLibrary(*m_rules[rule]))
                inputs.nodes.insert(givenFacts(rule, *read->atom));
            for (const Wiring::Write& write : sorted(m_wiring.writersOf(*read->atom))) {
                const Stage& source = m_stages.ofRule[write.rule];
                const bool isOwnReceipt = source.copies && source.requests.contains(inputs.request);
                if (passesOn && (isPreparation(write.rule) || (source == stage && !source.copies)))
                    trace(write.rule, write.atom->terms.back(), inputs);
                else if (!passesOn || !isOwnReceipt)
                    send(write, inputs, !isOfLibrary(*m_rules[rule]));
            }
        }
    }

    void send(const Wiring::Write& write, Inputs& inputs, bool isNamed)
    {
        const bool isForeign = m_stages.ofRule[write.rule].row != inputs.row;
        inputs.nodes.insert(symbolOf(write, inputs.row, isNamed, isForeign ? "input" : "derived"));
        m_sent.emplace(write.atom, inputs.row);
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
            const std::size_t text =
                addBoxIn(m_stages.ofRule[rule].row, Role::Text, plainName(name));
            if (m_boxology[text].places.empty())
                m_boxology[text].places = {statement ? statement->place : m_rules[rule]->place};
            return text;
        }
        if (writers.size() != 1 || depth == 0)
            return std::nullopt;
        const auto [writer, written] = writers.front();
        const Wiring::Read* source = readGiving(m_wiring.reads[writer], written->terms.back());
        return source && source->requests.empty()
                       && m_stages.ofRule[writer].row == m_stages.ofRule[rule].row
                   ? documentBehind(writer, *source, depth - 1)
                   : std::nullopt;
    }

    /// From the latest of the processes that issue it.
    void addRequestArrow(std::size_t request)
    {
        Stage latest = m_stages.ofRule[m_wiring.requests[request].issuers.front()];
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
    const bool m_hasLibrary =
        std::ranges::any_of(m_rules, [](const RulePtr& rule) { return isOfLibrary(*rule); });
    DiagramBuilder m_boxology{Diagram::Kind::Boxology, "Boxology"};
    std::vector<std::size_t> m_order;
    std::vector<BoxologyPart> m_calls; ///< by request
    std::map<Stage, std::size_t> m_processes;
    std::map<std::size_t, std::size_t> m_knowledge; ///< the model of each deduction
    std::map<std::size_t, std::string> m_titles;    ///< of the outputs
    std::set<std::size_t> m_placed;                 ///< nodes that have their row
    /// With the process that reads it. If a call of that row is sent it, that arrow is enough.
    std::vector<std::pair<Wiring::Write, std::size_t>> m_readAcrossRows;
    std::set<std::pair<const ast::Atom*, std::size_t>> m_sent; ///< a head, and a row
    std::set<const ast::Atom*> m_read;                         ///< of heads
    std::set<std::pair<std::size_t, std::size_t>> m_shown;     ///< a symbol and a rule behind it
    std::set<std::pair<std::size_t, std::string>> m_named;     ///< a symbol and a line of it
};

} // namespace

Diagram deriveBoxology(const Analysis& analysis)
{
    return BoxologyMaker(analysis).make();
}

} // namespace tenon
