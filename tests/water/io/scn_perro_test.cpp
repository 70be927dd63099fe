// Syntax, defaults, aliases and shapes that a `.scn` file shares with Perro's own loader.
#include "base/format.hpp"
#include "scn_text.hpp"
#include "support/expect_error.hpp"

#include <numbers>

namespace wildfire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Floater readFloaterWithShape(std::string_view shape, const std::string& dimension = "3D") {
    const ScnFile file = parseScn(formatNode("Body", "RigidBody" + dimension, "") +
                                  formatNode("Shape", "CollisionShape" + dimension,
                                             formatText("shape = {}", shape), "parent = @Body"));
    EXPECT_THAT(file.warnings, IsEmpty()) << shape;
    return file.scene.content.floaters.at(0);
}

WaterEmitter readEmitter(std::string_view fields, const char* type = "PhysicsForceEmitter3D") {
    const ScnFile file = parseScn(formatNode("Emitter", type, fields));
    EXPECT_THAT(file.warnings, IsEmpty()) << fields;
    return file.scene.content.emitters.at(0);
}

TEST(ScnSyntax, AcceptsEveryFormOfAssignment) {
    const ScnFile file = parseScn(R"($root = @@Main
        [@Main] script = null clear_script = true tags = [level, "one"]
            script_vars = { slots = { 0 = 1, 1.5: 2 } }
            [Node3D] position = (1, 2, 3) [/Node3D]
        [/@Main]
        [Title] [UiLabel] text = %loc:"menu.title" hint = %loc:hint placeholder = "two
            [lines] # \"quoted\" C:\new" [/UiLabel] [/Title]
        [Lake] parent = @@Main [WaterBody3D/] [/Lake])");
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, ElementsAre(SkippedNode{"Title", "UiLabel"}));
    EXPECT_TRUE(isNear(file.scene.content.bodies.at(0).transform.position, {1, 2, 3}));
}

TEST(ScnSyntax, AMissingQuoteIsReportedAtItsOwnLine) {
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"string on line 2", "closing quote"}, [] {
        parseScn("[A] [WaterBody3D]\nidle = \"calm\nquality = \"high\" [/WaterBody3D] [/A]");
    }));
}

TEST(ScnSyntax, ABlocksOwnFieldOverridesItsBase) {
    const WaterBody body =
        readWaterBody("position = (1, 0, 0) [Node3D] position = (2, 0, 0) [/Node3D]");
    EXPECT_EQ(body.transform.position.x, 1);
}

TEST(ScnNodes, TopLevelNodeInheritsOnlyVisibility) {
    const ScnFile file = parseScn(
        formatNode("Ship", "RigidBody3D", "position = (100, 0, 0) scale = 3 visible = false") +
        formatNode("Hull", "CollisionShape3D", "", "parent = @Ship") +
        formatNode("Anchor", "Node3D", "top_level = true position = (0, 20, 0)", "parent = @Ship") +
        formatNode("Lake", "WaterBody3D", "position = (1, 0, 0)", "parent = @Anchor"));
    EXPECT_THAT(file.warnings, IsEmpty());
    const WaterBody& lake = file.scene.content.bodies.at(0);
    EXPECT_TRUE(lake.transform == (Transform{.position = {1, 20, 0}}));
    EXPECT_FALSE(lake.look.visible);
}

TEST(ScnNodes, PlaytestOnlySubtreesAreSkipped) {
    const ScnFile file = parseScn(formatNode("Debug", "Node3D", "", "tags = [playtest_include]") +
                                  formatNode("Pool", "WaterBody3D", "", "parent = @Debug") +
                                  formatNode("Lake", "WaterBody3D", "", "tags = [demo_exclude]"));
    ASSERT_EQ(file.scene.content.bodies.size(), 1U);
    EXPECT_EQ(file.scene.content.bodies[0].name, "Lake");
    EXPECT_EQ(file.skipped.size(), 2U);
}

TEST(ScnNodes, AZeroMassFollowsFromTheDensity) {
    const ScnFile file = parseScn(formatNode("Crate", "RigidBody3D", "mass = 0"));
    EXPECT_FALSE(file.scene.content.floaters.at(0).mass);
}

TEST(ScnEmitters, DefaultsDependOnTheDimension) {
    EXPECT_TRUE(readEmitter("") ==
                (WaterEmitter{.profile = EmitterProfile::Explosion, .pulse = true}));
    EXPECT_TRUE(readEmitter("profile = lift") == WaterEmitter{.pulse = true});
    EXPECT_TRUE(readEmitter("profile = lift pulse = false") == WaterEmitter());
    EXPECT_TRUE(readEmitter("", "PhysicsForceEmitter2D") == WaterEmitter{.planar = true});
}

TEST(ScnEmitters, AliasesMatchTheirFields) {
    EXPECT_TRUE(
        readEmitter("range = 2 intensity = 3 bodies = false water = false forces = [(1, 2, 3)]") ==
        readEmitter("radius = 2 strength = 3 affect_bodies = false affect_water = false "
                    "vectors = [(1, 2, 3)]"));
}

TEST(ScnWater, AliasesMatchTheirFields) {
    const std::vector<std::vector<const char*>> groups = {
        {"material = { transparency = 0.4 foam_amount = 0 foam_color = (1, 0, 0) }",
         "transparency = 0.4 foam_amount = 0 foam_color = (1, 0, 0)"},
        {"reflectivity = 0.1", "reflection_strength = 0.1",
         "water_material = { reflection_strength = 0.1 }"},
        {"deep_color = (0, 0, 1)", "deep_water_color = (0, 0, 1)", "colors = { deep = (0, 0, 1) }"},
        {"shallow_color = (0, 0, 1)", "shallow_water_color = (0, 0, 1)",
         "water_colors = { shallow = (0, 0, 1) }"},
        {"shallow_depth = 2", "shallow_cutoff = 2", "shallowness = 2", "shallowness_depth = 2"},
        {"sky_bias = 0.35", "sky_bias = \"active\"", "sky_reflect = on", "sky_reflection = sky",
         "sky_bias = { active = true }"},
        {"sky_bias = 0.5", "sky_bias = { strength = 0.5 }",
         "sky_bias = { mode = active amount = 0.5 }"},
        {"drag = 2", "drag = 2 sky_bias = off", "drag = 2 sky_bias = { ratio = 1 active = false }",
         "drag = 2 sky_bias = { type = \"none\" }"},
        {"link_layers = [1, 3] link_mask = [2]", "water_link_layers = 5 water_link_mask = 2"},
        {"blend_width = 2 wave_transfer = 3 flow_transfer = 4",
         "link_blend_width = 2 link_wave_transfer = 3 link_flow_transfer = 4"},
    };
    for (const std::vector<const char*>& group : groups) {
        EXPECT_FALSE(readWaterBody(group.front()) == WaterBody()) << group.front();
        for (const char* fields : group)
            EXPECT_TRUE(readWaterBody(fields) == readWaterBody(group.front())) << fields;
    }
}

TEST(ScnWater, AFractionOutsideItsRangeIsClampedWithAWarning) {
    const ScnFile file = parseScn(formatNode("Lake", "WaterBody3D", "transparency = 1.5"));
    EXPECT_EQ(file.scene.content.bodies.at(0).look.transparency, 1);
    EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("transparency is 1.5")));
}

TEST(ScnShapes, OmittedDimensionsHavePerrosDefaults) {
    EXPECT_TRUE(readWaterBody("shape = { type = quad, width = 10 }", "WaterBody2D").size ==
                Vector2(10, 10));
    EXPECT_TRUE(readWaterBody("shape = { type = quad, height = 10 }", "WaterBody2D").size ==
                Vector2(1, 10));
    EXPECT_TRUE(readWaterBody("shape = { type = circle }", "WaterBody2D").size == Vector2(1, 1));
    EXPECT_TRUE(readWaterBody("shape = { type = cube }").size == Vector2(1, 1));
    EXPECT_EQ(readWaterBody("shape = { type = cylinder, radius = 5 }").depth, 1);
    EXPECT_EQ(readWaterBody("shape = { type = cylinder, half_height = 3, height = 9 }").depth, 6);
    EXPECT_TRUE(readFloaterWithShape("{ type = quad, width = 3 }", "2D").hulls.at(0).size ==
                Vector3(3, 3, 1));
}

TEST(ScnShapes, TaperedShapesHaveTheirMassProperties) {
    struct Expected {
        const char* shape;
        const char* dimension;
        float volume;
        Vector3 centroid;
    };
    for (const Expected& expected : std::vector<Expected>{
             {"{ type = triprism, size = (2, 3, 4) }", "3D", 12, {0, -0.5F, 0}},
             {"{ type = tri_prism }", "3D", 0.5F, {0, -1.0F / 6, 0}},
             {"{ type = cone, radius = 1, half_height = 1.5 }",
              "3D",
              std::numbers::pi_v<float>,
              {0, -0.75F, 0}},
             {"{ type = sq_pyr, size = (2, 3, 4) }", "3D", 8, {0, -0.75F, 0}},
             {"{ type = triangular_pyramid, size = (2, 3, 4) }", "3D", 4, {0, -0.75F, -0.5F}},
             {"{ type = tri, width = 2, height = 1 }", "2D", std::sqrt(3.0F), {}},
             {"{ type = triangle, triangle = right, width = 3 }", "2D", 4.5F, {}},
             {"{ type = triangle, variant = isosceles, width = 2, height = 3 }",
              "2D",
              3,
              {0, -0.5F, 0}}}) {
        SCOPED_TRACE(expected.shape);
        const MassProperties mass =
            massProperties(readFloaterWithShape(expected.shape, expected.dimension));
        EXPECT_NEAR(mass.volume, expected.volume, 0.003 * expected.volume);
        EXPECT_TRUE(isNear(mass.centre, expected.centroid));
    }
}

TEST(ScnShapes, MeshIsSkippedWithAWarning) {
    for (const char* fields :
         {R"(shape = "res://models/island.glb:mesh[0]")",
          R"(shape = { type = tri_mesh, source = "res://a.glb" })",
          R"(shape = { source = "res://a.glb" })", R"(tri_mesh = "res://a.glb")"}) {
        const ScnFile file =
            parseScn(formatNode("Island", "StaticBody3D", "") +
                     formatNode("Mesh", "CollisionShape3D", fields, "parent = @Island") +
                     formatNode("Box", "CollisionShape3D", "", "parent = @Island"));
        EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("line 2: a trimesh"))) << fields;
        EXPECT_EQ(file.scene.content.solids.size(), 1U);
    }
}

TEST(ScnShapes, InlineMeshBecomesASolid) {
    const auto parseIsland = [](std::string_view triangles) {
        return parseScn(formatNode("Island", "StaticBody3D", "scale = (2, 2, 2)") +
                        formatNode("Mesh", "CollisionShape3D",
                                   formatText("shape = {{ type = trimesh, triangles = {}, "
                                              "points = [(0, 1, 0), (1, 0, 0), (0, 0, 1)] }}",
                                              triangles),
                                   "parent = @Island"));
    };
    const ScnFile file = parseIsland("[0, 2, 1]");
    EXPECT_THAT(file.warnings, testing::IsEmpty());
    const Hull& hull = file.scene.content.solids.at(0).hull;
    EXPECT_EQ(hull.shape, HullShape::Mesh);
    EXPECT_THAT(hull.triangles, ElementsAre(0, 2, 1));
    EXPECT_TRUE(isNear(hull.points.at(0), {0, 2, 0}));
    EXPECT_THROW(parseIsland("[0, 2, 3]"), Error);
    EXPECT_THROW(parseIsland("[0, 2, 1.5]"), Error);
}

TEST(ScnBodies, BoatKeysAndSensorsAreRead) {
    const ScnFile file = parseScn(
        formatNode("Tub", "RigidBody3D",
                   "water_drag = (0.1, 1, 2) water_angular_drag = 0.5 flooded = 0.25") +
        formatNode("Walls", "CollisionShape3D", "wall_thickness = 0.02", "parent = @Tub") +
        formatNode("Player", "CharacterBody3D", "water_sensor = true position = (1, 2, 3)") +
        formatNode("Capsule", "CollisionShape3D", "shape = capsule", "parent = @Player") +
        formatNode("Other", "CharacterBody3D", ""));
    EXPECT_THAT(file.warnings, testing::IsEmpty());
    const std::vector<Floater>& floaters = file.scene.content.floaters;
    ASSERT_EQ(floaters.size(), 2U);
    EXPECT_EQ(floaters[0].drag, Vector3(0.1F, 1, 2));
    EXPECT_EQ(floaters[0].angularDrag, 0.5F);
    EXPECT_EQ(floaters[0].flooded, 0.25F);
    EXPECT_EQ(floaters[0].hulls[0].wallThickness, 0.02F);
    EXPECT_TRUE(floaters[1].sensor);
    EXPECT_TRUE(isNear(floaters[1].motion.position, {1, 2, 3}));
    EXPECT_TRUE(isNear(floaters[1].hulls[0].transform.position, {}));
    EXPECT_EQ(file.skipped.size(), 1U);
}

} // namespace
} // namespace wildfire::test
