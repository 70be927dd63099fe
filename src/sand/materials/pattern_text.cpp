#include "sand/materials/pattern_text.hpp"

#include "base/format.hpp"
#include "sand/materials/symbols.hpp"

namespace wildfire::sand {
namespace {

using BlockSymbols = std::array<char32_t, kBlockCells>;

/// XOR masks that map a cell index to itself, its column neighbour, its row neighbour and its
/// diagonal.
constexpr std::array<std::size_t, kBlockCells> kNearestFirst = {0, 2, 1, 3};

std::array<BlockSymbols, 2> splitRule(const std::string& rule, const EntryReporter& reporter) {
    constexpr std::u32string_view kShape = U"../..>../..";
    std::u32string characters = fromUtf8(rule).value_or(U"");
    std::erase_if(characters,
                  [](char32_t character) { return character == U' ' || character == U'\t'; });
    const auto matches = [](char32_t character, char32_t expected) {
        return expected == U'.' ? character != U'/' && character != U'>' : character == expected;
    };
    if (!std::ranges::equal(characters, kShape, matches))
        reporter.reject("rule", "it must be a block, > and a block, as in \"s./.. > ../s.\"");
    return {{{characters[0], characters[1], characters[3], characters[4]},
             {characters[6], characters[7], characters[9], characters[10]}}};
}

/// Matches each output cell to the nearest unused input cell with the same symbol, so that shades
/// and ages move with it. If none is unused, it copies a used one.
std::array<std::optional<std::size_t>, kBlockCells> matchSources(const BlockSymbols& before,
                                                                 const BlockSymbols& after) {
    std::array<std::optional<std::size_t>, kBlockCells> sources;
    std::bitset<kBlockCells> taken;
    for (const bool copying : {false, true}) {
        for (const std::size_t step : kNearestFirst) {
            for (std::size_t cellIndex = 0; cellIndex < kBlockCells; ++cellIndex) {
                const std::size_t source = cellIndex ^ step;
                const bool isFree = copying || !taken[source];
                if (!sources.at(cellIndex) && isFree && before.at(source) == after.at(cellIndex)) {
                    sources.at(cellIndex) = source;
                    taken.set(source);
                }
            }
        }
    }
    return sources;
}

/// The outside of the grid matches as wall wherever the pattern neither changes nor copies that
/// cell.
void acceptOutside(PatternBlock& block, std::uint32_t outside) {
    for (std::size_t cellIndex = 0; cellIndex < kBlockCells; ++cellIndex) {
        PatternCell& cell = block.at(cellIndex);
        const bool stays = cell.source == cellIndex && !cell.product;
        const bool isCopied = std::ranges::count(block, cellIndex, &PatternCell::source) > 1;
        cell.accepts[outside] = cell.accepts[kSandWall] && stays && !isCopied;
    }
}

} // namespace

PatternBlock parsePattern(const CompilerState& state, std::size_t index) {
    const EntryReporter reporter(state.set, EntryKind::Pattern, index);
    const auto [before, after] = splitRule(state.set.patterns[index].rule, reporter);
    const auto sources = matchSources(before, after);

    PatternBlock block;
    for (std::size_t cellIndex = 0; cellIndex < kBlockCells; ++cellIndex) {
        PatternCell& cell = block.at(cellIndex);
        cell.accepts = state.symbols.findBySymbol(before.at(cellIndex), reporter).members;
        cell.source = sources.at(cellIndex).value_or(cellIndex);
        if (sources.at(cellIndex))
            continue;
        cell.product = state.symbols.findBySymbol(after.at(cellIndex), reporter).material;
        if (!cell.product)
            reporter.reject("rule", formatText("\"{}\" stands for many materials, so it must be on "
                                               "the left to be on the right",
                                               toUtf8(after.at(cellIndex))));
    }
    acceptOutside(block, state.header.outside);
    return block;
}

PatternBlock mirrorBlock(const PatternBlock& block) {
    PatternBlock image = {block[1], block[0], block[3], block[2]};
    for (PatternCell& cell : image)
        cell.source ^= 1U;
    return image;
}

} // namespace wildfire::sand
