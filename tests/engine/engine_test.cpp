// A host with its own device: ticks in its command buffers, and the fields in its shader or memory.
#include "engine/gpu.hpp"
#include "engine/level.hpp"
#include "engine/view.hpp"
#include "support/expect_error.hpp"

#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/sand.hpp>
#include <wildfire/vulkan_recorder.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace wildfire::test {
namespace {

using testing::HasSubstr;

FireMap lawn(Size size) {
    FireMap map(size);
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        if (map.grid.position(index).z == 0)
            map.set(map.grid.position(index), cells::kGrass, {.kind = MaterialKind::Grass});
    }
    return map;
}

/// Every test runs under the validation layer, with synchronisation validation.
class HostDevice : public testing::Test {
protected:
    void TearDown() override {
        if (!expectsMessages) {
            EXPECT_THAT(gpu.validationMessages(), testing::IsEmpty());
        }
    }

    void frame(const std::function<void()>& work) {
        VkCommandBuffer commands = gpu.beginFrame();
        recorder.begin();
        work();
        recorder.record(commands);
        gpu.submitFrame();
        recorder.submitted();
    }

    FireSim makeBurningLawn() {
        FireSim fire(device, lawn({24, 24, 3}));
        fire.queue({.cell = fire.grid().index(12, 12, 0), .addHeat = 15});
        return fire;
    }

    std::uint64_t getDigestAfterTicks(int ticks) {
        FireSim fire = makeBurningLawn();
        fire.submit(ticks);
        return fire.digest().value;
    }

    bool expectsMessages = false;
    engine::Gpu gpu{true};
    Device device = borrowDevice(gpu.handles());
    CommandRecorder recorder{device};
};

TEST_F(HostDevice, ExampleEngineRendersTheSameStateAsDirectTicks) {
    engine::Level level(device);
    engine::Level plain(device);
    engine::View view(gpu, {96, 54}, vulkanHandles(level.flames), vulkanHandles(level.waves));
    view.draw(gpu.beginFrame());
    gpu.submitFrame();
    const std::vector<engine::Colour> empty = view.screenshot();

    for (int count = 0; count < 40; ++count) {
        plain.advance();
        VkCommandBuffer commands = gpu.beginFrame();
        recorder.begin();
        level.advance();
        recorder.record(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT);
        view.draw(commands);
        gpu.submitFrame();
        recorder.submitted();
    }
    const std::vector<engine::Colour> picture = view.screenshot();
    EXPECT_EQ(level.fire.digest().value, plain.fire.digest().value);
    EXPECT_EQ(level.water.digest().value, plain.water.digest().value);
    EXPECT_EQ(level.water.tickCount(), 40U);

    const auto isFlame = [](engine::Colour colour) {
        return colour[0] > colour[2] + 100;
    };
    EXPECT_EQ(std::ranges::count_if(empty, isFlame), 0);
    EXPECT_GT(std::ranges::count_if(picture, isFlame), 10);
    // The bottom row's corner is open water, far from the fire's reflection.
    EXPECT_FALSE(std::equal(picture.end() - 12, picture.end(), empty.end() - 12));
}

TEST_F(HostDevice, WrongReaderStagesFailValidation) {
    expectsMessages = true;
    engine::Level level(device);
    const engine::View view(gpu, {16, 9}, vulkanHandles(level.flames), vulkanHandles(level.waves));
    VkCommandBuffer commands = gpu.beginFrame();
    recorder.begin();
    level.advance();
    recorder.record(commands, VK_PIPELINE_STAGE_TRANSFER_BIT);
    view.draw(commands);
    gpu.submitFrame();
    recorder.submitted();
    EXPECT_THAT(gpu.validationMessages(), testing::Contains(HasSubstr("SYNC-HAZARD")));
}

TEST_F(HostDevice, RecordedTicksRunOnlyWithTheHostsBuffer) {
    FireSim fire = makeBurningLawn();
    VkCommandBuffer commands = gpu.beginFrame();
    recorder.begin();
    fire.submit();
    recorder.record(commands);
    gpu.waitUntilIdle();
    EXPECT_FALSE(fire.poll());

    // Engines often submit from a thread of their own.
    std::thread([&] {
        gpu.submitFrame();
        recorder.submitted();
    }).join();
    gpu.waitUntilIdle();
    EXPECT_TRUE(fire.poll());
}

TEST_F(HostDevice, OtherSolversAreRecordedToo) {
    const Forest copse(growStand({.width = 8, .length = 8, .height = 4}));
    const ForestSettings air = {.air = {2, 4, 4, 4}, .wind = {.x = 3}};
    std::array forests = {ForestSim(device, copse, air), ForestSim(device, copse, air)};
    const SandSettings box = {.width = 32, .height = 32};
    std::array sands = {SandSim(device, box), SandSim(device, box)};
    for (SandSim& sand : sands)
        sand.queue({.material = 2, .from = {16, 4}});

    for (int count = 0; count < 4; ++count) {
        frame([&] {
            forests[0].submit();
            sands[0].submit(2);
        });
    }
    forests[1].submit(4);
    sands[1].submit(8);
    EXPECT_EQ(forests[0].digest().value, forests[1].digest().value);
    EXPECT_EQ(sands[0].digest().value, sands[1].digest().value);
    EXPECT_EQ(forests[0].wait().tick, 1U);
    EXPECT_EQ(sands[0].wait().tick, 1U);
}

TEST_F(HostDevice, WaitBeforeRecordSubmitsCollectedWork) {
    FireSim fire = makeBurningLawn();
    const WaterSettings exact = {.readback = Readback::Exact, .latency = 1};
    std::array waters = {WaterSim(device, exact, {{{}}}), WaterSim(device, exact, {{{}}})};
    for (WaterSim& water : waters)
        water.queue(Splash{.radius = 30});
    frame([&] {
        EXPECT_EQ(fire.tick().tick, 1U);
        waters[0].submit(5);
        fire.submit(2);
    });
    waters[1].submit(5);
    EXPECT_EQ(fire.digest().value, getDigestAfterTicks(3));
    EXPECT_EQ(waters[0].digest().value, waters[1].digest().value);
}

TEST_F(HostDevice, RecordedFrameRejectsCallsUntilSubmitted) {
    engine::Level level(device);
    VkCommandBuffer commands = gpu.beginFrame();
    recorder.begin();
    level.advance();
    recorder.record(commands);

    level.fire.queue({.cell = 5, .addHeat = 3});
    level.water.queue(Splash{});
    const std::vector<std::function<void()>> calls = {
        [&] { level.fire.wait(); },         [&] { level.fire.submit(); },
        [&] { level.fire.digest(); },       [&] { level.water.wait(); },
        [&] { level.water.submit(); },      [&] { level.water.sample({}); },
        [&] { level.flames.read(); },       [&] { level.flames.update(level.fire); },
        [&] { level.waves.read(); },        [&] { level.waves.update(level.water); },
        [&] {
                                                          FireSim(device, FireMap()); }};
    for (const std::function<void()>& call : calls)
        EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"not submitted", "submitted()"}, call));
    level.waves.request(level.water);
    EXPECT_FALSE(level.waves.poll(level.water));
    gpu.submitFrame();
    recorder.submitted();

    EXPECT_EQ(level.water.tickCount(), 1U);
    EXPECT_EQ(level.fire.wait().tick, 1U);
    EXPECT_EQ(level.fire.tick().changes.size(), 1U);
}

TEST_F(HostDevice, ADroppedBufferLosesNoTick) {
    FireSim fire = makeBurningLawn();
    for (const bool isRecorded : {true, false, true}) {
        VkCommandBuffer commands = gpu.beginFrame();
        recorder.begin();
        fire.submit();
        if (isRecorded)
            recorder.record(commands);
        recorder.dropped();
        frame([&] { fire.submit(); });
    }
    EXPECT_EQ(fire.digest().value, getDigestAfterTicks(6));
}

TEST_F(HostDevice, DestroyingRecorderInFrameRunsTicksOnce) {
    // Sand, since a fire's tick that has not run would be started again in any case.
    const SandSettings box = {.width = 32, .height = 32};
    std::array sands = {SandSim(device, box), SandSim(device, box)};
    for (SandSim& sand : sands)
        sand.queue({.material = 2, .from = {16, 4}});
    for (const bool isSubmitted : {false, true}) {
        CommandRecorder passing(device);
        passing.begin();
        sands[0].submit(2);
        passing.record(gpu.beginFrame());
        if (isSubmitted)
            gpu.submitFrame();
    }
    sands[1].submit(4);
    EXPECT_EQ(sands[0].digest().value, sands[1].digest().value);
}

TEST_F(HostDevice, OutOfOrderCallsThrowInvalidState) {
    constexpr ErrorCode kState = ErrorCode::InvalidState;
    FireSim fire = makeBurningLawn();
    VkCommandBuffer commands = gpu.beginFrame();
    EXPECT_TRUE(failsWith(kState, {"record()", "no frame"}, [&] { recorder.record(commands); }));
    EXPECT_TRUE(failsWith(kState, {"dropped()", "no frame"}, [&] { recorder.dropped(); }));
    recorder.begin();
    fire.submit();
    EXPECT_TRUE(failsWith(kState, {"has a frame open"}, [&] { CommandRecorder(device).begin(); }));
    EXPECT_TRUE(failsWith(kState, {"before record()"}, [&] { recorder.submitted(); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"null"}, [&] { recorder.record({}); }));
    recorder.record(commands);
    EXPECT_TRUE(failsWith(kState, {"twice"}, [&] { recorder.record(commands); }));

    recorder.submitted();
    EXPECT_TRUE(failsWith(kState, {"has not run", "vkQueueSubmit"}, [&] { fire.wait(); }));
    gpu.submitFrame();
    gpu.waitUntilIdle();
    EXPECT_EQ(fire.wait().tick, 1U);
}

TEST_F(HostDevice, TicksThatOverflowTheirDeltasLoseNone) {
    std::array fires = {FireSim(device, lawn({128, 96, 1})), FireSim(device, lawn({128, 96, 1}))};
    std::vector<FireChange> blaze;
    blaze.reserve(fires[0].grid().cellCount());
    for (std::uint32_t cell = 0; cell < fires[0].grid().cellCount(); ++cell)
        blaze.push_back({.cell = cell, .addHeat = 15});
    std::array<std::vector<std::size_t>, 2> deltas;
    for (FireSim& fire : fires)
        fire.queueAll(blaze, {.tick = 2});
    while (deltas[1].size() < 5)
        deltas[1].push_back(fires[1].tick().cells.size());
    ASSERT_EQ(deltas[1][1], blaze.size());

    const auto collect = [&] {
        while (const auto tick = fires[0].poll())
            deltas[0].push_back(tick->cells.size());
    };
    VisualField field(fires[0]);
    frame([&] { fires[0].submit(3); });
    frame([&] {
        fires[0].submit(2);
        field.request(fires[0]);
    });
    for (int count = 0; count < 10; ++count) {
        gpu.waitUntilIdle();
        VkCommandBuffer commands = gpu.beginFrame();
        recorder.begin();
        if (count > 0)
            collect();
        field.poll(fires[0]);
        recorder.record(commands);
        collect(); // It finds the overflow when nothing may start.
        gpu.submitFrame();
        recorder.submitted();
    }
    EXPECT_EQ(deltas[0], deltas[1]);
    EXPECT_FALSE(field.pending());
    VisualField expected(fires[1]);
    expected.update(fires[1]);
    EXPECT_EQ(field.read(), expected.read());
}

/// Returns how many texels that took.
template <typename Texel>
std::size_t patch(std::vector<Texel>& copy, Size size, const FieldChanges<Texel>& changes) {
    for (const auto& [box, firstTexel] : changes.patches) {
        const Grid inBox(box.size);
        for (std::uint32_t index = 0; index < inBox.cellCount(); ++index) {
            const Position at = inBox.position(index);
            copy[Grid(size).index(box.origin.x + at.x, box.origin.y + at.y, box.origin.z + at.z)] =
                changes.texels[firstTexel + index];
        }
    }
    return changes.texels.size();
}

TEST_F(HostDevice, ACopyPatchedWithAVisualFieldsChangesEqualsTheField) {
    constexpr Size kSize = {75, 43, 9};
    FireSim fire(device, lawn(kSize));
    VisualField field(fire, {.form = VisualForm::Host});
    VisualField texture(fire);
    std::vector<VisualTexel> copy(fire.grid().cellCount());
    field.update(fire);
    EXPECT_EQ(patch(copy, kSize, field.changes()), 0U);

    fire.queue({.cell = fire.grid().index(74, 42, 0), .addHeat = 15});
    fire.queue({.cell = fire.grid().index(15, 7, 0), .addHeat = 15});
    for (int round = 1; round <= 6; ++round) {
        for (int update = 0; update < round; ++update) {
            fire.submit();
            field.request(fire);
        }
        while (field.pending())
            field.poll(fire);
        const std::size_t texels = patch(copy, kSize, field.changes());
        EXPECT_GT(texels, 0U);
        EXPECT_LT(texels, copy.size() * round / 8);
        texture.update(fire);
        ASSERT_EQ(copy, texture.read());
        EXPECT_TRUE(field.changes().patches.empty());
    }
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"Host"}, [&] { texture.changes(); }));
}

TEST_F(HostDevice, ACopyPatchedWithAHeightFieldsChangesEqualsTheField) {
    WaterBody pond = {.size = {100, 100}, .depth = 2, .idleMode = IdleMode::Calm};
    WaterSim water(device, {}, {{pond}});
    HeightField field(water, {.columns = 90, .rows = 70, .form = VisualForm::Host});
    std::vector<HeightTexel> copy(Grid(field.size()).cellCount());
    field.update(water);
    EXPECT_EQ(patch(copy, field.size(), field.changes()), 0U);

    water.queue(Splash{.position = {44, 0, 44}, .radius = 4});
    frame([&] {
        for (int count = 0; count < 6; ++count) {
            water.submit();
            field.request(water);
        }
    });
    std::uint64_t shown = 0;
    while (field.pending())
        shown = field.poll(water).value_or(shown);
    EXPECT_EQ(shown, 6U);
    EXPECT_THAT(patch(copy, field.size(), field.changes()),
                testing::AllOf(testing::Gt(0U), testing::Lt(copy.size() / 4)));
    EXPECT_EQ(copy, field.read());

    pond.idleMode = IdleMode::Chop;
    water.queueBody(0, pond);
    water.submit();
    field.update(water);
    const FieldChanges<HeightTexel> changes = field.changes();
    EXPECT_EQ(changes.patches.size(), 1U);
    patch(copy, field.size(), changes);
    EXPECT_EQ(copy, field.read());
}

TEST_F(HostDevice, AHeightFieldBlendsIntoALinkedBodyAtAnotherLevel) {
    const WaterBody lower = {.size = {20, 20}};
    const WaterBody upper = {.size = {20, 20}, .transform = {.position = {12, 0.5F, 0}}};
    WaterSim water(device, {}, {{lower, upper}});
    HeightField field(water, {.columns = 10, .rows = 1, .form = VisualForm::Buffer});
    field.update(water);
    float x = -9;
    for (const HeightTexel& texel : field.read()) {
        EXPECT_NEAR(fromHalf(texel.height), water.sample({{x, -1, 0}}).height, 0.003) << x;
        x += 2;
    }
}

TEST_F(HostDevice, AHeightFieldHoldsTheSurfaceThatQueriesGive) {
    // A quarter turn about y takes local x to world -z, and local z to world x.
    const WaterBody lake = {.size = {40, 24},
                            .depth = 3,
                            .transform = {.position = {7, 2, -5}, .rotation = {0, 1, 0, 1}}};
    WaterBody side = WaterBody::planar();
    side.idleMode = IdleMode::Sine;
    WaterSim water(device, {}, {{lake, side}});
    water.queue(Splash{.position = {10, 2, -12}, .radius = 6, .depth = 1.2F, .foam = 1});
    water.submit(5);

    HeightField field(water, {.columns = 20, .rows = 12});
    EXPECT_EQ(field.update(water), 5U);
    const std::vector<HeightTexel> texels = field.read();
    std::vector<WaterProbe> probes;
    for (int z = -11; z < 12; z += 2) {
        for (int x = -19; x < 20; x += 2)
            probes.push_back({{static_cast<float>(7 + z), 2, static_cast<float>(-5 - x)}});
    }
    const std::vector<WaterSample> samples = water.query(probes);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const WaterSample& sample = samples[index];
        ASSERT_NEAR(2 + fromHalf(texels[index].height), sample.height, 0.003);
        ASSERT_NEAR(fromHalf(texels[index].slopeX), -sample.normal.x / sample.normal.y, 0.003);
        ASSERT_NEAR(fromHalf(texels[index].slopeZ), -sample.normal.z / sample.normal.y, 0.003);
        ASSERT_NEAR(fromHalf(texels[index].foam), sample.foam, 0.01);
    }
    EXPECT_LT(std::ranges::min(samples, {}, &WaterSample::ripple).ripple, -0.2);

    // A tick early, but with the idle waves run on by a tick.
    HeightField line(water, {.body = 1});
    ASSERT_EQ(line.size(), (Size{64, 1, 1}));
    line.update(water, 1.0F / kWaterTicksPerSecond);
    water.submit();
    EXPECT_NEAR(16 + fromHalf(line.read()[40].height), water.sample({{4.25F, 0, 0}, true}).height,
                0.001);

    constexpr ErrorCode kBad = ErrorCode::InvalidArgument;
    EXPECT_TRUE(failsWith(kBad, {"2"}, [&] { HeightField(water, {.body = 2}); }));
    EXPECT_TRUE(failsWith(kBad, {"rows"}, [&] { HeightField(water, {.rows = -1}); }));
    EXPECT_TRUE(failsWith(kBad, {"seconds"}, [&] { field.request(water, NAN); }));
}

} // namespace
} // namespace wildfire::test
