#include "inspection.h"

#include "engine/syntax/terms.h"

#include <algorithm>

namespace tenon {
namespace {

bool statesFact(const SymbolIndex& symbols, const Fact& fact)
{
    const SymbolIndex::Entry* entry = symbols.find(Symbol::of(fact.element));
    return entry && std::ranges::any_of(entry->occurrences, [&](const Occurrence& occurrence) {
               return occurrence.role == Occurrence::Role::States
                      && std::ranges::any_of(
                          std::get<ast::Clause>(occurrence.statement->content).head,
                          [&](const ast::Atom& atom) { return toFact(atom) == fact; });
           });
}

/// A case file or a receipts file is loaded after the programs, and apart from the others.
void inspectAddition(Inspection& inspection, const SourcePtr& source,
                     const std::vector<SubclassLink>& hierarchy, std::vector<ast::File>& into)
{
    const Program& base = inspection.analysis.program;
    Prefixes prefixes = base.prefixes;
    Diagnostics found;
    const ast::File& file = into.emplace_back(parseFile(source, prefixes, found));
    inspection.symbols.add(file);
    if (!hasErrors(inspection.analysis.diagnostics)) {
        StatedFacts facts{subclassLinks({&file, 1}),
                          [&](const Fact& fact) { return statesFact(inspection.symbols, fact); }};
        facts.hierarchy.insert(facts.hierarchy.begin(), hierarchy.begin(), hierarchy.end());
        checkProgram({&file, 1}, facts, found, &base);
    }
    std::ranges::move(found, std::back_inserter(inspection.diagnostics));
}

} // namespace

std::vector<const ast::File*> Inspection::files() const
{
    std::vector<const ast::File*> all;
    for (const auto* group : {&analysis.files, &caseFiles, &receipts}) {
        for (const ast::File& each : *group)
            all.push_back(&each);
    }
    return all;
}

const ast::File* Inspection::file(std::string_view name) const
{
    for (const ast::File* each : files()) {
        if (each->source->name() == name)
            return each;
    }
    return nullptr;
}

InspectionPtr inspect(const Workspace& workspace)
{
    Sources sources = workspace.libraries();
    for (const Sources* group : {&workspace.programs(), &workspace.inputs()})
        sources.insert(sources.end(), group->begin(), group->end());

    auto inspection = std::make_shared<Inspection>(Inspection{workspace, analyse(sources)});
    inspection->diagnostics = inspection->analysis.diagnostics;
    for (const ast::File& file : inspection->analysis.files)
        inspection->symbols.add(file);

    // The index points at the trees, so these must never move.
    inspection->caseFiles.reserve(workspace.caseFiles().size());
    inspection->receipts.reserve(workspace.receiptNames().size());
    const std::vector<SubclassLink> hierarchy = subclassLinks(inspection->analysis.files);
    for (const SourcePtr& source : workspace.caseFiles())
        inspectAddition(*inspection, source, hierarchy, inspection->caseFiles);
    for (const std::string& name : workspace.receiptNames()) {
        if (const auto source = workspace.file(receiptsFileOf(name)))
            inspectAddition(*inspection, *source, hierarchy, inspection->receipts);
        else
            inspection->diagnostics.push_back(source.error());
    }
    return inspection;
}

} // namespace tenon
