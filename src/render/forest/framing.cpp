#include <wildfire/forest/picture.hpp>

#include "render/forest/geometry.hpp"

#include <wildfire/forest.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace {

constexpr float kMinSideInTreeHeights = 3.5F; ///< The minimum extent around a small fire.
constexpr float kFlamesOverTrees = 1.8F;
constexpr double kOutlierFraction = 0.04;              ///< The image shows more than the bounds.
constexpr std::size_t kMaxBurntPerBurningModule = 100; ///< Above this, the burnt area is framed.
constexpr float kMinFlamingFoliage = 0.1F;
/// Litter samples per crown to frame the litter too.
constexpr std::size_t kLitterForEachCrown = 4;

std::vector<Vector3> findBurningLitter(const ForestSim& sim) {
    constexpr int kSamples = 96;
    const ForestGround& ground = sim.forest().ground();
    const auto fraction = [](int sample) {
        return (static_cast<float>(sample) + 0.5F) / kSamples - 0.5F;
    };
    std::vector<ForestPoint> positions;
    for (int row = 0; row < kSamples; ++row) {
        for (int column = 0; column < kSamples; ++column)
            positions.push_back(
                {ground.width * fraction(column), 0, ground.length * fraction(row)});
    }
    const std::vector<LitterSample> litter = sim.litter(positions);
    std::vector<Vector3> burning;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        if (litter[index].burning)
            burning.push_back(toPicture(positions[index]));
    }
    return burning;
}

/// Narrows a horizontal `axis` of `bounds` to `points` without outliers, but not below `minLength`.
void narrowTo(std::vector<Vector3>& points, float Vector3::* axis, float minLength,
              Bounds& bounds) {
    const auto outlierCount =
        static_cast<std::ptrdiff_t>(static_cast<double>(points.size()) * kOutlierFraction);
    const auto ranked = [&](std::ptrdiff_t rank) {
        std::ranges::nth_element(points, points.begin() + rank, {}, axis);
        return points[rank].*axis;
    };
    const float first = ranked(outlierCount);
    const float last = ranked(std::ssize(points) - 1 - outlierCount);
    float& min = bounds.minCorner.*axis;
    float& max = bounds.maxCorner.*axis;
    const float length = std::min(std::max(last - first, minLength), max - min);
    min = std::max(std::min((first + last - length) / 2, max - length), min);
    max = min + length;
}

} // namespace

Bounds findAction(const ForestSim& sim) {
    const Forest& forest = sim.forest();
    const std::vector<ModuleState> states = sim.modules();
    std::vector<Vector3> burning;
    std::vector<Vector3> burnt;
    auto state = states.begin();
    for (const ForestModule& module : forest.modules()) {
        // Wood smoulders long after the front has passed, so foliage says where the action is.
        const bool isLeafy = module.foliageMass > 0;
        if (isLeafy && state->burning && state->foliageLeft > kMinFlamingFoliage)
            burning.push_back(toPicture(module.centre));
        else if (isLeafy && state->foliageLeft < 0.5F)
            burnt.push_back(toPicture(module.centre));
        ++state;
    }
    // Litter also keeps burning far behind a crown fire.
    const std::vector<Vector3> litter = findBurningLitter(sim);
    if (litter.size() > burning.size() * kLitterForEachCrown)
        burning.insert(burning.end(), litter.begin(), litter.end());

    Bounds bounds = render::getForestBounds(forest);
    const float tallest = std::max(render::getMaxTreeHeight(forest), sim.settings().air.cellSize);
    std::vector<Vector3>& subject =
        burning.size() * kMaxBurntPerBurningModule > burnt.size() ? burning : burnt;
    if (!subject.empty()) {
        narrowTo(subject, &Vector3::x, kMinSideInTreeHeights * tallest, bounds);
        narrowTo(subject, &Vector3::y, kMinSideInTreeHeights * tallest, bounds);
    }
    const auto [bottom, top] =
        std::minmax({forest.ground().heightAt(bounds.minCorner.x, -bounds.minCorner.y),
                     forest.ground().heightAt(bounds.minCorner.x, -bounds.maxCorner.y),
                     forest.ground().heightAt(bounds.maxCorner.x, -bounds.minCorner.y),
                     forest.ground().heightAt(bounds.maxCorner.x, -bounds.maxCorner.y)});
    bounds.minCorner.z = bottom;
    bounds.maxCorner.z = top + kFlamesOverTrees * tallest;
    return bounds;
}

} // namespace wildfire
