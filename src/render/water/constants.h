// Constants for the kernels that draw water, compiled as both C++ and GLSL. Everything is in camera
// space, and colours are linear.
#ifndef WILDFIRE_RENDER_WATER_CONSTANTS_H
#define WILDFIRE_RENDER_WATER_CONSTANTS_H

#include "render/common/frame.h"

#ifdef __cplusplus
namespace wildfire::render {
using glm::vec4;
#endif

// The sides of textures, in texels.
const uint kRippleSide = 256u;
const uint kLandSide = 512u;

const float kRipplePeriod = 240.0F; // Seconds. The ripples repeat after this long.
const float kRippleTile = 14.0F;    // Units, at a ripple scale of 1.

// Water is far where a pixel spans this many units.
const float kFarFootprint = 0.6F;

const uint kFirstWaterBinding = 6u; // The FrameResources buffers precede it.

const uint kLandscape = 0u;
const uint kCutaway = 1u;
const uint kNoSurroundings = 2u;

const uint kBoxProp = 0u;
const uint kBallProp = 1u;
const uint kCylinderProp = 2u;
const uint kHullProp = 3u;

const uint kPaintFinish = 0u;
const uint kWoodFinish = 1u;
const uint kStoneFinish = 2u;
const uint kEarthFinish = 3u;
const uint kCabinFinish = 4u;
const uint kFixedProp = 8u; // A flag that is ORed into a finish.

const uint kPropNodeTexels = 2u;
const uint kPropTexels = 6u;

struct WaterTints {
    vec4 deep;
    vec4 shallow;
    float shallowDepth;
    float transparency;
    float skyBias;
    float scattering;
};

// One body of water. Its own axes are two along its resting surface, or in 2D its shape, and z.
struct WaterMesh {
    vec3 centre;
    float depth;
    vec3 axisX;
    float halfX;
    vec3 axisY;
    float halfY;
    vec3 perX; // These three project onto the axes, which tilting skews.
    uint isRound;
    vec3 perY;
    uint body; // Its index in the solver.
    vec3 perZ;
    uint isDebugged;

    WaterTints tints;
    vec4 foamColour;
    vec4 coastColour;

    vec2 downwind;
    vec2 drift; // How far the flow has carried the ripples, in tiles.

    float reflectivity;
    float roughness;
    float fresnelPower;
    float normalStrength;

    float rippleTile;
    float rippleSlope;
    float foamAmount;
    float crestThreshold;

    float caustics;
    float refraction;
    float fog;
    float maxCrestHeight;

    float coastFoam;
    float coastWidth;
    float coastSoftness;
    float coastNoise;

    // Of flowing water, whose meshes follow the first `meshCount`. Its vertices span the outline.
    uint firstVertex;
    uint vertexColumns;
    uint vertexRows;
    float minCoverage; // The surface ends where FlowVertex's coverage falls to this.
};

// A vertex of flowing water and its ground. Rows run along the camera's y.
struct FlowVertex {
    float ground;
    float level;
    uint velocity;  // Two halves, in units a second.
    uint fractions; // Bytes: coverage by water, contamination, the ground's dampness, and foam.
};

struct WaterConstants {
    SampleInfo sampleInfo;
    vec2 landCentre;
    vec2 landExtent;
    float level; // Of the landscape's water bodies.
    float shelf; // How far out the landscape's bed slopes.
    float hillHeight;
    float maxWaveHeight;
    float ground;      // The height of a cutaway's floor.
    float rippleClock; // In periods.
    uint surroundings;
    uint meshCount;
    uint propNodesEnd;   // A texel.
    uint hasEarlierPass; // An earlier render pass has given every pixel a surface.
    uint item;           // The first chunk of a draw, or the mesh that a kernel processes.
    uint isPlanarView;
    uint tick;
    float sinceTick; // Seconds.
    uint hasOpenHulls;
    uint drawsGround; // flow_mesh.vert positions the ground, and not the water.
};

const uint kNoMesh = 0xffffffffu;

// The buffer of pick_water.comp.
struct WaterQuery {
    vec3 origin;
    uint mesh;
    vec3 direction;
    uint prop; // Its first texel.
    vec3 normal;
    float distance;
};

#ifdef __cplusplus
} // namespace wildfire::render
#endif

#endif
