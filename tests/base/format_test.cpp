#include "base/format.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace wildfire::test {
namespace {

TEST(FormatText, RoundNumbersHaveNoExponent) {
    EXPECT_EQ(formatText("{} {} {} {}", 500000.0, -1e6F, 0.0001F, 0.0), "500000 -1000000 0.0001 0");
}

TEST(FormatText, ExtremeNumbersHaveAnExponent) {
    EXPECT_EQ(formatText("{} {} {}", 1e16, 9e-6F, HUGE_VAL), "1e+16 9e-06 inf");
}

TEST(FormatText, FloatsHaveTheShortestDigitsThatRoundTrip) {
    EXPECT_EQ(formatText("{} {}", 0.1F, 0.1 + 0.2), "0.1 0.30000000000000004");
}

TEST(FormatText, SpecificationsAreThoseOfTheStandard) {
    EXPECT_EQ(formatText("{:.{}f}|{:>4}|{:g}", 1.256, 2, "a", 1e6), "1.26|   a|1e+06");
}

TEST(FormatJoined, SeparatorsStandOnlyBetweenElements) {
    EXPECT_EQ(formatJoined(std::array{1, 2, 3}, ", "), "1, 2, 3");
}

} // namespace
} // namespace wildfire::test
