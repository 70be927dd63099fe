// The command on forests.
#include "files.hpp"

namespace wildfire::test {
namespace {

class ForestCommand : public ProgramTest {
protected:
    static double field(const JsonValues& values, const std::string& key) {
        return std::stod(values.at("/forest/" + key));
    }

    /// The PLY that a preview exports, from the comments that describe its trees on.
    std::string exported(const std::string& arguments) const {
        EXPECT_TRUE(succeeded(withoutVulkan("preview --export-fixture out.ply " + arguments)));
        const std::string text = readText(directory / "out.ply");
        return text.substr(text.find("comment wildfire plot-size"));
    }

    const std::string copse =
        "--scenario forest-small --width 12 --depth 8 --height 5 --cell-size 2 ";
};

TEST_F(ForestCommand, PreviewNeedsNoGpu) {
    EXPECT_TRUE(containsAll(withoutVulkan("preview " + copse + "--wind 3,-1").out,
                            {"12 x 8 m", "wind 3,-1", " trees, ", "^ conifer", "* to be lit"}));
}

TEST_F(ForestCommand, EachStandOptionChangesTheForest) {
    const std::string plain = exported(copse);
    EXPECT_TRUE(exported(copse + "--seed 1") == plain);
    for (const char* option : {"--seed 2", "--cover 0.3", "--broadleaves 1", "--undergrowth 0.5",
                               "--moisture 1", "--slope 20", "--hills 0"})
        EXPECT_FALSE(exported(copse + option) == plain) << option;
}

TEST_F(ForestCommand, FirOptionsSetItsMass) {
    const std::string fir = "--scenario forest-fir ";
    EXPECT_TRUE(containsAll(withoutVulkan("preview " + fir).out, {"1 tree", "9.70 kg"}));
    EXPECT_TRUE(containsAll(
        withoutVulkan("preview " + fir + "--height 5 --width 2.9 --mass 57.9").out, {"57.90 kg"}));
    EXPECT_TRUE(containsAll(withoutVulkan("preview " + fir + "--moisture 0.71").out, {"14.55 kg"}));
}

TEST_F(ForestCommand, EachShapeOptionChangesTheFir) {
    const std::string fir = "--scenario forest-fir ";
    const std::string defaults = exported(fir);
    for (const char* option : {"--height 3", "--width 1", "--crown-height 1", "--fine-fuel 0.7"})
        EXPECT_FALSE(exported(fir + option) == defaults) << option;
}

TEST_F(ForestCommand, PreviewWarnsOfAPlysAxesAndOffset) {
    const auto preview = [&](const std::string& rows) {
        directory.write(
            "tree.ply",
            "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
            "property float z\nproperty float scalar_tree\nproperty float scalar_unit\n"
            "property float scalar_parent\nproperty float scalar_thickness\nend_header\n" +
                rows);
        const ProcessResult result = withoutVulkan("preview tree.ply --litter-moisture 0.1");
        EXPECT_TRUE(containsAll(result.out, {"1 tree"}));
        return result.err;
    };
    EXPECT_EQ(preview("0 0 0 0 0 -1 0.1\n0 3 0 0 0 0 0.1\n"), "");
    EXPECT_TRUE(containsAll(preview("0 0 0 0 0 -1 0.1\n0 0 3 0 0 0 0.1\n"), {"y is up"}));
    EXPECT_TRUE(
        containsAll(preview("90 0 0 0 0 -1 0.1\n90 3 0 0 0 0 0.1\n"), {"far from the origin"}));
}

TEST_F(ForestCommand, ExportKeepsTheFirebrandsAndNamesTheWeatherAsOmitted) {
    const ProcessResult result = withoutVulkan(
        "preview --export-fixture out.ply --rain 3 --time-lag 60 --firebrands 7 " + copse);
    EXPECT_TRUE(containsAll(result.out + result.err, {"the weather"}));
    EXPECT_TRUE(containsAll(readText(directory / "out.ply"), {"physics firebrands 7"}));
}

TEST_F(ForestCommand, ExportedForestRunsLikeItsScenario) {
    exported(copse + "--unlit");
    const std::string fire = "--ignite 0,0 --time-step 0.1 --seconds 2 ";
    const JsonValues grown = json("run " + copse + fire + "--wind 4,0");
    const std::string file = "run out.ply --cell-size 2 " + fire;
    const JsonValues loaded = json(file + "--wind 4,0");
    EXPECT_EQ(loaded.at("/digest"), grown.at("/digest"));
    EXPECT_EQ(loaded.at("/tick"), "20");
    EXPECT_NEAR(field(loaded, "time"), 2, 1e-5);
    for (const char* key : {"trees", "modules", "branches", "burningModules", "massLeft"})
        EXPECT_GT(field(loaded, key), 0) << key;
    EXPECT_NEAR(field(loaded, "massStart") - field(loaded, "massLeft"),
                field(loaded, "massBurnt") + field(loaded, "massEvaporated") +
                    field(loaded, "massFallen"),
                0.01);
    EXPECT_NE(json(file + "--wind -4,0").at("/digest"), loaded.at("/digest"));
}

TEST_F(ForestCommand, UnlitForestKeepsItsMass) {
    exported(copse + "--unlit");
    const ProcessResult unlit = wildfire("run out.ply --ticks 5 --json");
    EXPECT_TRUE(containsAll(unlit.err, {"nothing lights this forest"}));
    EXPECT_EQ(field(parseJsonValues(unlit.out), "massLeft"),
              field(parseJsonValues(unlit.out), "massStart"));
}

TEST_F(ForestCommand, LongTimeStepBurnsTheSameMass) {
    const std::string run = "run " + copse + "--ignite -4,0 --seconds 5";
    EXPECT_NEAR(field(json(run + " --time-step 5"), "massBurnt") / field(json(run), "massBurnt"), 1,
                0.1);
}

TEST_F(ForestCommand, TimeStepMustDivideTheDuration) {
    const std::string run = "run " + copse + "--ignite -4,0 --seconds 5";
    EXPECT_TRUE(failed(withoutVulkan(run + " --time-step 4"), 2, {"5 s", "--ticks"}));
}

TEST_F(ForestCommand, InterruptedScriptedRunMatchesAnUninterruptedRun) {
    directory.write("script.jsonl", R"({"tick": 3, "wind": {"x": 0, "z": 5}}
                                    {"time": 1.2, "water": {"x": -5, "z": 0}}
                                    {"tick": 16, "fell": {"x": 0, "z": 0, "radius": 50}})");
    const std::string start = "run " + copse + "--time-step 0.1 --changes script.jsonl ";
    const JsonValues whole = json(start + "--ticks 20");
    EXPECT_EQ(field(whole, "deadTrees"), field(whole, "trees"));

    EXPECT_LT(field(json(start + "--ticks 9 --save part.wfs"), "deadTrees"), field(whole, "trees"));
    EXPECT_TRUE(
        containsAll(withoutVulkan("preview part.wfs").out, {"saved at tick 9", "wind 0,5"}));
    const ProcessResult rest =
        wildfire("run part.wfs --ticks 11 --changes script.jsonl --record rest.wfr --json");
    EXPECT_TRUE(containsAll(rest.err, {"skipping 3 changes"}));
    EXPECT_EQ(parseJsonValues(rest.out).at("/digest"), whole.at("/digest"));
    EXPECT_EQ(json("replay rest.wfr").at("/digest"), whole.at("/digest"));
    EXPECT_TRUE(failed(withoutVulkan("run part.wfs --time-step 1"), 2, {"a save keeps"}));
}

TEST_F(ForestCommand, MassLossIsReportedBesideAMeasuredCurve) {
    directory.write("scale.csv", "Two trees\r\nCase;Time (s);Mass loss rate (kg/s)\r\n"
                                 "wet;1;0,1\r\n<dry>;1;0,5\r\n;;\r\n<dry>;3;1,5\r\n");
    const ProcessResult result =
        wildfire("run " + copse +
                 "--time-step 0.1 --seconds 3 --mass-loss loss.csv "
                 "--plot loss.svg --measured scale.csv --measured-case <dry>");
    const std::string measured = "a peak of 1.500 kg/s at 3.0 s; 2.25 kg lost";
    EXPECT_TRUE(containsAll(result.out, {measured}));
    EXPECT_TRUE(containsAll(readText(directory / "loss.svg"),
                            {"<polyline", "<circle", "&#60;dry&#62;", measured, "</svg>"}));

    const Arguments rows = split(readText(directory / "loss.csv"), '\n');
    ASSERT_EQ(rows.size(), 32U);
    EXPECT_TRUE(rows[0].starts_with("time_s,mass_loss_rate_kg_s,mass_kg,lost_kg,"));
    double summed = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
        summed += 0.1 * std::stod(split(rows[row], ',').at(1));
    EXPECT_GT(summed, 0);
    EXPECT_NEAR(std::stod(split(rows.back(), ',').at(3)), summed, summed * 1e-4);
}

TEST_F(ForestCommand, FireShowsInEveryImageOutput) {
    const std::string run = "run " + copse + "--ticks 12 --resolution 96x54 ";
    const std::string held = "--quality draft --look-at 0,2,0 ";
    json(run + held + "--image lit.png --frames frames --frame-every 6");
    json(run + held + "--image unlit.png --unlit");
    EXPECT_FALSE(loadPng(directory / "lit.png") == loadPng(directory / "unlit.png"));
    EXPECT_TRUE(loadPng(directory / "frames/frame-00002.png") == loadPng(directory / "lit.png"));
}

TEST_F(ForestCommand, MapImageHasTheRequestedResolution) {
    const std::string run = "run " + copse + "--ticks 12 --resolution 96x54 ";
    json(run + "--camera map --image map.png");
    EXPECT_EQ(loadPng(directory / "map.png").resolution(), (Resolution{96, 54}));
}

TEST_F(ForestCommand, InvalidInputFailsBeforeTheDeviceIsOpened) {
    const std::string header = "ply\nformat ascii 1.0\nelement vertex 2\nproperty int tree\n"
                               "property int unit\nproperty int parent\nproperty float x\n"
                               "property float y\nproperty float z\nproperty float thickness\n"
                               "end_header\n0 0 -1 0 0 0 0.05\n";
    directory.write("pole.ply", header + "0 0 0 0 2 0 0.02\n");
    directory.write("cycle.ply", header + "0 0 1 0 2 0 0.02\n");
    directory.write("orphan.ply", header + "0 0 2 0 2 0 0.02\n");
    directory.write("nan.ply", header + "0 0 0 0 nan 0 0.02\n");
    directory.write("cut.ply", header + "0 0 0 0 2");
    directory.write("two.csv", "case,time_s,mass_loss_rate_kg_s\na,1,2\nb,1,2\n");
    directory.write("bad.csv", "time_s,mass_loss_rate_kg_s\n1,2\n2,fast\n");
    directory.write("ref.csv", "time_s,mass_loss_rate_kg_s\n# Dry, in kg/s\n1,2\n#REF!,3\n");
    const std::pair<std::string, Arguments> cases[] = {
        {"cycle.ply", {"cycle.ply: line 13", "cycle"}},
        {"orphan.ply", {"line 13", "missing"}},
        {"nan.ply", {"line 13", "nan"}},
        {"cut.ply", {"line 13", "ends"}},
        {"pole.ply --ignite 30,0", {"outside the plot"}},
        {"pole.ply --wind 100,0", {"--wind", "60"}},
        {"pole.ply --burner 30", {"KILOWATTS,SECONDS"}},
        {"pole.ply --cover 0.5", {"is for a --scenario"}},
        {"pole.ply --rules classic", {"is for the fire"}},
        {"pole.ply --ticks 1 --seconds 1", {"not both"}},
        {"pole.ply --mass-loss pole.ply", {"--mass-loss", "pole.ply"}},
        {"pole.ply --plot a.png", {".svg"}},
        {"pole.ply --measured two.csv", {"needs --plot"}},
        {"pole.ply --plot a.svg --measured two.csv", {"--measured-case a or b"}},
        {"pole.ply --plot a.svg --measured bad.csv", {"line 3", "fast"}},
        {"pole.ply --plot a.svg --measured ref.csv", {"line 4", "#REF!"}},
        {"--scenario forest-fir --slope 5", {"is for a stand"}},
        {"--scenario forest-slope --mass 5", {"forest-fir"}}};
    for (const auto& [arguments, causes] : cases)
        EXPECT_TRUE(failed(withoutVulkan("run " + arguments), 2, causes));
}

TEST_F(ForestCommand, TheBenchLoadsTenTimesTheModulesInAtMostTwelveTimesTheMemory) {
    const JsonValues row = json("bench forest --workload load-x10 --size 10x10");
    const double ratio = std::stod(row.at("/results/0/memoryBytes")) /
                         std::stod(row.at("/results/0/floorMemoryBytes"));
    EXPECT_GT(ratio, 1);
    EXPECT_LE(ratio, 12);
    EXPECT_GT(std::stod(row.at("/results/0/floorMicroseconds")), 0);
}

} // namespace
} // namespace wildfire::test
