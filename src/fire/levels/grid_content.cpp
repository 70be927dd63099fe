#include "fire/levels/grid_content.hpp"

#include "base/paths.hpp"
#include "fire/levels/fuel_grid.hpp"
#include "fire/levels/square_size.hpp"
#include "fire/model/material_rules.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <ranges>

namespace wildfire::scene {
namespace {

/// Statistics of the pairs of adjacent squares that both have data.
struct AdjacencyStatistics {
    std::uint64_t pairCount = 0;
    std::uint64_t unequalCount = 0;
    std::uint64_t jumpCount = 0; ///< Pairs that skip over many of the raster's other values.
    std::uint64_t totalDifference = 0;
    std::array<bool, 2> variesAlongAxis = {};

    bool hasJumps() const { return jumpCount * 10 > unequalCount; }
    bool isGradual() const { return totalDifference <= 3 * unequalCount; }
};

AdjacencyStatistics measureAdjacency(const Raster& raster, const CodeCounts& codes) {
    std::map<int, int> ranks;
    for (const auto& [code, count] : codes)
        ranks.emplace(code, static_cast<int>(ranks.size()));
    const int maxSmoothStep = std::max(static_cast<int>(ranks.size()) / 4, 1);

    AdjacencyStatistics statistics;
    const auto addPair = [&](float first, float second, int axis) {
        if (isMissingCode(first) || isMissingCode(second))
            return;
        ++statistics.pairCount;
        if (first == second)
            return;
        ++statistics.unequalCount;
        statistics.variesAlongAxis[axis] = true;
        statistics.totalDifference += static_cast<std::uint64_t>(std::abs(first - second));
        const int step = ranks.at(static_cast<int>(first)) - ranks.at(static_cast<int>(second));
        statistics.jumpCount += std::abs(step) > maxSmoothStep ? 1 : 0;
    };
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) {
            if (x > 0)
                addPair(raster.at(x - 1, y), raster.at(x, y), 0);
            if (y > 0)
                addPair(raster.at(x, y - 1), raster.at(x, y), 1);
        }
    }
    return statistics;
}

bool hasStemContaining(const Raster& raster, std::initializer_list<std::string_view> words) {
    std::string stem = pathFromUtf8(raster.name).stem().string();
    std::ranges::transform(stem, stem.begin(), [](unsigned char byte) {
        return static_cast<char>(std::tolower(byte));
    });
    return std::ranges::any_of(words, [&](std::string_view word) { return stem.contains(word); });
}

/// Nothing if a value is not a possible code, or if there are more values than any legend has.
std::optional<CodeCounts> countPossibleCodes(const Raster& raster) {
    constexpr std::size_t kMaxLegendSize = 1000;
    CodeCounts codes;
    for (const float value : raster.values) {
        if (isMissingCode(value))
            continue;
        if (value < 0 || value > levels::kMaxFuelCode || value != std::floor(value))
            return std::nullopt;
        ++codes[static_cast<int>(value)];
        if (codes.size() > kMaxLegendSize)
            return std::nullopt;
    }
    return codes;
}

/// Integer heights and terraces are evenly spaced, apart from a few cliffs. Needs two codes.
bool isUnevenlySpaced(const CodeCounts& codes) {
    std::vector<int> gaps;
    for (auto next = std::next(codes.begin()); next != codes.end(); ++next)
        gaps.push_back(next->first - std::prev(next)->first);
    const int minGap = std::ranges::min(gaps);
    return std::ranges::count_if(gaps, [&](int gap) { return gap > 2 * minGap; }) * 3 >=
           std::ssize(gaps);
}

/// Whether a raster that no fuel table explains is probably a map of classes.
bool isCategorical(const CodeCounts& codes, const AdjacencyStatistics& statistics) {
    // The legend of the US National Land Cover Database.
    constexpr std::array kLandCoverClasses = {11, 12, 21, 22, 23, 24, 31, 41, 42, 43,
                                              51, 52, 71, 72, 73, 74, 81, 82, 90, 95};
    constexpr std::uint64_t kMinPairsPerCode = 32;
    if (statistics.isGradual() || statistics.pairCount < kMinPairsPerCode * codes.size())
        return false;
    const FuelTable table = FuelTable::findPreset("scott-burgan").value_or(FuelTable());
    std::size_t landCoverCount = 0;
    std::size_t fuelModelCount = 0;
    for (const int code : std::views::keys(codes)) {
        landCoverCount += std::ranges::count(kLandCoverClasses, code);
        fuelModelCount += levels::findKindOfCode(table.rules, code) ? 1 : 0;
    }
    if (landCoverCount >= 2 && landCoverCount + codes.count(0) == codes.size())
        return true;
    if (isUnevenlySpaced(codes))
        return fuelModelCount * 2 > codes.size() || (codes.size() >= 4 && statistics.hasJumps());
    return codes.size() >= 5 && statistics.jumpCount * 5 > statistics.unequalCount * 2;
}

/// Whether Anderson codes in ordered zones explain the raster as well as heights do. As heights
/// they must be a plain, which rises by less than one square's side. A real plain skips no height,
/// and its contours are not all straight. Only heights include 0.
bool mayBeAndersonZones(const Raster& raster, const CodeCounts& codes,
                        const AdjacencyStatistics& statistics) {
    constexpr int kMaxAndersonCode = 13;
    const int maxCode = codes.rbegin()->first;
    const int span = maxCode - codes.begin()->first;
    if (codes.contains(0) || maxCode > kMaxAndersonCode ||
        span >= findSquareSide(raster, span).value_or(0))
        return false;
    const bool hasStraightBands = statistics.variesAlongAxis[0] != statistics.variesAlongAxis[1];
    return isUnevenlySpaced(codes) || (codes.size() == 2 && span > 1) ||
           (codes.size() <= 3 && hasStraightBands);
}

/// For a raster of at least two values. Heights vary gradually, and codes form patches whose
/// neighbours have unrelated values. `isListed` is whether one fuel table has all of `codes`.
GridContent classifyByTexture(const Raster& raster, const CodeCounts& codes, bool isListed) {
    constexpr int kMinHighCode = 91;
    constexpr int kMinMixedwoodCode = 400;
    constexpr std::size_t kMinConclusiveCodeCount = 8;
    const AdjacencyStatistics statistics = measureAdjacency(raster, codes);

    // FBP lists every value from 400 to 999, so a match in that range alone is no evidence.
    if (!isListed || codes.upper_bound(0)->first >= kMinMixedwoodCode)
        return isCategorical(codes, statistics) ? GridContent::Ambiguous : GridContent::Elevation;

    // The high codes are sparse, so heights rarely match them by chance, except on a short ramp.
    if (codes.rbegin()->first >= kMinHighCode) {
        if (!statistics.isGradual())
            return GridContent::Fuels;
        return statistics.hasJumps() ? GridContent::Ambiguous : GridContent::Elevation;
    }
    const bool isPatchy = statistics.unequalCount * 2 <= statistics.pairCount;
    if (statistics.hasJumps() && isPatchy)
        return codes.size() >= kMinConclusiveCodeCount ? GridContent::Fuels
                                                       : GridContent::Ambiguous;
    return isCategorical(codes, statistics) || mayBeAndersonZones(raster, codes, statistics)
               ? GridContent::Ambiguous
               : GridContent::Elevation;
}

} // namespace

GridContent detectGridContent(const Raster& raster, const LandscapeSettings& settings) {
    if (settings.fuelTable)
        return GridContent::Fuels;
    if (settings.relief || settings.verticalScale || settings.waterLevel ||
        hasStemContaining(raster, {"elev", "height"}))
        return GridContent::Elevation;

    const std::optional<CodeCounts> codes = countPossibleCodes(raster);
    if (!codes)
        return GridContent::Elevation;
    const bool isListed = !findMatchingTables(*codes, settings.materials).empty();
    if (hasStemContaining(raster, {"fuel", "fbfm", "fbp", "kitral"}))
        return isListed ? GridContent::Fuels : GridContent::Ambiguous;
    if (isListed && !settings.materials.empty())
        return GridContent::Fuels;
    return codes->size() < 2 ? GridContent::Elevation : classifyByTexture(raster, *codes, isListed);
}

bool isSameGrid(const Raster& first, const Raster& second) {
    // The bytes are compared because NaN is unequal to itself.
    return pathFromUtf8(first.name).filename() == pathFromUtf8(second.name).filename() &&
           std::ranges::equal(std::as_bytes(std::span(first.values)),
                              std::as_bytes(std::span(second.values)));
}

} // namespace wildfire::scene
