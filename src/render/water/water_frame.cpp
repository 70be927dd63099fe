#include "render/water/water_frame.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace wildfire::render {
namespace {

constexpr float kLevelTolerance = 0.25F; ///< Water bodies this close in height share a landscape.

/// The slope of the ripples, which are drawn but not simulated.
float getRippleSlope(IdleMode mode) {
    switch (mode) {
    case IdleMode::Calm:
        return 0.035F;
    case IdleMode::Sine:
        return 0.055F;
    case IdleMode::Chop:
        return 0.085F;
    default:
        return 0.125F;
    }
}

WaterTints getTints(const WaterLook& look, float depth) {
    const float automatic = std::clamp(0.9F * depth, 1.0F, 24.0F);
    return {.deep = toLinear(look.deepColour),
            .shallow = toLinear(look.shallowColour),
            .shallowDepth = look.shallowDepth < 0 ? automatic : std::max(look.shallowDepth, 0.01F),
            .transparency = std::min(look.transparency, 1.0F),
            .skyBias = look.skyBias,
            .scattering = look.scatteringStrength};
}

void setOutline(WaterMesh& mesh, const Outline& outline) {
    mesh.centre = outline.centre;
    mesh.halfX = glm::length(outline.halfX);
    mesh.halfY = glm::length(outline.halfY);
    mesh.axisX = outline.halfX / mesh.halfX;
    mesh.axisY = outline.halfY / mesh.halfY;
    const glm::mat3 toLocal =
        glm::transpose(glm::inverse(glm::mat3(mesh.axisX, mesh.axisY, vec3(0, 0, 1))));
    mesh.perX = toLocal[0];
    mesh.perY = toLocal[1];
    mesh.perZ = toLocal[2];
    mesh.isRound = outline.isRound;
}

/// Ripples run with the wind, or down a river, and the flow carries them.
void setFlow(WaterMesh& mesh, const WaterBody& body, const water::BodyParams& params,
             double seconds) {
    const bool isPlanarView = isPlanar(body.shape);
    const vec2 flow = {params.flowX, isPlanarView ? params.flowY : -params.flowZ};
    const bool followsFlow = body.idleMode == IdleMode::River && flow != vec2(0);
    const vec2 heading = followsFlow ? flow : vec2(body.wind.x, -body.wind.y);
    mesh.downwind = glm::length(heading) > 1e-6F ? glm::normalize(heading) : vec2(1, 0);
    const vec2 crosswind = {-mesh.downwind.y, mesh.downwind.x};
    const glm::dvec2 carried = {glm::dot(flow, mesh.downwind), glm::dot(flow, crosswind)};
    // Some kernels halve the tile coordinates, so the period is two tiles.
    mesh.drift = glm::mod(carried * seconds / double{mesh.rippleTile}, 2.0);
}

WaterMesh makeMesh(const WaterBody& body, const water::BodyParams& params, float depth) {
    const WaterLook& look = body.look;
    const Coastline& coast = body.coastline;
    return {.depth = depth,
            .isDebugged = look.debug,
            .tints = getTints(look, depth),
            .foamColour = toLinear(look.foamColour),
            .coastColour = toLinear(coast.foamColour),
            .reflectivity = look.reflectivity,
            .roughness = std::min(look.roughness, 1.0F),
            .fresnelPower = look.fresnelPower,
            .normalStrength = look.normalStrength,
            .rippleTile = kRippleTile / std::clamp(look.rippleScale, 0.01F, 100.0F),
            .rippleSlope = getRippleSlope(body.idleMode) * std::min(4 * look.rippleScale, 1.0F),
            .foamAmount = look.foamAmount,
            .crestThreshold = look.crestFoamThreshold,
            .caustics = look.causticStrength,
            .refraction = look.refractionStrength,
            .fog = look.distanceFogStrength,
            .maxCrestHeight = params.highestCrest,
            .coastFoam = coast.foamStrength,
            .coastWidth = coast.foamWidth,
            .coastSoftness = coast.cutoffSoftness,
            .coastNoise = coast.edgeNoise};
}

/// Whether the bodies are level enough for one shoreline to surround them all.
bool haveSameLevel(const WaterFrame& waterFrame) {
    const bool isPlanarView = waterFrame.constants.isPlanarView != 0;
    return std::ranges::all_of(waterFrame.outlines, [&](const Outline& outline) {
        const BoundingBox box = BoundingBox::around(outline);
        const float level = waterFrame.constants.level - kLevelTolerance;
        if (!isPlanarView)
            return box.minCorner.z >= level;
        return !outline.isRound && box.maxCorner.y - 2 * std::abs(outline.halfX.y) >= level;
    });
}

/// Sizes the surroundings to suit the water bodies.
void setSurroundings(WaterFrame& waterFrame, Surroundings desired) {
    WaterConstants& constants = waterFrame.constants;
    constants.surroundings = kNoSurroundings;
    if (waterFrame.meshes.empty())
        return;
    BoundingBox all;
    float narrowest = 1e30F;
    constants.ground = 1e30F;
    for (std::size_t index = 0; index < waterFrame.meshes.size(); ++index) {
        const WaterMesh& mesh = waterFrame.meshes[index];
        const BoundingBox box = BoundingBox::around(waterFrame.outlines[index]);
        all.add(box);
        narrowest = std::min({narrowest, mesh.halfX, mesh.halfY});
        constants.ground =
            std::min(constants.ground, box.minCorner.z - mesh.depth - getSlabThickness(mesh));
        constants.maxWaveHeight = std::max(constants.maxWaveHeight, 0.6F * mesh.maxCrestHeight);
    }
    constants.level = constants.isPlanarView != 0 ? all.maxCorner.y : all.maxCorner.z;
    constants.shelf = std::min(0.45F * narrowest, 60.0F);
    constants.hillHeight = std::max(1.6F * constants.shelf, 14.0F);
    constants.landCentre = all.centre();
    constants.landExtent = glm::max(0.7F * vec2(all.size()), vec2(constants.hillHeight));
    if (desired == Surroundings::Landscape && haveSameLevel(waterFrame))
        constants.surroundings = kLandscape;
    else if (desired != Surroundings::None)
        constants.surroundings = kCutaway;
}

} // namespace

WaterFrame makeWaterFrame(const WaterSim& sim, const water::View& view, const WaterPicture& picture,
                          double clock) {
    const double seconds = clock / kWaterTicksPerSecond;
    const bool planar = isPlanarView(sim, picture);
    WaterFrame waterFrame;
    for (const std::uint32_t index : listVisibleBodies(sim.content(), planar)) {
        const WaterBody& body = sim.content().bodies[index];
        const water::BodyParams& params = view.bodies[index];
        const Outline& outline = waterFrame.outlines.emplace_back(getOutline(body, params));
        WaterMesh mesh =
            makeMesh(body, params, planar ? 2 * glm::length(outline.halfY) : params.depth);
        mesh.body = index;
        mesh.isDebugged = picture.debug || body.look.debug;
        setOutline(mesh, outline);
        setFlow(mesh, body, params, seconds);
        waterFrame.meshes.push_back(mesh);
    }
    waterFrame.constants = {.rippleClock = static_cast<float>(glm::fract(seconds / kRipplePeriod)),
                            .meshCount = static_cast<std::uint32_t>(waterFrame.meshes.size()),
                            .isPlanarView = planar,
                            .tick = view.params.tick};
    setSurroundings(waterFrame, picture.surroundings);
    return waterFrame;
}

WaterMesh makeFlowLook(const WaterLook& look) {
    constexpr float kTypicalDepth = 2.5F; // Sets the automatic shallowDepth.
    WaterMesh mesh = makeMesh({.idleMode = IdleMode::Calm, .look = look}, {}, kTypicalDepth);
    mesh.downwind = {1, 0};
    mesh.coastSoftness = 0.1F;
    mesh.depth = 1e9F; // Its bed is whatever lies behind it.
    return mesh;
}

float getSlabThickness(const WaterMesh& mesh) {
    return 0.1F * std::min(mesh.halfX, mesh.halfY);
}

vec4 toLinear(Rgba colour) {
    return glm::convertSRGBToLinear(vec4(colour.red, colour.green, colour.blue, colour.alpha));
}

} // namespace wildfire::render
