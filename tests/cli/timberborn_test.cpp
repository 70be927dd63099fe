// The command on unzipped Timberborn worlds, and on colonies in which nothing is lit.
#include "base/format.hpp"
#include "files.hpp"

namespace wildfire::test {
namespace {

class TimberbornCommand : public ProgramTest {
protected:
    /// Writes an early-version world of 8x1 columns with a building on each of the first few.
    /// Each element is a template and its invested good, which may be empty.
    void writeWorld(const std::vector<std::pair<std::string, std::string>>& buildings) const {
        std::string entities =
            R"({"Template":"BeaverAdult","Components":{"Beaver":{"Position":{"X":7,"Y":1,"Z":0}}}})";
        int x = 0;
        for (const auto& [name, good] : buildings) {
            entities += formatText(
                R"(,{{"Template":"{}","Components":{{"BlockObject":{{"Coordinates":{{"X":{},"Y":0,"Z":1}}}},)"
                R"("Inventory:ConstructionSite":{{"Storage":{{"Goods":[{{"Good":"{}","Amount":2}}]}}}}}}}})",
                name, x++, good);
        }
        directory.write("world.json", R"({"GameVersion":"v20210917","Singletons":{
            "MapSize":{"Size":{"X":8,"Y":1}},"TerrainMap":{"Heights":{"Array":"1 1 1 1 1 1 1 1"}}},
            "Entities":[)" + entities + "]}");
    }
};

TEST_F(TimberbornCommand, UnzippedJsonOpensLikeAnArchive) {
    writeWorld({{"Platform.Folktails", "Plank"}});
    directory.write("scene.toml", "[fire]\nsource = 'world.json'\nwetMoisture = 9\n");
    for (const std::string input : {"world.json --wet-moisture 9", "scene.toml"}) {
        const JsonValues values = json("run " + input + " --ticks 1");
        EXPECT_EQ(values.at("/consequences/creatures"), "1") << input;
        EXPECT_EQ(values.at("/consequences/buildings"), "1") << input;
    }
    EXPECT_TRUE(succeeded(withoutVulkan("doctor world.json")));
}

TEST_F(TimberbornCommand, ExplosivesKeepTheirFuelWhileNothingIsLit) {
    writeWorld({{"Dynamite.Folktails", ""},
                {"TripleDynamite.IronTeeth", ""},
                {"Detonator.Folktails", ""}});
    const JsonValues values = json("run world.json --ticks 3");
    EXPECT_EQ(values.at("/fire/fuelLeft"), values.at("/fire/fuelStart"));
    EXPECT_EQ(values.at("/fire/fuelLeft"),
              json("run world.json --ticks 0 --no-colony").at("/fire/fuelStart"));
}

TEST_F(TimberbornCommand, FireproofBuildingsHaveNoFuelFromTheStart) {
    writeWorld({{"SteelWall.Mod", "MetalBlock"}, {"Levee.Folktails", "Dirt"}});
    directory.write("scene.toml", "[fire]\nsource = 'world.json'\n");
    for (const std::string input : {"world.json", "scene.toml"}) {
        const JsonValues values = json("run " + input + " --ticks 30");
        EXPECT_EQ(values.at("/fire/fuelStart"), std::to_string(8 * cells::kGrass.fuel())) << input;
        EXPECT_EQ(values.at("/fire/fuelLeft"), values.at("/fire/fuelStart")) << input;
    }
}

} // namespace
} // namespace wildfire::test
