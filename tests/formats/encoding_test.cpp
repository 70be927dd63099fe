#include "formats/text.hpp"
#include "support/sources.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

using namespace std::string_view_literals;

std::string decodeToUtf8(std::string_view bytes) {
    return formats::Text(makeSource(bytes)).content();
}

TEST(Encoding, UnpairedUtf16SurrogateBecomesReplacementCharacter) {
    EXPECT_EQ(decodeToUtf8("a\0\x3D\xD8z\0"sv), "a\uFFFDz");
    EXPECT_EQ(decodeToUtf8("a\0\x25\xDDz\0"sv), "a\uFFFDz");
    EXPECT_EQ(decodeToUtf8("a\0\x3D\xD8"sv), "a\uFFFD");
}

TEST(Encoding, Utf32ValueAboveUnicodeBecomesReplacementCharacter) {
    EXPECT_EQ(decodeToUtf8("a\0\0\0\0\0\x11\0"sv), "a\uFFFD");
}

TEST(Encoding, OverlongUtf8IsDecodedAsWindows1252) {
    EXPECT_EQ(decodeToUtf8("a\xC0\x80"), "aÀ€");
}

} // namespace
} // namespace wildfire::test
