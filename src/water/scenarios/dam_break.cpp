// A reservoir pours through a breach in its dam, down a winding valley and past a contaminated
// pond. A cell is a metre wide, and `size.depth` is the reservoir's depth at the dam.
#include "water/scenarios/dam_break.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::scene {
namespace {

// In thousandths of the width, from the west.
constexpr int kDamPosition = 330;
constexpr int kPondPosition = 640;

/// The valley's shape. Heights are integers, in thousandths of the reservoir's depth, so that the
/// ground is the same on every platform.
class DamValley {
public:
    DamValley(Size size, std::uint32_t seed)
        : size_(size),
          meander_(seed, Stream::River, std::max(size.width / 3, 1), 2),
          hills_(seed, Stream::Hills, std::max(size.height / 4, 1), 4) {}

    int getDamColumn() const { return scalePermille(size_.width, kDamPosition); }

    /// The row of the valley's floor, in thousandths of a cell.
    int getCentre(int column) const {
        const int swing = smoothstepPermille(kDamPosition, kDamPosition + 250, getProgress(column));
        return size_.height *
               (kPermilleOne / 2 + scalePermille(meander_.at(column, 0) - 500, swing) * 2 / 5);
    }

    /// From the valley's floor, in thousandths of half the map's height.
    int getOffset(int column, int row) const {
        return 2 * (row * kPermilleOne + kPermilleOne / 2 - getCentre(column)) / size_.height;
    }

    int getGround(int column, int row) const {
        const int progress = getProgress(column);
        const int offset = std::abs(getOffset(column, row));
        // The valley narrows to a gorge at the dam, and widens to a plain.
        const int gorge =
            kPermilleOne - smoothstepPermille(20, 200, std::abs(progress - kDamPosition));
        const int foot = 380 - scalePermille(200, gorge);
        const int side = smoothstepPermille(foot, foot + 560 - scalePermille(250, gorge), offset);
        const int head = kPermilleOne - smoothstepPermille(0, 130, progress);
        const int channel = kPermilleOne - smoothstepPermille(0, 220, offset);
        const int bumps = scalePermille(hills_.at(column, row) - 500, 260 + side / 2);
        const int ground = (kDamPosition - progress) * 2 / 5 + scalePermille(1750, side) +
                           scalePermille(scalePermille(1200, head), kPermilleOne - side) -
                           scalePermille(90, channel) + bumps;
        const int pond =
            kPermilleOne - smoothstepPermille(300, kPermilleOne, getPondDistance(column, row));
        const bool isDam = std::abs(column - getDamColumn()) <= size_.width / 100;
        if (isDam && offset > kBreachOffset)
            return std::max(ground, kPermilleOne + 120);
        return ground - scalePermille(260, pond);
    }

    /// In thousandths of the pond's radius.
    int getPondDistance(int column, int row) const {
        const int along =
            std::min(std::abs(getProgress(column) - kPondPosition) * 14, kPermilleOne);
        const int across = std::min(std::abs(getOffset(column, row) - 220) * 5, kPermilleOne);
        return (along * along + across * across) / kPermilleOne;
    }

private:
    static constexpr int kBreachOffset = 130;

    int getProgress(int column) const { return (2 * column + 1) * kPermilleOne / 2 / size_.width; }

    Size size_;
    Noise meander_;
    Noise hills_;
};

FlowingWater makeDamValley(Size size, std::uint32_t seed) {
    constexpr int kPondLevel = -270;
    const DamValley valley(size, seed);
    const auto toMetres = [&](int height) {
        return static_cast<float>(height * size.depth) / kPermilleOne;
    };
    FlowingWater flow = {
        .name = "River",
        .origin = {-static_cast<float>(size.width) / 2, 0, -static_cast<float>(size.height) / 2},
        .columns = size.width,
        .rows = size.height,
        .settings = {.openBorders = {.maxX = true}, .foamSpeed = 2.5F}};
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const int ground = valley.getGround(column, row);
            const bool isPond = valley.getPondDistance(column, row) < kPermilleOne;
            const int level =
                column < valley.getDamColumn() ? kPermilleOne : (isPond ? kPondLevel : ground);
            flow.ground.push_back(toMetres(ground));
            flow.level.push_back(toMetres(std::max(level, ground)));
            flow.contamination.push_back(isPond ? 1 : 0);
        }
    }
    flow.sources = {{.rect = {size.width / 16, size.height / 2, 1, 1}, .rate = 2}};
    return flow;
}

} // namespace

void buildDamBreak(WaterSceneBuilder& builder) {
    constexpr int kMaxReservoirDepth = 100;
    const Size size = builder.size();
    requireRange("the width in metres", size.width, 1, flow_limits::kMaxSide);
    requireRange("the height in metres", size.height, 1, flow_limits::kMaxSide);
    requireRange("the depth in metres", size.depth, 1, kMaxReservoirDepth);
    const auto surface = static_cast<float>(size.depth);
    for (int pair = 0; pair < 3; ++pair) {
        const float x = -0.42F - 0.06F * static_cast<float>(pair);
        const float z = builder.drawUniform(0.04F, 0.14F);
        builder.addCrate(builder.at(x, surface + 0.3F, z), 1.6F);
        builder.addBarrel(builder.at(x, surface + 0.3F, -z));
    }
    builder.replaceWater(makeDamValley(size, builder.seed()));
}

} // namespace wildfire::scene
