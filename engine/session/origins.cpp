#include "origins.h"

#include <algorithm>

namespace tenon {
namespace {

bool isSameOrigin(const Origin& left, const Origin& right)
{
    return left.source == right.source && left.place.source == right.place.source
           && left.place.span == right.place.span && left.detail == right.detail
           && left.time == right.time && left.weight == right.weight;
}

} // namespace

Origins::Origins(Files files) : m_files(std::make_shared<Files>(std::move(files))) {}

void Origins::note(store::RelationId relation, store::Tuple tuple, const Origin& origin)
{
    const bool known = m_notes.below(relation).below(tuple).anyMember(
        [&](store::Key index) { return isSameOrigin(*m_noted[index], origin); });
    if (known)
        return;
    if (m_noted.size() == 0 || !isSameOrigin(*m_noted[m_noted.size() - 1], origin))
        m_noted.append(std::make_shared<Origin>(origin));
    m_notes.open(relation).open(tuple).add(static_cast<store::Key>(m_noted.size() - 1));
}

void Origins::forget(const store::Row& row)
{
    std::vector<store::Key> path{row.relation};
    path.insert(path.end(), row.terms.begin(), row.terms.end());
    m_notes.eraseBelow(path);
    m_withdrawn.insert(path);
}

store::FactSet Origins::forgetSource(std::string_view name, const store::Database& database)
{
    store::FactSet facts;
    Files kept;
    for (const auto& file : files()) {
        if (file->source().name() == name)
            facts.unite(store::Trie::difference(file->facts(), m_withdrawn));
        else
            kept.push_back(file);
    }
    m_files = std::make_shared<Files>(std::move(kept));

    store::Trie dropped;
    m_notes.forEachEntry([&](store::RelationId relation, store::TrieView notes) {
        notes.forEachTuple(database[relation].heading().columns + 1, [&](store::Tuple note) {
            if (m_noted[note.back()]->source != name)
                return;
            dropped.open(relation).insert(note);
            facts.open(relation).insert(note.first(note.size() - 1));
        });
    });
    m_notes.subtract(dropped);
    return facts;
}

bool Origins::isInFile(const LoadedFile& file, const store::Row& row) const
{
    return file.facts().below(row.relation).contains(row.terms)
           && !m_withdrawn.below(row.relation).contains(row.terms);
}

std::vector<Origin> Origins::of(const store::Row& row, const store::Database& database) const
{
    std::vector<Origin> origins;
    for (const auto& file : files()) {
        if (!isInFile(*file, row))
            continue;
        for (const Place& place : file->placesOf(row, database))
            origins.push_back({.source = place.file(), .place = place});
    }
    m_notes.below(row.relation).below(row.terms).forEachMember([&](store::Key index) {
        origins.push_back(*m_noted[index]);
    });
    return origins;
}

bool Origins::hasAny(const store::Row& row) const
{
    return m_notes.below(row.relation).below(row.terms)
           || std::ranges::any_of(files(), [&](const auto& file) { return isInFile(*file, row); });
}

} // namespace tenon
