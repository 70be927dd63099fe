// Water and paths are recognised at any height, whatever else a model holds.
#include "fire/levels/vox_file.hpp"

namespace wildfire::test {
namespace {

enum PaletteIndex { Earth = 1, Green, Blue, Sand, Brick, Plank };

class VoxGround : public testing::Test {
protected:
    /// `min` and `max` are inclusive. A later box replaces an earlier one.
    void fillBox(Int3 min, Int3 max, PaletteIndex index) {
        for (int z = min[2]; z <= max[2]; ++z) {
            for (int y = min[1]; y <= max[1]; ++y) {
                for (int x = min[0]; x <= max[0]; ++x)
                    voxels_.push_back({{x, y, z}, index});
            }
        }
    }

    void addMeadow(int minZ, int topZ) {
        fillBox({0, 0, minZ}, {23, 23, topZ - 1}, Earth);
        fillBox({0, 0, topZ}, {23, 23, topZ}, Green);
    }

    Level readLevel(const VoxSettings& settings = {}) const {
        const std::string colours =
            palette({0x785028, 0x50aa3c, 0x2864dc, 0xd2bc88, 0xb03030, 0x643000});
        return readChunksAsLevel(model({24, 24, 40}, voxels_) + colours, settings);
    }

    MaterialKind guessKind(PaletteIndex index) const { return getKinds(readLevel()).at(index); }

    MaterialKind getKindAt(Position position, const VoxSettings& settings = {}) const {
        const FireMap map = readLevel(settings).map;
        return map.materials[map.grid.index(position)].kind();
    }

private:
    std::vector<Voxel> voxels_;
};

TEST_F(VoxGround, StripsInAFlatMeadowDoNotBurn) {
    addMeadow(0, 2);
    fillBox({5, 0, 2}, {7, 23, 2}, Blue);
    fillBox({10, 0, 2}, {10, 23, 2}, Sand);
    fillBox({14, 0, 2}, {14, 23, 2}, Brick);
    fillBox({18, 0, 2}, {18, 23, 2}, Plank);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Water);
    EXPECT_EQ(guessKind(Sand), MaterialKind::Path);
    EXPECT_EQ(guessKind(Brick), MaterialKind::Path);
    EXPECT_EQ(guessKind(Plank), MaterialKind::Soil);
}

TEST_F(VoxGround, ARiverOnAFloatingIslandIsWater) {
    fillBox({12, 12, 0}, {12, 12, 19}, Earth);
    addMeadow(20, 22);
    fillBox({5, 0, 22}, {5, 23, 22}, Blue);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Water);
    EXPECT_EQ(guessKind(Green), MaterialKind::Grass);
}

TEST_F(VoxGround, ARiverIsWaterBesideATowerOfItsColour) {
    addMeadow(0, 2);
    fillBox({5, 0, 2}, {5, 23, 2}, Blue);
    fillBox({12, 12, 3}, {20, 20, 30}, Blue);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Water);
}

TEST_F(VoxGround, TheSeaOfALowIslandIsWaterAtAnyDepth) {
    for (const int topZ : {1, 4, 30}) {
        fillBox({0, 0, 0}, {23, 23, topZ}, Blue);
        fillBox({10, 10, 0}, {12, 12, topZ}, Earth);
        fillBox({10, 10, topZ + 1}, {12, 12, topZ + 1}, Green);
        EXPECT_EQ(guessKind(Blue), MaterialKind::Water) << topZ;
    }
}

TEST_F(VoxGround, BridgeIsDistinguishedFromTheRiverInItsCanyon) {
    fillBox({0, 0, 0}, {23, 23, 11}, Earth);
    fillBox({0, 0, 12}, {9, 23, 15}, Earth);
    fillBox({13, 0, 12}, {23, 23, 15}, Earth);
    fillBox({10, 0, 12}, {12, 23, 12}, Blue);
    fillBox({10, 4, 15}, {12, 8, 15}, Plank);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Water);
    EXPECT_EQ(guessKind(Plank), MaterialKind::Trunk);
}

TEST_F(VoxGround, ABlueRoofIsABuildingWithOrWithoutGround) {
    fillBox({8, 8, 0}, {15, 15, 7}, Brick);
    fillBox({7, 7, 8}, {16, 16, 8}, Blue);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Building);
    addMeadow(0, 2);
    EXPECT_EQ(guessKind(Blue), MaterialKind::Building);
}

TEST_F(VoxGround, EntryOfTwoUsesIsSplitUnlessARuleNamesIt) {
    addMeadow(0, 2);
    fillBox({4, 4, 3}, {11, 11, 8}, Blue);
    fillBox({4, 4, 9}, {11, 11, 9}, Brick);
    for (const int pondSide : {2, 4, 8}) {
        fillBox({14, 14, 1}, {13 + pondSide, 13 + pondSide, 2}, Blue);
        EXPECT_EQ(getKindAt({14, 14, 1}), MaterialKind::Water) << pondSide;
        EXPECT_EQ(getKindAt({4, 4, 3}), MaterialKind::Building) << pondSide;
    }
    for (const char* kind : {"water", "building"}) {
        const MaterialRule rule = parseMaterialRule("3", kind);
        EXPECT_EQ(getKindAt({14, 14, 2}, {.materials = {rule}}), rule.kind);
        EXPECT_EQ(getKindAt({4, 4, 3}, {.materials = {rule}}), rule.kind);
    }
}

TEST_F(VoxGround, BlueVoxelsBesideARiverAreClassifiedByShape) {
    addMeadow(0, 2);
    fillBox({5, 0, 2}, {8, 23, 2}, Blue);
    fillBox({8, 4, 3}, {14, 10, 9}, Blue);
    fillBox({6, 18, 3}, {6, 18, 14}, Blue);
    EXPECT_EQ(getKindAt({8, 6, 2}), MaterialKind::Water);
    EXPECT_EQ(getKindAt({8, 6, 3}), MaterialKind::Building);
    EXPECT_EQ(getKindAt({6, 18, 14}), MaterialKind::Water);
}

TEST(VoxLimits, DistantModelsLoadUpToTheLimitOnTheirSpan) {
    const auto makeScene = [](const char* translation) {
        return model({1, 1, 1}, {{{0, 0, 0}, 1}}) + group(0, {1, 2}) + shape(1, {0}) +
               transformNode(2, 1, {{{"_t", translation}}});
    };
    EXPECT_EQ(
        readChunksAsLevel(makeScene("3999 3999 200"), {.maxCells = 100'000}).materials.at(0).count,
        2U);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"100001x100001x1001", "limit"},
                          [&] { readChunksAsLevel(makeScene("100000 100000 1000")); }));
}

} // namespace
} // namespace wildfire::test
