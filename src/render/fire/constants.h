// Constants for the kernels that draw a fire grid, compiled as both C++ and GLSL.
//
// The grid is drawn at four scales. A voxel is a quarter of a cell's side, and gives cells their
// shapes. A block is two cells, and holds smoke and light. A brick is four cells, and is the unit
// of work and of empty-space skipping.
#ifndef WILDFIRE_RENDER_FIRE_CONSTANTS_H
#define WILDFIRE_RENDER_FIRE_CONSTANTS_H

#include "fire/layout.h"
#include "render/common/frame.h"

#ifdef __cplusplus
namespace wildfire::render {
using fire::divideUp;
using fire::Shape;
using fire::ViewParams;
#endif

const uint kBrickSide = 4u;

// Cells of headroom above the grid, for flames and for smoke.
const uint kFlameHeadroom = 8u;
const uint kSmokeHeadroom = 28u;

WILDFIRE_FUNCTION uint countBricks(uint cells) {
    return divideUp(cells, kBrickSide);
}

// An update kernel's own buffers follow the solver's and the marks of bricks.glsl. The first is the
// list that it is dispatched over, if any.
const uint kFirstOwnBinding = 9u;

// The bricks that an invocation of blur_bricks.comp writes.
const int kBlurredBricks = 4;

const int kAllLayers = -1;

// The values of wildfire::Overlay.
const uint kNoOverlay = 0u;
const uint kHeatOverlay = 1u;
const uint kFuelOverlay = 2u;
const uint kWaterOverlay = 3u;
const uint kAshOverlay = 4u;
const uint kContaminationOverlay = 5u;
const uint kActiveTilesOverlay = 6u;

// Bits of FireConstants::ruleFlags, for the terms of FireRules that change what is drawn.
const uint kMaterialSpreadFlag = 1u;
const uint kHotAirFlag = 2u;
const uint kIndoorSmokeFlag = 4u;
const uint kBurnThroughFlag = 8u;

struct FireConstants {
    ViewParams params;
    int layer;
    vec3 toSun;
    float blend;
    vec2 wind;
    vec2 drift; // How far the wind has carried the air, in cells.
    SampleInfo sampleInfo;
    uint overlay;
    uint rebuildsAll;
    uint axis;   // The axis of blur_bricks and measure_paths.
    uint isLast; // As in Turn.
    uint floodCount;
    uint sweep; // Counts the runs of measure_paths from 0.
    uint ruleFlags;
    float rain; // 0 to 1.
};

// A water body that replaces the water cells inside it. perX, perY and perZ project an offset from
// `centre` onto its axes, from -1 to 1.
struct Flood {
    vec3 centre;
    uint isRound;
    vec3 perX;
    float restHeight; // Of its surface's centre, in cells.
    vec3 perY;
    uint keepsWaterKind; // It replaces only soaked air, and no cell whose material is water.
    vec3 perZ;
    float paddingZ;

#ifdef __cplusplus
    bool operator==(const Flood&) const = default;
#endif
};

struct PickResult {
    int cell[3];
    int face[3];
    float distance;
    uint isFound;
};

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
