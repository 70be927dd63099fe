// PLY files and change scripts.
#include "support/expect_error.hpp"

#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <bit>
#include <sstream>

namespace wildfire::test {
namespace {

/// Lines 1 to 17. The rows begin on line 18.
constexpr std::string_view kHeader = R"(ply
format ascii 1.0
comment wildfire scenes have some twenty of these
element vertex 8
property int tree
property int species
property int unit
property int parent
property int strip
property float x
property float y
property float z
property float thickness
property int leaves
property int modelSpace
property int model
end_header
)";

/// Tree 7's crown comes before its trunk, and a tip before its root. Its module 2 has one node.
constexpr std::string_view kRows = R"(7 1 0 1 0 1.5 3 0 0.004 1 0 0
7 1 0 -1 0 1 2 0 0.01 0 0 0
7 1 2 -1 0 1 2 0 0.01 0 0 0
7 1 5 -1 0 1 0 0 0.05 0 0 0
7 1 5 3 0 1 2 0 0.03 0 0 0
2 0 0 -1 0 -4 0 3 0.06 0 0 0
2 0 0 5 0 -4 2.5 3 0.02 1 0 0
2 0 0 6 0 -4 4 3.5 0.0005 1 0 0
)";

Source toSource(std::string_view text) {
    return {std::as_bytes(std::span(text)), "input"};
}

/// Succeeds if `read` throws BadFile for `text`, with each of `fragments` in its message.
template <typename Read>
testing::AssertionResult rejectsText(Read read, std::string_view text,
                                     std::initializer_list<std::string_view> fragments) {
    return failsWith(ErrorCode::BadFile, fragments, [&] { read(toSource(text)); });
}

/// The sample file, with the first `from` replaced by `to`.
std::string makePlyText(std::string_view from = "", std::string_view to = "") {
    std::string text = std::string(kHeader) + std::string(kRows);
    return text.replace(text.find(from), from.size(), to);
}

ForestPlan readPlan(const std::string& text) {
    return readPly(toSource(text)).plan();
}

TEST(Ply, AcceptsSparseIdsInAnyRowOrder) {
    const Forest forest = readPly(toSource(makePlyText()));
    ASSERT_EQ(forest.trees().size(), 2U);
    ASSERT_EQ(forest.modules().size(), 4U);
    EXPECT_EQ(forest.edges().size(), 4U);
    EXPECT_EQ(forest.trees()[0].species, Species::Conifer);
    EXPECT_EQ(forest.trees()[0].height, 4);
    EXPECT_EQ(forest.trees()[1].species, Species::Broadleaf);
    EXPECT_EQ(forest.trees()[1].foot, (ForestPoint{1, 0, 0}));
    EXPECT_EQ(forest.nodes()[2].radius, 0.0005F);
}

TEST(Ply, LinksModulesByPosition) {
    const Forest forest = readPly(toSource(makePlyText()));
    // Modules 2 and 3 attach to the trunk's tip, and not to each other's roots.
    EXPECT_EQ(forest.modules()[1].parent, ForestModule::kNoParent);
    EXPECT_EQ(forest.modules()[2].parent, 1U);
    EXPECT_EQ(forest.modules()[3].parent, 1U);
    EXPECT_EQ(forest.modules()[1].foliageMass, 0);
    EXPECT_GT(forest.modules()[2].foliageMass, 0);
}

TEST(Ply, PreservesRadiiDownToZero) {
    for (const char* radius : {"0.000009", "1e-7", "1e-20", "0"}) {
        const Forest forest = readPly(toSource(makePlyText("0.0005", radius)));
        EXPECT_EQ(forest.nodes()[2].radius, std::stof(radius));
        EXPECT_EQ(readPly(toSource(writePly(forest))).nodes()[2].radius, std::stof(radius));
    }
}

TEST(Ply, MatchesPropertiesByName) {
    const Forest forest = readPly(toSource("ply\r\nformat ascii 1.0\r\nelement camera 1\r\n"
                                           "property float x\r\nelement vertex 2\r\n"
                                           "property double Z\r\nproperty list uchar int tags\r\n"
                                           "property float thickness\r\nproperty float y\r\n"
                                           "property float x\r\nproperty float parent\r\n"
                                           "property uint unit\r\nproperty int tree\r\n"
                                           "element face 1\r\nproperty list uchar int corners\r\n"
                                           "end_header\r\n9\r\n"
                                           "3 2 8 8 5e-2 0 1 -1.0 4 70000\r\n\r\n"
                                           "\t3  0 .02 +2 1.25 0 4 70000 \r\n3 0 1 0"));
    ASSERT_EQ(forest.nodes().size(), 2U);
    EXPECT_EQ(forest.nodes()[0].radius, 0.05F);
    EXPECT_EQ(forest.nodes()[1].position, (ForestPoint{1.25F, 2, 3}));
}

TEST(Ply, RoundTripsAForest) {
    const Forest stand(growStand({.width = 14, .length = 9, .slope = 10, .hills = 1}));
    for (const Forest& forest : {stand, Forest(growDouglasFir({.moisture = 0.49F})),
                                 readPly(toSource(makePlyText())), Forest()}) {
        const std::string text = writePly(forest);
        const Forest read = readPly(toSource(text));
        EXPECT_TRUE(read.plan() == forest.plan());
        EXPECT_TRUE(std::ranges::equal(read.adjacency(), forest.adjacency()));
        EXPECT_EQ(read.mass(), forest.mass());
        EXPECT_TRUE(writePly(read) == text);
    }
}

TEST(Ply, RoundTripsAScenario) {
    const ForestScenario scenario = {
        readPly(toSource(makePlyText())),
        {.timeStep = 0.25F,
         .air = {1, 8, 12, 16},
         .wind = {2, -1},
         .ambientTemperature = 35,
         .physics = {.windBoostSpeed = 0.1F}, // The minimum, which is not exact in decimal.
         .seed = 0xffffffff},
        {ForestIgnition{{1, 2, 3, 4, 5}, 6}, ForestBurner{{1, 2, 3}, 4, 5}}};
    const ForestScenario parsed = readPlyScenario(toSource(writePlyScenario(scenario)));
    EXPECT_TRUE(parsed.settings == scenario.settings);
    EXPECT_TRUE(parsed.ignition == scenario.ignition);
}

TEST(Ply, CommentsGiveFuelProperties) {
    const ForestPlan plan = readPlan(makePlyText("element", R"(comment wildfire tree-fuel 7 0.9 4
comment wildfire plot-size 20 10
comment wildfire ground-litter 2 1
comment wildfire ground-values 0.5
comment wildfire ground-values 2
element)"));
    EXPECT_EQ(plan.trees[0].moisture, TreePlan().moisture);
    EXPECT_EQ(plan.trees[1], (TreePlan{Species::Broadleaf, 0.9F, 4}));
    EXPECT_EQ(plan.ground.at(plan.ground.litter, 5, 0), 1.625F);
}

TEST(Ply, ErrorsNameTheLine) {
    struct Corruption {
        const char* from;
        const char* to;
        const char* line;
        const char* cause;
    };
    const std::vector<Corruption> corruptions = {
        {"7 1 0 -1", "7 1 0 0", "line 18", "cycle"},
        {"2 0 0 6", "2 0 0 7", "line 25", "cycle"},
        {"1 0 0 0.05", "1.5 3 0 0.05", "line 19", "cycle"},
        {"2 0 0 6", "2 0 0 8", "line 25", "missing"},
        {"2 0 0 6", "2 0 0 -2", "line 25", "parent"},
        {"2 0 0 6", "2 0 0 0", "line 25", "another module"},
        {"2 0 0 6", "2 0 0 5.5", "line 25", "whole number"},
        {"2.5", "nan", "line 24", "y is \"nan\""},
        {"2.5", "1e39", "line 24", "y is"},
        {"2.5", "2,5", "line 24", "finite number"},
        {"0.02 1 0 0", "0.02 1 0 -inf", "line 24", "model is"},
        {"0.02 1 0 0", "0.02 1 0", "line 24", "where model should be"},
        {"0.02 1 0 0", "0.02 1 0 0 0", "line 24", "more values"},
        {"0.02", "-0.02", "line 24", "thickness"},
        {"vertex 8", "vertex 7", "line 25", "more rows"},
        {"vertex 8", "vertex 2000000000", "line 25", "after 8 of"},
        {"float thickness", "float width", "line 17", "no property thickness"},
        {"int strip", "int unit", "line 9", "second property unit"},
        {"end_header\n", "", "line 17", "end_header"},
        {"ascii", "binary", "line 2", "binary_little_endian"},
        {"float thickness", "float\xC2\xA0thickness", "line 13", "a no-break space"},
        {"ply", "obj", "line 1", "no PLY"},
        {"scenes have", "tree-fuel 7 nan", "line 3", "moisture"},
        {"scenes have", "ground-height 2 2", "line 17", "0 of its 4 values"},
    };
    for (const auto& [from, to, line, cause] : corruptions)
        EXPECT_TRUE(rejectsText(readPly, makePlyText(from, to), {"input: ", line, cause})) << to;
}

TEST(Ply, TruncatedFileIsRejectedAtItsLastLine) {
    const std::string text = makePlyText();
    for (std::size_t size = 1; size < text.size() - 1; ++size) {
        const auto line = 1 + std::ranges::count(text.substr(0, size - 1), '\n');
        EXPECT_TRUE(
            rejectsText(readPly, text.substr(0, size), {"line " + std::to_string(line) + ","}))
            << size;
    }
}

template <typename Value>
void appendBinary(std::string& bytes, double number, std::endian byteOrder) {
    auto value = std::bit_cast<std::array<char, sizeof(Value)>>(static_cast<Value>(number));
    if (byteOrder != std::endian::native)
        std::ranges::reverse(value);
    bytes.append(value.data(), value.size());
}

/// The sample's rows with every type, between two other elements. The header has CRLF line breaks.
std::string makeBinaryPly(std::endian byteOrder, std::string_view from = "",
                          std::string_view to = "") {
    std::string bytes = byteOrder == std::endian::big ? "ply\r\nformat binary_big_endian"
                                                      : "ply\r\nformat binary_little_endian";
    bytes += " 1.0\r\nelement face 1\r\nproperty list uchar int16 indices\r\nelement vertex 8\r\n";
    for (const char* property :
         {"uint tree", "uchar species", "ushort unit", "char parent", "short strip", "double x",
          "float y", "float32 z", "float thickness", "uint8 leaves", "int modelSpace",
          "int32 model"})
        bytes += std::string("property ") + property + "\r\n";
    bytes += "element note 1\r\nproperty uchar value\r\nend_header\r\n\2\r\n\r\n";

    const std::array appenders = {
        appendBinary<std::uint32_t>, appendBinary<std::uint8_t>, appendBinary<std::uint16_t>,
        appendBinary<std::int8_t>,   appendBinary<std::int16_t>, appendBinary<double>,
        appendBinary<float>,         appendBinary<float>,        appendBinary<float>,
        appendBinary<std::uint8_t>,  appendBinary<std::int32_t>, appendBinary<std::int32_t>};
    std::istringstream rows(makePlyText(from, to).substr(kHeader.size()));
    std::size_t index = 0;
    for (std::string token; rows >> token; ++index)
        appenders[index % appenders.size()](bytes, std::stod(token), byteOrder);
    return bytes + "\n";
}

TEST(Ply, BinaryGivesTheSameForestInEitherByteOrder) {
    const ForestPlan expected = readPlan(makePlyText());
    EXPECT_EQ(readPlan(makeBinaryPly(std::endian::little)), expected);
    EXPECT_EQ(readPlan(makeBinaryPly(std::endian::big) + "\r\n"), expected);
}

TEST(Ply, BinaryErrorsNameTheVertex) {
    constexpr std::endian kOrder = std::endian::little;
    EXPECT_TRUE(rejectsText(readPly, makeBinaryPly(kOrder, "2.5", "nan"), {"vertex 6", "y is"}));
    EXPECT_TRUE(rejectsText(readPly, makeBinaryPly(kOrder, "0.02", "-0.02"), {"thickness"}));
    EXPECT_TRUE(
        rejectsText(readPly, makeBinaryPly(kOrder, "2 0 0 6", "2 0 0 7"), {"vertex 7", "cycle"}));

    std::string bytes = makeBinaryPly(kOrder);
    EXPECT_TRUE(rejectsText(readPly, bytes + "abc", {"3 bytes follow"}));
    for (std::size_t size = bytes.find("end_header") + 12; size < bytes.size(); ++size)
        EXPECT_TRUE(rejectsText(readPly, bytes.substr(0, size), {"cut short"})) << size;
    bytes.replace(bytes.find("double"), 6, "half");
    EXPECT_TRUE(rejectsText(readPly, bytes, {"line 11", "the type is \"half\""}));
}

TEST(Ply, NumberNotationDoesNotChangeTheValue) {
    const ForestPlan expected = readPlan(makePlyText("3.5", "-0.333333343267440796"));
    for (const char* number : {"-0.33333334", "-.33333334", "-3.3333334e-1", "-00.3333333400"})
        EXPECT_EQ(readPlan(makePlyText("3.5", number)), expected) << number;
}

std::vector<ScheduledForestChange> readScript(const Source& source) {
    return readForestChanges(source, 0.05F);
}

TEST(ForestScripts, ParseEveryChangeKindByTickOrTime) {
    const std::vector<ScheduledForestChange> expected = {{ForestIgnition{{1, 2, 3, 4, 5}, 0}, {1}},
                                                         {ForestBurner{{0, 1, 0}, 500, 10}, {7}},
                                                         {ForestWater{{1, 2}, 9}, {51}},
                                                         {ForestFelling{{-3, 0}, false}, {51}},
                                                         {ForestWind{0, -4}, {2}}};
    EXPECT_EQ(readScript(toSource(R"(
        {"time": 0, "ignite": {"x": 1, "z": 2, "radius": 3, "sweepX": 4, "sweep_z": 5, "height": 0}}
        {"tick": 7, "burner": {"x": 0, "y": 1, "z": 0, "watts": 500}}
        {"time": 2.5, "water": {"x": 1, "z": 2, "litres": 9},
                      "fell": {"x": -3, "z": 0, "clearsLitter": false}}
        {"tick": 2, "wind": {"x": 0, "z": -4}})")),
              expected);
}

TEST(ForestScripts, RejectInvalidLines) {
    EXPECT_TRUE(rejectsText(readScript, "\n{\"tick\": 1}", {"line 2", "one of ignite"}));
    EXPECT_TRUE(rejectsText(readScript, R"({"wind": {"x": 0, "z": 0}})", {"tick or a time"}));
    EXPECT_TRUE(
        rejectsText(readScript, R"({"tick": 1, "wind": {"x": 99, "z": 0}})", {"line 1", "60"}));
    EXPECT_TRUE(rejectsText(readScript, R"({"tick": 1, "fell": {"x": 0, "z": 0, "radus": 1}})",
                            {"radius"}));
    EXPECT_TRUE(rejectsText(readScript, R"({"tick": 1, "cellIndex": 4})", {"cellIndex"}));
}

} // namespace
} // namespace wildfire::test
