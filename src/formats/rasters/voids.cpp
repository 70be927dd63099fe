#include "formats/rasters/voids.hpp"

#include "base/format.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace wildfire::formats {
namespace {

constexpr float kVoidHeight = std::numeric_limits<float>::quiet_NaN();
constexpr float kSampleRange = 65536;
constexpr float kSignBit = 32768;

/// The limits of int16, -32767 and -9999, read as signed and as unsigned. The last is also -1.
constexpr auto kSampleVoids =
    std::to_array<float>({-32768, -32767, -9999, 32767, 32768, 32769, 55537, 65535});

bool isListedVoid(std::span<const float> voids, float value) {
    return std::abs(value) >= 999 && std::ranges::count(voids, value) > 0;
}

/// The range of the values that are certainly data.
struct DataRange {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();

    void add(float value) {
        min = std::min(min, value);
        max = std::max(max, value);
    }

    /// True of every number if the range is empty.
    bool isOutlier(float value) const {
        constexpr float kMinDistance = 500;
        return value < min - kMinDistance || value > max + std::max(kMinDistance, (max - min) / 2);
    }
};

DataRange measureDataRange(std::span<const float> values, std::span<const float> voids) {
    DataRange range;
    for (const float value : values) {
        if (!std::isnan(value) && !isListedVoid(voids, value))
            range.add(value);
    }
    return range;
}

/// Where signed terrain crosses zero, adjacent unsigned samples differ by almost 65,536.
bool hasSignedSamples(const Raster& raster) {
    const auto voids = std::span(kSampleVoids).first(kSampleVoids.size() - 1);
    const auto isData = [&](float value) {
        return !std::isnan(value) && !isListedVoid(voids, value);
    };
    std::array<double, 2> pairCounts = {}; // Indexed by whether the sign bits differ.
    std::array<double, 2> totalSteps = {};
    const auto addPair = [&](float first, float second) {
        if (!isData(first) || !isData(second))
            return;
        const bool isCrossing = (first < kSignBit) != (second < kSignBit);
        const float step = std::abs(first - second);
        pairCounts[isCrossing ? 1 : 0] += 1;
        totalSteps[isCrossing ? 1 : 0] += isCrossing ? kSampleRange - step : step;
    };
    std::array<DataRange, 2> halves;
    const std::vector<float>& values = raster.values;
    const auto width = static_cast<std::size_t>(raster.width);
    for (std::size_t rowStart = 0; rowStart < values.size(); rowStart += width) {
        for (std::size_t index = rowStart; index < rowStart + width; ++index) {
            if (isData(values[index]))
                halves[values[index] < kSignBit ? 0 : 1].add(values[index]);
            if (index > rowStart)
                addPair(values[index - 1], values[index]);
            if (rowStart > 0)
                addPair(values[index - width], values[index]);
        }
    }
    if (pairCounts[1] == 0)
        return false;

    // 65535 alone is a void, or the white of a mask, unless the terrain slopes down to zero.
    constexpr float kMaxShoreHeight = 16;
    const auto& [lower, upper] = halves;
    if (upper.min == kSampleRange - 1 && (lower.min > kMaxShoreHeight || lower.min == lower.max))
        return false;
    const double usualStep = totalSteps[0] / std::max(pairCounts[0], 1.0);
    return totalSteps[1] / pairCounts[1] < std::min(1024 + 8 * usualStep, 16384.0);
}

/// Returns the number of voids. A heightmap that is scaled to 16 bits can have plateaus at these
/// values, so they must be rare unless the other samples are plausible as metres.
std::size_t clearSampleVoids(std::vector<float>& values) {
    constexpr float kMaxMetres = 9000;
    constexpr std::size_t kSamplesPerRareVoid = 100;
    const DataRange range = measureDataRange(values, kSampleVoids);
    const auto isVoid = [&](float value) {
        return range.isOutlier(value);
    };
    const auto voidCount = static_cast<std::size_t>(std::ranges::count_if(values, isVoid));
    const bool isRare = voidCount * kSamplesPerRareVoid <= values.size();
    if (range.min >= range.max || (range.max > kMaxMetres && !isRare))
        return 0;
    std::ranges::replace_if(values, isVoid, kVoidHeight);
    return voidCount;
}

} // namespace

void clearVoids(std::vector<float>& values) {
    // No terrain has these heights. The last two are the limits of int32, as floats.
    constexpr auto kVoids = std::to_array<float>(
        {-9999, -32767, -32768, -99999, -999999, -2147483648.0F, 2147483648.0F});
    // These can be real, in a sea bed or a 16-bit heightmap, so they must also be outliers.
    constexpr auto kOutlierVoids =
        std::to_array<float>({-32766, -9998, -8888, -999, 9999, 32767, 65535, 99999});
    std::ranges::replace_if(
        values, [&](float value) { return isListedVoid(kVoids, value); }, kVoidHeight);
    const DataRange range = measureDataRange(values, kOutlierVoids);
    std::ranges::replace_if(
        values, [&](float value) { return range.isOutlier(value); }, kVoidHeight);
}

void interpret16BitSamples(Raster& raster) {
    if (hasSignedSamples(raster)) {
        for (float& value : raster.values)
            value -= value >= kSignBit ? kSampleRange : 0;
        raster.notices.emplace_back("its heights cross zero, so they are read as signed");
    }
    if (const std::size_t voidCount = clearSampleVoids(raster.values); voidCount > 0)
        raster.notices.push_back(
            formatText("a void value marks {} of its squares as having no data", voidCount));
}

} // namespace wildfire::formats
