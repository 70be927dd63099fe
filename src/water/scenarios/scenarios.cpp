#include <wildfire/water/scenarios.hpp>

#include "base/checks.hpp"
#include "runtime/scenario_catalog.hpp"
#include "water/scenarios/dam_break.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wildfire {
namespace scene {
namespace {

void addJetty(WaterSceneBuilder& builder, Vector3 end, float length) {
    constexpr float kDeckHeight = 0.9F;
    constexpr float kPostSpacing = 3;
    const float postHeight = builder.water().depth + kDeckHeight + 0.5F;
    builder.addSolid(
        {.size = {2.4F, 0.2F, length}, .transform = {{end.x, kDeckHeight, end.z - length / 2}}},
        WaterSceneBuilder::kPine);
    const int pairs = std::clamp(static_cast<int>(length / kPostSpacing), 1, 12);
    for (int pair = 0; pair < pairs; ++pair) {
        const float z =
            end.z - 0.3F - length * static_cast<float>(pair) / static_cast<float>(pairs);
        for (const float x : {end.x - 1.3F, end.x + 1.3F})
            builder.addSolid({.shape = HullShape::Cylinder,
                              .size = {0.35F, postHeight, 0.35F},
                              .transform = {{x, postHeight / 2 - builder.water().depth, z}}},
                             WaterSceneBuilder::kOak);
    }
}

void buildLake(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "Lake";
    water.waveScale = 0.2F;
    water.waveLength = 9;
    water.waveSpeed = 0.7F;
    addJetty(builder, builder.at(0.12F, 0, -0.46F), builder.at(0, 0, 0.54F).z);
    builder.addRock(builder.at(-0.5F, 1.8F, -0.35F), 2.2F);
    builder.addRock(builder.at(-0.38F, 0.7F, -0.46F), 1.2F);
    builder.addRock(builder.at(0.55F, 1.1F, 0.2F), 1.5F);
    builder.addBoat(builder.at(0.3F, 0.1F, -0.34F), 5, WaterSceneBuilder::kRed);
    const Vector3 raft = builder.at(-0.2F, 0.1F, 0.1F);
    builder.addRaft(raft);
    builder.addCrate({raft.x, 0.9F, raft.z}, 1);
    // From many heights, so that the splashes come one after another.
    for (int crate = 0; crate < 10; ++crate) {
        const Vector3 position = builder.findFreePosition(0.36F, builder.drawUniform(1, 7));
        builder.randomizeRotation(builder.addCrate(position, builder.drawUniform(1.1F, 1.8F)));
    }
    for (int barrel = 0; barrel < 3; ++barrel)
        builder.randomizeRotation(
            builder.addBarrel(builder.findFreePosition(0.36F, builder.drawUniform(1, 5))));
    builder.addBuoy(builder.findFreePosition(0.36F, 3), WaterSceneBuilder::kYellow);
    builder.addBuoy(builder.findFreePosition(0.36F, 5), WaterSceneBuilder::kRed);
}

void buildRiver(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "River";
    water.idleMode = IdleMode::River;
    water.flow = {2, 0};
    water.waveScale = 0.45F;
    water.waveLength = 8;
    water.waveSpeed = 1;
    water.drag = 1.5F;
    water.look.shallowColour = {0.12F, 0.5F, 0.46F, 0.6F};
    water.look.deepColour = {0.02F, 0.2F, 0.22F, 0.94F};
    constexpr std::array<Vector3, 7> kRocks = {{{-0.2F, 1.2F, -0.3F},
                                                {-0.1F, 0.6F, 0.35F},
                                                {0.02F, 1.6F, -0.02F},
                                                {0.14F, 0.7F, -0.5F},
                                                {0.2F, 1.1F, 0.45F},
                                                {0.34F, 0.8F, 0.05F},
                                                {0.5F, 1.4F, -0.35F}}};
    for (const auto [x, height, z] : kRocks)
        builder.addRock(builder.at(x, height, z), 0.6F + 0.7F * height);
    builder.addRaft(builder.at(-0.4F, 0.1F, 0.15F));
    const auto upstream = [&](float y) {
        const float x = builder.drawUniform(-0.36F, -0.12F);
        return builder.findFreePosition(0.36F, y, builder.at(x, 0));
    };
    for (int log = 0; log < 8; ++log)
        builder.addLog(upstream(0));
    for (int pair = 0; pair < 3; ++pair) {
        builder.randomizeRotation(builder.addBarrel(upstream(0.5F)));
        builder.addCrate(upstream(0.4F), 1.2F);
    }
    builder.addBoat(builder.at(-0.58F, 0.1F, -0.3F), 4, WaterSceneBuilder::kYellow)
        .motion.rotation = {};
}

void buildStorm(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "Sea";
    water.idleMode = IdleMode::Storm;
    water.wind = {1, 0.35F};
    water.waveScale = 1;
    water.waveLength = 28;
    water.waveSpeed = 0.9F;
    water.look.deepColour = {0.01F, 0.09F, 0.13F, 1};
    water.look.shallowColour = {0.06F, 0.34F, 0.36F, 0.95F};
    water.look.shallowDepth = 4;
    water.look.crestFoamThreshold = 0.35F;
    water.look.foamAmount = 1;
    water.look.scatteringStrength = 0.45F;
    water.look.causticStrength = 0;
    builder.addRock({16, 13, -20}, 4.5F);
    builder.addRock({24, 6, -14}, 3);
    builder.addRock({-20, 4, -17}, 3);
    builder.addBoat({0, 0.5F, 0}, 11, WaterSceneBuilder::kRed).motion.rotation =
        WaterSceneBuilder::makeRotation({0, 1, 0}, 170);
    builder.addBoat({-12, 0.5F, -9}, 7, WaterSceneBuilder::kYellow);
    for (int cargo = 0; cargo < 5; ++cargo) {
        builder.randomizeRotation(builder.addCrate(builder.findFreePosition(0.11F, 1), 1.6F));
        builder.randomizeRotation(builder.addBarrel(builder.findFreePosition(0.11F, 1)));
    }
}

void buildIsland(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "Lagoon";
    water.quality = WaterQuality::Ultra;
    water.waveScale = 0.35F;
    water.waveLength = 14;
    water.waveSpeed = 0.8F;
    water.flow = {0.25F, 0};
    water.look.shallowColour = {0.06F, 0.66F, 0.68F, 0.55F};
    water.look.deepColour = {0.01F, 0.24F, 0.44F, 0.94F};
    builder.addHill({0, 4.5F, -2}, 8);
    builder.addHill({7, 2.6F, 1}, 5.5F);
    builder.addHill({-6, 2, 3}, 5);
    builder.addRock({-2, 6.2F, -4}, 2);
    builder.addRock({-14, 2.2F, -4}, 1.7F);
    builder.addRock({15, 1.4F, -7}, 1.4F);
    builder.addRock({13, 0.8F, 7}, 1);
    builder.addBoat({3, 0.1F, 13}, 6, WaterSceneBuilder::kRed);
    builder.addRaft({-15, 0.1F, 7});
    builder.addBuoy({18, 0.4F, 1}, WaterSceneBuilder::kYellow);
    builder.addBuoy({-8, 0.4F, -16}, WaterSceneBuilder::kRed);
    const Vector3 whirlpool = {-7, 0, 15};
    builder.addEmitter(
        {.profile = EmitterProfile::Vortex, .position = whirlpool, .radius = 7, .strength = 4});
    for (int crate = 0; crate < 5; ++crate)
        builder.addCrate(builder.findFreePosition(0.09F, 0.5F, whirlpool), 1.1F);
}

void buildExplosion(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "Lake";
    water.quality = WaterQuality::Ultra;
    water.waveScale = 0.1F;
    water.waveLength = 7;
    water.damping = 0.993F;
    constexpr int kCargo = 18;
    for (int piece = 0; piece < kCargo; ++piece) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(piece) / kCargo;
        const float distance = 2.6F + 1.9F * static_cast<float>(piece % 3);
        const Vector3 position = {distance * std::cos(angle), 0.2F, distance * std::sin(angle)};
        if (piece % 3 == 1)
            builder.addBarrel(position);
        else
            builder.addCrate(position, builder.drawUniform(1, 1.4F));
    }
    builder.addBoat({11, 0.1F, -6}, 5, WaterSceneBuilder::kRed);
    builder.addRock({-12, 2, -8}, 2);
    builder.addRock({-9, 0.9F, -11}, 1.2F);
    builder.addEmitter({.profile = EmitterProfile::Explosion,
                        .position = {0, -2, 0},
                        .radius = 10,
                        .strength = 14,
                        .interval = 4},
                       0.5F);
}

void buildPond(WaterSceneBuilder& builder) {
    WaterBody& water = builder.water();
    water.name = "Pond";
    water.idleMode = IdleMode::Sine;
    water.waveScale = 0.25F;
    water.waveLength = 7;
    const float bed = -water.size.y;
    const auto addPolygon = [&](std::vector<Vector3> points, Rgba colour) {
        builder.addSolid({.shape = HullShape::Polygon, .points = std::move(points)}, colour);
    };
    // The banks extend below the bed, which is drawn uneven, so that no water shows under them.
    for (const float end : {-1.0F, 1.0F})
        addPolygon({builder.at(1.1F * end, bed - 1), builder.at(0.5F * end, bed - 1),
                    builder.at(0.5F * end, bed), builder.at(0.76F * end, 0),
                    builder.at(0.88F * end, 1.2F), builder.at(1.1F * end, 1.6F)},
                   WaterSceneBuilder::kTurf);
    addPolygon({builder.at(0.1F, bed), builder.at(0.15F, 0.7F * bed), builder.at(0.25F, 0.6F * bed),
                builder.at(0.34F, 0.78F * bed), builder.at(0.38F, bed)},
               WaterSceneBuilder::kStone);

    const Vector3 plank = builder.at(-0.38F, 0.3F);
    builder.addFloater("Plank", {{HullShape::Rectangle, {5, 0.5F, 1}}}, 0.3F,
                       WaterSceneBuilder::kPine, plank);
    builder.addCrate({plank.x, 1.6F, 0}, 1);
    builder.randomizeRotation(builder.addCrate(builder.at(0.02F, 4), 1.7F));
    builder.randomizeRotation(builder.addCrate(builder.at(0.36F, 6), 1.3F));
    builder.addBuoy(builder.at(0.2F, 3), WaterSceneBuilder::kRed);
    builder.addBuoy(builder.at(0.55F, 5), WaterSceneBuilder::kYellow);
    builder.randomizeRotation(builder.addFloater("Stone", {{HullShape::Rectangle, {1.3F, 0.9F, 1}}},
                                                 2.4F, WaterSceneBuilder::kStone,
                                                 builder.at(-0.12F, 7)));
}

struct WaterScenario {
    ScenarioInfo info;
    void (*build)(WaterSceneBuilder& builder);
    bool planar = false;
};

constexpr std::array kWaterScenarios = std::to_array<WaterScenario>({
    {{"lake", "Crates fall into a lake with a jetty, a raft and a boat", {48, 48, 3}, 1},
     buildLake},
    {{"river", "Logs and barrels drift down among rocks", {72, 28, 2}, 1}, buildRiver},
    {{"storm", "Boats and lost cargo in a heavy sea", {220, 220, 25}, 1}, buildStorm},
    {{"island", "Waves around an island, and a whirlpool off its shore", {96, 96, 3}, 1},
     buildIsland},
    {{"explosion", "A charge goes off under floating cargo, every four seconds", {56, 56, 3}, 1},
     buildExplosion},
    {{"pond", "In 2D: crates, balls and a stone fall into a pond", {28, 6, 3}, 1}, buildPond, true},
    {{"dam-break", "A reservoir pours through a breach and down a valley", {160, 96, 8}, 1},
     buildDamBreak},
});

constexpr auto kWaterInfos = listScenarioInfos(kWaterScenarios);

} // namespace
} // namespace scene

std::span<const ScenarioInfo> listWaterScenarios() {
    return scene::kWaterInfos;
}

WaterScene makeWaterScenario(std::string_view name, const ScenarioSettings& settings) {
    constexpr int kMaxSideLength = 10'000;
    const auto& [info, build, planar] = scene::findScenario(scene::kWaterScenarios, "water", name);
    const Size size = scene::resolveScenarioSize(info, settings);
    requireRange("the width in metres", size.width, 1, kMaxSideLength);
    requireRange("the height in metres", size.height, 1, kMaxSideLength);
    requireRange("the depth in metres", size.depth, 1, kMaxSideLength);

    scene::WaterSceneBuilder builder(info.name, size, settings.seed.value_or(info.seed), planar);
    build(builder);
    return std::move(builder).finish();
}

} // namespace wildfire
