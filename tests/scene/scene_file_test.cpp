#include <wildfire/world/scene_file.hpp>

#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <algorithm>
#include <map>

namespace wildfire::test {
namespace {

std::filesystem::path getExamplePath(const char* name) {
    return std::filesystem::path(WILDFIRE_SOURCE) / "examples/scenes" / name;
}

/// Flat grass, 24 by 16, with a hollow in its four westmost columns.
std::string makeFieldGrid() {
    std::string text = "ncols 24\nnrows 16\nxllcorner 5\nyllcorner 6\ncellsize 1\n";
    for (int square = 0; square < 24 * 16; ++square)
        text += square % 24 < 4 ? "0 " : "2 ";
    return text;
}

const char* const kField = "[fire]\nsource = \"field.asc\"\nrelief = 2\nwoods = 0\n";

/// Reads a scene in the directory `pack`, from an archive in memory.
SceneFile readTestScene(const std::string& text, std::optional<std::uint32_t> seed = {}) {
    const std::map<std::string, std::string> archive = {
        {"pack/field.asc", makeFieldGrid()},
        {"pack/mäps/the field.ASC", makeFieldGrid()},
        {"pack/broken.asc", "ncols 2\nnrow 2\n"},
        {"pack/rules.toml", "windEffect = 7"},
        {"pack/rain.jsonl", R"({"tick":3,"cellIndex":5,"setWater":3})"},
        {"pack/cottage.vox", readText(getExamplePath("cottage.vox"))}};
    const auto readFile = [&](const std::filesystem::path& path) {
        const auto found = archive.find(path.generic_string());
        if (found == archive.end())
            throw Error(ErrorCode::BadFile, path.generic_string() + " is missing");
        const std::span<const std::byte> bytes = makeSource(found->second).bytes;
        return std::vector(bytes.begin(), bytes.end());
    };
    return readScene(makeSource(text, "pack/scene.toml"), {readFile, seed});
}

WorldPlan readFieldPlan(const std::string& rest) {
    return readTestScene(kField + rest).plan;
}

TEST(SceneFiles, DefineFireMaterialsThatEventsName) {
    const WorldPlan plan = readFieldPlan(R"(
        collapse = true
        [fire.fireMaterials.tar]
        base = "oil"
        [[event]]
        fill = [6, 3, 2]
        to = [5, 3, 3]
        material = "tar")");
    const WorldFire fire = plan.fire.value_or(WorldFire());
    EXPECT_EQ(fire.collapse, true);
    ASSERT_EQ(plan.events.size(), 4U);
    const FireMaterials& materials = fire.map.fireMaterials;
    EXPECT_EQ(std::get<FireChange>(plan.events.front().change),
              (FireChange{.cell = fire.map.grid.index(5, 3, 2),
                          .setCell = materials.getCell("tar"),
                          .setMaterial = materials.getMaterial("tar")}));
}

TEST(SceneFiles, SetEveryPartOfAPlan) {
    const SceneFile scene = readTestScene(
        std::string("name = \"Moor\"\nseed = 9\nseconds = 3\nwind = [1, -2.5]\n") + kField + R"(
        cellSize = 2
        ticksPerSecond = 20
        rules = { preset = "classic", windEffect = 5 }
        [links]
        debris = false
        [tuning]
        flameHeight = 4
        [camera]
        azimuth = 90
        lookAt = [12, 8, 1]
        radius = 5)");
    const WorldPlan& plan = scene.plan;
    EXPECT_EQ(plan.name, "Moor");
    EXPECT_EQ(plan.settings, (WorldSettings{.placement = GridPlacement::centred({24, 16, 1}, 2),
                                            .fireRate = 20,
                                            .wind = {1, -2.5F},
                                            .links = {.debris = false},
                                            .tuning = {.flameHeight = 4},
                                            .seed = 9}));
    EXPECT_EQ(plan.show,
              (WorldShow{60, Viewpoint{.azimuth = 90}, Bounds{{-10, 2, -10}, {10, 2, 10}}}));
    EXPECT_EQ(scene.georeference, (Georeference{5, 6, 1, 1}));
    EXPECT_FALSE(plan.forest || plan.water);

    const WorldFire fire = plan.fire.value_or(WorldFire());
    FireRules rules = FireRules::classic();
    rules.windEffect = 5;
    EXPECT_EQ(fire.rules, rules);
    EXPECT_EQ(fire.map.seed, 9U);
    EXPECT_EQ(fire.map.cells, makeLandscape(readAsc(makeSource(makeFieldGrid())),
                                            {.relief = 2, .woodsPercent = 0, .seed = 9})
                                  .map.cells);
    EXPECT_EQ(readTestScene(std::string("seed = 9\n") + kField, 4).plan.settings.seed, 4U);
    EXPECT_EQ(readFieldPlan("rules = \"rules.toml\"").fire.value_or(WorldFire()).rules.windEffect,
              7);
}

TEST(SceneFiles, IgnoreTypingConventions) {
    const WorldPlan typed =
        readTestScene("\xEF\xBB\xBF"
                      "Format_Version = 1\r\n\r\n[FIRE]\r\n\tSource\t= 'mäps\\the "
                      "field.ASC'\r\nrelief = \"2\"\r\nWoods = 0.0\r\n")
            .plan;
    EXPECT_EQ(typed.fire.value_or(WorldFire()).map.cells,
              readFieldPlan("").fire.value_or(WorldFire()).map.cells);
    EXPECT_EQ(typed.name, "scene");
}

TEST(SceneFiles, ScenarioNamesIgnoreCaseAndSeparators) {
    const WorldPlan plan = readTestScene("[fire]\nscenario = \"Single Ignition\"").plan;
    EXPECT_TRUE(plan.fire);
    EXPECT_TRUE(readTestScene("[water]\nscenario = \"LAKE\"").plan.water);
}

TEST(SceneFiles, AreDistinguishedFromRulesFiles) {
    EXPECT_TRUE(isScene(makeSource(kField)));
    EXPECT_FALSE(isScene(makeSource(writeRules({}))));
}

/// The rules of a georeferenced landscape, whose wind field carries its slopes.
FireRules getLandscapeRules() {
    FireRules rules = FireRules::natural();
    rules.slopeEffect = 0;
    return rules;
}

TEST(SceneFiles, LevelsDefaultToNaturalFromVersion2) {
    const auto readRules = [](const std::string& text) {
        return readTestScene(text).plan.fire.value_or(WorldFire()).rules;
    };
    const std::string field = kField;
    EXPECT_EQ(readRules(field), FireRules::wildfire());
    EXPECT_EQ(readRules("formatVersion = 1\n" + field), FireRules::wildfire());
    EXPECT_EQ(readRules("formatVersion = 2\n" + field), getLandscapeRules());
    EXPECT_EQ(readRules("formatVersion = 2\n[fire]\nscenario = 'line-of-fuel'"),
              FireRules::wildfire());
}

TEST(SceneFiles, SetAndScheduleConditions) {
    const WorldPlan plan = readFieldPlan(R"(rules = "natural"
        humidity = 30
        spreadBudget = 12
        [[event]]
        time = 2
        rain = 80)");
    EXPECT_EQ(plan.fire.value_or(WorldFire()).rules,
              applyConditions(getLandscapeRules(), {.humidity = 30, .spreadBudget = 12}));
    EXPECT_EQ(plan.events, (std::vector<WorldEvent>{{21, FireConditions{.rain = 80}}}));
}

TEST(SceneFiles, EventsAreConvertedToWorldUnits) {
    const std::vector<WorldEvent> expected = {{1, WorldIgnition{{-1.5F, 4.5F, 2}}},
                                              {4, WorldLinks{.wind = false}},
                                              {6, WorldDousing{{-1.5F, 4.5F, 3, 2, -5}}},
                                              {7, WorldLinks{.wind = false, .debris = false}},
                                              {12, WorldWind{1, 0}},
                                              {13, WorldWind{2, 0}},
                                              {13, WorldWind{0, 9}},
                                              {3, FireChange{.cell = 5, .setWater = 3}}};
    EXPECT_EQ(readFieldPlan(R"(changes = "rain.jsonl"
        [[event]]
        tick = 13
        wind = [0, 9]
        [[event]]
        time = 1
        wind = [5, 0]
        over = 0.5
        [[event]]
        time = 0.5
        douse = [10, 3]
        to = [12, 8]
        radius = 3
        [[event]]
        ignite = [10, 3]
        [[event]]
        tick = 7
        links = { debris = false }
        [[event]]
        tick = 4
        links = { wind = false })")
                  .events,
              expected);
    EXPECT_EQ(readFieldPlan("[[event]]\nignite = [10, 3, 2]").events.size(), 5U);
}

TEST(SceneFiles, OtherSolversAlignWithTheGrid) {
    const WorldPlan plan =
        readFieldPlan("waterLevel = 1.5\nchanges = \"rain.jsonl\"\n[water]\nwaves = "
                      "\"storm\"\n[forest]\nat = [17, 8]\nsize = [8, 8]\nheight = 4");
    EXPECT_EQ(plan.water.value_or(WorldWater()).scene.content.bodies.at(0).idleMode,
              IdleMode::Storm);
    EXPECT_EQ(plan.events.at(0).tick, 13U) << "the grid's third tick, at 60 a second";
    const ForestPlan trees = plan.forest.value_or(WorldForest()).forest.plan();
    EXPECT_NEAR(trees.nodes.at(0).position.x, 5.5, 0.01);
    EXPECT_NEAR(trees.nodes.at(0).position.y, 3, 0.5);
}

TEST(SceneFiles, FloaterDragAppliesToEveryFloater) {
    const std::string lake = "[water]\nscenario = \"lake\"\nfloaterDrag = ";
    const WorldWater water = readTestScene(lake + "[0.5, 1, 2]").plan.water.value_or(WorldWater());
    ASSERT_FALSE(water.scene.content.floaters.empty());
    for (const Floater& floater : water.scene.content.floaters)
        EXPECT_EQ(floater.drag, Vector3(0.5F, 1, 2));
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"line 3"}, [&] { readTestScene(lake + "[0, 1, 1]"); }));
}

TEST(SceneFiles, ForestNeedsNoGrid) {
    const WorldPlan fir =
        readTestScene("[forest]\nscenario = \"forest-fir\"\n[[event]]\ntick = 2\nfell = [1, 2]")
            .plan;
    EXPECT_EQ(fir.events.back(), (WorldEvent{2, ForestChange(ForestFelling{{1, -2, 2}})}));
    EXPECT_GT(fir.events.size(), 1U) << "the scenario's ignition";
}

TEST(SceneFiles, ForestTakesWeatherWithoutAGrid) {
    const WorldPlan plan = readTestScene(R"([forest]
        size = [8, 8]
        humidity = 35.5
        timeLag = 60
        entities = false
        [[event]]
        tick = 9
        rain = 80)")
                               .plan;
    EXPECT_FALSE(plan.forest.value_or(WorldForest()).hasEntities);
    const ForestChange weather = ForestWeather{.humidity = 35.5F, .timeLag = 60};
    EXPECT_EQ(plan.events,
              (std::vector<WorldEvent>{{1, weather}, {9, FireConditions{.rain = 80}}}));
}

TEST(SceneFiles, ALevelWithoutEntitiesCanHaveConsequences) {
    const auto hasConsequences = [](const std::string& rest) {
        return readFieldPlan(rest).fire.value_or(WorldFire()).consequences.has_value();
    };
    const std::string forest = "[forest]\nscenario = 'forest-fir'\n";
    EXPECT_TRUE(hasConsequences("colony = true"));
    EXPECT_TRUE(hasConsequences(forest + "entities = true"));
    EXPECT_FALSE(hasConsequences(forest));
}

TEST(SceneFiles, ForestTakesItsSettingsAndEvents) {
    const SceneFile scene = readTestScene(R"([forest]
        size = [12, 8]
        height = 4
        clearings = [[-6, 3, 6, 3, 2]]
        cellSize = 2
        physics = { firebrands = 0 }
        [[event]]
        ignite = [100, 1]
        height = 0
        [[event]]
        weather = { rain = 2.5 }
        [[event]]
        rain = 50
        humidity = 90)");
    const WorldForest forest = scene.plan.forest.value_or(WorldForest());
    EXPECT_EQ(forest.settings.air.cellSize, 2);
    EXPECT_EQ(forest.settings.physics.firebrands, 0);
    ASSERT_FALSE(forest.forest.trees().empty());
    for (const ForestTree& tree : forest.forest.trees())
        EXPECT_GT(tree.foot.z, -1);
    EXPECT_EQ(scene.plan.events,
              (std::vector<WorldEvent>{{1, ForestChange(ForestIgnition{{100, -1, 2}, 0})},
                                       {1, ForestChange(ForestWeather{.rain = 2.5F})},
                                       {1, FireConditions{.rain = 50, .humidity = 90}}}));
    ASSERT_EQ(scene.notices.size(), 1U);
    EXPECT_TRUE(scene.notices[0].contains("outside the plot of 12 x 8 m")) << scene.notices[0];
}

TEST(SceneFiles, MoistureAppliesToAScenariosTrees) {
    const WorldPlan plan =
        readTestScene("[forest]\nscenario = 'forest-fir'\nmoisture = 1\nlitterMoisture = 0.5").plan;
    const Forest forest = plan.forest.value_or(WorldForest()).forest;
    EXPECT_EQ(forest.trees().front().moisture, 1);
    EXPECT_EQ(forest.ground().litterMoisture.values, std::vector{0.5F});
}

TEST(SceneFiles, GroundedModelTurnsClockwise) {
    // The chimney, which has the maximum z, is 1 west and 1 north of the cottage's middle.
    const auto findChimney = [](const char* turn) {
        const FireMap map =
            readFieldPlan(
                std::string("[[fire.model]]\nsource = \"cottage.vox\"\nat = [12, 8]\nturn = ") +
                turn)
                .fire.value_or(WorldFire())
                .map;
        const auto last = std::find_if(map.cells.rbegin(), map.cells.rend(),
                                       [](Cell cell) { return cell.terrain(); });
        return map.grid.position(static_cast<std::uint32_t>(map.cells.rend() - last - 1));
    };
    EXPECT_EQ(findChimney("0"), (Position{11, 9, 13}));
    EXPECT_EQ(findChimney("90"), (Position{13, 9, 13}));
    EXPECT_EQ(findChimney("-90"), (Position{11, 7, 13}));
}

TEST(SceneFiles, ErrorsLocateTheirCause) {
    const std::string field = kField;
    const std::vector<std::array<std::string, 3>> errors = {
        {"", "line 1", "empty"},
        {"windEffect = 7", "line 1", "--rules"},
        {"formatVersion = 3\nlava = 1", "line 1", "up to version 2"},
        {"formatVersion = 1", "line 1", "empty"},
        {"[fier]\nsource = \"field.asc\"", "line 1", "nearest is \"fire\""},
        {"[fire]\nsorce = \"field.asc\"", "line 2", "nearest is \"source\""},
        {"[forest]\nliveMoisture = 1", "line 2", "\"liveMoisture\"; expected "},
        {"[fire]\nsource = \"gone.vox\"", "line 2", "pack/gone.vox is missing"},
        {"[fire]\nsource = \"field.txt\"", "line 2", ".vox"},
        {"[fire]\nsource = \"broken.asc\"", "line 2", "broken.asc: line 2"},
        {"\nscenario = \"dam-break\"", "line 2", "belongs under [water]"},
        {"[flow]\nscenario = \"dam-break\"", "line 2", "belongs under [water]"},
        {"[water]\nscenario = \"flood\"", "line 2", "at the top of the file"},
        {"[fire]\nscenario = \"vally\"", "line 2", "valley"},
        {"wind = [500, 0]\n" + field, "line 1", "wind"},
        {"wind = [4,5, 0]\n" + field, "line 1", "3 values"},
        {"seconds = 1\nticks = 1\n" + field, "line 2", "cannot go with seconds"},
        {"source = \"field.asc\"", "line 1", "under [fire]"},
        {"[fire]\nsource = \"maps\\village.vox\"", "line 2", "single quotes"},
        {"[fire]\nsource = \"C:\\Users\\village.vox\"", "line 2", "single quotes"},
        {"[fire]\nsource = \"maps\\town.vox\"", "line 2", "single quotes"},
        {field + "seconds = 3", "line 5", "above the first [table]"},
        {field + "wind = [4, 0]", "line 5", "above the first [table]"},
        {field + "[fire.materials]\nseed = 2", "line 6", "above the first [table]"},
        {field + "[[event]]\nignite = [9, 9]\nseconds = 9", "line 7", "time or tick"},
        {field + "frame = 1", "line 5", "is for a .vox source"},
        {field + "cellSize = nan", "line 5", "cellSize"},
        {field + "rain = 5", "line 5", "natural"},
        {field + "[[event]]\nhumidity = 5", "line 6", "natural"},
        {field + "rules = 'natural'\nrain = 101", "line 6", "100"},
        {field + "rules = \"clasic\"", "line 5", "classic"},
        {field + "rules = { windEfect = 1 }", "line 5", "nearest is \"windEffect\""},
        {field + "colony = false\n[forest]\nsize = [4, 4]\nentities = true", "line 8",
         "colony = false"},
        {"[forest]\nsize = [4, 4]\nentities = true", "line 3", "needs a [fire] table"},
        {"[forest]\nfirebrands = 0", "line 2", "physics"},
        {field + "[water]", "line 5", "waterLevel"},
        {field + "[links]\ndebri = false", "line 6", "nearest is \"debris\""},
        {field + "[[fire.model]]\nsource = \"cottage.vox\"\nat = [1, 1]", "line 7", "beyond"},
        {field + "[[event]]\ntime = 1", "line 5", "needs one of ignite"},
        {field + "[[event]]\nignite = [24, 0]", "line 6", "x is 0 to 23"},
        {field + "[[event]]\nignite = [9, 9, 9]", "line 6", "nothing burnable"},
        {field + "[[event]]\nignite = [9, 9]\nover = 2", "line 7", "does not go with ignite"},
        {"[flow]", "line 1", "needs a height map"},
        {field + "[flow]\nsource = 'field.asc'", "line 6", "cannot go with [fire]"},
        {field + "[flow]\nroughness = 2", "line 6", "0 to 1"},
        {field + "[flow]\nroughnes = 0", "line 6", "nearest is \"roughness\""},
        {field + "[[event]]\npour = [9, 9]", "line 6", "[flow]"},
        {field + "[flow]\n[[event]]\ndig = [9, 9]", "line 7", "use fill"},
        {"[flow]\nsource = 'field.asc'\n[[event]]\npour = [13, 0]", "line 4", "x is -12 to 12"},
        {field + "[[event]]\nsplash = [9, 9]", "line 6", "[water]"}};
    for (const std::array<std::string, 3>& error : errors)
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"pack/scene.toml: " + error[1], error[2]},
                              [&] { readTestScene(error[0]); }));
}

TEST(SceneFiles, FlowCoversTheGridAndCountsItsCells) {
    const WorldPlan plan = readFieldPlan(R"(
        [flow]
        roughness = 0.05
        openBorders = { maxX = true }
        level = 2.5
        rain = 30
        [[flow.inflow]]
        at = [5, 3]
        to = [6, 0]
        rate = 4
        contamination = 1
        [tuning]
        fullRain = 80
        [[event]]
        time = 2
        pour = [23, 15]
        volume = 9)");
    const FlowingWater flow = plan.water.value_or(WorldWater()).scene.content.flows.at(0);
    EXPECT_EQ(flow.getBounds(), (FlowRect{0, 0, 24, 16}));
    EXPECT_EQ(flow.settings, (FlowSettings{.roughness = 0.05F, .openBorders = {.maxX = true}}));
    EXPECT_EQ(flow.rain, 30);
    EXPECT_EQ(flow.level.at(0), 2.5F);
    EXPECT_EQ(flow.sources, (std::vector<FlowSource>{{{5, 12, 2, 4}, 4, 1}}));
    EXPECT_EQ(plan.settings.fullRain, 80);
    EXPECT_EQ(plan.events, (std::vector<WorldEvent>{{121, FlowPour{{}, {23, 0}, 9}}}));
}

TEST(SceneFiles, FlowOverAHeightMapCountsMetres) {
    const WorldPlan plan = readTestScene(R"(
        [flow]
        source = "field.asc"
        cellSize = 2
        relief = 5
        openBorders = true
        [[event]]
        dig = [-23, 15]
        depth = 3)")
                               .plan;
    const FlowingWater flow = plan.water.value_or(WorldWater()).scene.content.flows.at(0);
    EXPECT_EQ(flow.origin, (Vector3{-24, 0, -16}));
    EXPECT_EQ(flow.ground.at(3), 0);
    EXPECT_EQ(flow.ground.at(4), 5);
    EXPECT_EQ(flow.settings.openBorders, (FlowBorders{true, true, true, true}));
    EXPECT_EQ(plan.events, (std::vector<WorldEvent>{{1, FlowEdit{{}, {0, 0}, {-3}, true}}}));
}

TEST(SceneFiles, EveryExampleIsADocumentedLoadableScene) {
    const std::string page = readText(std::filesystem::path(WILDFIRE_SOURCE) / "docs/scenes.md");
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(getExamplePath(""))) {
        if (entry.path().extension() != ".toml")
            continue;
        ++count;
        EXPECT_NE(page.find("`" + entry.path().filename().string() + "`"), std::string::npos);
        EXPECT_FALSE(loadScene(entry.path()).plan.events.empty()) << entry.path();
    }
    EXPECT_EQ(count, 3);
}

} // namespace
} // namespace wildfire::test
