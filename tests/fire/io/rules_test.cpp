#include <wildfire/import.hpp>

#include "support/sources.hpp"

namespace wildfire::test {
namespace {

TEST(Rules, KeysOverrideThePresetInAnyOrder) {
    FireRules expected = FireRules::classic();
    expected.keep = 5;
    expected.staysAlight = true;
    expected.burnRate = {1, 2, 3, 256};
    const std::string keys = "Keep = 5.0\nstays_alight = true\nburnRate = [1, 2, 3, 256]\n"
                             "preset = 'Classic'\n";
    EXPECT_EQ(readRules(makeSource(keys)), expected);
    EXPECT_EQ(readRules(makeSource("[rules]\n" + keys)), expected);
    EXPECT_EQ(readRules(makeSource("# nothing\n")), FireRules::wildfire());
}

TEST(Rules, ACompleteFileOfTheFirstReleaseDoesNotQuenchSubmergedFuel) {
    const auto writeWithoutTheKey = [](const FireRules& rules) {
        return replaced(writeRules(rules), "submergedQuench", "# submergedQuench");
    };
    for (const FireRules& rules : {FireRules::classic(), FireRules{.submergedQuench = 0}})
        EXPECT_EQ(readRules(makeSource(writeWithoutTheKey(rules))), rules);
    EXPECT_EQ(readRules(makeSource("preset = 'wildfire'\n" + writeWithoutTheKey({}))), FireRules());
    EXPECT_EQ(readRules(makeSource("sideChance = 64")), FireRules{.sideChance = 64});
}

TEST(Rules, RoundTrip) {
    FireRules maxRules;
    for (const RuleField& field : ruleFields())
        maxRules.*field.member = field.max;
    for (const FireRules& rules :
         {FireRules{}, FireRules::classic(), FireRules::outline(), FireRules::natural(), maxRules})
        EXPECT_EQ(readRules(makeSource(writeRules(rules))), rules);
}

TEST(Rules, UnknownKeyErrorSuggestsTheNearestKey) {
    EXPECT_TRUE(
        rejectsInput(readRules, "keep = 1\nignitoin = 9\nalso = 1",
                     {R"(line 2, column 1: unknown key "ignitoin"; the nearest is "ignition")"}));
}

TEST(Rules, ABadValueIsNamedWithItsRange) {
    EXPECT_TRUE(rejectsInput(readRules, "ignition = 3", {"ignition is 3, but must be 4 to 18"}));
    EXPECT_TRUE(rejectsInput(readRules, "keep = nan", {"keep is nan"}));
    EXPECT_TRUE(rejectsInput(readRules, "preset = 'x'", {"wildfire, natural, classic or outline"}));
    EXPECT_TRUE(rejectsInput(readRules, "burnRate = [1, 2]", {"has 2 values", "must have 4"}));
    EXPECT_TRUE(rejectsInput(readRules, "burnRate = [1, 2,\n 3, 257]", {"line 2", "[3] is 257"}));
    EXPECT_TRUE(rejectsInput(readRules, "staysAlight = 2", {"true or false"}));
    EXPECT_TRUE(rejectsInput(readRules, "\nkeep: 1", {"line 2, column 5", "not TOML"}));
    EXPECT_TRUE(rejectsInput(readRules, "keep = 1\n[rules]", {"keep must stand under [rules]"}));
}

} // namespace
} // namespace wildfire::test
