// The command on flowing water.
#include "files.hpp"

namespace wildfire::test {
namespace {

class FlowCommand : public ProgramTest {
protected:
    static long long getVolume(const JsonValues& values, const std::string& key) {
        return std::stoll(values.at("/water/" + key));
    }
};

TEST_F(FlowCommand, DamBreakSpreadsConservesItsVolumeAndResumes) {
    const std::string run = "run --scenario dam-break --width 48 --height 32 --depth 4";
    const JsonValues start = json(run + " --ticks 0");
    const JsonValues end = json(run + " --ticks 400 --record run.wfr");
    EXPECT_EQ(end.at("/water/volumeStart"), start.at("/water/volume"));
    EXPECT_GT(getVolume(end, "wetColumns"), getVolume(start, "wetColumns"));
    EXPECT_GT(getVolume(end, "volumeIn"), 0);
    EXPECT_GT(getVolume(end, "volumeOut"), 0);
    EXPECT_EQ(json("replay run.wfr").at("/digest"), end.at("/digest"));

    json(run + " --ticks 250 --save half.wfs");
    const JsonValues resumed = json("run half.wfs --ticks 150");
    EXPECT_EQ(resumed.at("/digest"), end.at("/digest"));
    EXPECT_EQ(resumed.at("/water/volumeStart"), start.at("/water/volume"));
    EXPECT_TRUE(containsAll(withoutVulkan("preview half.wfs").out, {"48 x 32 cells", "~~"}));
}

TEST_F(FlowCommand, ATimberbornSourceFeedsARiverThatLeavesTheMap) {
    directory.write("world.json", R"({"GameVersion":"0.6.9","Singletons":{
        "MapSize":{"Size":{"X":6,"Y":3}},
        "TerrainMap":{"Heights":{"Array":"3 3 3 3 3 3 3 2 2 1 1 1 3 3 3 3 3 3"}}},
        "Entities":[{"Template":"WaterSource","Components":{
            "WaterSource":{"SpecifiedStrength":2,"CurrentStrength":0.5},
            "BlockObject":{"Coordinates":{"X":1,"Y":1,"Z":2}}}}]})");
    const JsonValues values = json("run world.json --flow --ticks 600");
    EXPECT_EQ(getVolume(values, "wetColumns"), 5);
    EXPECT_GT(getVolume(values, "volumeOut"), 0);
    EXPECT_EQ(getVolume(values, "volumeIn"), 5 << 18) << "0.5 m^3/s for 10 s";

    EXPECT_EQ(json("run world.json --flow --seconds 10").at("/digest"), values.at("/digest"));
    EXPECT_TRUE(containsAll(withoutVulkan("preview world.json --flow --unlink debris").out,
                            {"without debris"}));
    EXPECT_TRUE(failed(withoutVulkan("run world.json --unlink debris"), 2, {"for the world"}));

    ASSERT_TRUE(succeeded(withoutVulkan("init world.json --flow --out river.toml")));
    EXPECT_EQ(json("run river.toml --ticks 600").at("/water/volume"), values.at("/water/volume"));
    EXPECT_TRUE(succeeded(withoutVulkan("preview river.toml")));
}

} // namespace
} // namespace wildfire::test
