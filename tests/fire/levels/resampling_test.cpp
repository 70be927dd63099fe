// A resampled level lets fire reach the same regions as its source.
#include "fire/levels/raster_files.hpp"
#include "fire/levels/vox_file.hpp"

#include <algorithm>
#include <functional>

namespace wildfire::test {
namespace {

constexpr int kSourceSide = 180;
constexpr int kGrassCode = 102;
constexpr int kWaterCode = 98;
constexpr int kRoadCode = 91;
constexpr std::array kFactors = {2, 3, 4, 5, 7};

using SquarePredicate = std::function<bool(int x, int y)>;

/// The limit under which a source of kSourceSide squared by `depth` shrinks by `factor`.
std::uint64_t getMaxCells(int factor, int depth) {
    const int side = (kSourceSide + factor - 1) / factor;
    return std::uint64_t{1} * side * side * ((depth + factor - 1) / factor + 8);
}

FireMap resampleFuelGrid(int factor, const SquarePredicate& isBarrier, int code = kWaterCode) {
    const Raster fuels = makeRaster(kSourceSide, kSourceSide, [&](int x, int y) {
        return isBarrier(x, y) ? code : kGrassCode;
    });
    FireMap map = makeFlatLandscape({.fuels = fuels, .maxCells = getMaxCells(factor, 1)}).map;
    EXPECT_EQ(map.grid.width(), (kSourceSide + factor - 1) / factor);
    return map;
}

/// Whether face-connected fuel leads from the west edge to the east edge.
bool canFireCross(const FireMap& map) {
    const Grid& grid = map.grid;
    std::vector<bool> isVisited(grid.cellCount());
    std::vector<Position> pending;
    pending.reserve(grid.cellCount());
    for (int cell = 0; cell < grid.height() * grid.depth(); ++cell)
        pending.push_back({0, cell % grid.height(), cell / grid.height()});
    while (!pending.empty()) {
        const auto [x, y, z] = pending.back();
        pending.pop_back();
        if (!grid.contains(x, y, z) || isVisited[grid.index(x, y, z)] ||
            !map.cells[grid.index(x, y, z)].canBurn())
            continue;
        if (x == grid.width() - 1)
            return true;
        isVisited[grid.index(x, y, z)] = true;
        for (const int step : {-1, 1})
            pending.insert(pending.end(), {{x + step, y, z}, {x, y + step, z}, {x, y, z + step}});
    }
    return false;
}

std::ptrdiff_t countCells(const FireMap& map, MaterialKind kind) {
    return std::ranges::count(map.materials, kind, &Material::kind);
}

/// Lines one square wide, from south to north: straight, oblique, and zigzagging diagonally.
std::vector<SquarePredicate> listBarriers(int offset) {
    return {[=](int x, int) { return x == 60 + offset; },
            [=](int x, int y) { return x == 30 + offset + y / 2; },
            [=](int x, int y) { return x == 50 + offset + std::abs(y % 100 - 50); }};
}

TEST(FuelResampling, BarrierStaysClosedAtEveryAlignment) {
    for (const int factor : kFactors) {
        for (int offset = 0; offset < factor; ++offset) {
            for (const SquarePredicate& isBarrier : listBarriers(offset)) {
                const FireMap map = resampleFuelGrid(factor, isBarrier, kRoadCode);
                EXPECT_FALSE(canFireCross(map)) << factor << ", " << offset;
                EXPECT_LE(countCells(map, MaterialKind::Path), 2 * map.grid.height());
            }
        }
    }
}

TEST(FuelResampling, AGapOfOneSquareStaysOpen) {
    for (const int factor : kFactors) {
        for (int offset = 0; offset < factor * factor; ++offset) {
            for (const SquarePredicate& isBarrier : listBarriers(offset % factor)) {
                const FireMap map = resampleFuelGrid(factor, [&](int x, int y) {
                    return isBarrier(x, y) && y != 70 + offset / factor;
                });
                EXPECT_TRUE(canFireCross(map)) << factor << ", " << offset;
                EXPECT_GE(countCells(map, MaterialKind::Water), map.grid.height() - 3);
            }
        }
    }
}

TEST(FuelResampling, EachBridgeOverAWideRiverStaysOneCellWide) {
    for (const int factor : kFactors) {
        const FireMap map = resampleFuelGrid(
            factor, [](int x, int y) { return x >= 61 && x < 103 && y != 40 && y != 121; });
        EXPECT_TRUE(canFireCross(map)) << factor;
        int bridgeCellCount = 0;
        for (int y = 0; y < map.grid.height(); ++y)
            bridgeCellCount += topKind(map, 80 / factor, y) == MaterialKind::Grass ? 1 : 0;
        EXPECT_EQ(bridgeCellCount, 2) << factor;
    }
}

TEST(FuelResampling, ScatteredNonFuelDoesNotGrow) {
    for (const int factor : kFactors) {
        for (const int percent : {5, 15, 30}) {
            const FireMap map = resampleFuelGrid(factor, [&](int x, int y) {
                return std::cmp_less(cellHash(x + y * kSourceSide, 1, 1) % 100, percent);
            });
            EXPECT_TRUE(canFireCross(map)) << factor << ", " << percent;
            EXPECT_LE(100 * countCells(map, MaterialKind::Water),
                      percent * map.grid.width() * map.grid.height())
                << factor << ", " << percent;
        }
    }
}

TEST(FuelResampling, AFloodedChannelStaysClosedAmongTrees) {
    for (const SquarePredicate& isChannel : listBarriers(1)) {
        const Raster elevation = makeRaster(kSourceSide, kSourceSide,
                                            [&](int x, int y) { return isChannel(x, y) ? 0 : 10; });
        const FireMap map =
            makeLandscape(elevation,
                          {.relief = 3, .waterLevel = 2, .woodsPercent = 100, .maxCells = 60'000})
                .map;
        EXPECT_EQ(map.grid.width(), kSourceSide / 3);
        EXPECT_GT(countCells(map, MaterialKind::Foliage), 0);
        EXPECT_FALSE(canFireCross(map));
    }
}

enum class VoxBarrier { FlushPath, SunkenRiver, Trench, WallOnGrass };

/// Two terraces of grass on earth. The step between them runs from west to east.
FireMap resampleMeadow(int factor, const SquarePredicate& isBarrier, VoxBarrier barrier) {
    constexpr int kDepth = 7;
    std::vector<Voxel> voxels;
    for (int column = 0; column < kSourceSide * kSourceSide; ++column) {
        const int x = column % kSourceSide;
        const int y = column / kSourceSide;
        std::vector<int> layers(y < 95 ? 2 : 4, 1);
        if (!isBarrier(x, y))
            layers.push_back(2);
        else if (barrier == VoxBarrier::FlushPath)
            layers.push_back(3);
        else if (barrier == VoxBarrier::SunkenRiver)
            layers.back() = 4;
        else if (barrier == VoxBarrier::WallOnGrass)
            layers.insert(layers.end(), {2, 3, 3});
        for (int z = 0; z < std::ssize(layers); ++z)
            voxels.push_back({{x, y, z}, layers[z]});
    }
    FireMap map = readChunksAsLevel(model({kSourceSide, kSourceSide, kDepth}, voxels) +
                                        palette({0x7a5230, 0x64cc30, 0x888888, 0x3060cc}),
                                    {.maxCells = getMaxCells(factor, kDepth)})
                      .map;
    EXPECT_EQ(map.grid.width(), (kSourceSide + factor - 1) / factor);
    return map;
}

TEST(VoxResampling, BarrierKeepsItsConnectivity) {
    using enum VoxBarrier;
    for (const int factor : {1, 2, 3, 5}) {
        for (const VoxBarrier barrier : {FlushPath, SunkenRiver, Trench, WallOnGrass}) {
            for (const SquarePredicate& isBarrier : listBarriers(static_cast<int>(barrier))) {
                const auto hasGap = [&](int x, int y) {
                    return isBarrier(x, y) && y != 71;
                };
                SCOPED_TRACE(testing::Message() << factor << ", " << static_cast<int>(barrier));
                EXPECT_FALSE(canFireCross(resampleMeadow(factor, isBarrier, barrier)));
                EXPECT_TRUE(canFireCross(resampleMeadow(factor, hasGap, barrier)));
            }
        }
    }
}

} // namespace
} // namespace wildfire::test
