// Georeferenced landscapes: their formats, coordinate systems and ignitions.
#include "files.hpp"

#include "base/text.hpp"
#include "support/sources.hpp"

#include <wildfire/raster.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

constexpr const char* kUtmWkt =
    R"(PROJCS["WGS_1984_UTM_Zone_33N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",)"
    R"(SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],)"
    R"(UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],)"
    R"(PARAMETER["False_Easting",500000.0],PARAMETER["Central_Meridian",15.0],)"
    R"(PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]])";

class LandscapeCommand : public ProgramTest {
protected:
    LandscapeCommand() {
        Raster fuels = makeUniformRaster(102);
        directory.write("fuels.asc", writeAsc(fuels));
        directory.write("fuels.prj", std::string(kUtmWkt) + "\r\n");
        directory.write("fuels.tif", asText(writeGeoTiff(fuels)));
    }

    /// 12 by 8 squares.
    static Raster makeUniformRaster(float value) {
        return {"raster", 12, 8, std::vector(96, value),
                Georeference{500'000, 4'000'000, 30, 30, kUtmWkt}};
    }

    /// The burn probability after one tick, which shows the ignitions.
    Raster sweepOneTick(const std::string& arguments) const {
        std::filesystem::remove_all(directory / "sweep");
        EXPECT_TRUE(succeeded(wildfire("sweep --rules wildfire --ticks 1 " + arguments)));
        return readGeoTiff(makeSource(readText(directory / "sweep/probability.tif")));
    }

    std::string runOneTick(const std::string& arguments) const {
        return parseJsonValues(wildfire("run --ticks 1 --json " + arguments).out)
            .at("/fire/burningCells");
    }
};

TEST_F(LandscapeCommand, BurnMapsKeepTheCoordinateSystem) {
    for (const std::string input : {"fuels.asc", "fuels.tif"}) {
        const Raster probability = sweepOneTick(input + " --runs 2");
        EXPECT_EQ(probability.georeference.value_or(Georeference()).wkt, kUtmWkt);
        EXPECT_EQ(writeAsc(probability), readText(directory / "sweep/probability.asc"));
        EXPECT_EQ(readText(directory / "sweep/arrival.prj"), kUtmWkt);
    }
    // A part that ran without the .prj file still merges.
    std::filesystem::remove(directory / "fuels.prj");
    ASSERT_TRUE(succeeded(
        wildfire("sweep fuels.asc --rules wildfire --ticks 1 --first-run 2 --runs 1 --out bare")));
    EXPECT_FALSE(std::filesystem::exists(directory / "bare/arrival.prj"));
    ASSERT_TRUE(succeeded(wildfire("sweep --merge bare --merge sweep --out both")));
    EXPECT_EQ(readText(directory / "both/probability.prj"), kUtmWkt);
}

TEST_F(LandscapeCommand, SweepDrawsItsFuelModels) {
    Raster fuels = makeUniformRaster(102);
    std::fill_n(fuels.values.begin(), 24, 186);
    directory.write("fuels.asc", writeAsc(fuels));
    ASSERT_TRUE(
        succeeded(wildfire("sweep fuels.asc --runs 1 --ticks 1 --rules wildfire --out plain")));
    EXPECT_FALSE(std::filesystem::exists(directory / "plain/fuel.png"));

    ASSERT_TRUE(succeeded(wildfire("sweep fuels.asc --runs 1 --ticks 1 --out part")));
    ASSERT_TRUE(succeeded(wildfire("sweep --merge part --out merged")));
    const Image map = loadPng(directory / "merged/fuel.png");
    EXPECT_GT(map.at(100, 100).red, map.at(100, 650).red + 50) << "grass is north of litter";
}

TEST_F(LandscapeCommand, SweepLightsShapesInEveryRunAndDrawsOnePoint) {
    const std::string points = "fuels.tif --runs 16 --ignite 500315,4000195 --ignite 9,1";
    const Raster drawn = sweepOneTick(points + " --ignite 1,1,3,1,3,3,1,3");
    EXPECT_EQ(std::ranges::count(drawn.values, 1), 9);
    EXPECT_EQ(drawn.at(10, 6) + drawn.at(9, 1), 1);
    const Raster all = sweepOneTick(points + " --ignite-all");
    EXPECT_EQ(all.at(10, 6) + all.at(9, 1), 2);
}

TEST_F(LandscapeCommand, SweepDrawsFromAProbabilityRaster) {
    Raster chances = makeUniformRaster(0);
    chances.values[2 + 12 * 2] = 0.3F;
    chances.values[9 + 12 * 5] = 0.1F;
    directory.write("chances.tif", asText(writeGeoTiff(chances)));
    const Raster probability = sweepOneTick("fuels.tif --runs 400 --ignite chances.tif");
    EXPECT_NEAR(probability.at(2, 2), 0.75, 0.07);
    EXPECT_FLOAT_EQ(probability.at(2, 2) + probability.at(9, 5), 1);
    EXPECT_TRUE(failed(withoutVulkan("sweep fuels.tif --ignite chances.tif --ignite 1,1"), 2,
                       {"--ignite-all"}));
}

TEST_F(LandscapeCommand, RunsAndScenesTakeTheSameIgnitions) {
    directory.write("front.geojson", R"({"type": "LineString", "coordinates":
                                         [[500015, 4000015], [500015, 4000195]]})");
    const std::string scene = "[fire]\nfuels = 'fuels.tif'\nrules = 'natural'\n";
    directory.write("unlit.toml", scene);
    directory.write("lit.toml", scene + "[[event]]\nignite = 'front.geojson'");
    for (const char* arguments :
         {"fuels.tif --ignite front.geojson", "unlit.toml --ignite front.geojson", "lit.toml"})
        EXPECT_EQ(runOneTick(arguments), "7") << arguments;

    EXPECT_TRUE(containsAll(wildfire("run fuels.asc --ticks 1 --ignite 15.00111,36.14535").err,
                            {"column 3,2"}));
    EXPECT_TRUE(failed(withoutVulkan("run fuels.tif --ignite 600000,4000000"), 2,
                       {"--ignite", "outside", "500000 to 500360"}));
    EXPECT_TRUE(
        failed(withoutVulkan("run --scenario valley --ignite map:3,4"), 2, {"no map coordinates"}));
}

} // namespace
} // namespace wildfire::test
