#include "base/format.hpp"
#include "support/expect_error.hpp"

#include <wildfire/import.hpp>

namespace wildfire::test {
namespace {

Source toMaterialSource(std::string_view text) {
    return {std::as_bytes(std::span(text)), "mine.toml"};
}

FireMaterials parseMaterials(std::string_view text) {
    return readFireMaterials(toMaterialSource(text));
}

TEST(FireMaterialFile, ChangesBuiltInMaterialsAndAppendsInFileOrder) {
    const FireMaterials materials = parseMaterials(R"(
        [fire_materials.tar]
        base = "Oil"
        color = "#123"
        spread_speed = 30
        becomes = "Cinders"
        [fire_materials.Planks]
        burnTicks = 500
        [fire_materials.cinders]
    )");
    const FireMaterials builtIn;
    FireMaterial planks = builtIn.at(builtIn.getIndex("planks"));
    planks.burnTicks = 500;
    FireMaterial tar = builtIn.at(builtIn.getIndex("oil"));
    tar.name = "tar";
    tar.colour = 0x112233;
    tar.spreadSpeed = 30;
    tar.becomes = "cinders";
    EXPECT_EQ(materials, FireMaterials(std::vector{planks, tar, FireMaterial{.name = "cinders"}}));
}

TEST(FireMaterialFile, WrittenTableReadsBack) {
    const FireMaterials materials(
        std::vector<FireMaterial>{{.name = "wet \"hay\"", .becomes = "thatch"},
                                  {.name = "thatch", .embers = 9},
                                  {.name = "coat"}});
    EXPECT_EQ(parseMaterials(writeFireMaterials(materials)), materials);
    EXPECT_EQ(parseMaterials(writeFireMaterials({})), FireMaterials());
}

TEST(FireMaterialFile, ErrorsNameTheLineAndTheCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"[fireMaterials.tar]\nheat = 3", "11 to 15"},
        {"[fireMaterials.tar]\nsmok = 3", "smoke"},
        {"[fireMaterials.tar]\nbecomes = \"slag\"", "slag"},
        {"[fireMaterials.tar]\nbase = \"slag\"", "slag"},
        {"[fireMaterials.tar]\ncolour = \"black\"", "colour"},
        {"\n[fireMaterials.tar]\nkind = \"rock\"", "kind is rock"},
        {"[fireMaterials.tar]\n[fireMaterials.Tar]", "second time"},
        {"\n[fireMaterials.tar]\nbecomes = \"tar\"", "cycle"},
        {"\n[fireMaterials.plank]\nburnTicks = 400", "did you mean \"planks\""},
        {"\n[fireMaterials.Thacth]", "did you mean \"thatch\""},
        {"\n[tar]", "[fireMaterials.NAME]"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"mine.toml: line 2", cause},
                              [source = text] { parseMaterials(source); }));
    }
}

TEST(FireMaterialFile, LimitsTheCount) {
    std::string text;
    for (int index = FireMaterials().size(); index < FireMaterials::kMaxCount; ++index)
        text += formatText("[fireMaterials.m{}]\n", index);
    EXPECT_EQ(parseMaterials(text).size(), FireMaterials::kMaxCount);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"limit of 256"},
                          [&] { parseMaterials(text + "[fireMaterials.extra]"); }));
}

TEST(FireMaterialFile, ChangeScriptsNameMaterialsAndKinds) {
    const FireMaterials materials = parseMaterials("[fireMaterials.tar]");
    const std::vector<ScheduledFireChange> changes = readFireChanges(
        toMaterialSource(R"({"tick": 1, "cellIndex": 2, "material": "tar", "setHeat": 15}
                            {"tick": 1, "cellIndex": 3, "material": "air"})"),
        Grid({4, 1, 1}), materials);
    ASSERT_EQ(changes.size(), 2U);
    EXPECT_EQ(changes[0].change, (FireChange{.cell = 2,
                                             .setCell = materials.getCell("tar"),
                                             .setHeat = 15,
                                             .setMaterial = materials.getMaterial("tar")}));
    EXPECT_EQ(changes[1].change,
              (FireChange{.cell = 3, .setCell = cells::kAir, .setMaterial = Material()}));
}

} // namespace
} // namespace wildfire::test
