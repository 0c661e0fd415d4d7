#include "overlap_index.h"

#include <algorithm>
#include <bit>

namespace tenon {
namespace {

constexpr std::size_t bitsInWord = 64;
/// A box with fewer sides is still right, only looser.
constexpr std::size_t mostSides = 48;

void intersectInto(Box& box, const Box& other)
{
    for (const auto& [input, range] : other) {
        if (const auto side = box.find(input); side != box.end())
            side->second = {std::max(side->second.begin, range.begin),
                            std::min(side->second.end, range.end)};
        else if (box.size() < mostSides)
            box.emplace(input, range);
    }
}

void widenInto(Box& box, const Box& other)
{
    std::erase_if(box, [&](const auto& side) { return !other.contains(side.first); });
    for (auto& [input, range] : box)
        range = {std::min(range.begin, other.at(input).begin),
                 std::max(range.end, other.at(input).end)};
}

template <class Map>
void accumulateBits(Map& byBound)
{
    const std::vector<std::uint64_t>* before = nullptr;
    for (auto& [bound, bits] : byBound) {
        for (std::size_t word = 0; before && word < bits.size(); ++word)
            bits[word] |= (*before)[word];
        before = &bits;
    }
}

} // namespace

const Box& BoxFinder::boxOf(Formula formula)
{
    if (const auto known = m_boxes.find(formula); known != m_boxes.end())
        return known->second;
    const Formulas::Node node = m_formulas.node(formula);
    Box box;
    if (node.kind == Formulas::Kind::Test)
        box.emplace(node.input, m_formulas.allowed(node).hull());
    for (std::uint32_t i = 0; i < node.count; ++i) {
        const Box& part = boxOf(m_formulas.part(node, i));
        if (i == 0 || node.kind == Formulas::Kind::And)
            intersectInto(box, part);
        else
            widenInto(box, part);
    }
    return m_boxes.emplace(formula, std::move(box)).first->second;
}

bool encloses(const Box& outer, const Box& inner)
{
    return outer.size() <= inner.size() && std::ranges::all_of(outer, [&](const auto& side) {
               const auto other = inner.find(side.first);
               return other != inner.end() && side.second.begin <= other->second.begin
                      && other->second.end <= side.second.end;
           });
}

OverlapIndex::OverlapIndex(std::vector<const Box*> boxes) : m_boxes(std::move(boxes))
{
    const std::size_t words = m_boxes.size() / bitsInWord + 1;
    for (std::size_t position = 0; position < m_boxes.size(); ++position) {
        for (const auto& [input, range] : *m_boxes[position]) {
            Sides& sides = m_inputs[input];
            for (Bits* bits : {&sides.endingBy[range.end], &sides.startingFrom[range.begin]}) {
                bits->resize(words);
                (*bits)[position / bitsInWord] |= std::uint64_t{1} << position % bitsInWord;
            }
        }
    }
    for (auto& [input, sides] : m_inputs) {
        accumulateBits(sides.endingBy);
        accumulateBits(sides.startingFrom);
    }
}

std::vector<std::size_t> OverlapIndex::overlappingBefore(std::size_t position) const
{
    Bits apart(position / bitsInWord + 1);
    const auto exclude = [&](const auto& byBound, Point bound) {
        const auto after = byBound.upper_bound(bound);
        if (after == byBound.begin())
            return;
        const Bits& bits = std::prev(after)->second;
        for (std::size_t word = 0; word < apart.size(); ++word)
            apart[word] |= bits[word];
    };
    for (const auto& [input, range] : *m_boxes[position]) {
        exclude(m_inputs.at(input).endingBy, range.begin);
        exclude(m_inputs.at(input).startingFrom, range.end);
    }

    std::vector<std::size_t> positions;
    for (std::size_t word = 0; word < apart.size(); ++word) {
        for (std::uint64_t bits = ~apart[word]; bits != 0; bits &= bits - 1) {
            if (const std::size_t other = word * bitsInWord + std::countr_zero(bits);
                other < position)
                positions.push_back(other);
        }
    }
    return positions;
}

} // namespace tenon
