// `run` on inputs that have a colony.
#include "files.hpp"

namespace wildfire::test {
namespace {

class ColonyCommand : public ProgramTest {
protected:
    static int count(const JsonValues& values, const std::string& key) {
        return std::stoi(values.at("/consequences/" + key));
    }

    const std::string runValley = "run --scenario valley --width 64 --height 64 --depth 12 ";
};

TEST_F(ColonyCommand, UnlitRealFilesKeepTheirEntities) {
    struct Expected {
        std::string name;
        int trees;
        int buildings;
        int creatures;
    };
    for (const Expected& file : {Expected{"colony", 78, 42, 18}, Expected{"large-map", 4907, 0, 0},
                                 Expected{"caves", 1221, 0, 0}, Expected{"editor-map", 0, 0, 0}}) {
        SCOPED_TRACE(file.name);
        DATA_FILE_OR_SKIP(path, "timberborn/" + file.name + ".timber");
        const JsonValues values = json("run " + path.string() + " --ticks 100");
        EXPECT_EQ(count(values, "trees"), file.trees);
        EXPECT_EQ(count(values, "buildings"), file.buildings);
        EXPECT_EQ(count(values, "creatures"), file.creatures);
        EXPECT_EQ(count(values, "steps") > 0, file.creatures > 0);
        for (const char* loss :
             {"treesKilled", "buildingsDamaged", "goodsLost", "creatures_singed"})
            EXPECT_EQ(count(values, loss), 0) << loss;
        EXPECT_EQ(values.at("/fire/fuelLeft"), values.at("/fire/fuelStart"));
    }
}

TEST_F(ColonyCommand, BurningARealSaveEndsWithADamageReport) {
    DATA_FILE_OR_SKIP(path, "timberborn/colony.timber");
    const ProcessResult result =
        wildfire("run " + path.string() + " --ignite 7,221 --crews none --ticks 60");
    EXPECT_TRUE(containsAll(result.out, {"Damage report",
                                         "78 trees, 176 other plants, 42 buildings, 18 creatures",
                                         " damaged", " lost: ", " Log"}));
}

TEST_F(ColonyCommand, InterruptedRunMatchesAnUninterruptedRun) {
    const std::string start = runValley +
                              "--crews wardens=1,buckets=2,stampers=1 --drought "
                              "--fan 40,32,west --berm 20,0,24,10 --fertilize-trees 0,0,63,20 ";
    const JsonValues whole = json(start + "--ticks 120 --save whole.wfs");
    EXPECT_EQ(count(whole, "buckets"), 2);
    for (const char* key : {"goodsLost", "sprays", "berms", "fans", "forestry_designations"})
        EXPECT_GT(count(whole, key), 0) << key;

    json(start + "--ticks 50 --save parts.wfs --dispatch full");
    const JsonValues parts = json("run parts.wfs --ticks 70 --save parts.wfs --record rest.wfr");
    EXPECT_EQ(parts.at("/digest"), whole.at("/digest"));
    EXPECT_EQ(count(parts, "trees"), count(whole, "trees"));
    EXPECT_TRUE(readText(directory / "parts.wfs") == readText(directory / "whole.wfs"));
    EXPECT_EQ(json("replay rest.wfr").at("/digest"), whole.at("/digest"));
    EXPECT_TRUE(failed(withoutVulkan("run parts.wfs --consequences mine.toml"), 2, {"new colony"}));
}

TEST_F(ColonyCommand, PrintedDataIsEditable) {
    directory.write("same.toml", withoutVulkan("consequences").out);
    directory.write("frail.toml", "[rules]\nlethalBurn = 1\n");
    const std::string run = runValley + "--ticks 40";
    const JsonValues plain = json(run);
    EXPECT_EQ(json(run + " --consequences same.toml"), plain);
    EXPECT_GT(count(json(run + " --consequences frail.toml"), "treesKilled"),
              count(plain, "treesKilled"));
}

TEST_F(ColonyCommand, CreaturesAreInThePicturesUnlessTheColonyIsOff) {
    for (const std::string camera : {"map", "200,60"}) {
        const std::string run = runValley + "--ticks 0 --resolution 160x160 --camera " + camera;
        json(run + " --image with.png");
        EXPECT_FALSE(
            json(run + " --image without.png --no-colony").contains("/consequences/trees"));
        EXPECT_FALSE(loadPng(directory / "with.png") == loadPng(directory / "without.png"))
            << camera;
    }
}

TEST_F(ColonyCommand, UnknownTemplatesAreCountedInJson) {
    saveTimberborn(directory / "mod.timber", {.entity = "Sauna.Otters"});
    const JsonValues values = json("run mod.timber --ticks 1");
    EXPECT_EQ(count(values, "unknownTemplates/Sauna.Otters"), 1);
    EXPECT_EQ(count(values, "buildings"), 1);
}

TEST_F(ColonyCommand, TextReportsUnknownTemplates) {
    saveTimberborn(directory / "mod.timber", {.entity = "Sauna.Otters"});
    const ProcessResult result = wildfire("run mod.timber --ticks 1");
    EXPECT_TRUE(containsAll(result.out, {"Unknown", "1 Sauna.Otters"}));
}

TEST_F(ColonyCommand, CrewLargerThanThePopulationWarns) {
    saveTimberborn(directory / "mod.timber", {.entity = "Sauna.Otters"});
    const ProcessResult result = wildfire("run mod.timber --ticks 1 --crews wardens=2");
    EXPECT_TRUE(containsAll(result.err, {"asks for 2 firefighters", "0 adults"}));
}

TEST_F(ColonyCommand, InvalidOptionsFailBeforeTheDeviceIsOpened) {
    directory.write("bad.toml", "[rules]\nlethalBurn = 101\n");
    const std::pair<std::string, std::string> cases[] = {
        {runValley + "--crews warden=2", "did you mean wardens?"},
        {runValley + "--crews buckets=-1", "whole number"},
        {runValley + "--crews buckets=1,", "such as"},
        {runValley + "--berm 1,2,3", "X1,Y1,X2,Y2"},
        {runValley + "--fan 1,2", "X,Y,WAY"},
        {runValley + "--fan 1,2,wets", "did you mean west?"},
        {runValley + "--fan 64,2,west", "64,2 is outside"},
        {runValley + "--fertilize-crops 0,0,64,3", "64,3 is outside"},
        {runValley + "--no-colony --drought", "not both"},
        {runValley + "--consequences bad.toml", "lethalBurn"},
        {"run --scenario line-of-fuel --crews none", "needs a colony"}};
    for (const auto& [arguments, cause] : cases)
        EXPECT_TRUE(failed(withoutVulkan(arguments), 2, {cause}));
}

} // namespace
} // namespace wildfire::test
