// `root_of`: scenes that instance other files.
#include "base/format.hpp"
#include "scn_text.hpp"
#include "support/expect_error.hpp"

#include <map>

namespace wildfire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ScnInstancing : public testing::Test {
protected:
    ScnInstancing() {
        files["/game/res/crate.scn"] =
            "$root = @Crate\n" +
            formatNode("Shape", "CollisionShape3D", "shape = { type = cube, size = (1, 2, 3) }",
                       "parent = $root") +
            formatNode("Crate", "RigidBody3D",
                       "density = 0.5 friction = 0.1 [Node3D] position = (0, 9, 0) [/Node3D]");
    }

    static std::string formatInstance(std::string_view key, std::string_view path,
                                      std::string_view rest = "") {
        return formatText("[{0}] root_of = \"{1}\" {2} [/{0}]\n", key, path, rest);
    }

    ScnFile loadMain(std::string_view text, const char* path = "/game/res/levels/main.scn") {
        const auto readFile = [&](const std::filesystem::path& filePath) {
            ++readCount;
            const auto file = files.find(filePath.generic_string());
            if (file == files.end())
                throw Error(ErrorCode::BadFile, filePath.generic_string() + ": no such file");
            const auto bytes = std::as_bytes(std::span(file->second));
            return std::vector(bytes.begin(), bytes.end());
        };
        return readScn({std::as_bytes(std::span(text)), path}, {readFile});
    }

    testing::AssertionResult failsToLoad(std::string_view path,
                                         std::initializer_list<std::string_view> fragments) {
        return failsWith(ErrorCode::BadFile, fragments,
                         [&] { loadMain(formatInstance("A", path)); });
    }

    std::map<std::string, std::string> files;
    int readCount = 0;
};

TEST_F(ScnInstancing, InstanceOverridesOnlyItsOwnFields) {
    const ScnFile file = loadMain(formatNode("Dock", "Node3D", "position = (10, 0, 0)") +
                                  formatInstance("First", "res://crate.scn", "parent = @Dock") +
                                  formatInstance("Second", "res://crate.scn",
                                                 "[RigidBody3D] friction = __unset__ [Node3D] "
                                                 "position = (1, 2, 3) [/Node3D] [/RigidBody3D]"));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, IsEmpty());
    EXPECT_EQ(readCount, 1);
    const std::vector<Floater>& floaters = file.scene.content.floaters;
    ASSERT_EQ(floaters.size(), 2U);
    for (const Floater& floater : floaters) {
        EXPECT_EQ(floater.density, 0.5F);
        EXPECT_NEAR(massProperties(floater).volume, 6, 1e-4);
    }
    EXPECT_TRUE(isNear(floaters[0].motion.position, {10, 9, 0}));
    EXPECT_TRUE(isNear(floaters[1].motion.position, {1, 2, 3}));
    EXPECT_TRUE(file.scene.rigidBodies == (std::vector<RigidBody>{{"First", {0.1F}}, {"Second"}}));
}

TEST_F(ScnInstancing, ObjectValuesMerge) {
    files["/game/res/pond.scn"] =
        "$root = Pond" +
        formatNode("Pond", "WaterBody3D", "shape = { type = cylinder, radius = 2, height = 3 }");
    const ScnFile file = loadMain(formatInstance(
        "Wide", "res://pond.scn", "[WaterBody3D] shape = { radius = 5 } [/WaterBody3D]"));
    const WaterContent& content = file.scene.content;
    EXPECT_TRUE(content.bodies.at(0).size == Vector2(10, 10));
    EXPECT_EQ(content.bodies.at(0).depth, 3);
}

TEST_F(ScnInstancing, AnotherTypeReplacesTheBlock) {
    const ScnFile file = loadMain(formatInstance("Fixed", "res://crate.scn", "[StaticBody3D/]"));
    const WaterContent& content = file.scene.content;
    EXPECT_THAT(content.floaters, IsEmpty());
    EXPECT_TRUE(isNear(content.solids.at(0).hull.transform.position, {}));
}

TEST_F(ScnInstancing, NestedInstancesResolveThroughInstancedRoots) {
    files["/game/res/heavy.scn"] =
        "$root = @Heavy" +
        formatInstance("Heavy", "crate.scn", "[RigidBody3D] density = 2 [/RigidBody3D]");
    files["/game/res/cargo.scn"] = "$root = @Cargo" +
                                   formatNode("Cargo", "Node3D", "position = (5, 0, 0)") +
                                   formatInstance("Load", "res://heavy.scn", "parent = @Cargo");
    const WaterScene scene = loadMain(formatInstance("Ship", "res://cargo.scn")).scene;
    EXPECT_EQ(scene.rigidBodies.at(0).name, "Ship/Load");
    const Floater& floater = scene.content.floaters.at(0);
    EXPECT_EQ(floater.density, 2);
    EXPECT_NEAR(massProperties(floater).volume, 6, 1e-4);
    EXPECT_TRUE(isNear(floater.motion.position, {5, 9, 0}));
}

TEST_F(ScnInstancing, PathsFollowTheProjectLayout) {
    files["/game/dlcs/sea/crate.scn"] = files["/loose/crate.scn"] = files["/game/res/crate.scn"];
    for (const auto& [mainPath, reference] : std::vector<std::pair<const char*, const char*>>{
             {"/game/res/a/b/main.scn", "res://crate.scn"},
             {"/game/res/a/main.scn", "..\\crate.scn"},
             {"/game/res/main.scn", "dlc://sea/crate.scn"},
             {"/game/dlcs/sea/a/main.scn", "dlc://self/crate.scn"},
             {"/game/dlcs/sea/main.scn", "res://crate.scn"},
             {"/loose/main.scn", "res://crate.scn"}})
        EXPECT_EQ(loadMain(formatInstance("A", reference), mainPath).scene.rigidBodies.size(), 1U)
            << mainPath;
}

TEST_F(ScnInstancing, MessagesNameTheFileThatHoldsTheCause) {
    files["/game/res/typo.scn"] = "$root = @W\n" + formatNode("W", "WaterBody3D", "bouyancy = 1");
    EXPECT_THAT(
        loadMain(formatInstance("A", "res://typo.scn") + formatInstance("B", "res://typo.scn"))
            .warnings,
        ElementsAre(HasSubstr("typo.scn: line 2: WaterBody3D has no field")));
    files["/game/res/range.scn"] = "$root = @W\n" + formatNode("W", "WaterBody3D", "drag = -1");
    files["/game/res/cut.scn"] = "\n\n[A";
    files["/game/res/rootless.scn"] = "[A/]";
    EXPECT_TRUE(failsToLoad("res://range.scn", {"range.scn: line 2", "drag is -1"}));
    EXPECT_TRUE(failsToLoad("res://cut.scn", {"main.scn: line 1", "cut.scn: line 3"}));
    EXPECT_TRUE(failsToLoad("res://rootless.scn", {"rootless.scn has no root node"}));
    EXPECT_TRUE(failsToLoad("res://absent.scn",
                            {"main.scn: line 1, column 5", "/game/res/absent.scn: no such file"}));
    EXPECT_TRUE(failsToLoad("user://crate.scn", {"res:// or dlc://"}));
    EXPECT_TRUE(failsToLoad("/game/res/crate.scn", {"must be relative"}));
    EXPECT_TRUE(failsToLoad("res://crate.glb", {"must end in .scn"}));
}

TEST_F(ScnInstancing, CyclesAreRejected) {
    files["/game/res/a.scn"] = "$root = @A" + formatInstance("A", "b.scn");
    files["/game/res/b.scn"] = "$root = @B [B/]" + formatInstance("C", "res://a.scn");
    EXPECT_TRUE(failsToLoad("res://a.scn", {"cycle", "a.scn -> ", "b.scn -> "}));
    EXPECT_TRUE(failsToLoad("main.scn", {"cycle"}));
}

TEST_F(ScnInstancing, NestingIsLimited) {
    // Each file has two instances of the next, so the node count doubles with each level.
    for (int level = 0; level < 40; ++level) {
        const std::string next = formatText("{}.scn", level + 1);
        files[formatText("/game/res/{}.scn", level)] =
            "$root = @R [R/]" + formatInstance("A", next) + formatInstance("B", next);
    }
    files["/game/res/40.scn"] = "$root = @R [R/]";
    EXPECT_TRUE(failsToLoad("res://0.scn", {"32 files deep"}));
    EXPECT_TRUE(failsToLoad("res://10.scn", {"expand to more than 64 MiB"}));
}

TEST_F(ScnInstancing, FileSizeIsLimited) {
    files["/game/res/large.scn"] = std::string((16 << 20) + 1, ' ');
    EXPECT_TRUE(failsToLoad("res://large.scn", {"limit of 16 MiB"}));
}

} // namespace
} // namespace wildfire::test
