/* Rigid bodies in the sand, for a host's 2D physics engine. docs/sand-bodies.md explains them.
 *
 * Units are metres, seconds, radians and kilograms, for a world that is one metre deep. x runs
 * right, y runs down, and a positive angle turns x towards y. */
#ifndef WILDFIRE_C_SAND_BODIES_H
#define WILDFIRE_C_SAND_BODIES_H

#include "sand.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct WfSandVector {
    float x;
    float y;
} WfSandVector;

typedef struct WfSandBodySettings {
    uint32_t structSize;
    float cellSize;
    float timeStep;        /* For which the engine applies the forces of one update. */
    float gravity;         /* The engine's, along y. */
    float bearingDepth;    /* A powder's surface bears a layer of itself that is this deep. */
    int32_t maxPieceCells; /* A loose piece of at most this many cells becomes a body. */
    int32_t minPieceCells; /* A smaller one stays where it is. */
    WfSandIdSet anchors;   /* What touches these, or the grid's edge, is never loose. */
    WfSandIdSet ignored;   /* Solids that belong to no outline and to no piece. */
    bool outlines;
} WfSandBodySettings;

/* The cells inside a polygon, or within `radius` of its edges: one point gives a circle, and two
 * give a capsule. Coordinates are in the body's frame. */
typedef struct WfSandShape {
    const WfSandVector* points;
    size_t pointCount;
    float radius;
    uint8_t material; /* A solid, or 0 to cut a hole in the earlier shapes. */
} WfSandShape;

/* A body's state in the host's engine. */
typedef struct WfSandBodyMotion {
    uint32_t id;
    WfSandVector position; /* Of the body's origin. */
    float angle;
    WfSandVector velocity; /* Of the centre of mass. */
    float angularVelocity;
    float mass;                /* With 0 it displaces cells, but receives no force. */
    float inertia;             /* About the centre of mass. With 0 it receives no torque. */
    WfSandVector centreOfMass; /* In the body's frame. */
} WfSandBodyMotion;

typedef struct WfSandBodyReport {
    uint32_t id;
    WfSandVector position; /* With `angle`, where its cells are. */
    float angle;
    WfSandVector force; /* Buoyancy, drag and support, at the centre of mass. */
    float torque;
    int32_t liquidContacts; /* The edges of its cells that touch a liquid. */
    int32_t powderContacts; /* Those that rest on a powder. */
    int32_t cellCount;
    const WfSandRect* boxes; /* They cover its cells, in cells, in the body's frame. */
    size_t boxCount;
    bool hasNewShape; /* It is new, or has lost cells since the last update. */
} WfSandBodyReport;

/* In cells of the world. Seen from `from`, with y down, the solid is on the right. */
typedef struct WfSandSegment {
    WfSandPoint from;
    WfSandPoint to;
} WfSandSegment;

typedef struct WfSandOutline {
    WfSandPoint tile;              /* The tile's corner, in cells of the world. */
    const WfSandSegment* segments; /* They replace its earlier ones. */
    size_t segmentCount;
} WfSandOutline;

/* Owned by the library. */
typedef struct WfSandBodyUpdate {
    uint32_t structSize;
    bool replacesAllOutlines;       /* Discard every earlier outline. */
    const WfSandBodyReport* bodies; /* All of them, by ascending id. */
    size_t bodyCount;
    const WfSandBodyReport* pieces; /* The end of `bodies`: those that were just cut loose. */
    size_t pieceCount;
    const WfSandOutline* outlines; /* Of the tiles whose outline has changed. */
    size_t outlineCount;
} WfSandBodyUpdate;

/* Any thread. */
WF_API WfResult wfDefaultSandBodySettings(WfSandBodySettings* settings, size_t size);

/* One thread. */
WF_API WfResult wfSandConfigureBodies(WfSand sand, const WfSandBodySettings* settings);

/* One thread. */
WF_API WfResult wfSandGetBodySettings(WfSand sand, WfSandBodySettings* settings);

/* The body enters the grid at the first update that has a motion for it. One thread. */
WF_API WfResult wfSandAddBody(WfSand sand, const WfSandShape* shapes, size_t count, uint32_t* id);

/* The next update erases the body's cells or, with `keepsCells`, leaves them as terrain.
 * One thread. */
WF_API WfResult wfSandRemoveBody(WfSand sand, uint32_t id, bool keepsCells);

/* Waits, moves the bodies that `motions` lists, and computes their forces. A tick must start
 * between two calls. One thread. The result is valid until the next call of this header's
 * functions, or the next restore. */
WF_API WfResult wfSandUpdateBodies(WfSand sand, const WfSandBodyMotion* motions, size_t count,
                                   const WfSandBodyUpdate** update);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
