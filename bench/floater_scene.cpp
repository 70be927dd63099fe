#include "floater_scene.hpp"

#include "base/checks.hpp"
#include "base/integers.hpp"
#include "water/surface.h"

#include <cmath>
#include <cstdlib>

namespace wildfire::bench {
namespace {

constexpr float kLakeSide = 64;
constexpr float kLakePitch = 70;
constexpr int kLakesPerRow = 4;

WaterQuality findQuality(Size size) {
    using enum WaterQuality;
    for (const WaterQuality quality : {Low, Medium, High, Ultra}) {
        if (getWaterTier(quality).gridSide == size.width)
            return quality;
    }
    fail(ErrorCode::InvalidArgument,
         "a water size is GRIDxLAKESxBOXES, and its grid is 64, 96, 160 or 256, not {}",
         size.width);
}

} // namespace

std::vector<WaterBody> makeLakes(Size size) {
    std::vector<WaterBody> lakes(
        size.height, {.size = {kLakeSide, kLakeSide}, .depth = 8, .quality = findQuality(size)});
    for (int lake = 0; lake < size.height; ++lake) {
        const auto [row, column] = std::div(lake, kLakesPerRow);
        lakes[lake].transform.position = {static_cast<float>(column) * kLakePitch, 0,
                                          static_cast<float>(row) * kLakePitch};
    }
    return lakes;
}

FloaterBenchmarkScene::FloaterBenchmarkScene(Size size)
    : content_{.bodies = makeLakes(size)},
      boxesPerLake_(divideRoundingUp(size.depth, size.height)) {
    const auto boxesPerRow = static_cast<int>(std::ceil(std::sqrt(boxesPerLake_)));
    const auto offset = [&](int index) {
        return ((static_cast<float>(index) + 0.5F) / static_cast<float>(boxesPerRow) - 0.5F) *
               (kLakeSide - 4);
    };
    for (int box = 0; box < size.depth; ++box) {
        const Vector3 lake = content_.bodies[box / boxesPerLake_].transform.position;
        const auto [row, column] = std::div(box % boxesPerLake_, boxesPerRow);
        content_.floaters.push_back(
            {.id = static_cast<FloaterId>(box),
             .density = 0.5F,
             .motion = {.position = {lake.x + offset(column), 0, lake.z + offset(row)}}});
    }
}

std::span<const FloaterMove> FloaterBenchmarkScene::computeMoves(std::uint64_t tick) {
    constexpr float kTurnsPerSecond = 0.4F;
    const float angularSpeed = kTurnsPerSecond * water::kTurn;
    moves_.clear();
    for (const Floater& box : content_.floaters) {
        const std::uint32_t hash = shared::scramble(static_cast<std::uint32_t>(box.id) + 1);
        const float turns = static_cast<float>(hash % 1024) / 1024 +
                            static_cast<float>(tick) * kTurnsPerSecond / kWaterTicksPerSecond;
        const float cosine = water::cosTurns(turns);
        const float sine = water::cosTurns(turns - 0.25F);
        const float heading = static_cast<float>(hash >> 24U) / 128 - 1;
        const Vector3 home = box.motion.position;
        moves_.push_back({box.id,
                          {{home.x + 0.4F * cosine, 0.25F * sine, home.z + 0.4F * sine},
                           {0.2F * sine, heading, 0.1F * cosine, 1},
                           {-0.4F * angularSpeed * sine, 0.25F * angularSpeed * cosine,
                            0.4F * angularSpeed * cosine},
                           {0.4F * angularSpeed * cosine, 0, -0.2F * angularSpeed * sine}}});
    }
    return moves_;
}

} // namespace wildfire::bench
