// Checks that the programs and constants quoted in the docs match the source.
#include "base/format.hpp"
#include "support/test_files.hpp"

#include <wildfire/fire/materials.hpp>
#include <wildfire/fire/rules.hpp>

#include <gmock/gmock.h>

namespace wildfire::test {
namespace {

using testing::HasSubstr;

std::string readProjectFile(const char* name) {
    return readText(std::filesystem::path(WILDFIRE_SOURCE) / name);
}

TEST(Docs, ReadmeContainsFirstFireExample) {
    EXPECT_THAT(readProjectFile("README.md"),
                HasSubstr(readProjectFile("examples/first_fire.cpp")));
}

TEST(Docs, GettingStartedContainsEachFirstFireExample) {
    for (const char* example :
         {"examples/first_fire.cpp", "examples/first_fire.c", "examples/FirstFire.cs"})
        EXPECT_THAT(readProjectFile("docs/getting-started.md"),
                    HasSubstr(readProjectFile(example)));
}

TEST(Docs, FirePageDocumentsEveryRuleConstant) {
    const std::string page = readProjectFile("docs/fire.md");
    for (const RuleField& field : ruleFields()) {
        const std::string row = formatText("| `{}` | {} to {} | {} |", field.name, field.min,
                                           field.max, FireRules().*field.member);
        EXPECT_NE(page.find(row), std::string::npos) << row;
    }
}

TEST(Docs, NaturalFirePageListsEveryBuiltInMaterial) {
    const std::string page = readProjectFile("docs/natural-fire.md");
    const FireMaterials table;
    for (const FireMaterial& material : table.entries()) {
        const std::string row = formatText(
            "| {} | {} | {} | {} | {} | {} | {} | {} | {} | {}", material.name,
            material.spreadSpeed, material.windResponse, material.burnTicks, material.ignitionHeat,
            material.heat, material.smoke, material.embers, material.oxygen, material.becomes);
        EXPECT_NE(page.find(row), std::string::npos) << row;
    }
}

} // namespace
} // namespace wildfire::test
