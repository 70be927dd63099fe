#include "fire/visual/expected.hpp"
#include "fire/worlds.hpp"
#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "support/expect_error.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/vulkan_visual.hpp>

#include <array>

namespace wildfire::test {
namespace {

class Field : public testing::TestWithParam<VisualForm> {
protected:
    static VisualField makeField(const FireSim& fire) { return VisualField(fire, {GetParam()}); }
};

INSTANTIATE_TEST_SUITE_P(Forms, Field, testing::Values(VisualForm::Texture, VisualForm::Buffer),
                         [](const auto& form) {
                             return form.param == VisualForm::Texture ? "Texture" : "Buffer";
                         });

/// Overwrites the whole field through its handles, as only a host's own Vulkan code could.
void overwriteField(const VisualField& field) {
    const VulkanVisualField handles = vulkanHandles(field);
    gpu::Commands commands(*gpu::getContext(device()));
    commands.begin();
    if (handles.image != VK_NULL_HANDLE) {
        const VkClearColorValue white = {{1, 1, 1, 1}};
        gpu::getContext(device())->vk().vkCmdClearColorImage(commands.handle(), handles.image,
                                                             VK_IMAGE_LAYOUT_GENERAL, &white, 1,
                                                             &gpu::kFullSubresourceRange);
    } else {
        commands.fill({handles.buffer, 0, handles.bufferBytes}, ~0U);
    }
    commands.submitAndWait();
}

TEST_P(Field, IsEmptyUntilUpdated) {
    const FireSim fire(device(), randomMap({20, 9, 5}, 1, 0.5));
    VisualField field = makeField(fire);
    EXPECT_TRUE(field.read() == std::vector<VisualTexel>(fire.grid().cellCount()));
    EXPECT_EQ(field.update(fire).tilesWritten, 8U);
    EXPECT_TRUE(showsState(field, fire));
}

TEST_P(Field, EffectChannelsMatchTheState) {
    FireMap map({37, 20, 6});
    for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
        const std::uint32_t bits = cellHash(index, 1, 1);
        map.cells[index] = Cell::fromBits(static_cast<std::uint16_t>(bits));
        const auto transport = Transport::fromBits(static_cast<std::uint16_t>(bits >> 16U));
        map.transport.push_back(findTransportError(transport) ? Transport() : transport);
    }
    const FireSim fire(device(), map);
    VisualField field(fire, {GetParam(), VisualChannels::Effects});
    field.update(fire);
    const auto scale = [](int value, int max) {
        return static_cast<std::uint8_t>(255 * value / max);
    };
    const std::vector<VisualTexel> texels = field.read();
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const Cell cell = map.cells[index];
        const Transport gas = map.transport[index];
        const bool isFlame = !cell.terrain() && !cell.hasEmber() && cell.heat() >= 8;
        const EffectTexel expected = {
            scale(isFlame ? cell.heat() : 0, 15), scale(gas.steam(), 7),
            scale(std::max(gas.smokeContamination(), gas.ashContamination()), 7),
            scale(cell.hasEmber() ? cell.heat() : 0, 15)};
        ASSERT_EQ(toEffectTexel(texels[index]), expected) << index;
    }
}

TEST_P(Field, AddsNoMemoryToTheSolver) {
    const FireSim fire(device(), randomMap({20, 9, 5}, 1, 0.5));
    const std::uint64_t solverBytes = fire.memory().state;
    VisualField field = makeField(fire);
    field.update(fire);
    EXPECT_EQ(fire.memory().state, solverBytes);
}

/// Once a field has handles, read() reads the objects behind them on either back end.
TEST_P(Field, HandlesShowTheLastUpdate) {
    FireSim fire(device(), randomMap({37, 20, 6}, 6, 0.05));
    VisualField field = makeField(fire);
    field.update(fire);
    const std::vector<VisualTexel> expected = expectedField(fire);
    run(fire, 2);
    vulkanHandles(field);
    EXPECT_TRUE(field.read() == expected);

    fire.submit();
    field.request(fire);
    while (field.pending()) {
        fire.poll();
        field.poll(fire);
    }
    EXPECT_TRUE(showsState(field, fire));
}

TEST_P(Field, IncrementalEqualsFreshAfterAnyHistory) {
    std::uint32_t seed = 0;
    for (const Size size : {Size{1, 1, 1}, Size{33, 17, 5}, Size{7, 41, 9}, Size{90, 50, 1}}) {
        for (const double activeFraction : {0.0, 0.002, 0.3}) {
            FireSim fire(device(), randomMap(size, ++seed, activeFraction));
            VisualField field = makeField(fire);
            for (std::uint32_t round = 0; round < 10; ++round) {
                const std::uint32_t random = cellHash(round, 0, seed);
                fire.queueAll(randomChanges(fire.grid(), random, static_cast<int>(random % 5)));
                if (random / 8 % 4 == 0)
                    fire.queueRules(round % 2 == 0 ? FireRules{.ignition = 7} : FireRules{});
                run(fire, 1 + static_cast<int>(random / 64 % 6));
                ASSERT_EQ(field.update(fire).tick, fire.tickCount());
                ASSERT_TRUE(showsState(field, fire)) << toString(size);
            }
            VisualField fresh = makeField(fire);
            fresh.update(fire);
            EXPECT_TRUE(field.read() == fresh.read());
        }
    }
}

TEST_P(Field, UntouchedTilesAreNotRewritten) {
    FireSim fire(device(), meadow(64, 32, 8));
    VisualField field = makeField(fire);
    field.update(fire);
    overwriteField(field);
    run(fire, 3);
    EXPECT_EQ(field.update(fire).tilesWritten, 0U);

    fire.queue({.cell = fire.grid().index(20, 12, 2), .addAsh = 2});
    run(fire, 2);
    EXPECT_EQ(field.update(fire).tilesWritten, 1U);
    std::vector<VisualTexel> expected = expectedField(fire);
    for (std::uint32_t index = 0; index < expected.size(); ++index) {
        if (!contains({{16, 8, 0}, {16, 8, 4}}, fire.grid().position(index)))
            expected[index] = {255, 255, 255, 255};
    }
    EXPECT_TRUE(field.read() == expected);
}

TEST_P(Field, NewRulesChangeWhatBurnsInTilesThatDidNotChange) {
    // Two flames hold each other, and a damp cell beside them, at a steady heat.
    const FireRules steady = {.quench = 0,
                              .evaporation = 15,
                              .ignition = 13,
                              .wetIgnition = 2,
                              .sideChance = 256,
                              .burnRate = {1, 1, 1, 1}};
    const Cell flame({.fuel = 15, .heat = 14, .terrain = true});
    const std::array row = {flame, flame, flame.withWater(1)};

    for (const auto threshold : {&FireRules::ignition, &FireRules::wetIgnition}) {
        FireSim fire(device(), {.size = {3, 1, 1}, .rules = steady, .transport = false}, row);
        VisualField field = makeField(fire);
        RegionTracker tracker(fire);
        fire.tick();
        field.update(fire);
        EXPECT_EQ(field.read()[2].fire, 0);
        EXPECT_EQ(tracker.update(fire).fire.at(0).cells, 2U);

        FireRules eager = steady;
        eager.*threshold -= 1;
        fire.queueRules(eager);
        ASSERT_TRUE(fire.tick().cells.empty());
        field.update(fire);
        EXPECT_EQ(field.read()[2].fire, 238);
        EXPECT_EQ(tracker.update(fire).fire.at(0).cells, 3U);
    }
}

TEST_P(Field, AshIsOnlyTheSimulatedAsh) {
    FireMap map = meadow(8, 8, 3);
    const std::uint32_t spent = map.grid.index(1, 1, 1);
    const std::uint32_t heaped = map.grid.index(6, 6, 2);
    map.cells[spent] = cells::kGrass.withFuel(0).withHeat(6);
    FireSim fire(device(), map);
    VisualField field = makeField(fire);
    field.update(fire);
    EXPECT_EQ(field.read()[spent], (VisualTexel{.visibility = 102}));

    fire.queue({.cell = heaped, .addAsh = 3});
    ASSERT_TRUE(runUntilAsleep(fire, 50));
    field.update(fire);
    EXPECT_EQ(field.read()[heaped], (VisualTexel{.ash = 255, .visibility = 255}));

    fire.queue({.cell = heaped, .removeAsh = 2});
    fire.tick();
    field.update(fire);
    EXPECT_EQ(field.read()[heaped].ash, 85);
}

TEST_P(Field, ShowsFireWithoutTransport) {
    const FireMap map = randomMap({37, 20, 6}, 3, 0.4);
    FireSim fire(device(), {.size = map.grid.size(), .transport = false}, map.cells);
    VisualField field = makeField(fire);
    run(fire, 2);
    field.update(fire);
    EXPECT_TRUE(showsState(field, fire));
    EXPECT_TRUE(coversState(RegionTracker(fire).update(fire), fire));
}

TEST_P(Field, ReadsABox) {
    const FireSim fire(device(), randomMap({21, 13, 6}, 4, 0.8));
    VisualField field = makeField(fire);
    field.update(fire);
    const Box box = {{3, 2, 1}, {7, 9, 4}};
    const std::vector<Cell> cells = fire.cells(box);
    const std::vector<Transport> transport = fire.transport(box);
    const std::vector<VisualTexel> texels = field.read(box);
    ASSERT_EQ(texels.size(), cells.size());
    for (std::size_t index = 0; index < texels.size(); ++index)
        ASSERT_EQ(texels[index], expectedTexel(cells[index], transport[index], fire.rules()));

    EXPECT_TRUE(field.read({.size = {0, 1, 1}}).empty());
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"21x13x6"},
                          [&] { field.read({{20, 0, 0}, {2, 1, 1}}); }));
}

TEST_P(Field, FollowsASolverRestoredFromASnapshot) {
    FireSim fire(device(), randomMap({33, 17, 5}, 5, 0.1));
    const FireSnapshot saved = fire.snapshot();
    VisualField field = makeField(fire);
    run(fire, 6);
    field.request(fire);
    fire = FireSim(device(), saved);
    field.update(fire);
    EXPECT_TRUE(showsState(field, fire));
}

TEST_P(Field, RejectsASolverWithAnotherGridOrDevice) {
    const FireSim fire(device(), meadow(33, 17, 5));
    const FireSnapshot saved = fire.snapshot();
    VisualField field = makeField(fire);
    const FireSim smaller(device(), meadow(8, 8, 2));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"8x8x2", "33x17x5"},
                          [&] { field.request(smaller); }));
    const FireSim elsewhere(borrowDevice(vulkanHandles(device())), saved);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"another Device"},
                          [&] { field.update(elsewhere); }));
    const FireSim onOtherThreads(Device({.backend = Backend::Cpu}), saved);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"another Device"},
                          [&] { field.update(onOtherThreads); }));
    EXPECT_FALSE(field.pending());
}

TEST(FieldLimits, ATextureThatIsTooLongNamesTheLimit) {
    const FireSim fire(createVulkanDevice(), FireSettings{.size = {Grid::kMaxSide, 1, 1}});
    EXPECT_TRUE(failsWith(ErrorCode::LimitExceeded, {"visual field", "maxImageDimension3D"},
                          [&] { const VisualField field(fire); }));
    EXPECT_EQ(VisualField(fire, {VisualForm::Buffer}).update(fire).tilesWritten, 4096U);
}

TEST(FieldLimits, ATextureOfOverAMillionCellsIsReadWhole) {
    FireMap map({248, 250, 17});
    for (std::uint32_t index = 0; index < map.cells.size(); ++index)
        map.cells[index] = Cell::fromBits(static_cast<std::uint16_t>(cellHash(index, 0, 1)));
    const FireSim fire(device(), map);
    VisualField field(fire);
    field.update(fire);
    EXPECT_TRUE(showsState(field, fire));
}

TEST(FieldLimits, MoreTilesThanARowOfGroupsAreAllPainted) {
    FireMap map({Grid::kMaxSide, 1, 33});
    map.cells.assign(map.cells.size(), cells::kBare.withHeat(5));
    const FireSim fire(device(), map);
    VisualField field(fire, {VisualForm::Buffer});
    EXPECT_EQ(field.update(fire).tilesWritten, 4096U * 9U);
    EXPECT_TRUE(showsState(field, fire));
}

} // namespace
} // namespace wildfire::test
