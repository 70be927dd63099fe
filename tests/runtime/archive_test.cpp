#include "runtime/archive.hpp"
#include "sample_fields.hpp"

#include <gmock/gmock.h>

namespace wildfire::sample {
namespace {

struct Reversed {
    int first = 0;
    int second = 0;
};

void serialize(Archive& archive, Reversed& value) {
    archive(value.second, value.first);
}

template <typename... Integers>
binary::Bytes makeBytes(Integers... values) {
    return {static_cast<std::byte>(values)...};
}

template <typename Type>
std::string getDecodeError(const binary::Bytes& bytes, ArchiveEncoding encoding = {}) {
    Type value = {};
    return getErrorMessage([&] { decodeValues(encoding, bytes, value); });
}

TEST(Archive, WritesFieldsInTableOrder) {
    EXPECT_EQ(encodeValues({IntEncoding::ZigZag}, kSettings),
              makeBytes(3, 0, 0, 0x80, 0x3F, 1, 1, 1, 14, 2, 4, 6, 8, 10));
}

TEST(Archive, TwosComplementStoresThirtyTwoBits) {
    EXPECT_EQ(encodeValues({}, -1), makeBytes(0xFF, 0xFF, 0xFF, 0xFF, 0x0F));
}

TEST(Archive, NonNegativeRejectsValueAboveIntMax) {
    EXPECT_THAT(getDecodeError<int>(encodeValues({}, -1), {IntEncoding::NonNegative}),
                testing::HasSubstr("limit of 2147483647"));
}

TEST(Archive, ContainersRoundTrip) {
    using Item = std::variant<Settings, std::pair<double, std::string>>;
    using Map = std::map<std::string, std::vector<Item>>;
    const Map expected = {{"a", {kSettings, Settings(), std::pair(0.25, std::string("b"))}}};
    for (const IntEncoding ints : {IntEncoding::TwosComplement, IntEncoding::ZigZag}) {
        Map actual = {{"stale", {}}};
        decodeValues({ints}, encodeValues({ints}, expected), actual);
        EXPECT_TRUE(actual == expected);
    }
}

TEST(Archive, UsesCustomSerializer) {
    EXPECT_EQ(encodeValues({}, Reversed{1, 2}), makeBytes(2, 1));
}

TEST(Archive, RejectsEnumOutOfRange) {
    EXPECT_THAT(getDecodeError<Mode>(makeBytes(2)), testing::HasSubstr("limit of 1"));
}

TEST(Archive, RejectsUnknownVariantIndex) {
    EXPECT_THAT((getDecodeError<std::variant<int, float>>(makeBytes(2, 0))),
                testing::HasSubstr("newer release"));
}

TEST(Archive, RejectsListLongerThanSection) {
    EXPECT_THAT(getDecodeError<std::vector<int>>(makeBytes(9, 0)),
                testing::HasSubstr("past the end"));
}

TEST(Archive, RejectsInfinityIfEncodingRequiresFinite) {
    EXPECT_THAT(getDecodeError<float>(makeBytes(0, 0, 0x80, 0x7F), {.requireFinite = true}),
                testing::HasSubstr("not finite"));
}

TEST(Archive, NamedValuesLeaveAbsentFieldsUnchanged) {
    binary::Writer writer;
    Vector3 stored = {1, 2, 0};
    Archive(writer).transferNamed("component", [&](NamedValues& values) {
        values.transfer("x", stored.x);
        values.transfer("y", stored.y);
    });
    binary::Reader reader(writer.bytes());
    Vector3 loaded = {0, 0, 3};
    Archive(reader).transferNamed("component", loaded);
    EXPECT_THAT(loaded, testing::FieldsAre(1, 2, 3));
}

} // namespace
} // namespace wildfire::sample
