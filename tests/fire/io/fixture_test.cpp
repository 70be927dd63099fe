#include <wildfire/import.hpp>

#include "base/format.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

namespace wildfire::test {
namespace {

constexpr const char* kFixture = R"({
  "formatVersion": 1,
  "scenario": "pair",
  "seed": 7,
  "grid": {"width": 2, "height": 1, "depth": 1},
  "packedCellValues": {"valueType": "uint16", "values": [20999, 0]}
})";

std::string fixtureWith(std::string_view member) {
    return replaced(kFixture, R"("seed": 7)", member);
}

void expectEqual(const FireMap& first, const FireMap& second) {
    EXPECT_EQ(first.name, second.name);
    EXPECT_EQ(first.seed, second.seed);
    EXPECT_EQ(first.wind, second.wind);
    EXPECT_EQ(first.grid, second.grid);
    EXPECT_EQ(first.cells, second.cells);
    EXPECT_EQ(first.materials, second.materials);
}

TEST(Fixture, MinimalFileGivesACompleteMap) {
    const FireMap map = readFixture(makeSource(kFixture));
    EXPECT_EQ(map.name, "pair");
    EXPECT_EQ(map.seed, 7U);
    EXPECT_EQ(map.grid.size(), (Size{2, 1, 1}));
    EXPECT_EQ(map.cells, (std::vector{cells::kGrass, cells::kAir}));
    EXPECT_EQ(map.materials[0].kind(), MaterialKind::Grass);
}

TEST(Fixture, ReadsAFileOfTheUnityProject) {
    DATA_FILE_OR_SKIP(path, "fixtures/low-fuel-burn-down.fixture.json");
    const FireMap map = readFixture(makeSource(readText(path)));
    EXPECT_EQ(map.seed, 89U);
    EXPECT_EQ(map.cells, std::vector(25, Cell::fromBits(5107)));
}

TEST(Fixture, AcceptsLenientJson) {
    const char* loose = R"({ // made by hand
        "Format_Version": 1.0, "SCENARIO": "pair", "seed": "7", "wind": null, "editor": "a // b,]",
        /* two cells */ "grid": {"Width": 2e0, "Height": 1, "Depth": 1,},
        "packed-cell-values": {"values": [20999, 0,]},
    })";
    expectEqual(readFixture(makeSource(loose)), readFixture(makeSource(kFixture)));
}

TEST(Fixture, RoundTrips) {
    FireMap map({3, 2, 2});
    map.name = "a \"quoted\" \\ name\n";
    map.seed = 4'294'967'295U;
    map.wind = {-0.1F, 1.0F / 3};
    map.set({2, 1, 1}, cells::kBrush,
            {.kind = MaterialKind::Crop, .soilContamination = 5, .owner = 2'097'151});
    map.set({0, 1, 0}, cells::kWater, {.kind = MaterialKind::Water, .sourceContamination = 7});
    expectEqual(readFixture(makeSource(writeFixture(map))), map);
}

TEST(Fixture, OptionalKeysAreWrittenOnlyWhenTheyCarryInformation) {
    FireMap map = readFixture(makeSource(kFixture));
    for (const char* key : {"wind", "materialValues", "sourceContamination"})
        EXPECT_EQ(writeFixture(map).find(key), std::string::npos) << key;

    map.materials[0] = Material({.kind = MaterialKind::Grass, .sourceContamination = 3});
    const std::string text = writeFixture(map);
    EXPECT_EQ(text.find("materialValues"), std::string::npos);
    expectEqual(readFixture(makeSource(text)), map);
}

TEST(Fixture, TransportRoundTrips) {
    FireMap map({2, 1, 1});
    EXPECT_TRUE(readFixture(makeSource(writeFixture(map))).transport.empty());
    map.transport = {Transport(), Transport({.smoke = 2, .ash = 1, .ashContamination = 4})};
    const std::string text = writeFixture(map);
    EXPECT_EQ(readFixture(makeSource(text)).transport, map.transport);
}

TEST(Fixture, InvalidTransportIsRejected) {
    FireMap map({2, 1, 1});
    map.transport = {Transport(), Transport({.smoke = 2, .ash = 1, .ashContamination = 4})};
    const std::string text = writeFixture(map);
    EXPECT_TRUE(rejectsInput(readFixture, replaced(text, "16912", "16384"),
                             {"transportValues[1] is 16384", "no ash"}));
    EXPECT_TRUE(rejectsInput(readFixture, replaced(text, "16912", "2048"), {"more than 3 ash"}));
    EXPECT_TRUE(
        rejectsInput(readFixture, replaced(text, ",16912", ""), {"transportValues", "2x1x1"}));
}

TEST(Fixture, TheSelectedLayerIsWrittenWithItsOffset) {
    const FireMap map({3, 2, 4});
    EXPECT_NE(writeFixture(map, 2).find(R"({"index": 2, "offset": 12, "cellCount": 6})"),
              std::string::npos);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"0 to 3"}, [&] { writeFixture(map, 4); }));
}

TEST(Fixture, ErrorsLocateTheInvalidValue) {
    const auto with = [](const char* from, const char* to) {
        return replaced(kFixture, from, to);
    };
    EXPECT_TRUE(
        rejectsInput(readFixture, with("0]", "70000]"),
                     {"input: line 6, column 65: packedCellValues.values[1] is 70000, but must "
                      "be 0 to 65535"}));
    EXPECT_TRUE(
        rejectsInput(readFixture, with(", 0]", "]"), {"has 1 values", "must have 2", "2x1x1"}));
    EXPECT_TRUE(
        rejectsInput(readFixture, with("2,", "2.5,"), {"grid.width is 2.5", "whole number"}));
    EXPECT_TRUE(rejectsInput(readFixture, with(": 1,", ": 2,"), {"line 2", "formatVersion is 2"}));
    EXPECT_TRUE(rejectsInput(readFixture, with("uint16", "uint32"), {"valueType", "uint16"}));
    EXPECT_TRUE(rejectsInput(readFixture, fixtureWith(R"("wind": {"x": 1, "y": 1})"),
                             {"line 4", "length must be 0 to 1"}));
    EXPECT_TRUE(rejectsInput(readFixture, fixtureWith(R"("sourceContamination": [0, 8])"),
                             {"sourceContamination[1] is 8", "0 to 7"}));
}

TEST(Fixture, AMissingRepeatedOrMisspeltKeyIsNamed) {
    EXPECT_TRUE(rejectsInput(readFixture, replaced(kFixture, "depth", "layers"),
                             {"line 5", R"(grid has no "depth")"}));
    EXPECT_TRUE(rejectsInput(readFixture, fixtureWith(R"("seed": 1, "Seed": 2)"), {"given twice"}));
    EXPECT_TRUE(rejectsInput(readFixture, fixtureWith(R"("sead": 1)"), {R"(nearest is "seed")"}));
}

TEST(Fixture, AHugeClaimedGridIsRejectedBeforeItIsAllocated) {
    const auto sized = [](int side) {
        return replaced(kFixture, R"(2, "height": 1, "depth": 1)",
                        formatText(R"({0}, "height": {0}, "depth": {0})", side));
    };
    EXPECT_TRUE(rejectsInput(readFixture, sized(65536), {"line 5", "the limit is"}));
    EXPECT_TRUE(rejectsInput(readFixture, sized(1024), {"has 2 values"}));
}

TEST(Fixture, AFileCutAtAnyByteIsRejected) {
    const std::string_view whole = kFixture;
    for (std::size_t length = 0; length < whole.size(); ++length)
        EXPECT_TRUE(rejectsInput(readFixture, whole.substr(0, length), {"input: line "})) << length;
}

} // namespace
} // namespace wildfire::test
