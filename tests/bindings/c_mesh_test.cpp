// The voxeliser through C.
#include "fire/levels/mesh_shapes.hpp"

#include <wildfire/wildfire.h>

#include <gmock/gmock.h>

#include <algorithm>

namespace wildfire::test {
namespace {

TEST(CMesh, VoxelisesOverTheBackgroundOrChangesNothing) {
    MeshShape cube = makeBoxShape({0, 0, -2}, {2, 2, 0});
    WfTriangleMesh mesh = {};
    ASSERT_EQ(wfDefaultTriangleMesh(&mesh, sizeof mesh), WF_OK);
    mesh.positions = reinterpret_cast<const WfVector3*>(cube.positions.data());
    mesh.positionCount = cube.positions.size();
    mesh.indices = cube.indices.data();
    mesh.indexCount = cube.indices.size();
    const WfGridPlacement placement = {0.5F, {}};
    const WfBox box = {{}, {5, 4, 4}};
    std::vector<std::uint16_t> cellBits(80, cells::kWater.bits());
    std::vector<std::uint32_t> materialBits(80);
    const auto voxeliseCube = [&] {
        return wfMeshVoxelise(&mesh, 1, &placement, &box, cellBits.data(), materialBits.data(), 80);
    };

    const std::uint32_t lastIndex = std::exchange(cube.indices.back(), 99);
    EXPECT_EQ(voxeliseCube(), WF_INVALID_ARGUMENT);
    EXPECT_THAT(wfLastError(), testing::HasSubstr("index 99"));
    EXPECT_THAT(cellBits, testing::Each(cells::kWater.bits()));

    cube.indices.back() = lastIndex;
    ASSERT_EQ(voxeliseCube(), WF_OK) << wfLastError();
    EXPECT_EQ(std::ranges::count(cellBits, mesh.cell), 64);
    EXPECT_EQ(std::ranges::count(cellBits, cells::kWater.bits()), 16);
    EXPECT_EQ(std::ranges::count(materialBits, mesh.material), 64);

    std::vector<WfVertexBinding> bindings(mesh.positionCount);
    EXPECT_EQ(wfMeshBindVertices(&mesh, &placement, &box, cellBits.data(), 80, bindings.data(), 1),
              WF_SHORT_BUFFER);
}

TEST(CMesh, LevelHasThePlacementOfItsGltfFile) {
    WfLevel level = {};
    ASSERT_EQ(
        wfLevelRead(WILDFIRE_SCENES "/hamlet.glb", "cellSize = 2\nentities = 'House*'", &level),
        WF_OK)
        << wfLastError();
    const WfLevelContent* content = nullptr;
    ASSERT_EQ(wfLevelGetContent(level, &content), WF_OK);
    EXPECT_EQ(content->entityCount, 6);
    EXPECT_EQ(content->placement.cellSize, 2);
    EXPECT_EQ(content->placement.origin.x, -28);
    EXPECT_EQ(content->placement.origin.z, 22);
    wfLevelDestroy(level);
}

} // namespace
} // namespace wildfire::test
