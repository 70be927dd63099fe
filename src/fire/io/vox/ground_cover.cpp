#include "fire/io/vox/passes.hpp"

namespace wildfire::vox {
namespace {

constexpr int kMaxJoinedStepHeight = 8;

bool isGroundCover(Voxel voxel) {
    const MaterialKind kind = voxel.kind();
    return kind == MaterialKind::Grass || kind == MaterialKind::Brush || kind == MaterialKind::Crop;
}

/// Otherwise fire would pass under a road that is drawn on top of a lawn.
void removeCoverBelow(VoxelGrid& voxels, Position position) {
    for (--position.z; isGroundCover(voxels.get(position)); --position.z)
        voxels.set(position, voxels.get(position).withKind(MaterialKind::Soil));
}

/// Fire passes only between faces, so cover runs down the earth of a step to meet the cover below.
void joinStep(VoxelGrid& voxels, Position top, Position bottom) {
    while (bottom.z > 0 && top.z - bottom.z < kMaxJoinedStepHeight &&
           !getDefaultCell(voxels.get(bottom).kind()).terrain())
        --bottom.z;
    if (!isGroundCover(voxels.get(bottom)))
        return;
    for (Position riser = {top.x, top.y, bottom.z}; riser.z < top.z; ++riser.z) {
        const Voxel voxel = voxels.get(riser);
        if (voxel.kind() == MaterialKind::Soil || voxel.kind() == MaterialKind::Rock)
            voxels.set(riser, voxel.withKind(MaterialKind::Grass));
    }
}

} // namespace

void adjustGroundCover(VoxelGrid& voxels) {
    voxels.forEachVoxel([&](Position position, Voxel voxel) {
        if (!getDefaultCell(voxel.kind()).canBurn())
            removeCoverBelow(voxels, position);
    });
    voxels.forEachVoxel([&](Position top, Voxel voxel) {
        if (!isGroundCover(voxel) || isGroundCover(voxels.get({top.x, top.y, top.z + 1})))
            return;
        for (const Position side : getSideNeighbours(top))
            joinStep(voxels, top, side);
    });
}

} // namespace wildfire::vox
