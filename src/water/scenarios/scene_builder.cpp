#include "water/scenarios/scene_builder.hpp"

#include "base/format.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wildfire::scene {
namespace {

constexpr std::uint32_t kFloaterLayer = 1;
constexpr std::uint32_t kWaterLayer = 2;
constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
constexpr Vector3 kUp = {0, 1, 0};

/// The fraction of the water's width that the renderer's beach leaves open.
constexpr float kOpenFraction = 0.78F;

} // namespace

WaterSceneBuilder::WaterSceneBuilder(std::string name, Size size, std::uint32_t seed, bool isPlanar)
    : scene_{std::move(name)}, size_(size), seed_(seed), random_(seed, Stream::River) {
    WaterBody& body =
        scene_.content.bodies.emplace_back(isPlanar ? WaterBody::planar() : WaterBody());
    body.size = {static_cast<float>(size.width), static_cast<float>(size.height)};
    body.depth = static_cast<float>(size.depth);
    body.transform.position.y = isPlanar ? -body.size.y / 2 : 0;
    body.quality = WaterQuality::High;
    body.flow = {};
    body.collision.layers = kWaterLayer;
    body.look.causticStrength = 0.6F;
    body.look.shallowDepth = isPlanar ? body.size.y : 1.5F * body.depth;
}

void WaterSceneBuilder::replaceWater(FlowingWater flow) {
    scene_.content.bodies.clear();
    scene_.content.flows.push_back(std::move(flow));
}

float WaterSceneBuilder::drawUniform(float min, float max) {
    return min + (max - min) * static_cast<float>(random_.between(0, kPermilleOne)) / kPermilleOne;
}

Vector3 WaterSceneBuilder::at(float x, float y, float z) const {
    const Vector2 size = scene_.content.bodies.front().size;
    return {x * size.x / 2, y, z * size.y / 2};
}

Vector3 WaterSceneBuilder::findFreePosition(float fraction, float y, Vector3 centre) {
    constexpr int kMaxAttempts = 40;
    constexpr float kClearance = 1.2F;
    Vector3 position;
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
        const float x = drawUniform(-fraction, fraction);
        position = at(x, y, isPlanar(water().shape) ? 0 : drawUniform(-fraction, fraction));
        position = {position.x + centre.x, y, position.z + centre.z};
        const auto isNear = [&](const std::pair<Vector3, float>& other) {
            return std::hypot(position.x - other.first.x, position.z - other.first.z) <
                   other.second + kClearance;
        };
        if (std::ranges::none_of(occupied_, isNear))
            break;
    }
    return position;
}

Quaternion WaterSceneBuilder::makeRotation(Vector3 axis, float degrees) {
    const float sine = std::sin(degrees * kRadiansPerDegree / 2);
    return {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(degrees * kRadiansPerDegree / 2)};
}

Floater& WaterSceneBuilder::addFloater(std::string_view kind, std::vector<Hull> hulls,
                                       float density, Rgba colour, Vector3 position) {
    std::vector<Floater>& floaters = scene_.content.floaters;
    const Vector3 size = hulls.front().size;
    occupied_.emplace_back(position, std::max({size.x, size.y, size.z}) * 0.6F);
    scene_.rigidBodies.push_back({.name = formatText("{}{}", kind, floaters.size() + 1),
                                  .contact = {.restitution = 0.1F},
                                  .angularDamping = 0.2F});
    const Quaternion heading =
        isPlanar(water().shape) ? Quaternion() : makeRotation(kUp, drawUniform(0, 360));
    floaters.push_back({.id = static_cast<FloaterId>(floaters.size()),
                        .hulls = std::move(hulls),
                        .density = density,
                        .motion = {position, heading},
                        .collision = {.layers = kFloaterLayer},
                        .colour = colour});
    return floaters.back();
}

Floater& WaterSceneBuilder::addCrate(Vector3 position, float side) {
    const HullShape shape = isPlanar(water().shape) ? HullShape::Rectangle : HullShape::Box;
    const Rgba wood = random_.chance(700) ? kPine : kOak;
    return addFloater("Crate", {{shape, {side, 0.8F * side, side}}}, drawUniform(0.2F, 0.42F), wood,
                      position);
}

Floater& WaterSceneBuilder::addBarrel(Vector3 position) {
    return addFloater("Barrel", {{HullShape::Cylinder, {0.9F, 1.3F, 0.9F}}}, 0.4F, kOak, position);
}

Floater& WaterSceneBuilder::addBuoy(Vector3 position, Rgba colour) {
    const HullShape shape = isPlanar(water().shape) ? HullShape::Circle : HullShape::Sphere;
    return addFloater("Buoy", {{shape, {1.1F, 1.1F, 1.1F}}}, 0.25F, colour, position);
}

Floater& WaterSceneBuilder::addLog(Vector3 position) {
    const float diameter = drawUniform(0.5F, 0.7F);
    const Hull trunk = {.shape = HullShape::Cylinder,
                        .size = {diameter, drawUniform(2.6F, 4.2F), diameter},
                        .transform = {.rotation = makeRotation({0, 0, 1}, 90)}};
    return addFloater("Log", {trunk}, 0.5F, kOak, position);
}

Floater& WaterSceneBuilder::addRaft(Vector3 position) {
    constexpr float kLogDiameter = 0.5F;
    std::vector<Hull> logs;
    for (int row = -3; row <= 3; ++row) {
        logs.push_back({.shape = HullShape::Cylinder,
                        .size = {kLogDiameter, drawUniform(4.2F, 4.7F), kLogDiameter},
                        .transform = {{0, 0, kLogDiameter * static_cast<float>(row)},
                                      makeRotation({0, 0, 1}, 90)}});
    }
    return addFloater("Raft", std::move(logs), 0.35F, kPine, position);
}

Floater& WaterSceneBuilder::addBoat(Vector3 position, float length, Rgba colour) {
    // One side's lines, in lengths of the boat: the gunwale from stern to bow, then the bilge.
    constexpr std::array<Vector3, 9> kLines = {{{-0.5F, 0.07F, 0.15F},
                                                {-0.15F, 0.07F, 0.19F},
                                                {0.15F, 0.07F, 0.17F},
                                                {0.36F, 0.07F, 0.1F},
                                                {0.52F, 0.07F, 0},
                                                {-0.46F, -0.07F, 0.11F},
                                                {-0.12F, -0.08F, 0.14F},
                                                {0.16F, -0.08F, 0.11F},
                                                {0.38F, -0.07F, 0}}};
    Hull hull = {HullShape::Convex, {length, length, length}};
    for (const auto [x, y, z] : kLines)
        hull.points.insert(hull.points.end(), {{x * length, y * length, z * length},
                                               {x * length, y * length, -z * length}});
    const Hull cabin = {.size = {0.24F * length, 0.11F * length, 0.2F * length},
                        .transform = {{-0.14F * length, 0.125F * length, 0}}};
    Floater& boat = addFloater("Boat", {hull, cabin}, 0.33F, colour, position);
    boat.centreOfMass = {-0.05F * length, -0.04F * length, 0}; // Its ballast.
    return boat;
}

void WaterSceneBuilder::randomizeRotation(Floater& floater) {
    Motion& motion = floater.motion;
    if (isPlanar(water().shape)) {
        motion.rotation = makeRotation({0, 0, 1}, drawUniform(-45, 45));
        motion.angularVelocity.z = drawUniform(-1.5F, 1.5F);
        return;
    }
    motion.rotation = {drawUniform(-0.5F, 0.5F), drawUniform(-1, 1), drawUniform(-0.5F, 0.5F), 1};
    motion.angularVelocity = {drawUniform(-1.5F, 1.5F), drawUniform(-1, 1),
                              drawUniform(-1.5F, 1.5F)};
}

void WaterSceneBuilder::addSolid(Hull hull, Rgba colour) {
    std::vector<WaterSolid>& solids = scene_.content.solids;
    solids.push_back({static_cast<SolidId>(solids.size()), std::move(hull), {}, colour});
    scene_.solidContacts.emplace_back();
}

void WaterSceneBuilder::addMound(Vector3 top, std::span<const Ring> rings, int sides, Rgba colour) {
    Hull hull = {.shape = HullShape::Convex, .transform = {{top.x, 0, top.z}}};
    const float stretch = drawUniform(0.85F, 1.2F);
    const float step = 360 * kRadiansPerDegree / static_cast<float>(sides);
    for (const Ring ring : rings) {
        const float start = drawUniform(0, step);
        for (int side = 0; side < sides; ++side) {
            const float angle = start + step * static_cast<float>(side);
            const float distance = ring.radius * drawUniform(0.88F, 1.08F);
            const float y = ring.y + drawUniform(-0.12F, 0.0F) * std::max(ring.y, 0.0F);
            hull.points.push_back(
                {distance * std::cos(angle) * stretch, y, distance * std::sin(angle) / stretch});
        }
    }
    hull.transform.rotation = makeRotation(kUp, drawUniform(0, 180));
    addSolid(std::move(hull), colour);
}

void WaterSceneBuilder::addRock(Vector3 top, float radius) {
    const std::array rings = {Ring{-water().depth, 1.3F * radius}, Ring{0, radius},
                              Ring{0.65F * top.y, 0.8F * radius}, Ring{top.y, 0.4F * radius}};
    occupied_.emplace_back(top, 1.2F * radius);
    addMound(top, rings, 7, kStone);
}

void WaterSceneBuilder::addHill(Vector3 top, float radius) {
    const float depth = water().depth;
    const std::array rings = {Ring{-depth, radius * (1 + 0.45F * depth / (top.y + 1))},
                              Ring{0, radius}, Ring{0.5F * top.y, 0.72F * radius},
                              Ring{0.85F * top.y, 0.42F * radius}, Ring{top.y, 0.15F * radius}};
    occupied_.emplace_back(top, 1.25F * radius);
    addMound(top, rings, 14, kTurf);
}

void WaterSceneBuilder::addEmitter(WaterEmitter emitter, float delaySeconds) {
    std::vector<WaterEmitter>& emitters = scene_.content.emitters;
    emitter.id = static_cast<EmitterId>(emitters.size() + scene_.delayedEmitters.size());
    emitter.planar = isPlanar(water().shape);
    if (const auto ticks = static_cast<std::uint64_t>(delaySeconds * kWaterTicksPerSecond))
        scene_.delayedEmitters.push_back({std::move(emitter), ticks + 1});
    else
        emitters.push_back(std::move(emitter));
}

WaterScene WaterSceneBuilder::finish() && {
    constexpr float kThickness = 4;
    constexpr float kFenceHeight = 200;
    if (scene_.content.bodies.empty())
        return std::move(scene_);
    const WaterBody& body = water();
    const bool planar = isPlanar(body.shape);
    const auto addInvisibleSolid = [&](Vector3 position, Vector3 size) {
        addSolid({.shape = planar ? HullShape::Rectangle : HullShape::Box,
                  .size = size,
                  .transform = {position}},
                 {.alpha = 0});
        scene_.content.solids.back().collision.mask = kWaterLayer;
    };
    const float bed = planar ? body.size.y : body.depth;
    const float fraction = planar ? 1 : kOpenFraction;
    const Vector3 corner = at(fraction, 0, fraction);
    addInvisibleSolid({0, -bed - kThickness / 2, 0}, {body.size.x, kThickness, body.size.y});
    for (const float side : {-1.0F, 1.0F}) {
        addInvisibleSolid({side * (corner.x + kThickness / 2), kFenceHeight / 2 - bed, 0},
                          {kThickness, kFenceHeight, body.size.y});
        if (!planar)
            addInvisibleSolid({0, kFenceHeight / 2 - bed, side * (corner.z + kThickness / 2)},
                              {body.size.x, kFenceHeight, kThickness});
    }
    return std::move(scene_);
}

} // namespace wildfire::scene
