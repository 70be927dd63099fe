#include "forest/ground.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire {
namespace forest {
namespace {

constexpr int kMaxGeneratedSamples = 2049; ///< Per side of a generated map.
constexpr float kLitterSpacing = 1;        ///< Metres between samples.
constexpr float kTreeSpacing = 2.5F;       ///< Metres between samples of a map made from trees.
constexpr float kMaxDerivedLitter = 0.8F;  ///< kg/m2, below a closed canopy.
constexpr float kFoliageScale = 0.25F;     ///< Foliage kg/m2 that gives 63% of kMaxDerivedLitter.
constexpr float kMinFoliage = 0.16F;       ///< Foliage kg/m2 below which no litter accumulates.
constexpr float kLitterMoistureRatio = 0.25F; ///< Litter moisture over tree moisture.
constexpr int kSmoothingPasses = 16;

void validateMap(const char* name, const GroundMap& map, float min, float max) {
    if (map.values.empty())
        return;
    requireRange(formatText("the number of columns of {}", name).c_str(), map.columns, 1,
                 kMaxMapSamples);
    requireRange(formatText("the number of rows of {}", name).c_str(), map.rows, 1, kMaxMapSamples);
    if (std::ssize(map.values) != std::ptrdiff_t{map.columns} * map.rows)
        fail(ErrorCode::InvalidArgument, "{} has {} values, but {} columns and {} rows", name,
             map.values.size(), map.columns, map.rows);
    for (const float value : map.values)
        requireRange(name, value, min, max);
}

/// Maps a position to a sample coordinate from 0 to `sampleCount - 1`.
float toSampleCoordinate(int sampleCount, float metres, float side) {
    const float fraction = side > 0 ? metres / side + 0.5F : 0;
    return std::fmin(std::fmax(fraction, 0.0F), 1.0F) * static_cast<float>(sampleCount - 1);
}

GroundMap makeZeroMap(const ForestGround& ground, float spacing) {
    const auto countSamples = [&](float side) {
        return std::min(static_cast<int>(std::ceil(side / spacing)) + 1, kMaxGeneratedSamples);
    };
    GroundMap map = {.columns = countSamples(ground.width), .rows = countSamples(ground.length)};
    map.values.resize(static_cast<std::size_t>(map.columns) * map.rows);
    return map;
}

std::size_t findNearestSample(const ForestGround& ground, const GroundMap& map, ForestPoint point) {
    return std::lround(toSampleCoordinate(map.columns, point.x, ground.width)) +
           std::lround(toSampleCoordinate(map.rows, point.z, ground.length)) * map.columns;
}

/// The four neighbours of `sample`, clamped to the map's edges.
std::array<std::size_t, 4> getNeighbours(const GroundMap& map, std::size_t sample) {
    const auto columns = static_cast<std::size_t>(map.columns);
    const std::size_t column = sample % columns;
    return {column > 0 ? sample - 1 : sample, column + 1 < columns ? sample + 1 : sample,
            sample >= columns ? sample - columns : sample,
            sample + columns < map.values.size() ? sample + columns : sample};
}

float averageNeighbours(const GroundMap& map, std::size_t sample) {
    float sum = 0;
    for (const std::size_t other : getNeighbours(map, sample))
        sum += map.values[other];
    return sum / 4;
}

/// Interpolates one value per tree over the plot, by flood fill and smoothing.
template <typename GetValue>
GroundMap interpolateTreeValues(const ForestGround& ground, std::span<const ForestTree> trees,
                                const GetValue& getValue) {
    if (std::ranges::adjacent_find(trees, std::not_equal_to(), getValue) == trees.end())
        return {.values = {trees.empty() ? 0 : getValue(trees.front())}};

    GroundMap map = makeZeroMap(ground, kTreeSpacing);
    std::vector<float> counts(map.values.size());
    std::vector<std::size_t> queue;
    for (const ForestTree& tree : trees) {
        const std::size_t sample = findNearestSample(ground, map, tree.foot);
        if (counts[sample] == 0)
            queue.push_back(sample);
        map.values[sample] += (getValue(tree) - map.values[sample]) / ++counts[sample];
    }
    const std::size_t seedCount = queue.size();
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::size_t other : getNeighbours(map, queue[next])) {
            if (counts[other] > 0)
                continue;
            counts[other] = 1;
            map.values[other] = map.values[queue[next]];
            queue.push_back(other);
        }
    }
    for (int pass = 0; pass < kSmoothingPasses; ++pass) {
        for (const std::size_t sample : std::span(queue).subspan(seedCount))
            map.values[sample] = averageNeighbours(map, sample);
    }
    return map;
}

GroundMap deriveLitter(const ForestGround& ground, std::span<const ForestModule> modules) {
    GroundMap foliage = makeZeroMap(ground, kLitterSpacing);
    const float sampleArea = ground.width / static_cast<float>(foliage.columns - 1) *
                             ground.length / static_cast<float>(foliage.rows - 1);
    for (const ForestModule& module : modules)
        foliage.values[findNearestSample(ground, foliage, module.centre)] +=
            module.foliageMass / sampleArea;

    GroundMap litter = foliage;
    for (std::size_t sample = 0; sample < litter.values.size(); ++sample) {
        const float blurred = (foliage.values[sample] + averageNeighbours(foliage, sample)) / 2;
        const float excess = std::max(blurred - kMinFoliage, 0.0F);
        litter.values[sample] = kMaxDerivedLitter * (1 - std::exp(-excess / kFoliageScale));
    }
    return litter;
}

float measurePlotSide(std::span<const ForestNode> nodes, float ForestPoint::* axis) {
    float maxDistance = 0.5F;
    for (const ForestNode& node : nodes)
        maxDistance = std::max(maxDistance, std::abs(node.position.*axis));
    return std::ceil(2 * maxDistance);
}

} // namespace

ForestGround completeGround(ForestGround ground, const Forest& forest) {
    if (ground.width == 0)
        ground.width = measurePlotSide(forest.nodes(), &ForestPoint::x);
    if (ground.length == 0)
        ground.length = measurePlotSide(forest.nodes(), &ForestPoint::z);
    requireRange("the plot's width", ground.width, kMinPlotSize, 2 * kMaxForestCoordinate);
    requireRange("the plot's length", ground.length, kMinPlotSize, 2 * kMaxForestCoordinate);
    validateMap("the ground's height", ground.height, -kMaxForestCoordinate, kMaxForestCoordinate);
    validateMap("the litter", ground.litter, 0, kMaxLitterLoad);
    validateMap("the litter's moisture", ground.litterMoisture, 0, TreePlan::kMaxMoisture);

    if (ground.height.values.empty())
        ground.height = interpolateTreeValues(ground, forest.trees(),
                                              [](const ForestTree& tree) { return tree.foot.y; });
    if (ground.litter.values.empty())
        ground.litter = deriveLitter(ground, forest.modules());
    if (ground.litterMoisture.values.empty())
        ground.litterMoisture =
            interpolateTreeValues(ground, forest.trees(), [](const ForestTree& tree) {
                return kLitterMoistureRatio * tree.moisture;
            });
    return ground;
}

} // namespace forest

float ForestGround::at(const GroundMap& map, float x, float z) const {
    if (map.values.empty())
        return 0;
    if (map.columns < 1 || std::ssize(map.values) != std::ptrdiff_t{map.columns} * map.rows)
        fail(ErrorCode::InvalidArgument, "a map has {} values, but {} columns and {} rows",
             map.values.size(), map.columns, map.rows);
    const float alongX = forest::toSampleCoordinate(map.columns, x, width);
    const float alongZ = forest::toSampleCoordinate(map.rows, z, length);
    const auto column = static_cast<int>(alongX);
    const auto row = static_cast<int>(alongZ);
    const auto sampleRow = [&](int rowIndex) {
        const std::size_t start = static_cast<std::size_t>(rowIndex) * map.columns;
        return std::lerp(map.values[start + column],
                         map.values[start + std::min(column + 1, map.columns - 1)],
                         alongX - static_cast<float>(column));
    };
    return std::lerp(sampleRow(row), sampleRow(std::min(row + 1, map.rows - 1)),
                     alongZ - static_cast<float>(row));
}

} // namespace wildfire
