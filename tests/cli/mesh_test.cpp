// A glTF scene as the input.
#include "files.hpp"

#include "fire/levels/gltf_file.hpp"

namespace wildfire::test {
namespace {

class MeshCommand : public ProgramTest {
protected:
    MeshCommand() {
        directory.write("hamlet.glb", readText(WILDFIRE_SOURCE "/examples/scenes/hamlet.glb"));
    }

    std::string exportGrid(const std::string& input) const {
        EXPECT_TRUE(
            succeeded(withoutVulkan("preview --layer 0 --export-fixture out.json " + input)));
        return readText(directory / "out.json");
    }
};

TEST_F(MeshCommand, PreviewListsTheMaterialsAndTheirEvidence) {
    const ProcessResult result = withoutVulkan("preview hamlet.glb --material Canvas=thatch");
    ASSERT_TRUE(succeeded(result));
    EXPECT_TRUE(
        containsAll(result.err, {"cells are 0.5 m", "Bark", "logs", "by name", "as asked"}));
    EXPECT_TRUE(failed(withoutVulkan("preview hamlet.glb --material Canvas=silk"), 2,
                       {"\"silk\"", "cloth"}));
    EXPECT_TRUE(failed(withoutVulkan("preview --scenario valley --cell-size 1"), 2, {".glb"}));
}

TEST_F(MeshCommand, InitWritesASceneWithTheSameGrid) {
    const std::string input =
        "hamlet.glb --cell-size 1 --material Thatch=rock --material House*=logs";
    ASSERT_TRUE(succeeded(withoutVulkan("init " + input)));
    const std::string scene = readText(directory / "hamlet.toml");
    directory.write("hamlet.toml", scene.substr(0, scene.find("\n[[event")));
    EXPECT_EQ(exportGrid("hamlet.toml"), exportGrid(input));
}

TEST_F(MeshCommand, RulesCanNameTheUsersFireMaterials) {
    directory.write("silk.toml", "[fireMaterials.silk]\nfuel = 1\n");
    directory.write("hamlet.toml", R"(formatVersion = 2
        [fire]
        source = "hamlet.glb"
        cellSize = 1
        fireMaterials = "silk.toml"
        materials = { Canvas = "silk" })");
    const std::string input = "hamlet.glb --cell-size 1 --fire-materials silk.toml";
    const std::string grid = exportGrid(input + " --material Canvas=silk");
    EXPECT_EQ(exportGrid("hamlet.toml"), grid);
    EXPECT_NE(exportGrid(input), grid);
}

TEST_F(MeshCommand, FireDamagesNamedNodesAcrossASave) {
    const std::string run =
        "run hamlet.glb --cell-size 1 --entities House*,Tree* --wind 0.5,0 --json --ticks ";
    const JsonValues whole = parseJsonValues(wildfire(run + "400").out);
    EXPECT_EQ(whole.at("/consequences/buildings"), "6");
    EXPECT_EQ(whole.at("/consequences/trees"), "14");
    EXPECT_NE(whole.at("/consequences/buildingsDamaged"), "0");
    ASSERT_TRUE(succeeded(wildfire(run + "100 --save part.wfs")));
    EXPECT_EQ(json("run part.wfs --ticks 300").at("/digest"), whole.at("/digest"));
}

TEST_F(MeshCommand, ModelHasItsScenesCellSizeAndKeepsItsEntities) {
    GltfFile crate;
    crate.addNode("crate", crate.addMesh(makeBoxShape({0, 0, 0}, {4, 30, 4})));
    directory.write("crate.gltf", crate.encodeJson(R"(,"uri":"crate.bin")"));
    directory.write("crate.bin", crate.buffer());
    directory.write("scene.toml", R"(formatVersion = 1
        [fire]
        source = "hamlet.glb"
        cellSize = 2
        entities = "House*"
        [[fire.model]]
        source = "crate.gltf"
        at = [25, 11, 2])");
    const JsonValues summary = parseJsonValues(wildfire("run scene.toml --ticks 1 --json").out);
    EXPECT_EQ(summary.at("/fire/depth"), std::to_string(2 + 15 + 8));
    EXPECT_EQ(summary.at("/consequences/buildings"), "6");
    EXPECT_TRUE(failed(wildfire("run crate.gltf --capture crate.bin"), 2, {"crate.bin"}));
}

} // namespace
} // namespace wildfire::test
