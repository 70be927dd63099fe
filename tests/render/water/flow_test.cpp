// Flowing water, over a height map and over a fire grid.
#include <wildfire/fire.hpp>
#include <wildfire/renderer.hpp>
#include <wildfire/water.hpp>

#include <gtest/gtest.h>

namespace wildfire {
namespace {

/// Four basins in a row from west to east, each 8 m wide: clean, contaminated, damp and dry.
class FlowPictureTest : public testing::Test {
protected:
    static constexpr Size kSize = {32, 12, 4};
    static constexpr GridPlacement kPlacement = GridPlacement::centred(kSize);

    static bool isWall(int column) { return column % 8 == 7; }

    static FlowingWater makeBasins() {
        constexpr std::array kLevels = {2.0F, 2.0F, 1.0005F, 0.0F};
        FlowingWater flow = {.origin = {-16, 0, -6}, .columns = 32, .rows = 12};
        for (int index = 0; index < 32 * 12; ++index) {
            const int basin = index % 32 / 8;
            flow.ground.push_back(isWall(index) ? 3 : 1);
            flow.level.push_back(kLevels.at(basin));
            flow.contamination.push_back(basin == 1 ? 1 : 0);
        }
        return flow;
    }

    ScreenPoint projectBasin(int basin) const {
        return options.camera.value_or(Camera())
            .project({8.0F * static_cast<float>(basin) - 12.5F, 0, 1.5F}, options.resolution)
            .value_or(ScreenPoint());
    }

    /// The mean of 25 pixels.
    Vector3 getBasinColour(const Image& image, int basin) const {
        const ScreenPoint centre = projectBasin(basin);
        Vector3 sum;
        for (int near = 0; near < 25; ++near) {
            const Pixel pixel = image.at(static_cast<int>(centre.x) + near % 5 - 2,
                                         static_cast<int>(centre.y) + near / 5 - 2);
            sum = {sum.x + static_cast<float>(pixel.red) / 25,
                   sum.y + static_cast<float>(pixel.green) / 25,
                   sum.z + static_cast<float>(pixel.blue) / 25};
        }
        return sum;
    }

    Device device;
    Renderer renderer{device};
    WaterSim water{device, {}, {.flows = {makeBasins()}}};
    RenderOptions options = {.resolution = {96, 54},
                             .camera = Camera{.azimuth = 180, .elevation = 80, .distance = 36},
                             .sun = {.azimuth = 20, .elevation = 40}};
};

TEST_F(FlowPictureTest, GroundIsNotRaisedUnderASolid) {
    // The wall is thinner than the cells that it blocks, so a ridge would show beside it.
    water.queue(WaterSolid{.hull = {.size = {0.1F, 4, 6}, .transform = {{11.5F, 3, 0}}}});
    water.tick();
    ASSERT_GT(water.readFlow(FlowId(), {27, 6, 1, 1}).front().ground, 4 * FlowCell::kUnitsPerMetre);
    const ScreenPoint besideWall = options.camera.value_or(Camera())
                                       .project({10.9F, 0, 1}, options.resolution)
                                       .value_or(ScreenPoint());
    EXPECT_NEAR(renderer.pick(water, options, besideWall).value_or(WaterPick()).point.y, 1, 0.05F);
}

TEST_F(FlowPictureTest, HeightMapShowsWaterContaminationDampGroundAndFoam) {
    const Image image = renderer.draw(water, options);
    const Vector3 clean = getBasinColour(image, 0);
    const Vector3 contaminated = getBasinColour(image, 1);
    EXPECT_GT(clean.z, clean.x + 20);
    EXPECT_GT(contaminated.x, contaminated.z + 15);
    EXPECT_LT(getBasinColour(image, 2).y, getBasinColour(image, 3).y - 15);

    const WaterPick onWater = renderer.pick(water, options, projectBasin(0)).value_or(WaterPick());
    EXPECT_EQ(onWater.body, toBodyIndex(FlowId()));
    EXPECT_NEAR(onWater.point.y, 2, 0.05F);
    const WaterPick onGround = renderer.pick(water, options, projectBasin(3)).value_or(WaterPick());
    EXPECT_FALSE(onGround.body);
    EXPECT_NEAR(onGround.point.y, 1, 0.05F);

    water.queue(FlowEdit{.rect = {0, 0, 2, 12}, .level = {9}});
    for (int tick = 0; tick < 20; ++tick)
        water.tick();
    EXPECT_GT(getBasinColour(renderer.draw(water, options), 0).x, clean.x + 40) << "foam";
}

TEST_F(FlowPictureTest, WaterOnAGridReplacesItsSoakedAir) {
    const auto drawGrid = [&](bool isSoaked) {
        FireMap map(kSize);
        for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
            const Position position = map.grid.position(index);
            if (position.z < (isWall(position.x) ? 3 : 1))
                map.set(position, cells::kBare, {MaterialKind::Soil});
            else if (isSoaked && position.z == 1 && position.x > 24)
                map.cells[index] = cells::kAir.withWater(3);
        }
        const FireSim fire(device, map);
        return renderer.draw(Ensemble{&fire, nullptr, &water, kPlacement}, options);
    };
    const Image image = drawGrid(true);
    const Vector3 clean = getBasinColour(image, 0);
    const Vector3 dry = getBasinColour(image, 3);
    EXPECT_GT(clean.z, clean.x + 20);
    EXPECT_GT(dry.x, dry.z);
    EXPECT_NEAR(dry.x, getBasinColour(drawGrid(false), 3).x, 8);
}

} // namespace
} // namespace wildfire
