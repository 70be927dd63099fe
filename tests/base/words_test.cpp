// The packed words, the grid and the hash: what captures, saves and digests rest on.
#include "support/expect_error.hpp"

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/rules.hpp>

namespace wildfire::test {
namespace {

constexpr ErrorCode kInvalidArgument = ErrorCode::InvalidArgument;

TEST(Words, FieldsUseTheirDocumentedBits) {
    EXPECT_EQ(Cell({1, 2, 3, 1, true, 5}).bits(), 0b101'1'01'11'0010'0001);
    EXPECT_EQ(Transport({1, 2, 3, 2, 5, true}).bits(), 0b1'101'010'011'010'001);
    EXPECT_EQ(Material({MaterialKind::Grass, 1, 6, 3}).bits(), 0b11'110'001'0100U);
}

TEST(Words, EveryCellRoundTrips) {
    for (std::uint32_t bits = 0; bits < 65536; ++bits)
        ASSERT_EQ(Cell(Cell::fromBits(static_cast<std::uint16_t>(bits)).fields()).bits(), bits);
}

TEST(Words, AFieldOutOfRangeIsNamed) {
    EXPECT_TRUE(
        failsWith(kInvalidArgument, {"heat", "16", "15"}, [] { cells::kGrass.withHeat(16); }));
    EXPECT_TRUE(failsWith(kInvalidArgument, {"ash", "4"}, [] { Transport({.ash = 4}).bits(); }));
    EXPECT_TRUE(
        failsWith(kInvalidArgument, {"owner", "-1"}, [] { Material({.owner = -1}).bits(); }));
    EXPECT_STREQ(findTransportError(Transport::fromBits(1 << 11)), "it has more than 3 ash");
    EXPECT_EQ(findTransportError(Transport({.smoke = 1, .smokeContamination = 7})), nullptr);
}

TEST(Grids, NumberCellsAlongXThenYThenZ) {
    const Grid grid({5, 3, 2});
    EXPECT_EQ(grid.index(4, 1, 1), 24U);
    EXPECT_EQ(grid.position(24), (Position{4, 1, 1}));
    EXPECT_TRUE(failsWith(kInvalidArgument, {"5x3x2"}, [&] { grid.index(5, 0, 0); }));
    EXPECT_THROW(Grid({0, 1, 1}), Error);
    EXPECT_THROW(Grid({65536, 65536, 1}), Error);
}

TEST(Rules, ThresholdFollowsTheCellProperties) {
    const FireRules outline = FireRules::outline();
    EXPECT_EQ(outline.threshold(cells::kGrass.withWater(3)), 12 - 2 + 3);
    EXPECT_TRUE(outline.isBurning(cells::kGrass.withHeat(10)));
    EXPECT_FALSE(outline.isBurning(cells::kGrass.withHeat(9)));
    EXPECT_FALSE(outline.isBurning(cells::kAir.withFuel(5).withHeat(15)));
}

TEST(Rules, PresetLookupIsCaseSensitive) {
    EXPECT_EQ(FireRules::preset("classic"), FireRules::classic());
    EXPECT_FALSE(FireRules::preset("Classic"));
}

} // namespace
} // namespace wildfire::test
