/* The water's surface, for a host's renderer. */
#ifndef WILDFIRE_C_WATER_DRAWING_H
#define WILDFIRE_C_WATER_DRAWING_H

#include "fire_drawing.h"
#include "water.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* A body's surface as a grid of texels, which spans its size along its local x and z. */
typedef struct WfHeightField {
    uint64_t id;
} WfHeightField;

/* One RGBA16F texel: four 16-bit floats. */
typedef struct WfHeightTexel {
    uint16_t height; /* Metres over the rest surface: idle waves and ripples. */
    uint16_t slopeX;
    uint16_t slopeZ;
    uint16_t foam;
} WfHeightTexel;

/* As WfVisualChanges. */
typedef struct WfHeightChanges {
    uint32_t structSize;
    uint64_t tick;
    const WfFieldPatch* patches;
    size_t patchCount;
    const WfHeightTexel* texels;
    size_t texelCount;
} WfHeightChanges;

/* With WF_FIELD_FORM_HOST. Each side is at most 4,096; at 0 it is that of the body's ripples. One
 * thread. */
WF_API WfResult wfHeightFieldCreate(WfWater water, uint32_t body, int32_t columns, int32_t rows,
                                    WfHeightField* field);

/* One thread. */
WF_API WfResult wfHeightFieldCreateWithForm(WfWater water, uint32_t body, int32_t columns,
                                            int32_t rows, WfFieldForm form, WfHeightField* field);

/* As wfVisualFieldGetVulkanHandles. One thread. */
WF_API WfResult wfHeightFieldGetVulkanHandles(WfHeightField field, WfVulkanField* handles);

/* As wfVisualFieldPoll. One thread. */
WF_API WfResult wfHeightFieldPoll(WfHeightField field, WfFieldProgress* progress);

/* Makes it follow other water on the same device that has the body, such as water loaded from a
 * save, and requests an update. One thread. */
WF_API WfResult wfHeightFieldSetWater(WfHeightField field, WfWater water);

/* Columns, rows and 1. One thread. */
WF_API WfResult wfHeightFieldSize(WfHeightField field, WfSize* size);

/* Brings the field up to the last tick submitted, with the idle waves advanced by 0 to 1 seconds,
 * and waits. One thread. */
WF_API WfResult wfHeightFieldUpdate(WfHeightField field, float seconds);

/* Starts the same update without waiting. One thread. */
WF_API WfResult wfHeightFieldRequest(WfHeightField field, float seconds);

/* The patches of the updates that have finished since the last call. It never waits; call it every
 * frame. One thread. The result is valid until the field's next Changes or Destroy. */
WF_API WfResult wfHeightFieldChanges(WfHeightField field, const WfHeightChanges** changes);

/* Waits, and reads all of it, row by row. One thread. */
WF_API WfResult wfHeightFieldRead(WfHeightField field, WfHeightTexel* texels, size_t capacity,
                                  size_t* count);

/* One thread. */
WF_API WfResult wfHeightFieldDestroy(WfHeightField field);

/* The triangles of a 3D body's surface, at the level of detail of the built-in renderer. */
typedef struct WfSurfaceMesh {
    uint64_t id;
} WfSurfaceMesh;

typedef struct WfSurfaceMeshSettings {
    uint32_t structSize;
    uint32_t body; /* An index, or WF_FIRST_FLOW_BODY plus the id of flowing water. */
    WfVector3 eye;
    float fieldOfView; /* Vertical, in degrees. */
    int32_t screenHeight;
    float minEdge;  /* Metres; 0 is automatic. */
    bool displaced; /* If false, it is the rest surface, to which a shader adds a height field. */
} WfSurfaceMeshSettings;

typedef struct WfSurfaceVertex {
    WfVector3 position;
    WfVector3 normal;
    WfVector2 uv; /* Of the body's height field. */
    float foam;
} WfSurfaceVertex;

/* Owned by the library. */
typedef struct WfSurfaceGeometry {
    uint32_t structSize;
    bool isRebuilt; /* If false, the indices are as before, and only displaced vertices moved. */
    const WfSurfaceVertex* vertices;
    size_t vertexCount;
    const uint32_t* indices; /* Three for each triangle, anticlockwise from above. */
    size_t indexCount;
} WfSurfaceGeometry;

/* Any thread. */
WF_API WfResult wfDefaultSurfaceMeshSettings(WfSurfaceMeshSettings* settings, size_t size);

/* Any thread. */
WF_API WfResult wfSurfaceMeshCreate(WfSurfaceMesh* mesh);

/* If `displaced`, it waits as wfWaterQuery does. One thread. The result is valid until the mesh's
 * next Update or Destroy. */
WF_API WfResult wfSurfaceMeshUpdate(WfSurfaceMesh mesh, WfWater water,
                                    const WfSurfaceMeshSettings* settings,
                                    const WfSurfaceGeometry** geometry);

/* One thread. */
WF_API WfResult wfSurfaceMeshDestroy(WfSurfaceMesh mesh);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
