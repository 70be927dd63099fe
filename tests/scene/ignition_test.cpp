#include "scene/ignition.hpp"

#include "support/sources.hpp"

namespace wildfire::test {
namespace {

using namespace scenefile;

const Grid kShapeGrid({8, 5, 1});
const Georeference kShapeOrigin = {500'000, 4'000'000, 30, 30};

/// The covered columns as rows with north first, separated by spaces.
std::string drawShape(const Shape& shape,
                      const std::optional<Georeference>& origin = kShapeOrigin) {
    std::string text = "........ ........ ........ ........ ........";
    for (const std::uint32_t column : findCoveredColumns(shape, kShapeGrid, origin))
        text.at((4 - column / 8) * 9 + column % 8) = '#';
    return text;
}

TEST(Shapes, PolygonInCellsIncludesItsOutline) {
    EXPECT_EQ(drawShape(parseShape("1,1,5,1,1,3")), "........ .##..... .####... .#####.. ........");
    EXPECT_EQ(drawShape(parseShape("6,3,20,3,20,9,6,9")),
              "......## ......## ........ ........ ........");
}

TEST(Shapes, PolygonOnTheMapCoversTheCentresInsideIt) {
    EXPECT_EQ(drawShape(parseShape("500030,4000030,500090,4000030,500090,4000090,500030,4000090")),
              "........ ........ .##..... .##..... ........");
    EXPECT_EQ(drawShape(parseShape("500001,4000001,500003,4000001,500001,4000003")),
              "........ ........ ........ ........ #.......");
}

TEST(Shapes, UnitsAreDetected) {
    const std::string expected = "........ ........ ...#.... ........ ........";
    EXPECT_EQ(drawShape(parseShape("3,2")), expected);
    EXPECT_EQ(drawShape(parseShape("500100,4000070")), expected);
    // By gdaltransform, this is 500100, 4000070 in zone 33 of UTM.
    Georeference utm = kShapeOrigin;
    utm.wkt = "EPSG:32633";
    EXPECT_EQ(drawShape(parseShape("15.00111,36.14535"), utm), expected);

    const Georeference local = {0, 0, 30, 30};
    EXPECT_EQ(drawShape(parseShape("map:100,70"), local), expected);
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"outside", "map:", "0 to 240"},
                          [&] { drawShape(parseShape("100,70"), local); }));
}

TEST(Shapes, GeoJsonHasHolesLinesAndPoints) {
    const Shape shape = readGeoJson(makeSource(R"({"type": "FeatureCollection", "features": [
        {"type": "Feature", "geometry": null},
        {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[
            [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0]], [[1, 1], [2, 1], [2, 2], [1, 2], [1, 1]]]]}},
        {"type": "Feature", "geometry": {"type": "GeometryCollection", "geometries": [
            {"type": "LineString", "coordinates": [[4.5, 0.5], [7.5, 3.5]]},
            {"type": "MultiPoint", "coordinates": [[0.5, 4.5, 120], [99, 99]]}]}}]})"));
    EXPECT_EQ(drawShape(shape, Georeference()), "#....... .......# ###...#. #.#..#.. ###.#...");
}

TEST(Shapes, InvalidGeoJsonIsRejected) {
    EXPECT_TRUE(rejectsInput(readGeoJson, R"({"type": "Circle"})", {"Circle", "Polygon"}));
    EXPECT_TRUE(rejectsInput(readGeoJson, R"({"type": "Point", "coordinates": [1]})", {"[x, y]"}));
    EXPECT_TRUE(
        rejectsInput(readGeoJson, R"({"type": "Polygon", "coordinates": [[]]})", {"no point"}));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"limit"},
                          [] { drawShape(parseShape("0,0,900000000,0,0,1")); }));
}

Ignition readChances(const std::string& header, const std::string& values) {
    FireMap map(kShapeGrid.size());
    std::ranges::fill(map.cells, cells::kGrass);
    map.cells[0] = cells::kBare;
    const std::string text = header + " xllcorner 500000 yllcorner 4000000\n" + values;
    const std::span<const std::byte> bytes = makeSource(text).bytes;
    return readIgnition({{bytes.begin(), bytes.end()}, "chances.asc", ".asc"}, map, kShapeOrigin);
}

TEST(IgnitionRasters, AreResampledToTheBurnableColumns) {
    const Ignition coarse = readChances("ncols 2 nrows 1 cellsize 60", "0.25 1");
    EXPECT_EQ(coarse.cells, (std::vector<std::uint32_t>{1, 2, 3, 8, 9, 10, 11}));
    EXPECT_EQ(coarse.weights.at(0) * 4, coarse.weights.at(1));
    EXPECT_EQ(readChances("ncols 6 nrows 1 cellsize 10", "0 0 0 0 0 1").cells,
              std::vector<std::uint32_t>{1});

    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"chances.asc", "burnable"},
                          [] { readChances("ncols 2 nrows 1 cellsize 30", "1 0"); }));
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"negative"},
                          [] { readChances("ncols 2 nrows 1 cellsize 30", "1 -0.5"); }));
}

} // namespace
} // namespace wildfire::test
