// What the showcases of heat, pressure and momentum show.
#include "fixtures.hpp"

#include <wildfire/sand/scenarios.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// A scenario at half of its default size.
struct Showcase {
    static constexpr int kWidth = 240;
    static constexpr int kHeight = 135;

    explicit Showcase(const char* name)
        : sim(Device(), makeSandScenario(name, {.width = kWidth, .height = kHeight})) {}

    /// The corners are in thousandths of the grid, from its bottom left corner.
    static SandRect toRect(SandPoint min, SandPoint max) {
        return {min.x * kWidth / 1000, (1000 - max.y) * kHeight / 1000,
                (max.x - min.x) * kWidth / 1000, (max.y - min.y) * kHeight / 1000};
    }

    std::ptrdiff_t count(const char* material, SandPoint min = {},
                         SandPoint max = {1000, 1000}) const {
        return std::ranges::count(sim.cells(toRect(min, max)), sim.materials().id(material));
    }

    SandSim sim;
};

TEST(SandShowcases, BoilerMakesSteamThroughMetalAndMeltsTheIceOnIt) {
    Showcase boiler("boiler");
    const std::ptrdiff_t iceOnMetal = boiler.count("ice", {}, {400, 300});
    const std::ptrdiff_t iceOnStone = boiler.count("ice", {400, 0}, {1000, 300});
    runSand(boiler.sim, 1500);
    EXPECT_EQ(boiler.count("fire"), 0) << "no flame can have touched the water";
    EXPECT_GT(boiler.count("steam", {280, 500}, {560, 800}), 50);
    EXPECT_GT(boiler.count("water", {280, 500}, {750, 860}), 0) << "it rains from the hood";
    EXPECT_LT(boiler.count("ice", {}, {400, 300}), iceOnMetal);
    EXPECT_EQ(boiler.count("ice", {400, 0}, {1000, 300}), iceOnStone);
}

TEST(SandShowcases, FountainThrowsAJetAboveItsNozzle) {
    Showcase fountain("fountain");
    EXPECT_EQ(fountain.count("water", {400, 340}, {600, 900}), 0);
    runSand(fountain.sim, 1500);
    EXPECT_GT(fountain.count("water", {480, 400}, {520, 900}), 3);
    EXPECT_GT(fountain.count("water", {250, 850}, {330, 890}), 60) << "the springs refill it";
}

TEST(SandShowcases, DemolitionThrowsTheTowersContentsAndLosesNone) {
    Showcase site("demolition");
    const std::ptrdiff_t rustCount = site.count("rust");
    std::ptrdiff_t maxThrownCount = 0;
    for (int step = 0; step < 60; ++step) {
        runSand(site.sim, 30);
        maxThrownCount = std::max(maxThrownCount, site.count("rust", {620, 400}));
    }
    EXPECT_GT(maxThrownCount, 20);
    EXPECT_EQ(site.count("rust"), rustCount);
    EXPECT_LT(site.count("rust", {0, 400}), rustCount / 20) << "the tower is down";
}

} // namespace
} // namespace wildfire::test
