// A file of each kind that users keep, as the first release read or wrote it. Every later release
// must open them whole. If a test here fails, fix the code: users have such files too.
#include "files.hpp"

namespace wildfire::test {
namespace {

class StoredFiles : public ProgramTest {
protected:
    StoredFiles() {
        std::filesystem::copy(WILDFIRE_SOURCE "/tests/cli/version1", directory.path(),
                              std::filesystem::copy_options::recursive);
    }

    std::string computeDigest(const std::string& arguments) const {
        const std::string quoted = json(arguments).at("/digest");
        return quoted.substr(1, quoted.size() - 2);
    }
};

TEST_F(StoredFiles, AllOpenWithoutAWarning) {
    std::string names;
    for (const auto& entry : std::filesystem::directory_iterator(directory.path())) {
        if (entry.is_regular_file())
            names += " " + entry.path().filename().string();
    }
    const ProcessResult result = withoutVulkan("doctor" + names);
    EXPECT_TRUE(succeeded(result));
    EXPECT_EQ(result.err, "");
    EXPECT_TRUE(containsAll(result.out, {"capture.json: OK, a capture",
                                         "scene.wfr: OK, a log of 30 ticks of world",
                                         "tree.wfr: OK, a log of 5 ticks of forest"}));
}

TEST_F(StoredFiles, ScriptedFixtureKeepsItsDigest) {
    EXPECT_EQ(computeDigest("run ditch.json --rules rules.toml --changes changes.jsonl --ticks 10"),
              "b2015145b24db9b0");
}

TEST_F(StoredFiles, ScriptedSandKeepsItsDigest) {
    EXPECT_EQ(
        computeDigest("run heap.sand --rules materials.toml --changes strokes.jsonl --ticks 20"),
        "711776e0461fcc2f");
}

TEST_F(StoredFiles, SandScenariosKeepTheirDigestsWithTheStandardBase) {
    directory.write("base.toml", "base = 'standard'");
    const std::string run = "run --rules base.toml --width 160 --height 96 --ticks 300 --scenario ";
    EXPECT_EQ(computeDigest(run + "volcano"), "39880305eb9cb5e3");
    EXPECT_EQ(computeDigest(run + "powder-keg"), "ce9f3929f8af8fc4");
}

TEST_F(StoredFiles, ColonySaveResumes) {
    EXPECT_EQ(computeDigest("run colony.wfs --ticks 10"), "95bb1899d0e7d2c6");
}

TEST_F(StoredFiles, ColonyLogReplays) {
    EXPECT_EQ(computeDigest("replay colony.wfr"), "7a5bbd9ceaf833b0");
}

TEST_F(StoredFiles, ASweepMerges) {
    const JsonValues merged = json("sweep --merge sweep --out merged");
    EXPECT_EQ(merged.at("/runs"), "3");
    EXPECT_EQ(merged.at("/meanFuelLost"), "177");
}

// A forest's floats differ between devices, so these two have no digest to pin.
TEST_F(StoredFiles, ScriptedForestKeepsItsMassBalance) {
    for (const char* run :
         {"run tree.wfs --ticks 5", "run tree.ply --changes script.jsonl --ticks 10"}) {
        const JsonValues summary = json(run);
        EXPECT_EQ(summary.at("/tick"), "10");
        EXPECT_EQ(summary.at("/forest/standingModules"), "0");
        EXPECT_NEAR(std::stod(summary.at("/forest/massBurnt")), 0.0746, 0.003);
        EXPECT_NEAR(std::stod(summary.at("/forest/massFallen")), 4.661, 0.005);
    }
}

TEST_F(StoredFiles, ASceneRunsWithItsEvents) {
    const JsonValues summary = json("run scene.toml");
    EXPECT_EQ(summary.at("/scenario"), "\"everything\"");
    EXPECT_EQ(summary.at("/tick"), "60");
    EXPECT_EQ(summary.at("/fire/fuelStart"), "280");
    EXPECT_LT(std::stoi(summary.at("/fire/fuelLeft")), 140);
    EXPECT_EQ(summary.at("/forest/standingModules"), "0");
    EXPECT_NEAR(std::stod(summary.at("/forest/time")), 2, 0.05);
    EXPECT_EQ(summary.at("/water/waterBodies"), "1");
}

#ifdef WILDFIRE_HAS_RIGID
TEST_F(StoredFiles, RigidBodiesAreRestored) {
    EXPECT_EQ(computeDigest("run pond.wfs --ticks 0"), "8f02074f1ab8ba95");
}
#endif

} // namespace
} // namespace wildfire::test
