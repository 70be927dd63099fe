/* Triangle meshes as a fire's cells. */
#ifndef WILDFIRE_C_MESHES_H
#define WILDFIRE_C_MESHES_H

#include "fire.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* The grid's point x, y, z is at origin + cellSize * (x, z, -y) in the world, where y is up. */
typedef struct WfGridPlacement {
    float cellSize; /* 0.01 to 1,000. */
    WfVector3 origin;
} WfGridPlacement;

typedef struct WfTriangleMesh {
    uint32_t structSize;
    uint32_t material; /* What each of its cells becomes, with `cell`. */
    const WfVector3* positions;
    size_t positionCount;
    const uint32_t* indices; /* Three a triangle, anticlockwise from outside. */
    size_t indexCount;

    /* The columns of its transform to the world. */
    WfVector3 xAxis;
    WfVector3 yAxis;
    WfVector3 zAxis;
    WfVector3 translation;

    uint16_t cell;
    bool isSolid; /* Whether its closed surfaces are filled. */
} WfTriangleMesh;

/* The cell that a vertex shows. */
typedef struct WfVertexBinding {
    WfPosition cell;
    int32_t initialFuel;
} WfVertexBinding;

/* Each channel is 0 to 255. */
typedef struct WfVertexFire {
    uint8_t charring;
    uint8_t heat;
    uint8_t flame;
    uint8_t wetness;
} WfVertexFire;

/* Solid timber, with an identity transform and no triangles. Any thread. */
WF_API WfResult wfDefaultTriangleMesh(WfTriangleMesh* mesh, size_t size);

/* The bounding box of the cells that the meshes cover. Its size is 0 if none. Any thread. */
WF_API WfResult wfMeshFindCoveredBox(const WfTriangleMesh* meshes, size_t count,
                                     const WfGridPlacement* placement, WfBox* box);

/* Writes the meshes over `cells` and `materials`, which have `cellCount` values each, one for each
 * cell of `box`. Zeros are air. Any thread. */
WF_API WfResult wfMeshVoxelise(const WfTriangleMesh* meshes, size_t count,
                               const WfGridPlacement* placement, const WfBox* box, uint16_t* cells,
                               uint32_t* materials, size_t cellCount);

/* Fills `bindings`, one for each of the mesh's positions. `unburntCells` has the initial value of
 * each cell of `box`. Any thread. */
WF_API WfResult wfMeshBindVertices(const WfTriangleMesh* mesh, const WfGridPlacement* placement,
                                   const WfBox* box, const uint16_t* unburntCells, size_t cellCount,
                                   WfVertexBinding* bindings, size_t capacity);

/* Sets `count` values from each binding's current cell, which the host supplies. Any thread. */
WF_API WfResult wfMeshComputeVertexFire(const WfVertexBinding* bindings, const uint16_t* cells,
                                        size_t count, const WfFireRules* rules,
                                        WfVertexFire* values);

/* The same from the solver, for which it waits. With a world origin, the bindings count world
 * cells. The values of those outside the grid are left unchanged. One thread. */
WF_API WfResult wfFireSampleVertices(WfFire fire, const WfVertexBinding* bindings, size_t count,
                                     WfVertexFire* values);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
