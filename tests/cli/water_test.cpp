// The command with water, and `doctor`.
#include "files.hpp"

#include "platform/subprocess.hpp"

namespace wildfire::test {
namespace {

constexpr const char* kPoolScene = R"([Pool]
    [WaterBody3D]
        shape = { type = box, size = (16, 4, 16) }
        idle = calm
        flow = (0, 0)
    [/WaterBody3D]
[/Pool]
[Float] [RigidBody3D] density = 0.25 position = (2, 1, -3) [/RigidBody3D] [/Float]
[Slab] parent = @Float
    [CollisionShape3D] shape = { type = box, size = (3, 1, 3) } [/CollisionShape3D]
[/Slab]
[Lamp] [PointLight3D/] [/Lamp]
)";

class WaterCommand : public ProgramTest {
protected:
    WaterCommand() { directory.write("pool.scn", kPoolScene); }
};

TEST_F(WaterCommand, InterruptedRunMatchesAnUninterruptedRun) {
    const JsonValues whole = json("run pool.scn --ticks 480 --trace whole.csv --record whole.wfr");
    EXPECT_EQ(whole.at("/water/waterBodies"), "1");
    EXPECT_EQ(whole.at("/water/rigidBodies"), "1");
    EXPECT_EQ(whole.at("/water/afloat"), "1");
    EXPECT_NE(whole.at("/water/signals/Pool_Entered"), "0");

    const Arguments rows = split(readText(directory / "whole.csv"), '\n');
    ASSERT_EQ(rows.size(), 481U);
    EXPECT_EQ(rows[0], "tick,time,body,x,y,z,qx,qy,qz,qw");
    EXPECT_EQ(rows[1],
              "1,0.016667,Float,2.000000,0.997275,-3.000000,0.000000,0.000000,0.000000,1.000000");
    EXPECT_NEAR(std::stod(split(rows.back(), ',').at(4)), 0.25, 0.02);

    json("run pool.scn --ticks 77 --save part.wfs");
    const JsonValues rest = json("run part.wfs --ticks 403 --trace rest.csv --record rest.wfr");
    EXPECT_EQ(rest.at("/digest"), whole.at("/digest"));
    EXPECT_EQ(split(readText(directory / "rest.csv"), '\n').at(403), rows.back());
    for (const char* log : {"whole.wfr", "rest.wfr"})
        EXPECT_EQ(json(std::string("replay ") + log).at("/digest"), whole.at("/digest"));

    const ProcessResult checked = withoutVulkan("doctor part.wfs rest.wfr");
    EXPECT_TRUE(
        containsAll(checked.out, {"OK, a save of water", "OK, a log of 403 ticks of water"}));
    EXPECT_TRUE(failed(withoutVulkan("run part.wfs --wind 1,0"), 2, {"--wind is for a new world"}));
}

TEST_F(WaterCommand, PicturesFollowTheOptions) {
    const std::string run = "run --scenario pond --ticks 2 --resolution 64x36 --quality draft ";
    EXPECT_TRUE(succeeded(wildfire(run + "--image plain.png --frames film")));
    EXPECT_TRUE(succeeded(wildfire(run + "--image debug.png --debug-water")));
    EXPECT_EQ(loadPng(directory / "film/frame-00002.png").width(), 64);
    EXPECT_FALSE(loadPng(directory / "plain.png") == loadPng(directory / "debug.png"));
}

TEST_F(WaterCommand, VideoPlaysInRealTimeByDefault) {
    if (!platform::findProgram("ffmpeg"))
        GTEST_SKIP() << "ffmpeg is not installed";
    const std::string run =
        "run --scenario pond --ticks 6 --resolution 32x18 --quality draft --video a.mp4 ";
    for (const auto& [options, frames] : {std::pair("", " 3 in a.mp4"),
                                          {"--fps 120", " 12 in a.mp4"},
                                          {"--frame-every 1", " 6 in a.mp4"},
                                          {"--frames film", " 6 in film"}})
        EXPECT_TRUE(containsAll(wildfire(run + options).out, {frames})) << options;
}

TEST_F(WaterCommand, BodiesThatNoWaterCanActOnAreNamed) {
    directory.write("dry.scn", R"([W] [WaterBody3D] collision_mask = [2] [/WaterBody3D] [/W]
        [Flat] [RigidBody2D] collision_layers = [1] [/RigidBody2D] [/Flat]
        [Afloat] [RigidBody3D] collision_layers = [1] [/RigidBody3D] [/Afloat]
        [Masked] [RigidBody3D/] [/Masked])");
    const ProcessResult result = withoutVulkan("doctor dry.scn");
    EXPECT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.err, {"dry.scn: no water acts on Flat, Masked;"}));
    EXPECT_EQ(withoutVulkan("doctor pool.scn").err.find("no water"), std::string::npos);
}

TEST_F(WaterCommand, PreviewNeedsNoDevice) {
    const ProcessResult preview = withoutVulkan("preview pool.scn --water-quality high");
    EXPECT_TRUE(containsAll(
        preview.out, {"pool, 1 water body, 1 rigid body", "16 x 16 m, 4 m deep; high", "~ooo"}));
    EXPECT_TRUE(containsAll(preview.err, {"skipped 1 PointLight3D (Lamp)"}));
}

TEST_F(WaterCommand, InvalidScenesAreRejectedWithoutADevice) {
    directory.write("cycle.scn", "[A] parent = @B [/A]\n[B] parent = @A [/B]");
    directory.write("empty.scn", "# Nothing yet.");
    EXPECT_TRUE(
        failed(withoutVulkan("run cycle.scn"), 2, {"cycle.scn: line 2, column 5", "cycle"}));
    EXPECT_TRUE(failed(withoutVulkan("run empty.scn"), 2, {"has no WaterBody2D"}));
}

TEST_F(WaterCommand, MisusedOptionsAreRejectedWithoutADevice) {
    EXPECT_TRUE(failed(withoutVulkan("run pool.scn --trace pool.scn"), 2, {"--trace"}));
    EXPECT_TRUE(failed(withoutVulkan("run pool.scn --width 9"), 2, {"is for a --scenario"}));
    EXPECT_TRUE(
        failed(withoutVulkan("run --scenario valley --trace a.csv"), 2, {"is for the water"}));
}

TEST_F(WaterCommand, RemovedFieldIsAnErrorOnlyInDoctor) {
    directory.write("old.scn",
                    "[W] [WaterBody3D]\nresolution = (8, 8)\nlod_far = 9 [/WaterBody3D] [/W]");
    const Arguments messages = {"old.scn: line 2: resolution was removed", "line 3: lod_far",
                                "quality"};
    const ProcessResult run = wildfire("run old.scn --ticks 1");
    EXPECT_TRUE(succeeded(run));
    EXPECT_TRUE(containsAll(run.err, messages));
    EXPECT_TRUE(failed(withoutVulkan("doctor old.scn"), 2, messages));
    EXPECT_TRUE(succeeded(withoutVulkan("doctor pool.scn")));
}

TEST_F(ProgramTest, DoctorChecksEachTextFormat) {
    struct Sample {
        const char* name;
        const char* kind;
        const char* sound;
        const char* faulty;
        const char* fault;
    };
    const std::vector<Sample> samples = {
        {"rules.toml", "fire rules", "sideChance = 90", "sideChanse = 90", "sideChance"},
        {"goods.toml", "consequences", "ashGood = 'Dust'", "ashGood = 'Dust'\ngods = 1", "goods"},
        {"sand.toml", "sand materials", "base = 'classic'", "base = 'clasic'", "classic"},
        {"mods.toml", "a Timberborn catalogue", "Elm = {class = 'tree'}", "Elm = {class = 'tre'}",
         "tree"},
        {"fire.jsonl", "fire changes", R"({"tick":3,"cellIndex":12,"setWater":3})",
         R"({"tick":3,"cellIndex":12,"setWater":9})", "setWater"},
        {"wind.jsonl", "forest changes", R"({"tick":3,"wind":{"x":1,"z":0}})",
         R"({"tick":3,"wind":{"x":"far"}})", "far"},
        {"paint.jsonl", "sand strokes", R"({"tick":3,"material":"oil","from":[9,2]})",
         R"({"tick":3,"material":"oill","from":[9,2]})", "oill"},
        {"fir.csv", "measured mass loss", "case,time_s,mass_loss_rate_kg_s\na,1,2\nb,1,2",
         "time_s,mass_loss_rate_kg_s\n1,much", "much"},
        {"heap.sand", "an input for sand", ".s.\n###", ".s.\n# #", "column 2"},
    };
    for (const Sample& sample : samples) {
        const std::string command = std::string("doctor ") + sample.name;
        directory.write(sample.name, sample.sound);
        const ProcessResult result = withoutVulkan(command);
        EXPECT_TRUE(succeeded(result));
        EXPECT_TRUE(containsAll(result.out, {sample.kind}));
        directory.write(sample.name, sample.faulty);
        EXPECT_TRUE(failed(withoutVulkan(command), 2, {sample.name, "line ", sample.fault}));
    }
}

TEST_F(ProgramTest, DoctorAcceptsValidGridInputs) {
    saveFixture(directory / "grid.json", parseMapRows({"\"*\""}));
    saveTimberborn(directory / "map.timber", {});
    EXPECT_TRUE(succeeded(withoutVulkan("doctor grid.json map.timber")));
}

TEST_F(ProgramTest, DoctorDistinguishesACaptureFromAFixture) {
    saveFixture(directory / "grid.json", parseMapRows({"\"*\""}));
    // A key of a capture does not make a valid fixture invalid.
    EXPECT_TRUE(succeeded(wildfire("run grid.json --ticks 1 --capture run.json")));
    directory.write("noted.json",
                    R"({"tickCount": 4, )" + readText(directory / "grid.json").substr(1));
    EXPECT_TRUE(containsAll(withoutVulkan("doctor run.json noted.json").out,
                            {"run.json: OK, a capture", "noted.json: OK, an input for fire"}));
}

TEST_F(ProgramTest, DoctorChecksChangesAgainstTheGrid) {
    saveFixture(directory / "grid.json", parseMapRows({"\"*\""}));
    directory.write("far.jsonl", R"({"tick":3,"cellIndex":12,"setWater":3})");
    EXPECT_TRUE(failed(withoutVulkan("doctor grid.json --changes far.jsonl"), 2, {"cellIndex"}));
}

TEST_F(ProgramTest, DoctorReportsEveryDamagedFile) {
    Arguments damaged = {"bad.json", "bad.timber", "bad.wfs", "bad.wfr",
                         "bad.ply",  "bad.sand",   "bad.scn"};
    std::string command = "doctor absent.scn";
    for (std::string& name : damaged) {
        directory.write(name, "?{");
        command += " " + name;
        name += ": ";
    }
    damaged.emplace_back("8 of 8 files have errors");
    EXPECT_TRUE(failed(withoutVulkan(command), 2, damaged));
}

} // namespace
} // namespace wildfire::test
