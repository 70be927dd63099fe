// Entity states, the layouts of early game versions, and the base game's footprints.
#include "base/format.hpp"
#include "consequences/timberborn/timber_file.hpp"
#include "support/sources.hpp"

namespace wildfire::test {
namespace {

int sumEntityFuel(const TimberbornWorld& world) {
    int fuel = 0;
    for (const std::uint32_t index : world.settlement.entities.at(0).cells)
        fuel += world.map.cells[index].fuel();
    return fuel;
}

TimberbornWorld readSingleEntity(std::string_view name, std::string_view components = "") {
    return TimberFile(8, 8).addEntity(name, {1, 1, 1}, "", components).read();
}

std::string formatDelivery(std::string_view good, int amount) {
    return formatText(
        R"("Inventory:ConstructionSite":{{"Storage":{{"Goods":[{{"Good":"{}","Amount":{}}}]}}}})",
        good, amount);
}

TEST(TimberbornState, SourcesHaveTheirCurrentStrengthFootprintAndContamination) {
    const auto formatSource = [](double strength) {
        return formatText(R"("WaterSource":{{"SpecifiedStrength":4,"CurrentStrength":{}}})",
                          strength);
    };
    const Hydrology hydrology =
        TimberFile(8, 1)
            .addSingleton("WaterMapNew", R"("WaterColumns":{"Array":"0 0.25:0.5:0:1 0 0 0 0 0 0"})")
            .addEntity("WaterSource", {1, 0, 1}, "", formatSource(1.5))
            .addEntity("WaterSource", {2, 0, 1}, "", formatSource(0))
            .addEntity("BadwaterSource", {7, 0, 1}, R"("Orientation":"Cw270")", formatSource(3))
            .addEntity("Dam.Folktails", {3, 0, 1})
            .addEntity("Levee.Folktails", {4, 0, 1})
            .read()
            .report.hydrology;
    EXPECT_EQ(hydrology,
              (Hydrology{{{{{1, 0, 1}, {1, 1, 1}}, 1.5F, 0}, {{{5, 0, 1}, {3, 3, 1}}, 3, 1}},
                         {{{1, 0, 1}, 0.25F, 0.5F}},
                         {{{3, 0, 1}, 0.65F}},
                         true}));
}

TEST(TimberbornState, ACutTreeIsAStumpWithItsUnhauledLogs) {
    const TimberbornWorld world = readSingleEntity("Oak", R"(
        "Yielder:Cuttable":{"Yield":{"Good":"Log","Amount":0}},
        "Inventory:GoodStack":{"Storage":{"Goods":[{"Good":"Log","Amount":3}]}})");
    const Settlement::Entity& stump = world.settlement.entities.at(0);
    ASSERT_EQ(stump.cells, std::vector{world.map.grid.index(1, 1, 1)});
    EXPECT_EQ(world.map.materials[stump.cells[0]].kind(), MaterialKind::Trunk);
    EXPECT_TRUE(stump.dead);
    EXPECT_EQ(stump.goods, (Goods{{"Log", 3}}));

    const auto standing =
        readSingleEntity("Oak", R"("Yielder:Cuttable":{"Yield":{"Good":"Log","Amount":8}})");
    EXPECT_EQ(sumEntityFuel(standing), sumEntityFuel(readSingleEntity("Oak")));
}

TEST(TimberbornState, AConstructionSiteHasTheFuelOfItsDeliveredGoods) {
    for (const std::string state :
         {R"("BlockObjectState":{"Finished":false})", R"("Constructible":{"Finished":false})"}) {
        const auto getSiteFuel = [&](std::string_view good, int amount) {
            return sumEntityFuel(
                readSingleEntity("Lodge.Folktails", state + "," + formatDelivery(good, amount)));
        };
        EXPECT_EQ(getSiteFuel("Log", 3), 18);
        EXPECT_EQ(getSiteFuel("ModdedBoard", 2), 8);
        EXPECT_EQ(getSiteFuel("MetalBlock", 5), 0);
        EXPECT_EQ(getSiteFuel("Log", 500), sumEntityFuel(readSingleEntity("Lodge.Folktails")));

        const Settlement::Entity site =
            readSingleEntity("Lodge.Folktails", state).settlement.entities.at(0);
        EXPECT_TRUE(site.unfinished && site.cells.empty() && site.goods == Goods());
        for (const char* name : {"Path", "TerrainBlock.Folktails"})
            EXPECT_EQ(readSingleEntity(name, state).map.cells, TimberFile(8, 8).read().map.cells)
                << name;
    }
}

TEST(TimberbornState, AFinishedBuildingWithNoInvestedGoodsHasUnknownGoods) {
    const auto world = readSingleEntity(
        "Lodge.Folktails", R"("Constructible":{"Finished":true},"Inventory:ConstructionSite":{})");
    EXPECT_EQ(sumEntityFuel(world), 4 * cells::kBuilding.fuel());
    EXPECT_FALSE(world.settlement.entities.at(0).goods);
}

TEST(TimberbornVersions, LivingCreaturesAreReadFromEitherComponent) {
    for (const std::string component : {R"("Beaver")", R"("Character")"}) {
        const std::string start = component + R"(:{"Position":{"X":3.5,"Y":1,"Z":2.5},"Alive":)";
        const TimberbornWorld world = TimberFile(8, 8)
                                          .addEntity("BeaverAdult", {}, "", start + "true}")
                                          .addEntity("Otter", {}, "", start + "true}")
                                          .addEntity("BeaverAdult", {}, "", start + "false}")
                                          .read();
        EXPECT_EQ(world.report.creatures, 2U);
        EXPECT_TRUE(
            world.settlement.creatures ==
            (std::vector<Settlement::Creature>{{"BeaverAdult", {3, 2, 1}}, {"Otter", {3, 2, 1}}}));
    }
}

TEST(TimberbornVersions, RenamedGoodsGetTheirCurrentNames) {
    const auto world = readSingleEntity("Lodge.Folktails", formatDelivery("GolemHead", 2));
    EXPECT_EQ(world.settlement.entities.at(0).goods, (Goods{{"BotHead", 2}}));
}

TEST(TimberbornVersions, WaterContaminationIsReadFromItsOwnSingleton) {
    for (const auto& [singleton, key] :
         {std::pair("ContaminationMap", "Contaminations"), {"PollutionMap", "Pollutions"}}) {
        const FireMap map =
            TimberFile(2, 1)
                .addSingleton("WaterMap", R"("WaterDepths":{"Array":"1 1"})")
                .addSingleton(singleton, formatText(R"("{}":{{"Array":"0 1"}})", key))
                .read()
                .map;
        EXPECT_EQ(map.materials[map.grid.index(0, 0, 1)].sourceContamination(), 0);
        EXPECT_EQ(map.materials[map.grid.index(1, 0, 1)].sourceContamination(), 7);
    }
}

TEST(TimberbornVersions, UnzippedJsonEqualsItsArchive) {
    TimberFile file(8, 8);
    file.addEntity("Pine", {3, 3, 1});
    std::string utf16 = "\xFF\xFE";
    for (const char character : file.json())
        utf16 += {character, '\0'};
    for (const std::string& json : {file.json(), "\xEF\xBB\xBF\n" + file.json(), utf16}) {
        const TimberbornWorld world = readTimberborn(makeSource(json));
        EXPECT_EQ(world.map.cells, file.read().map.cells);
        EXPECT_TRUE(world.settlement == file.read().settlement);
    }
    FireMap fixture = file.read().map;
    fixture.name = "Singletons";
    EXPECT_FALSE(isTimberbornJson(makeSource(writeFixture(fixture))));
    EXPECT_FALSE(isTimberbornJson(makeSource("")));
}

TEST(TimberbornVersions, TheSmallWarehouseOfEarlyVersionsIsLarger) {
    const std::string json =
        TimberFile(8, 8).addEntity("SmallWarehouse.Folktails", {1, 1, 1}).json();
    const auto countCells = [&](std::string_view version) {
        return readTimberborn(makeSource(replaced(json, "0.7.10", version)))
            .settlement.entities.at(0)
            .cells.size();
    };
    EXPECT_EQ(countCells("v20210917"), 6U);
    EXPECT_EQ(countCells("1.0.11"), 1U);
}

TEST(TimberbornFootprints, BaseGameBuildingsFillTheirBlocks) {
    for (const auto& [name, cellCount] : std::vector<std::pair<const char*, std::size_t>>{
             {"LargeWindmill.Folktails", 1 + 3 * 3 * 4},
             {"ExplosivesFactory.IronTeeth", 2 * 4 * 3},
             {"PowerShaftStraight.Folktails", 1},
             {"SuspensionBridge4x1.IronTeeth", 5},
             {"LargeBarrack.IronTeeth", 3 * 3 * 2},
             {"Observatory.Folktails", 3 * 3 * 5}}) {
        const TimberbornWorld world = readSingleEntity(name);
        EXPECT_TRUE(world.report.unknownTemplates.empty()) << name;
        EXPECT_EQ(world.settlement.entities.at(0).cells.size(), cellCount) << name;
    }
    const TimberbornWorld turbine = readSingleEntity("WindTurbine.Folktails");
    EXPECT_EQ(turbine.settlement.entities.at(0).cells.at(0), turbine.map.grid.index(2, 2, 1));
    EXPECT_EQ(sumEntityFuel(readSingleEntity("MetalPlatform3x3.Folktails")), 0);
}

TEST(TimberbornFootprints, ASmallEntityKeepsItsCellInsideALargerFootprint) {
    const TimberbornWorld world = TimberFile(8, 8)
                                      .addEntity("Agora.Folktails", {1, 1, 1})
                                      .addEntity("Bench.Folktails", {1, 1, 2})
                                      .read();
    EXPECT_EQ(world.settlement.entities.at(1).cells.size(), 1U);
}

} // namespace
} // namespace wildfire::test
