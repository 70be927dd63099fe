// Compiles the patterns into a decision tree with one level per cell of a block. Materials that
// leave the same candidate patterns share a branch, and equal rows are stored once, so the tree
// grows with the number of distinct cases, and not with the fourth power of the material count.
#include "base/format.hpp"
#include "sand/materials/pattern_text.hpp"

#include <numeric>

namespace wildfire::sand {
namespace {

constexpr std::size_t kMaxPatterns = 1024;
constexpr std::size_t kMaxTableWords = 1U << 20U;
constexpr std::size_t kMaxBranches = 16384;

using Words = std::vector<std::uint32_t>;

/// A pattern or its mirror image. They alternate: pattern 0, its image, pattern 1...
struct Variant {
    PatternBlock block;
    std::uint32_t action = 0;
    std::uint32_t products = 0;
    bool canMatch = false;
};

Variant makeVariant(const PatternBlock& block, double chance) {
    Variant variant = {.block = block, .action = encodeChance(chance)};
    for (std::uint32_t cellIndex = 0; cellIndex < kBlockCells; ++cellIndex) {
        const PatternCell& cell = block.at(cellIndex);
        variant.action |= (static_cast<std::uint32_t>(cell.source) ^ cellIndex)
                          << (kSourceBits * cellIndex);
        if (cell.product) {
            variant.action |= 1U << (kCreatesShift + cellIndex);
            variant.products |= std::uint32_t{*cell.product} << (8 * cellIndex);
        }
    }
    return variant;
}

class PatternTree {
public:
    PatternTree(CompilerState& state, std::vector<Variant>& variants)
        : state_(state), variants_(variants) {}

    /// Returns the table offset of the row for `cellIndex`, given the remaining `candidates` in
    /// priority order.
    std::uint32_t buildBranch(std::size_t cellIndex, const Words& candidates) {
        std::map<Words, std::uint32_t>& cache = branches_.at(cellIndex);
        if (const auto entry = cache.find(candidates); entry != cache.end())
            return entry->second;
        const Words row = cellIndex + 1 < kBlockCells ? buildInnerRow(cellIndex, candidates)
                                                      : buildActionRows(candidates);
        const std::uint32_t start = store(row);
        cache[candidates] = start;
        if (cache.size() > kMaxBranches || state_.result.table.size() > kMaxTableWords)
            EntryReporter(state_.set, EntryKind::Pattern, variants_.size() / 2 - 1)
                .reject("", formatText("the patterns up to here tell too many cases apart: their "
                                       "index may have {} branches a level, and {} words",
                                       kMaxBranches, kMaxTableWords));
        return start;
    }

private:
    Words filterCandidates(const Words& candidates, std::size_t cellIndex,
                           std::uint32_t material) const {
        Words remaining;
        for (const std::uint32_t candidate : candidates) {
            if (variants_[candidate].block.at(cellIndex).accepts[material])
                remaining.push_back(candidate);
        }
        return remaining;
    }

    Words buildInnerRow(std::size_t cellIndex, const Words& candidates) {
        Words row(state_.rowWords());
        for (std::uint32_t material = 0; material <= state_.header.outside; ++material)
            row[material] =
                buildBranch(cellIndex + 1, filterCandidates(candidates, cellIndex, material));
        return row;
    }

    Words buildActionRows(const Words& candidates) {
        Words rows(std::size_t{2} * state_.rowWords());
        for (std::uint32_t material = 0; material <= state_.header.outside; ++material) {
            const Words matches = filterCandidates(candidates, kBlockCells - 1, material);
            if (matches.empty())
                continue;
            Variant& first = variants_[matches.front()];
            first.canMatch = true;
            rows[material] = first.action;
            rows[state_.rowWords() + material] = first.products;
        }
        return rows;
    }

    std::uint32_t store(const Words& row) {
        Words& table = state_.result.table;
        const auto [entry, isNew] =
            rows_.try_emplace(row, static_cast<std::uint32_t>(table.size()));
        if (isNew)
            table.insert(table.end(), row.begin(), row.end());
        return entry->second;
    }

    CompilerState& state_;
    std::vector<Variant>& variants_;
    std::array<std::map<Words, std::uint32_t>, kBlockCells> branches_;
    std::map<Words, std::uint32_t> rows_;
};

std::vector<Variant> makeVariants(const CompilerState& state) {
    std::vector<Variant> variants;
    for (std::size_t index = 0; index < state.set.patterns.size(); ++index) {
        const EntryReporter reporter(state.set, EntryKind::Pattern, index);
        if (index == kMaxPatterns)
            reporter.reject("", formatText("a set holds at most {} patterns", kMaxPatterns));
        const double chance = state.set.patterns[index].chance;
        reporter.checkRanges(state.set.patterns[index]);
        const PatternBlock block = parsePattern(state, index);
        variants.push_back(makeVariant(block, chance));
        variants.push_back(makeVariant(mirrorBlock(block), chance));
    }
    return variants;
}

bool needsRandomness(const Variant& variant) {
    constexpr std::uint32_t kSources = (1U << kCreatesShift) - 1;
    return (variant.action & ~kSources) != kIdentityAction;
}

void warnAboutUnmatched(CompilerState& state, const std::vector<Variant>& variants) {
    for (std::size_t index = 0; index < state.set.patterns.size(); ++index) {
        const Variant& variant = variants[2 * index];
        if (variant.canMatch)
            continue;
        const bool matchesNothing = std::ranges::any_of(
            variant.block, [](const PatternCell& cell) { return cell.accepts.none(); });
        const std::string cause = matchesNothing
                                      ? "one of its classes has no members"
                                      : "earlier patterns, or their mirror images, take every "
                                        "block that it fits";
        state.result.warnings.push_back(EntryReporter(state.set, EntryKind::Pattern, index)
                                            .makeDiagnostic("", "it can never match: " + cause));
    }
}

} // namespace

void addPatterns(CompilerState& state) {
    std::vector<Variant> variants = makeVariants(state);
    if (variants.empty())
        return;

    Words order(variants.size());
    std::iota(order.begin(), order.end(), 0U);
    PatternTree tree(state, variants);
    state.header.root = tree.buildBranch(0, order);
    for (std::uint32_t& variant : order)
        variant ^= 1U;
    state.header.mirroredRoot = tree.buildBranch(0, order);

    state.header.features |= kHasPatterns;
    if (state.header.root != state.header.mirroredRoot ||
        std::ranges::any_of(variants, needsRandomness))
        state.header.features |= kHasRandomPatterns;
    warnAboutUnmatched(state, variants);
}

} // namespace wildfire::sand
