// Sets of materials, their tables and their file. None of this needs a GPU.
#include "sand/materials/compiler.hpp"
#include "sand_fields.hpp"
#include "support/expect_error.hpp"
#include "support/test_files.hpp"

#include <wildfire/sand/material_file.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

SandMaterialFile readSet(std::string_view text) {
    return readSandMaterials({std::as_bytes(std::span(text)), "set.toml"});
}

TEST(SandSets, StandardSetHasTheDocumentedSymbols) {
    const SandMaterials standard = SandMaterials::standard();
    EXPECT_GE(standard.materials.size(), 24U);
    std::u32string symbols;
    for (const char* name :
         {"empty", "wall", "sand", "water", "oil", "wood", "fire", "lava", "ice"})
        symbols += standard.materials[standard.id(name)].symbol;
    EXPECT_TRUE(symbols == U".#swoWfli");
}

std::vector<SandMaterials> listSampleSets() {
    return {SandMaterials::bare(), SandMaterials::classic(), SandMaterials::standard(),
            bench::makeGrainSet(250), bench::makeMixtureSet(250)};
}

TEST(SandSets, RoundTripThroughTomlWithoutWarnings) {
    for (const SandMaterials& set : listSampleSets()) {
        const SandMaterialFile file = readSet(writeSandMaterials(set));
        EXPECT_TRUE(file.materials == set);
        EXPECT_EQ(file.warnings, std::vector<std::string>());
    }
}

TEST(SandSets, CompiledTablesAreSmall) {
    for (const SandMaterials& set : listSampleSets())
        EXPECT_LT(sand::compileTable(set).size(), set.materials.size() < 250 ? 32'000U : 120'000U);
}

TEST(SandSets, ErrorsNameTheLineAndTheMaterial) {
    const std::string start = "[materials.clay]\nsymbol = 'c'\n";
    const std::vector<std::array<std::string, 4>> cases = {
        {"phase = 'goo'", "line 3", "clay", "powder"},
        {"densty = 3", "line 3", "clay", "\"density\""},
        {"hardness = 3", "line 3", "clay", "unknown key; expected "},
        {"density = -3", "line 3", "clay", "0 to"},
        {"speed = 0", "line 3", "clay", "speed"},
        {"lifetime = 2.5", "line 3", "clay", "whole number"},
        {"colour = 'red'", "line 3", "clay", "#e2be72"},
        {"becomes = 'brick'", "line 3", "clay", "\"brick\""},
        {"[materials.chalk]\nsymbol = 'c'", "line 4", "chalk", "clay"},
        {"[materials.chalk]\nsymbol = 'ch'", "line 4", "chalk", "one character"},
        {"[materials.chalk]\nsymbol = ' '", "line 4", "chalk", "visible"},
        {"[materials.chalk]\nphase = 'gas'", "line 3", "chalk", "symbol"},
        {"[materials.wall]\nphase = 'gas'", "line 3", "wall", "look"},
        {"[classes.soft]\nmembers = ['wax']", "line 4", "soft", "wax"},
        {"[classes.clay]\nmembers = []", "line 3", "clay", "that name"},
        {"[[reactions]]\nbetween = ['clay', 'wax']\ninto = ['clay', 'clay']", "line 4", "clay",
         "wax"},
        {"[[reactions]]\nbetween = ['clay', 'wall']\ninto = ['clay', 'wall']\nchance = 2", "line 6",
         "clay", "0 to 1"},
        {"[[patterns]]\nrule = 'c./.. > c.'", "line 4", "c./.. > c.", "a block"},
        {"[[patterns]]\nrule = 'c./.. > ../x.'", "line 4", "\"x\"", "symbol"},
        {"[[patterns]]\nrule = 'c./.. > ../?.'", "line 4", "\"?\"", "left"}};
    for (const auto& [text, line, entry, cause] : cases)
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"set.toml", line, entry, cause},
                              [&] { readSet(start + text); }));

    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"empty"}, [] { readSet("# Nothing yet.\n"); }));
    const std::string oversized = writeSandMaterials(bench::makeGrainSet(250)) + start;
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"clay", "250"}, [&] { readSet(oversized); }));
}

TEST(SandSets, UnreachableRulesGiveWarnings) {
    const SandMaterialFile file = readSet(R"(base = "standard"
patterns = [
    "s?/.? > .?/s?",
    ".s/.. > s./..",
    "s./s. > ../ss",
    "0./.. > ../0.",
]
reactions = [
    {between = ["wet", "salt"], into = ["wet", "empty"]},
    {between = ["salt", "water"], into = ["ice", "ice"]},
]
classes.nothing = {symbol = "0", members = []}
)");
    ASSERT_EQ(file.warnings.size(), 3U);
    const std::array<std::array<const char*, 2>, 3> expected = {
        {{"line 10", "never apply"}, {"line 4", "earlier patterns"}, {"line 6", "no members"}}};
    for (std::size_t index = 0; index < expected.size(); ++index) {
        for (const char* fragment : expected.at(index))
            EXPECT_NE(file.warnings[index].find(fragment), std::string::npos)
                << file.warnings[index];
    }
}

TEST(SandSets, NamesIgnoreCaseAndSeparators) {
    const SandMaterials expected = readSet(R"(base = "standard-2"
        materials.water = {speed = 0.5}
        materials.sand = {symbol = "s", slide = 0.5}
        materials.hot_wax = {symbol = "Y", lifetime = 9, becomes = "ash"}
        materials.wood = {hotProduct = "smoke", minTemperature = 1, coldProduct = "ice"}
        classes.sticky = {members = ["hot_wax", "wet"]}
        reactions = [{between = ["sticky", "hot"], into = ["hot_wax", "hot"]}])")
                                       .materials;
    const SandMaterialFile typed = readSet(R"(base = "standard-2"
        materials.Water = {speed = 0.5}
        materials.SAND = {symbol = "s", slide = 0.5}
        materials.hot_wax = {symbol = "Y", lifetime = 9, becomes = "ASH"}
        materials.wood = {hotProduct = "Smoke", minTemperature = 1, coldProduct = "ICE"}
        classes.sticky = {members = ["Hot Wax", "WET"]}
        reactions = [{between = ["STICKY", "Hot"], into = ["hotWax", "HOT"]}])");
    EXPECT_TRUE(typed.materials == expected);
    EXPECT_TRUE(typed.warnings.empty());
}

TEST(SandSets, NamesThatDifferOnlyInCaseStayDistinct) {
    const SandMaterialFile file = readSet(R"(base = "standard-2"
        materials.Water = {symbol = "y", lifetime = 9, becomes = "water"}
        materials.wax = {symbol = "Y", lifetime = 9, becomes = "Water"}
        classes.Hot = {members = ["wax"]})");
    const SandMaterials& set = file.materials;
    EXPECT_EQ(set.materials[set.id("Water")].becomes, "water");
    EXPECT_EQ(set.materials[set.id("wax")].becomes, "Water");
    ASSERT_EQ(file.warnings.size(), 1U);
    EXPECT_TRUE(file.warnings[0].contains(R"("Hot" is a new class)")) << file.warnings[0];
}

TEST(SandSets, DocumentedExampleOfHeatHasNoWarning) {
    const std::string documentation = readText(SAND_TEST_DIRECTORY "/../../docs/sand-physics.md");
    const std::size_t start = documentation.find("```toml\n") + 8;
    const SandMaterialFile file =
        readSet(documentation.substr(start, documentation.find("```", start) - start));
    EXPECT_EQ(file.warnings, std::vector<std::string>());
    EXPECT_EQ(file.materials.materials.back().heat.coldProduct, "tin");
}

TEST(SandSets, DocumentedExampleExtendsTheStandardSet) {
    const std::string documentation = readText(SAND_TEST_DIRECTORY "/../../docs/sand.md");
    const std::size_t start = documentation.find("```toml\n") + 8;
    const SandMaterialFile file =
        readSet(documentation.substr(start, documentation.find("```", start) - start));
    EXPECT_EQ(file.warnings, std::vector<std::string>());
    EXPECT_EQ(file.materials.id("wax"), SandMaterials::standard().materials.size());
    EXPECT_EQ(file.materials.reactions.front().between[1], "wax");
    for (const SandMaterial& material : SandMaterials::standard().materials)
        EXPECT_NE(documentation.find("` " + material.name), std::string::npos) << material.name;
}

} // namespace
} // namespace wildfire::test
