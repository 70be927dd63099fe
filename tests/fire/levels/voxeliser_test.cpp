#include "fire/levels/mesh_shapes.hpp"
#include "support/expect_error.hpp"
#include "support/require_value.hpp"

#include <wildfire/fire.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace wildfire::test {
namespace {

constexpr Box kTestBox = {{-16, -16, -16}, {32, 32, 32}};

FireBox voxeliseOne(const TriangleMesh& mesh, const Box& box = kTestBox) {
    return voxelise({&mesh, 1}, {}, {box});
}

std::ptrdiff_t countSolidCells(const FireBox& values) {
    return std::ranges::count_if(values.cells, &Cell::terrain);
}

MeshTransform makeRandomRotation(std::mt19937& random) {
    const auto draw = [&] {
        return static_cast<float>(random() % 2001) / 1000 - 1;
    };
    const std::array quaternion = {draw(), draw(), draw(), draw()};
    const auto [x, y, z, w] = quaternion;
    const float s = 2 / (x * x + y * y + z * z + w * w);
    return {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
            {draw(), draw(), draw()}};
}

/// The number of air cells that cell 0 reaches through faces, edges and corners.
std::ptrdiff_t countReachableAir(const FireBox& values) {
    const Grid grid(values.box.size);
    std::vector<std::uint8_t> isReached(grid.cellCount());
    std::vector<std::uint32_t> pending = {0};
    isReached[0] = 1;
    while (!pending.empty()) {
        const auto [x, y, z] = grid.position(pending.back());
        pending.pop_back();
        for (int offset = 0; offset < 27; ++offset) {
            const Position next = {x + offset % 3 - 1, y + offset / 3 % 3 - 1, z + offset / 9 - 1};
            if (grid.contains(next.x, next.y, next.z) &&
                !values.cells[grid.index(next)].terrain() &&
                std::exchange(isReached[grid.index(next)], 1) == 0)
                pending.push_back(grid.index(next));
        }
    }
    return std::ranges::count(isReached, 1);
}

TEST(Voxeliser, AlignedBoxCoversExactlyItsCells) {
    const MeshShape shape = makeBoxShape({0.1F, 0.2F, -0.9F}, {0.5F, 0.7F, -0.3F});
    const TriangleMesh mesh = shape.getMesh();
    const GridPlacement placement = {.cellSize = 0.1F};
    const Box box = requireValue(findCoveredBox({&mesh, 1}, placement));
    EXPECT_EQ(box, (Box{{1, 3, 2}, {4, 6, 5}}));
    const FireBox values = voxelise({&mesh, 1}, placement, {kTestBox});
    EXPECT_EQ(countSolidCells(values), 4 * 6 * 5);
    EXPECT_EQ(std::ranges::count(values.materials, mesh.material), 4 * 6 * 5);
}

TEST(Voxeliser, SheetOnACellBoundaryCoversTheLayerBehindIt) {
    const MeshShape sheet = MeshShape().addSheet({0, 2, -5}, {4, 2, 0});
    const TriangleMesh mesh = sheet.getMesh();
    EXPECT_EQ(findCoveredBox({&mesh, 1}, {}), (Box{{0, 0, 1}, {4, 5, 1}}));
    EXPECT_EQ(countSolidCells(voxeliseOne(mesh)), 20);
}

TEST(Voxeliser, ShellIsWatertightAndSolidIsFilledAtAnyRotation) {
    const MeshShape cube = makeBoxShape({-6, -6, -6}, {6, 6, 6});
    std::mt19937 random(1);
    for (int trial = 0; trial < 12; ++trial) {
        TriangleMesh mesh = cube.getMesh(makeRandomRotation(random));
        const FireBox solid = voxeliseOne(mesh);
        mesh.isSolid = false;
        const FireBox shell = voxeliseOne(mesh);
        EXPECT_LT(countSolidCells(shell), countSolidCells(solid) - 900);
        EXPECT_EQ(countReachableAir(shell), std::ssize(solid.cells) - countSolidCells(solid));
    }
}

TEST(Voxeliser, DiagonalWallThroughCellCornersHasNoGap) {
    const MeshShape wall =
        MeshShape().addQuad({{{-20, -20, -20}, {20, -20, 20}, {20, 20, 20}, {-20, 20, -20}}});
    EXPECT_LE(countReachableAir(voxeliseOne(wall.getMesh())), 32 * 32 * 16);
}

TEST(Voxeliser, OverlappingSolidsAreTheirUnion) {
    const MeshShape shape = makeBoxShape({0, 0, 0}, {8, 8, 8}).addBox({4, 4, 4}, {12, 12, 12});
    EXPECT_EQ(countSolidCells(voxeliseOne(shape.getMesh())), 2 * 512 - 64);
}

TEST(Voxeliser, MirroredSolidIsFilled) {
    const MeshShape cube = makeBoxShape({0, 0, 0}, {8, 8, 8});
    EXPECT_EQ(countSolidCells(voxeliseOne(cube.getMesh({.xAxis = {-1, 0, 0}}))), 512);
}

TEST(Voxeliser, SolidWithInconsistentWindingIsFilled) {
    MeshShape cube = makeBoxShape({0.5F, 0.5F, 0.5F}, {7.5F, 7.5F, 7.5F});
    std::swap(cube.indices[0], cube.indices[1]);
    EXPECT_EQ(countSolidCells(voxeliseOne(cube.getMesh())), 512);
}

TEST(Voxeliser, SolidWithTJunctionsIsFilled) {
    MeshShape cube = makeBoxShape({0, 0, 0}, {8, 8, 8});
    cube.indices.resize(cube.indices.size() - 6);
    EXPECT_EQ(countSolidCells(voxeliseOne(cube.getMesh())), 512 - 6 * 6 * 7);
    cube.addSheet({0, 8, 0}, {3, 8, 8}).addSheet({3, 8, 0}, {8, 8, 8});
    EXPECT_EQ(countSolidCells(voxeliseOne(cube.getMesh())), 512);
}

TEST(Voxeliser, InwardSurfaceIsACavity) {
    MeshShape room = makeBoxShape({2, 2, 2}, {8, 8, 8});
    std::ranges::reverse(room.indices);
    room.addBox({0, 0, 0}, {10, 10, 10});
    EXPECT_EQ(countSolidCells(voxeliseOne(room.getMesh())), 1000 - 216);
}

TEST(Voxeliser, OpenSheetInsideASolidDoesNotPreventItsFill) {
    const MeshShape shape = makeBoxShape({0, 0, 0}, {8, 8, 8}).addSheet({2, 4, 2}, {6, 4, 6});
    EXPECT_EQ(countSolidCells(voxeliseOne(shape.getMesh())), 512);
}

TEST(Voxeliser, BoxesJoinWithoutASeam) {
    std::mt19937 random(2);
    const MeshShape cube = makeBoxShape({-9, -7, -8}, {9, 7, 8});
    const TriangleMesh mesh = cube.getMesh(makeRandomRotation(random));
    const FireBox whole = voxeliseOne(mesh);
    const Grid grid(kTestBox.size);
    const Grid chunkGrid({8, 8, 8});
    for (std::uint32_t chunk = 0; chunk < 64; ++chunk) {
        const auto [x, y, z] = Grid({4, 4, 4}).position(chunk);
        const FireBox part =
            voxeliseOne(mesh, {{8 * x - 16, 8 * y - 16, 8 * z - 16}, chunkGrid.size()});
        for (std::uint32_t index = 0; index < chunkGrid.cellCount(); ++index) {
            const Position cell = chunkGrid.position(index);
            ASSERT_EQ(part.cells[index],
                      whole.cells[grid.index(8 * x + cell.x, 8 * y + cell.y, 8 * z + cell.z)]);
        }
    }
}

TEST(Voxeliser, HighestSurfaceWinsAndTheBackgroundRemains) {
    const MeshShape road = MeshShape().addSheet({0, 0.6F, -1}, {1, 0.6F, 0});
    const MeshShape lawn = MeshShape().addSheet({0, 0.5F, -1}, {2, 0.5F, 0});
    const std::array<TriangleMesh, 2> meshes = {
        {{road.positions, road.indices, {}, cells::kBare},
         {lawn.positions, lawn.indices, {}, cells::kGrass}}};
    const FireBox values = voxelise(meshes, {}, {{{}, {3, 1, 1}}, std::vector(3, cells::kWater)});
    EXPECT_EQ(values.cells, (std::vector{cells::kBare, cells::kGrass, cells::kWater}));
}

TEST(Voxeliser, RejectsInvalidMeshes) {
    const auto isRejected = [](const MeshShape& shape, std::string_view fragment) {
        return failsWith(ErrorCode::InvalidArgument, {fragment},
                         [&] { voxeliseOne(shape.getMesh()); });
    };
    const std::vector<Vector3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    EXPECT_TRUE(isRejected({corners, {0, 1, 3}}, "index 3"));
    EXPECT_TRUE(isRejected({corners, {0, 1}}, "2 indices"));
    EXPECT_TRUE(isRejected({{{0, 0, 0}, {NAN, 0, 0}, {0, 1, 0}}, {0, 1, 2}}, "not finite"));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"1 cells"},
                          [] { voxelise({}, {}, {kTestBox, {cells::kAir}}); }));
    EXPECT_EQ(findCoveredBox({}, {}), std::nullopt);
}

class MeshVertices : public testing::Test {
protected:
    MeshVertices() {
        const MeshShape floor = MeshShape().addSheet({32, 1, -8}, {48, 1, 0});
        const std::array<TriangleMesh, 2> meshes = {
            {{floor.positions, floor.indices, {}, cells::kBare}, beam.getMesh()}};
        const FireBox values = voxelise(meshes, {}, {{{32, 0, 0}, {16, 8, 4}}});
        bindings = bindVertices(beam.getMesh(), {}, values.box, values.cells);
        fire.queueBox({{}, values.box.size}, values.content());
    }

    std::vector<VertexFire> sample() const {
        std::vector<VertexFire> values(bindings.size(), {1, 1, 1, 1});
        sampleVertices(fire, bindings, values);
        return values;
    }

    MeshShape beam = makeBoxShape({34, 1, -4}, {46, 3, -2});
    std::vector<VertexBinding> bindings;
    Device device;
    FireSim fire =
        FireSim(device, FireSettings{.size = {16, 8, 4}, .worldOrigin = Position{32, 0, 0}});
};

TEST_F(MeshVertices, ShowFlameAndThenChar) {
    ASSERT_EQ(bindings.front(), (VertexBinding{{34, 3, 1}, cells::kTimber.fuel()}));
    fire.queue({.cell = fire.grid().index(2, 3, 1), .setHeat = 15});
    fire.tick();
    EXPECT_GT(sample()[0].flame, 128);
    EXPECT_EQ(sample()[0].heat, sample()[0].flame);
    EXPECT_EQ(sample()[1], VertexFire());
    for (int tick = 0; tick < 1000 && fire.tick().awakeTiles > 0;)
        ++tick;
    EXPECT_EQ(sample(), std::vector(bindings.size(), VertexFire{.charring = 255}));
}

TEST_F(MeshVertices, KeepTheirValuesOutsideTheWindow) {
    fire.tick();
    fire.queueWindowMove({40, 0, 0});
    fire.tick();
    EXPECT_EQ(sample()[0], (VertexFire{1, 1, 1, 1}));
    EXPECT_EQ(sample()[1], VertexFire());
}

} // namespace
} // namespace wildfire::test
