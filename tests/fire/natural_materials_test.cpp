// FireMaterials, and how its entries burn.
#include "fire/natural_worlds.hpp"

#include <gmock/gmock.h>
#include <wildfire/fire/replay.hpp>
#include <wildfire/save.hpp>

namespace wildfire::test {
namespace {

TEST(FireMaterials, SpeedsSpanFiftyToOneAndNoMaterialDiesOut) {
    const FireMaterials table;
    for (const FireMaterial& material : table.entries())
        EXPECT_GT(measureFrontSpeed(material.name, 0, FireRules::natural(), 1),
                  0.0007 * material.spreadSpeed)
            << material.name;
    EXPECT_GT(measureFrontSpeed("gunpowder"), 50 * measureFrontSpeed("peat"));
    EXPECT_GT(measureFrontSpeed("oil"), 20 * measureFrontSpeed("coal"));
}

TEST(FireMaterials, AWindingTrailBurnsToItsEnd) {
    for (const char* material : {"fuse", "gunpowder"})
        EXPECT_EQ(countSuccesses([&](int seed) {
                      TurnedWorld world(seed, 48, 12);
                      world.setWind({seed % 2 == 0 ? -1.0F : 0.0F, 0});
                      Position end = {1, 24, 5};
                      world.fill({end}, material, 15);
                      for (std::uint32_t step = 0; end.x < 46; ++step) {
                          const std::uint32_t random = cellHash(step, 0, seed);
                          const int z = std::clamp(end.z + static_cast<int>(random % 3) - 1, 1, 10);
                          end = random % 5 == 0
                                    ? Position{end.x, end.y, std::max(end.z - 1, 1)}
                                    : Position{end.x + 1,
                                               end.y + static_cast<int>(random / 3 % 3) - 1, z};
                          world.fill({end}, material, end.x == 1 ? 15 : 0);
                      }
                      return world.spreadsTo({end});
                  }),
                  kSeedCount)
            << material;
}

TEST(FireMaterials, ACellWithoutOneBurnsByItsKindOrItsFields) {
    const FireMaterials table;
    const auto getName = [&](Cell cell, MaterialKind kind) {
        return table.at(table.identify(cell, Material({.kind = kind}))).name;
    };
    EXPECT_EQ(getName(cells::kGrass, MaterialKind::Air), "grass");
    EXPECT_EQ(getName(cells::kBrush, MaterialKind::Air), "brush");
    EXPECT_EQ(getName(cells::kTimber, MaterialKind::Air), "logs");
    EXPECT_EQ(getName(cells::kBuilding, MaterialKind::Air), "planks");
    EXPECT_EQ(getName(cells::kTimber, MaterialKind::Foliage), "leaves");

    FireSim fire(device(), {.size = {1, 1, 1}, .rules = FireRules::natural()},
                 std::array{cells::kTimber.withHeat(15)});
    EXPECT_NEAR(runUntilOut(fire, 1000), table.at(table.getIndex("logs")).burnTicks, 20);
}

TEST(FireMaterials, AWordKeepsItsKindColourAndOwnerBesideTheIndex) {
    for (int index = 0; index < FireMaterials::kMaxCount; ++index) {
        const auto kind = static_cast<MaterialKind>(4 + index % 8);
        const Material owned({.kind = kind, .owner = 262143 - index, .fireMaterial = index});
        EXPECT_EQ(owned.fireMaterial(), index);
        EXPECT_EQ(owned.kind(), kind);
        EXPECT_EQ(owned.owner(), 262143 - index);
        EXPECT_EQ(owned.sourceContamination() + owned.soilContamination(), 0);
        EXPECT_EQ(Material({.kind = kind, .colour = 0xff8200, .fireMaterial = index}).colour(),
                  0xff8200);
    }
    EXPECT_THROW(Material({.kind = MaterialKind::Rock, .fireMaterial = 1}), Error);
    EXPECT_THROW(Material({.kind = MaterialKind::Goods, .owner = 262144, .fireMaterial = 1}),
                 Error);
}

TEST(FireMaterials, ABurntOutCellBecomesItsProductInTheNextTick) {
    TurnedWorld world(4, 8, 4);
    world.map.fireMaterials =
        FireMaterials(std::array{FireMaterial{.name = "wood", .becomes = "charcoal"},
                                 FireMaterial{.name = "charcoal", .becomes = "air"}});
    const FireMaterials& table = world.map.fireMaterials;
    world.fill({{3, 3, 1}}, "wood", 15);
    const std::array index = {world.getIndex({3, 3, 1})};
    FireSim fire = world.start();
    for (const Material expected : {table.getMaterial("charcoal"), Material()}) {
        while (findBurntOutCells(fire.tick()).empty())
            ASSERT_LT(fire.tickCount(), 300U);
        const FireSample burnt = fire.query(index).front();
        EXPECT_TRUE(burnt.cell.terrain());
        EXPECT_EQ(table.getProduct(burnt.cell, burnt.material), expected);
        fire.tick();
        EXPECT_EQ(fire.query(index).front().material, expected);
    }
    EXPECT_FALSE(fire.cell(index[0]).terrain());
    EXPECT_TRUE(runUntilAsleep(fire, 200));
}

TEST(FireMaterials, ResidueAndEntitiesStaySolid) {
    FireMap map({40, 40, 2});
    fill(map, {{}, {40, 20, 1}}, cells::kBuilding.withHeat(15), {.kind = MaterialKind::Building});
    fill(map, {{0, 20, 0}, {40, 20, 1}}, cells::kBuilding.withHeat(15),
         {.kind = MaterialKind::Building, .owner = 7});
    FireSim fire(device(), {.size = map.grid.size(), .rules = FireRules::natural()},
                 getFireContent(map));
    ASSERT_TRUE(runUntilAsleep(fire, 1000));
    EXPECT_THAT(std::ranges::count_if(fire.cells({{}, {40, 20, 1}}), &Cell::terrain),
                testing::AllOf(testing::Gt(160), testing::Lt(240)));
    EXPECT_EQ(std::ranges::count_if(fire.cells({{0, 20, 0}, {40, 20, 1}}), &Cell::terrain), 800);
}

TEST(FireMaterials, AnInvalidTableNamesTheCause) {
    const auto expectRejected = [](std::vector<FireMaterial> entries, const char* cause) {
        EXPECT_THAT([&] { return FireMaterials(entries); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    };
    expectRejected({{.name = "tar", .heat = 3}}, "'tar': heat is 3");
    expectRejected({{.name = "tar", .kind = MaterialKind::Water}}, "kind is water");
    expectRejected({{.name = "tar"}, {.name = "tar"}}, "defined twice");
    expectRejected({{.name = "tar", .becomes = "soot"}}, "named 'soot'");
    expectRejected({{.name = "tar", .becomes = "coal"}, {.name = "coal", .becomes = "tar"}},
                   "cycle");
    expectRejected({{}}, "name");
    std::vector<FireMaterial> entries;
    while (entries.size() < 244)
        entries.push_back({.name = std::to_string(entries.size())});
    EXPECT_EQ(FireMaterials(entries).size(), 256);
    entries.push_back({.name = "tar"});
    expectRejected(entries, "at most 256");
}

TEST(FireMaterials, ATermWithoutMaterialSpreadIsRejected) {
    EXPECT_THAT([] { validate(FireRules{.rain = 5}); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("rain needs materialSpread")));
}

TEST(FireMaterials, NeedTransport) {
    TurnedWorld world(1, 4, 2);
    world.fill({{1, 1, 1}}, "oil");
    const FireSettings settings = {
        .size = world.map.grid.size(), .rules = FireRules::natural(), .transport = false};
    EXPECT_THAT([&] { return FireSim(device(), settings, getFireContent(world.map)); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("transport is off")));
}

TEST(FireMaterials, SavesAndLogsKeepMaterialsWindFieldsAndWeather) {
    TurnedWorld world(4, 32, 8);
    world.map.fireMaterials = FireMaterials(std::array{
        FireMaterial{.name = "reed", .spreadSpeed = 200, .embers = 99, .becomes = "air"}});
    world.map.windField = {{.width = 1, .height = 1, .originX = -5}, std::array{Wind{0.5F, 0}}};
    world.fill({{0, 0, 1}, {32, 32, 1}}, "reed");
    world.fill({{8, 8, 1}}, "reed", 15);
    FireSim fire = world.start();
    const FireRecorder recorder(fire);
    fire.queueWindField(
        {{.width = 2, .height = 1, .spacing = 16}, std::array{Wind{0, 1}, Wind{-1, 0}}},
        {.tick = 30});
    fire.queueRules(makeNaturalWith(&FireRules::rain, 30), {.tick = 40});
    run(fire, 20);
    const std::optional<FireSnapshot> loaded =
        decodeSave(encodeSave({.fire = fire.snapshot()})).fire;
    ASSERT_EQ(loaded, fire.snapshot());
    FireSim resumed(device(), loaded.value_or(FireSnapshot()));
    run(fire, 60);
    run(resumed, 60);
    EXPECT_EQ(resumed.digest(), fire.digest());
    const ReplayResult replayed = replayFire(device(), recorder.log());
    EXPECT_FALSE(replayed.difference);
    EXPECT_EQ(replayed.digest, fire.digest());
}

TEST(FireMaterials, NeedNoMoreMemoryThanSixteenBytesACell) {
    FireSim fire(device(), {.size = {128, 128, 32}, .rules = FireRules::natural()});
    fire.tick();
    EXPECT_LE(fire.memory().state, std::uint64_t{16} * fire.grid().cellCount());
}

} // namespace
} // namespace wildfire::test
