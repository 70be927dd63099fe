#include "c/fields.hpp"
#include "formats/fields.hpp"
#include "sample_fields.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace wildfire::sample {
namespace {

using testing::HasSubstr;

struct CSettings {
    std::uint32_t set;
    Size size;
    std::int8_t count;
    float rate;
    bool enabled;
    std::int32_t mode;
    std::uint8_t setLimit;
    std::int32_t weights[2];
};

std::string getValidationError(const Settings& settings) {
    return getErrorMessage([&] { validateFields(settings, "settings"); });
}

Settings parseSettings(const std::string& text,
                       formats::TextSyntax syntax = formats::TextSyntax::Toml) {
    const Source source = {std::as_bytes(std::span(text)), "test"};
    const formats::Document document = syntax == formats::TextSyntax::Toml
                                           ? formats::parseToml(source)
                                           : formats::parseJson(source);
    Settings settings;
    formats::readFields(document.root().at("settings"), settings);
    return settings;
}

TEST(Fields, ValidationAcceptsValuesInRange) {
    EXPECT_EQ(getValidationError(kSettings), "");
}

TEST(Fields, ValidationDescribesTheInvalidField) {
    EXPECT_EQ(getValidationError({.count = 6}), "settings.count is 6, but must be -5 to 5");
    EXPECT_EQ(getValidationError({.rate = NAN}), "settings.rate is nan, but must be 0.1 to 1");
    EXPECT_EQ(getValidationError({.mode = Mode{2}}), "settings.mode is 2, but must be 0 to 1");
    EXPECT_EQ(getValidationError({.setLimit = 10}), "settings.setLimit is 10, but must be 0 to 9");
    EXPECT_EQ(getValidationError({.weights = {0, 4}}),
              "settings.weights[1] is 4, but must be 0 to 3");
    EXPECT_EQ(getValidationError({.size = {1, 9, 1}}),
              "settings.size.height is 9, but must be 1 to 8");
}

TEST(Fields, ListHoldsOnlyFieldsOfOneType) {
    constexpr auto kUnits = listFields<Settings, int>([](const auto& field) { return field.unit; });
    EXPECT_THAT(kUnits, testing::ElementsAre(testing::StrEq("cells")));
}

TEST(Fields, TomlRoundTrips) {
    const std::string text = formats::formatValue(kSettings, formats::TextSyntax::Toml);
    EXPECT_EQ(parseSettings("settings = " + text), kSettings);
}

TEST(Fields, JsonRoundTrips) {
    const std::string text = formats::formatValue(kSettings, formats::TextSyntax::Json);
    EXPECT_EQ(parseSettings("{\"settings\": " + text + "}", formats::TextSyntax::Json), kSettings);
}

TEST(Fields, ReadingAcceptsTheEndOfAFloatRange) {
    EXPECT_EQ(parseSettings("settings.rate = 0.1").rate, 0.1F);
}

TEST(Fields, ReadingRejectsValueOutOfRange) {
    EXPECT_THAT(getErrorMessage([] { parseSettings("settings.size = [1, 9, 1]"); }),
                HasSubstr("settings.size[1] is 9, but must be 1 to 8"));
}

TEST(Fields, ReadingRejectsUnknownKey) {
    EXPECT_THAT(getErrorMessage([] { parseSettings("settings.cuont = 1"); }),
                HasSubstr("the nearest is \"count\""));
}

TEST(Fields, CStructRoundTrips) {
    const auto inC = c::copyToC<CSettings>(kSettings);
    EXPECT_EQ(inC.set, 1U);
    EXPECT_EQ(c::copyFromC<Settings>(inC), kSettings);
}

TEST(Fields, CValueWithoutPresenceBitIsRejected) {
    auto inC = c::copyToC<CSettings>(kSettings);
    inC.set = 0;
    EXPECT_EQ(getErrorMessage([&] { c::copyFromC<Settings>(inC); }),
              "setLimit is not 0, but `set` lacks the bit WF_SET_LIMIT");
}

TEST(Fields, CCopySkipsUnmatchedMembers) {
    struct Partial {
        int count;
        const Size* size;
    };
    EXPECT_EQ((c::copyFromC<Settings, 6>(Partial{3, nullptr})), Settings{.count = 3});
}

} // namespace
} // namespace wildfire::sample
