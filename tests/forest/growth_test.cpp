#include "support/expect_error.hpp"

#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::test {
namespace {

const StandSettings kBaseStand = {.width = 30, .length = 30, .height = 8};

/// Each tree is connected, and its base is on the ground inside the plot.
void expectTreesOnGround(const Forest& forest) {
    const ForestGround& ground = forest.ground();
    EXPECT_EQ(std::ranges::count(forest.modules(), ForestModule::kNoParent, &ForestModule::parent),
              std::ssize(forest.trees()));
    for (const ForestTree& tree : forest.trees()) {
        ASSERT_NEAR(tree.foot.y, ground.heightAt(tree.foot.x, tree.foot.z), 0.002);
        ASSERT_LE(std::abs(tree.foot.x), ground.width / 2);
        ASSERT_LE(std::abs(tree.foot.z), ground.length / 2);
    }
}

/// The fraction of half-metre squares that have a branch with leaves above them.
double measureCover(const Forest& forest) {
    const auto side = static_cast<int>(2 * forest.ground().width);
    std::vector<bool> isShaded(static_cast<std::size_t>(side) * side);
    for (const ForestEdge& edge : forest.edges()) {
        const ForestPoint tip = forest.nodes()[edge.to].position;
        const int column = static_cast<int>(std::floor(2 * tip.x)) + side / 2;
        const int row = static_cast<int>(std::floor(2 * tip.z)) + side / 2;
        if (edge.leaves && std::min(column, row) >= 0 && std::max(column, row) < side)
            isShaded[row * side + column] = true;
    }
    return static_cast<double>(std::count(isShaded.begin(), isShaded.end(), true)) / (side * side);
}

TEST(ForestGrowth, BuiltInForestsHaveTheirDocumentedSizes) {
    const auto expectSize = [](const char* name, ForestCounts counts, float width, int cellsX) {
        SCOPED_TRACE(name);
        const auto [forest, settings, ignition] = makeForestScenario(name);
        EXPECT_TRUE((settings.air == ForestAir{2.5F, cellsX, 8, 24}));
        EXPECT_EQ(std::ssize(forest.trees()), counts.trees);
        EXPECT_EQ(std::ssize(forest.modules()), counts.modules);
        EXPECT_NEAR(static_cast<double>(forest.edges().size()) / counts.branches, 1, 0.001);
        EXPECT_EQ(forest.ground().width, width);
        EXPECT_EQ(forest.ground().length, 50);
        EXPECT_EQ(forest.trees().front().foot.x, 0);
        EXPECT_EQ(forest.trees().front().foot.z, 0);
        EXPECT_NEAR(forest.trees().front().foot.y, 0, 0.05);
        for (const Species species : {Species::Conifer, Species::Broadleaf, Species::Shrub})
            EXPECT_GT(std::ranges::count(forest.trees(), species, &ForestTree::species), 5);
        expectTreesOnGround(forest);
    };
    expectSize("forest-small", {269, 25'589, 192'085}, 50, 24);
    expectSize("forest-large", {3102, 204'690, 1'784'435}, 200, 88);
}

TEST(ForestGrowth, StandIsDeterminedByItsSeed) {
    EXPECT_TRUE(growStand(kBaseStand) == growStand(kBaseStand));
    StandSettings stand = kBaseStand;
    stand.seed = 2;
    EXPECT_FALSE(growStand(stand) == growStand(kBaseStand));
}

TEST(ForestGrowth, StandHasTheRequestedCover) {
    StandSettings stand = kBaseStand;
    stand.seed = 2;
    for (const float cover : {0.0F, 0.3F, 0.6F, 0.9F}) {
        stand.cover = cover;
        EXPECT_NEAR(measureCover(Forest(growStand(stand))), cover, 0.1);
    }
}

TEST(ForestGrowth, LowCoverGivesFewerTrees) {
    StandSettings stand = kBaseStand;
    stand.cover = 0.3F;
    EXPECT_LT(growStand(stand).trees.size(), growStand(kBaseStand).trees.size() / 2);
}

TEST(ForestGrowth, TreesFollowTheSteepestSlope) {
    StandSettings stand = kBaseStand;
    stand.slope = 45;
    const Forest forest(growStand(stand));
    expectTreesOnGround(forest);
    for (const ForestTree& tree : forest.trees())
        EXPECT_NEAR(tree.foot.y, tree.foot.x, 1.001e-3); // Positions are rounded to millimetres.
}

TEST(ForestGrowth, StandMatchesItsSettings) {
    StandSettings stand = kBaseStand;
    stand.seed = 2;
    stand.cover = 0.9F;
    stand.broadleaves = 1;
    stand.shrubs = 0;
    stand.moisture = 1;
    stand.slope = 20;
    stand.clearings = {{.x = 5, .z = -15, .radius = 4, .sweepZ = 30}};
    const Forest forest(growStand(stand));
    expectTreesOnGround(forest);
    EXPECT_NEAR(forest.ground().heightAt(10, 3), 3.64, 0.01);
    ASSERT_GT(forest.trees().size(), 10U);
    for (const ForestTree& tree : forest.trees()) {
        EXPECT_EQ(tree.species, Species::Broadleaf);
        EXPECT_NEAR(tree.moisture, 1, 0.2001);
        EXPECT_GT(std::abs(tree.foot.x - 5), 4.5);
    }
}

TEST(ForestGrowth, FirMatchesItsSettings) {
    for (const FirSettings& settings :
         {FirSettings{},
          {.mass = 13.5F, .moisture = 0.49F},
          {.height = 5, .crownHeight = 4, .crownWidth = 3, .mass = 60},
          {.height = 4.5F,
           .crownHeight = 4.2F,
           .crownWidth = 2.9F,
           .mass = 58,
           .moisture = 0.26F}}) {
        const Forest fir(growDouglasFir(settings));
        expectTreesOnGround(fir);
        EXPECT_NEAR(fir.mass() / settings.mass, 1, 0.001);
        EXPECT_NEAR(fir.trees()[0].height / settings.height, 1, 0.1);
        float maxWidth = 0;
        for (const ForestNode& node : fir.nodes())
            maxWidth = std::max(maxWidth, 2 * std::hypot(node.position.x, node.position.z));
        EXPECT_NEAR(maxWidth / settings.crownWidth, 1, 0.15);

        const double fine = settings.fineFuel * settings.mass / (1 + settings.moisture);
        std::array<double, 3> fractions = {};
        for (const ForestModule& module : fir.modules()) {
            const float diameterMillimetres = 2000 * fir.nodes()[module.nodes.first].radius;
            if (diameterMillimetres < 10)
                fractions.at(diameterMillimetres < 3 ? 0 : (diameterMillimetres < 6 ? 1 : 2)) +=
                    module.woodMass / fine;
        }
        EXPECT_NEAR(fir.trees()[0].foliageMass / fine, 0.64, 0.001);
        EXPECT_NEAR(fractions[0], 0.11, 0.005);
        EXPECT_NEAR(fractions[1], 0.10, 0.005);
        EXPECT_NEAR(fractions[2], 0.15, 0.005);
    }
}

TEST(ForestGrowth, FirPlotFitsItsCrown) {
    for (const FirSettings& fir :
         {FirSettings{}, FirSettings{.height = 5, .crownHeight = 4, .crownWidth = 3, .mass = 60}})
        EXPECT_NEAR(Forest(growDouglasFir(fir)).ground().width, fir.crownWidth, 1);
}

TEST(ForestGrowth, ErrorsNameTheInvalidSetting) {
    constexpr ErrorCode kErrorCode = ErrorCode::InvalidArgument;
    EXPECT_TRUE(failsWith(kErrorCode, {"cover", "1.5"}, [] { growStand({.cover = 1.5F}); }));
    EXPECT_TRUE(failsWith(kErrorCode, {"cover", "nan"}, [] { growStand({.cover = NAN}); }));
    EXPECT_TRUE(failsWith(kErrorCode, {"number of trees"},
                          [] { growStand({.counts = ForestCounts{100, 200, 2000}}); }));
    EXPECT_TRUE(failsWith(ErrorCode::LimitExceeded, {"branches"},
                          [] { growStand({.width = 1100, .length = 1100, .height = 30}); }));
    EXPECT_TRUE(failsWith(kErrorCode, {"crown"}, [] { growDouglasFir({.crownHeight = 3}); }));
    EXPECT_TRUE(
        failsWith(kErrorCode, {"jungle", "forest-fir"}, [] { makeForestScenario("jungle"); }));
}

} // namespace
} // namespace wildfire::test
