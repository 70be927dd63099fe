// Images of sand.
#include <wildfire/renderer.hpp>
#include <wildfire/sand.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace wildfire::test {
namespace {

constexpr int kSandSide = 48;

int sumChannels(Pixel pixel) {
    return pixel.red + pixel.green + pixel.blue;
}

class SandImage : public testing::Test {
protected:
    SandImage() {
        set.materials.push_back({.name = "grit",
                                 .symbol = U'g',
                                 .phase = SandPhase::Powder,
                                 .speed = 1,
                                 .look = {.colour = {160, 130, 60}, .grain = 0.8}});
        for (const auto& [symbol, opacity, glow] :
             {std::tuple(U'c', 0.4, 0.0), {U'o', 1, 0}, {U'l', 1, 1}}) {
            set.materials.push_back(
                {.name = std::string(1, static_cast<char>(symbol)),
                 .symbol = symbol,
                 .phase = SandPhase::Liquid,
                 .look = {.colour = {230, 60, 0}, .grain = 0, .glow = glow, .opacity = opacity}});
        }
    }

    SandSim makeField(const char* material, SandRect rect) const {
        SandMap map = {{.width = kSandSide, .height = kSandSide, .materials = set}};
        map.cells.resize(std::size_t{kSandSide} * kSandSide);
        for (int y = rect.y; y < rect.y + rect.height; ++y)
            std::fill_n(&map.cells[y * kSandSide + rect.x], rect.width, set.id(material));
        return {device, map};
    }

    Image draw(const SandSim& sim) {
        return renderer.draw(sim, {.resolution = {kSandSide, kSandSide}});
    }

    SandMaterials set = SandMaterials::bare();
    Device device;
    Renderer renderer{device};
};

TEST_F(SandImage, TemperatureOverlayHasTheColoursOfItsLegend) {
    set = SandMaterials::standard();
    SandSim sim = makeField("metal", {0, 0, 24, kSandSide});
    sim.queueEffect({.from = {12, 12}, .radius = 8, .temperature = 600});
    sim.tick();
    RenderOptions options = {
        .resolution = {kSandSide, kSandSide}, .overlay = Overlay::Temperature, .legend = false};
    const Image image = renderer.draw(sim, options);
    const Legend legend = legendOf(Overlay::Temperature);
    const auto getColour = [&](const char* label) {
        return std::ranges::find(legend.entries, label, &Legend::Entry::label)->colour;
    };
    EXPECT_NEAR(sumChannels(image.at(12, 12)), sumChannels(getColour("600")), 3);
    EXPECT_NEAR(sumChannels(image.at(12, 40)), sumChannels(getColour("20")), 3);
    EXPECT_LT(sumChannels(image.at(40, 12)), 60);
    options.legend = true;
    EXPECT_FALSE(renderer.draw(sim, options) == image);
    options.overlay = Overlay::Heat;
    EXPECT_THROW(renderer.draw(sim, options), Error);
}

TEST_F(SandImage, GrainsKeepTheirShadesAsTheyFall) {
    SandSim sim = makeField("grit", {4, 4, 40, 1});
    const Image before = draw(sim);
    for (int tick = 0; tick < 24; ++tick)
        sim.tick();
    const Digest digest = sim.digest();
    const Image after = draw(sim);
    EXPECT_EQ(sim.digest(), digest);
    int row = 0;
    while (row < kSandSide - 1 && sim.cell(20, row) == kSandEmpty)
        ++row;
    ASSERT_GT(row, 12);
    std::set<int> shades;
    for (int x = 6; x < 42; ++x) {
        EXPECT_NEAR(after.at(x, row).red, before.at(x, 4).red, 6) << x;
        EXPECT_LT(after.at(x, 4).red, 60);
        shades.insert(before.at(x, 4).red / 16);
    }
    EXPECT_GE(shades.size(), 5);
}

TEST_F(SandImage, LiquidsAreTranslucent) {
    constexpr SandRect kPool = {8, 8, 12, 12};
    const Image clear = draw(makeField("c", kPool));
    const Image opaque = draw(makeField("o", kPool));
    EXPECT_LT(clear.at(14, 14).red, opaque.at(14, 14).red - 40);
    EXPECT_GT(clear.at(14, 14).blue, opaque.at(14, 14).blue + 15) << "the sky shows through";
}

TEST_F(SandImage, EmissiveLiquidsGlow) {
    constexpr SandRect kPool = {8, 8, 12, 12};
    const Image opaque = draw(makeField("o", kPool));
    const Image glowing = draw(makeField("l", kPool));
    EXPECT_GT(glowing.at(23, 14).red, opaque.at(23, 14).red + 25);
    EXPECT_GT(glowing.at(23, 14).red, glowing.at(45, 14).red + 15);
}

TEST_F(SandImage, MatchesTheCameraProjection) {
    const SandSim sim = makeField("o", {30, 10, 4, 4});
    const Vector3 centre = {32, kSandSide - 12, 0};
    constexpr Resolution kWide = {90, 50};
    for (const float zoom : {0.4F, 1.0F, 6.0F}) {
        Camera camera = frame(findAction(sim), kWide, {180, 90, zoom});
        camera.target = {30, 34, 0};
        const Image image = renderer.draw(sim, {.resolution = kWide, .camera = camera});
        const auto getRed = [&](Vector3 position) {
            const ScreenPoint point = camera.project(position, kWide).value_or(ScreenPoint());
            return image.at(static_cast<int>(point.x), static_cast<int>(point.y)).red;
        };
        EXPECT_GT(getRed(centre), 120) << zoom;
        EXPECT_LT(getRed({26, 32, 0}), 80) << zoom;
    }
    const Image whole = renderer.draw(sim, {.resolution = kWide});
    EXPECT_LT(sumChannels(whole.at(18, 40)), sumChannels(whole.at(21, 40)) / 2)
        << "the field's edge";
}

} // namespace
} // namespace wildfire::test
