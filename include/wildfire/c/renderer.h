/* The renderer, which draws to an image. */
#ifndef WILDFIRE_C_RENDERER_H
#define WILDFIRE_C_RENDERER_H

#include "sand.h"
#include "world.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Draws a solver to an image, on the solver's device, and needs Vulkan. It caches data about the
 * last solver that it drew, so use one for each. docs/rendering.md describes the options. */
typedef struct WfRenderer {
    uint64_t id;
} WfRenderer;

/* What to draw. Exactly one handle must not be null. */
typedef struct WfRenderSubject {
    WfFire fire;
    WfForest forest;
    WfSand sand;
    WfWater water;
    WfWorld world;
} WfRenderSubject;

typedef int32_t WfRenderQuality;
enum {
    WF_RENDER_QUALITY_DRAFT = 0,
    WF_RENDER_QUALITY_NORMAL = 1,
    WF_RENDER_QUALITY_HIGH = 2,
    WF_RENDER_QUALITY_BEST = 3
};

typedef int32_t WfRenderOverlay;
enum {
    WF_OVERLAY_NONE = 0,
    WF_OVERLAY_HEAT = 1,
    WF_OVERLAY_FUEL = 2,
    WF_OVERLAY_WATER = 3,
    WF_OVERLAY_ASH = 4,
    WF_OVERLAY_CONTAMINATION = 5,
    WF_OVERLAY_ACTIVE_TILES = 6,
    WF_OVERLAY_TEMPERATURE = 7 /* For sand, which has no other. */
};

typedef int32_t WfSurroundings;
enum { WF_SURROUNDINGS_LANDSCAPE = 0, WF_SURROUNDINGS_CUTAWAY = 1, WF_SURROUNDINGS_NONE = 2 };

typedef int32_t WfMarkerShape;
enum { WF_MARKER_BOX = 0, WF_MARKER_CAPSULE = 1 };

/* An sRGB colour, laid out as RGBA8. */
typedef struct WfPixel {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
    uint8_t alpha;
} WfPixel;

/* Its space has z up, and angles are in degrees. */
typedef struct WfOrbitCamera {
    WfVector3 target;
    float azimuth;
    float elevation;
    float distance;
    float fieldOfView;
} WfOrbitCamera;

typedef struct WfViewpoint {
    float azimuth;
    float elevation;
    float zoom; /* At 1 the subject just fits. */
} WfViewpoint;

/* A host object, such as a creature. */
typedef struct WfRenderMarker {
    WfVector3 foot;
    WfVector3 size;
    WfPixel colour;
    WfMarkerShape shape;
} WfRenderMarker;

typedef struct WfRenderOptions {
    uint32_t structSize;
    int32_t width;
    int32_t height;
    WfRenderQuality quality;
    WfOrbitCamera camera; /* All 0 frames the action, which waits for the solver. */
    float sunAzimuth;
    float sunElevation;
    float exposure;
    float blend;
    WfRenderOverlay overlay;
    int32_t layer;               /* Draws this layer of cells alone; -1 draws all. */
    WfSurroundings surroundings; /* Of water that is not part of a world. */
    double clock;                /* In ticks. If negative, it follows the tick count. */
    const WfRenderMarker* markers;
    size_t markerCount;
    bool legend;
    bool
        amortizesUpdate; /* Spreads a fire's scene update over several frames, for a slow device. */
} WfRenderOptions;

/* Owned by the library. */
typedef struct WfImage {
    uint32_t structSize;
    int32_t width;
    int32_t height;
    const WfPixel* pixels; /* Tightly packed rows, the top row first. */
    size_t pixelCount;
    double gpuMicroseconds; /* 0 if the device has no timestamps. */
} WfImage;

typedef struct WfCellPick {
    uint32_t structSize;
    WfPosition cell;
    WfPosition face; /* The normal of the visible face. */
    WfVector3 point;
    bool isHit; /* False for the sky and the backdrop; the other fields are then 0. */
} WfCellPick;

/* Any thread. */
WF_API WfResult wfDefaultRenderOptions(WfRenderOptions* options, size_t size);

/* The camera that fits the subject's action into an image of that size. A NULL `viewpoint` is the
 * one that suits the solver. It waits for the solver. One thread. */
WF_API WfResult wfFrameSubject(const WfRenderSubject* subject, int32_t width, int32_t height,
                               const WfViewpoint* viewpoint, WfOrbitCamera* camera);

/* Any thread. */
WF_API WfResult wfRendererCreate(WfDevice device, WfRenderer* renderer);

/* Starts a frame that runs after the ticks in flight. `options` may be NULL. One thread. */
WF_API WfResult wfRendererSubmit(WfRenderer renderer, const WfRenderSubject* subject,
                                 const WfRenderOptions* options);

/* Whether the last frame submitted is complete. It never waits. One thread. */
WF_API WfResult wfRendererIsFinished(WfRenderer renderer, bool* finished);

/* Waits for the last frame submitted, and reads it back. One thread. The result is valid until the
 * renderer's next Read or Destroy. */
WF_API WfResult wfRendererRead(WfRenderer renderer, const WfImage** image);

/* Waits for the last frame submitted, and encodes it as a PNG file. One thread. The bytes are valid
 * until the renderer's next EncodePng or Destroy. */
WF_API WfResult wfRendererEncodePng(WfRenderer renderer, const uint8_t** bytes, size_t* size);

/* Waits, and finds the cell that a frame with `options`, which may be NULL, shows at x, y: pixels
 * from the top left corner. One thread. */
WF_API WfResult wfRendererPickCell(WfRenderer renderer, WfFire fire, const WfRenderOptions* options,
                                   float x, float y, WfCellPick* pick);

/* One thread. */
WF_API WfResult wfRendererDestroy(WfRenderer renderer);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
