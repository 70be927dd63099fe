// The reader of `.scn`.
#include "base/format.hpp"
#include "scn_text.hpp"
#include "support/expect_error.hpp"
#include "support/test_files.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace wildfire::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Scn, DefaultsAreThoseOfEachDimension) {
    EXPECT_TRUE(readWaterBody("") == WaterBody());
    EXPECT_TRUE(readWaterBody("[Node2D/]", "WaterBody2D") == WaterBody::planar());
    const WaterBody lake = readWaterBody("");
    EXPECT_TRUE(lake.size == Vector2(500, 500) && lake.depth == 35 && lake.buoyancy == 1);
    EXPECT_TRUE(lake.collision == LayerFilter(~0U, 0) && !lake.readbackRate);
}

TEST(Scn, EveryWaterFieldIsRead) {
    const WaterBody actual = readWaterBody(R"(
        shape = { type = cylinder, radius = 7, half_height = 2 } quality = ultra
        flow = (1, 2) wind = (3, 4) idle_mode = river wave_speed = 5 wave_scale = 6 wave_length = 7
        damping = 0.5 buoyancy = 8 drag = 9 wake_strength = 10 foam_strength = 11
        sample_readback_rate = 12 collision_layers = [1, 32] collision_mask = only(2)
        link_layers = without(1) link_mask = all blend_width = 13 wave_transfer = 14
        flow_transfer = 15 foam_transfer = 1 debug = true z_index = 3
        deep_color = (0.1, 0.2, 0.3) shallow_color = (0.4, 0.5, 0.6, 0.7) shallow_depth = 16
        sky_bias = { ratio = 0.25 }
        coastline = { foam_color = (0, 0, 1) foam_strength = 17 foam_width = 18 cutoff_softness = 19
                      wave_reflection = 0.11 wave_damping = 0.12 edge_noise = 20 }
        material = { transparency = 0.13 reflectivity = 0.14 roughness = 0.15 fresnel_power = 21
                     normal_strength = 22 ripple_scale = 23 foam_color = (0, 1, 0) foam_amount = 24
                     crest_foam_threshold = 0.16 caustic_strength = 25 refraction_strength = 26
                     scattering_strength = 27 distance_fog_strength = 28 }
        [Node3D] position = (1, 2, 3) visible = false [/Node3D])");
    WaterBody expected = {"Water",     WaterShape::Cylinder,
                          {14, 14},    4,
                          {{1, 2, 3}}, WaterQuality::Ultra,
                          12,          IdleMode::River,
                          {1, 2},      {3, 4},
                          5,           6,
                          7,           0.5F,
                          8,           9,
                          10,          11};
    expected.collision = {0x8000'0001, 2};
    expected.link = {{~1U, ~0U}, 13, 14, 15};
    expected.coastline = {{0, 0, 1}, 17, 18, 19, 0.11F, 0.12F, 20};
    expected.look = {{0.1F, 0.2F, 0.3F},
                     {0.4F, 0.5F, 0.6F, 0.7F},
                     16,
                     0.25F,
                     0.13F,
                     0.14F,
                     0.15F,
                     21,
                     22,
                     23,
                     {0, 1, 0},
                     24,
                     0.16F,
                     25,
                     26,
                     27,
                     28,
                     true,
                     false,
                     3};
    EXPECT_TRUE(actual == expected);
}

TEST(Scn, AliasesAreEquivalent) {
    const std::vector<std::vector<const char*>> groups = {
        {"quality = medium", "water_quality = \"MID\"", "fidelity = Med"},
        {"quality = ultra", "quality = max", "quality = 'highest'"},
        {"drag = 2 quality = low", "drag = 2 quality = fast", "drag = 2e0, quality = lowest"},
        {"idle_mode = sine", "idle = \"Sine\""},
        {"drag = 3 idle = chop", "drag = +3. idle = choppy"},
        {"wave_length = 3", "wavelength = 3", "wave_size = 3 # why\n", "wave_size // why\n= 3"},
        {"sample_readback_rate = 5", "readback_rate = 5"},
        {"material = { roughness = 1 }", "visual = { roughness: 1, }"},
        {"sky_bias = 0.5", "optics = { sky_bias = { ratio = 0.5 } }"},
        {"shallow_depth = 2", "sky_bias = 1 optics = { shallow_depth = 2 sky_bias = \"none\" }"},
        {"deep_color = (1, 0, 0.2)", "deep_color = \"#ff0033\"", "deep_color = #F03",
         "optics = { deep_color = \"ff0033ff\" }"},
        {"collision_mask = [1, 3]", "collision_mask = only(3, 1)", "collision_mask = only([1, 3])"},
        {"link_layers = none", "link_layers = []", "link_layers = NONE"},
        {"damping = 1", "damping = 7"},
        {"shape = { type = cube, size = (4, 5, 6) }",
         "depth = 1 shape = { type = BOX size = (4, 5, 6) }",
         "shape = { type = box, size = (4, 9, 6) } depth = 5"},
        {"shape = { type = cylinder, radius = 2, height = 4 }",
         "shape = { type = sphere, radius = 2 }"},
    };
    for (const std::vector<const char*>& group : groups) {
        EXPECT_FALSE(readWaterBody(group.front()) == WaterBody()) << group.front();
        for (const char* fields : group)
            EXPECT_TRUE(readWaterBody(fields) == readWaterBody(group.front())) << fields;
    }
}

TEST(Scn, PlanarShapesSetTheBodySize) {
    const WaterBody quad =
        readWaterBody("shape = { type = rect, width = 6, height = 2 }", "WaterBody2D");
    EXPECT_TRUE(quad.shape == WaterShape::Quad && quad.size == Vector2(6, 2) && quad.depth == 4);
    const WaterBody circle = readWaterBody("shape = { type = circle, radius = 3 }", "WaterBody2D");
    EXPECT_TRUE(circle.shape == WaterShape::Circle && circle.size == Vector2(6, 6));
}

TEST(Scn, RemovedFieldIsOnlyReported) {
    for (const char* name : {"resolution",
                             "sim_resolution",
                             "render_resolution",
                             "mesh_resolution",
                             "vertices_per_meter",
                             "verts_per_meter",
                             "vpm",
                             "resolution_per_meter",
                             "sim_vertices_per_meter",
                             "sim_cells_per_meter",
                             "simulation_cells_per_meter",
                             "render_vertices_per_meter",
                             "render_verts_per_meter",
                             "mesh_vertices_per_meter",
                             "lod_near_distance",
                             "lod_near",
                             "lod_mid_distance",
                             "lod_mid",
                             "lod_far_distance",
                             "lod_far",
                             "lod_min_resolution",
                             "min_resolution"}) {
        const ScnFile file =
            parseScn(formatNode("Water", "WaterBody3D", formatText("\n{} = (9, 9)", name)));
        EXPECT_THAT(file.removedFields,
                    ElementsAre(AllOf(HasSubstr(formatText("line 2: {} was", name)),
                                      HasSubstr("quality"))));
        EXPECT_TRUE(file.scene.content.bodies.at(0) == WaterBody());
    }
}

TEST(Scn, TransformsPassThroughEveryKindOfParent) {
    const ScnFile file = parseScn(
        formatNode("Shape", "CollisionShape3D",
                   "shape = $box [Node3D] position = (1, 0, 0) [/Node3D]", "parent = @Crate") +
        formatNode("Crate", "RigidBody3D",
                   "[Node3D] position = (1, 0, 0) scale = (1, 2, 3) [/Node3D]", "parent = $root") +
        formatNode("Lamp", "PointLight3D",
                   "[Node3D] position = (0, 5, 0) rotation_deg = (0, 90, 0) scale = 2 [/Node3D]") +
        "$root = @Lamp $box = { type: cube, size: (1, 1, 1) }");
    EXPECT_THAT(file.skipped, ElementsAre(SkippedNode{"Lamp", "PointLight3D"}));
    const Floater& crate = file.scene.content.floaters.at(0);
    EXPECT_TRUE(isNear(crate.motion.position, {0, 5, -2}));
    EXPECT_NEAR(crate.motion.rotation.y, std::sqrt(0.5), 1e-6);
    EXPECT_TRUE(isNear(crate.hulls.at(0).transform.position, {2, 0, 0}));
    EXPECT_NEAR(massProperties(crate).volume, 2 * 4 * 6, 1e-3);

    // A cube that is rotated within a stretched parent is no longer a box, but keeps its volume.
    const Floater sheared = parseScn(formatNode("Crate", "RigidBody3D", "scale = (3, 1, -1)") +
                                     formatNode("Shape", "CollisionShape3D",
                                                "rotation_deg = (0, 0, 45)", "parent = Crate"))
                                .scene.content.floaters.at(0);
    EXPECT_EQ(sheared.hulls.at(0).shape, HullShape::Convex);
    EXPECT_NEAR(massProperties(sheared).volume, 3, 1e-3);
    EXPECT_LT(readWaterBody("flow = (1, 0) scale = (-1, 1, 1)").flow.x, 0);
}

TEST(Scn, EulerAnglesRotateAboutXThenYThenZ) {
    const auto getChildPosition = [](std::string_view rotation) {
        return parseScn(formatNode("Parent", "Node3D", rotation) +
                        formatNode("Water", "WaterBody3D",
                                   "position = (0, 1, 0) rotation_deg = (45, 0, 45)",
                                   "parent = @Parent"))
            .scene.content.bodies.at(0)
            .transform.position;
    };
    // Up goes to +z about x, and from there to +x about y.
    for (const char* rotation :
         {"rotation_deg = (90, 90, 0)", "rotation = (1.5707963, 1.5707963, 0)",
          "rotation = (1, 1, -1, 1)"})
        EXPECT_TRUE(isNear(getChildPosition(rotation), {1, 0, 0})) << rotation;
    EXPECT_NEAR(readWaterBody("rotation_deg = 60", "WaterBody2D").transform.rotation.z, 0.5, 1e-6);
}

TEST(Scn, ReadsARigidBody) {
    const ScnFile file = parseScn(
        formatNode(
            "Ball", "RigidBody2D",
            "density = 0.3 mass = 2 gravity_scale = 0.5 linear_damping = 1 angular_damping = 2 "
            "friction = 0.1 restitution = 0.2 lock_rotation = true linear_velocity = (1, 2) "
            "angular_velocity = 3 collision_layers = [2]") +
        formatNode("Round", "CollisionShape2D", "shape = { type = circle radius = 2 }",
                   "parent = @Ball"));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, IsEmpty());
    const WaterScene& scene = file.scene;
    EXPECT_TRUE(scene.rigidBodies.at(0) == RigidBody("Ball", {0.1F, 0.2F}, 0.5F, 1, 2, true));
    const Floater ball = {.hulls = {{HullShape::Circle, {4, 4, 1}}},
                          .density = 0.3F,
                          .mass = 2,
                          .motion = {.velocity = {1, 2, 0}, .angularVelocity = {0, 0, 3}},
                          .collision = {2}};
    EXPECT_TRUE(scene.content.floaters == std::vector{ball});
}

TEST(Scn, SkipsADisabledRigidBody) {
    const ScnFile file = parseScn(formatNode("Off", "RigidBody3D", "enabled = false"));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, ElementsAre(SkippedNode{"Off", "disabled RigidBody3D"}));
}

TEST(Scn, ReadsEmitters) {
    const ScnFile file = parseScn(
        formatNode("Fan", "PhysicsForceEmitter3D",
                   "profile = custom radius = 2 strength = 3 falloff = 4 duration = 5 pulse = true "
                   "vectors = [(1, 0, 0), (0, 1, 0)] affect_bodies = false affect_water = false "
                   "enabled = false position = (7, 8, 9)") +
        formatNode("Mine", "PhysicsForceEmitter2D", "profile = Explosion delay = 2"));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, IsEmpty());
    const WaterScene& scene = file.scene;
    const WaterEmitter fan = {{}, EmitterProfile::Custom, false, {7, 8, 9}, 2,    3, 4, 5, true,
                              0,  {{1, 0, 0}, {0, 1, 0}}, false, false,     false};
    EXPECT_TRUE(scene.content.emitters == std::vector{fan});
    EXPECT_EQ(scene.delayedEmitters.at(0).tick, 121U);
}

TEST(Scn, ReadsTheActiveCamera) {
    const ScnFile file =
        parseScn(formatNode("Eye", "Camera3D", "active = true position = (0, 9, 0)"));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.skipped, IsEmpty());
    EXPECT_TRUE(file.scene.content.camera == Vector3(0, 9, 0));
}

TEST(Scn, IgnoredInputIsReported) {
    const ScnFile file =
        parseScn(formatNode("A", "WaterBody3D", "bouyancy = 2 wave_sped = 1") +
                 formatNode("B", "WaterBdy3D", "") + formatNode("C", "RigidBody3D", "") +
                 formatNode("D", "CollisionShape3D", "", "script = \"a.rs\""));
    EXPECT_THAT(file.warnings,
                ElementsAre(HasSubstr("line 1: WaterBody3D has no field bouyancy"),
                            HasSubstr("did you mean wave_speed?"), HasSubstr("mean WaterBody3D?"),
                            HasSubstr("[C] has no shape"), HasSubstr("line 4: [D] has no effect")));
    EXPECT_THAT(file.skipped,
                ElementsAre(SkippedNode{"B", "WaterBdy3D"}, SkippedNode{"D", "script"}));
}

TEST(Scn, EachErrorHasItsSourcePosition) {
    const auto water = [](std::string_view fields) {
        return formatText("[W][WaterBody3D]\n{}\n[/WaterBody3D][/W]", fields);
    };
    const std::vector<std::array<std::string, 3>> mistakes = {
        {"[A]\n  [Node3D]\n[/A]", "line 3, column 1",
         "expected [/Node3D], to close the one on line 2"},
        {"[A]", "line 1, column 4", "the file ends"},
        {"[A][/A]\n [A][/A]", "line 2, column 2", "taken by the node on line 1"},
        {"[A] [Node3D/]\n[B] [/B]", "line 2, column 1", "expected [/A]"},
        {"drag = 1", "line 1, column 1", "expected a [node]"},
        {"[Lake][/Lake][A] parent = @Lak [/A]", "line 1, column 27", "did you mean Lake?"},
        {"[A] script_vars = { x = @B } [/A]", "line 1, column 25", "no node has the key B"},
        {"[A] parent = $nope [/A]", "line 1, column 14", "$nope is not defined"},
        {"$a = [$a]", "line 1, column 7", "not defined above"},
        {"[A] parent = @B [/A]\n[B] parent = @A [/B]", "line 2, column 5", "cycle: A -> B -> A"},
        {"[A] parent = @A [/A]", "line 1, column 5", "cycle"},
        {"$a = " + std::string(100'000, '['), "line 1, column 71", "64 deep"},
        {water("drag 1"), "line 2, column 6", "expected '=' after drag"},
        {water("drag = 1,5"), "line 2, column 10", "expected a field"},
        {water("drag = 1e999"), "line 2, column 8", "not a finite number"},
        {water("drag = -1"), "line 2, column 8", "drag is -1, but must be at least 0"},
        {water("drag = nan"), "line 2, column 8", "must be a number"},
        {water("drag = 1e6"), "line 1, column 1", "drag is"},
        {water("idle = \"calm"), "line 2, column 8", "no closing quote"},
        {water("idle = “calm”"), "line 2, column 8", "curly quote"},
        {water("quality = best"), "line 2, column 11", "low, medium, high, ultra"},
        {water("flow = (1 2)"), "line 2, column 11", "expected ',' or ')'"},
        {water("flow = (1, 2, 3)"), "line 2, column 8", "two numbers"},
        {water("flow = (1)"), "line 2, column 8", "two to four"},
        {water("link_mask = [1, 33]"), "line 2, column 17", "a layer from 1 to 32"},
        {water("deep_color = (0, 128, 255)"), "line 2, column 18", "0 to 1"},
        {water("deep_color = \"#12345\""), "line 2, column 14", "hex"},
        {water("shape = { type = quad }"), "line 2, column 18", "cube, box, cylinder or sphere"},
        {water("shape = { type = box size = (1, 0, 1) }"), "line 2, column 33", "above 0"},
        {water("rotation = (0, 0, 0, 0)"), "line 2, column 12", "not all 0"},
        {water("scale = (1, 0, 1)"), "line 1, column 1", "scale of 0"},
    };
    for (const auto& mistake : mistakes)
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"test.scn: " + mistake[1] + ":", mistake[2]},
                              [&] { parseScn(mistake[0]); }));
}

TEST(Scn, OversizedFileIsRejected) {
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"the limit is 16 MiB"},
                          [] { parseScn(std::string((16 << 20) + 1, ' ')); }));
}

TEST(Scn, TruncatedFileIsRejected) {
    const std::string whole =
        "$s = { type: cube, size: (1, 2, 3) }\n" +
        formatNode("W", "WaterBody3D", "shape = $s deep_color = #123 idle = \"calm\"");
    for (std::size_t length = whole.find('['); ++length < whole.size() - 1;)
        EXPECT_TRUE(
            failsWith(ErrorCode::BadFile, {"line 2"}, [&] { parseScn(whole.substr(0, length)); }));
}

TEST(Scn, DeepHierarchyAccumulatesItsTransforms) {
    std::string chain = formatNode("W", "WaterBody3D", "", "parent = @N0");
    for (int link = 0; link < 5000; ++link)
        chain += formatNode(formatText("N{}", link), "Node3D", "position = (1, 0, 0)",
                            link < 4999 ? formatText("parent = @N{}", link + 1) : "");
    EXPECT_EQ(parseScn(chain).scene.content.bodies.at(0).transform.position.x, 5000);
}

TEST(Scn, TheRealDemoIsReadWhole) {
    DATA_FILE_OR_SKIP(path, "scn/water.scn");
    const ScnFile file = parseScn(readText(path));
    EXPECT_THAT(file.warnings, IsEmpty());
    EXPECT_THAT(file.removedFields, IsEmpty());
    const WaterContent& content = file.scene.content;
    EXPECT_EQ(content.floaters.size(), 15U);
    EXPECT_EQ(content.solids.size(), 6U);
    EXPECT_EQ(file.skipped.size(), 21U + 3 + 2); // Meshes, lights and sky, and scripts.
    const WaterBody& water = content.bodies.at(0);
    EXPECT_TRUE(water.depth == 8 && water.buoyancy == 4 && water.idleMode == IdleMode::Storm);
    EXPECT_TRUE(isNear(content.solids.at(0).hull.transform.scale, {12, 0.18F, 12}));
    EXPECT_TRUE(content.floaters.at(0).colour == Rgba(0.82F, 0.35F, 0.16F));
}

} // namespace
} // namespace wildfire::test
