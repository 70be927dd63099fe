#include "fixtures.hpp"

#include "water/convex.hpp"
#include "water/surface.h"

#include <numeric>

namespace wildfire::test {
namespace {

WaterBody makeLossless(WaterBody body, float depth) {
    body.depth = depth;
    body.readbackRate = 60;
    body.idleMode = IdleMode::Calm;
    body.flow = {};
    body.damping = 1;
    body.wakeStrength = 0;
    body.foamStrength = 0;
    body.coastline.waveReflection = 1;
    body.coastline.waveDamping = 0;
    return body;
}

Vector3 solve(const std::array<Vector3, 3>& rows, Vector3 value) {
    using water::cross;
    const float scale = 1 / rows[0].x;
    const Vector3 a = rows[0] * scale;
    const Vector3 b = rows[1] * scale;
    const Vector3 c = rows[2] * scale;
    return water::Matrix{cross(b, c), cross(c, a), cross(a, b)} * value *
           (scale / water::dot(a, cross(b, c)));
}

Quaternion integrateRotation(Quaternion rotation, Vector3 angle) {
    const Vector3 axis = {rotation.x, rotation.y, rotation.z};
    const Vector3 next = axis + (angle * rotation.w + water::cross(angle, axis)) * 0.5F;
    const float w = rotation.w - water::dot(angle, axis) / 2;
    const float scale = 1 / std::sqrt(water::dot(next, next) + w * w);
    return {next.x * scale, next.y * scale, next.z * scale, w * scale};
}

Motion integrateMotion(const Floater& floater, const FloaterForce& force) {
    const MassProperties body = massProperties(floater);
    Motion motion = floater.motion;
    const water::Matrix rotation = water::toMatrix(motion.rotation);
    motion.velocity =
        motion.velocity + (force.force * (1 / body.mass) - Vector3{0, kGravity, 0}) * kTickSeconds;
    motion.angularVelocity =
        motion.angularVelocity +
        rotation * solve(body.inertia, multiplyTransposed(rotation, force.torque)) * kTickSeconds;
    const Vector3 centre =
        motion.position + rotation * body.centre + motion.velocity * kTickSeconds;
    motion.rotation = integrateRotation(motion.rotation, motion.angularVelocity * kTickSeconds);
    motion.position = centre - water::toMatrix(motion.rotation) * body.centre;
    return motion;
}

} // namespace

const Device& getSharedDevice() {
    static const Device device;
    return device;
}

WaterBody makePool(float side, float depth) {
    return makeLossless({.name = "Pool", .size = {side, side}}, depth);
}

WaterBody makePond(float width, float depth) {
    WaterBody body = makeLossless(WaterBody::planar(), depth);
    body.size = {width, depth};
    body.transform.position.y = -depth / 2;
    return body;
}

Hull makeHull(HullShape shape, Vector3 size, Vector3 position, Quaternion rotation) {
    return {.shape = shape, .size = size, .transform = {position, rotation}};
}

Floater makeCrate(std::uint32_t id, Vector3 position, float density) {
    return {.id = FloaterId{id}, .density = density, .motion = {.position = position}};
}

Quaternion makeRotation(Vector3 axis, float degrees) {
    const Vector3 part = water::normalizeOr(axis, {}) * water::cosTurns(degrees / 720 - 0.25F);
    return {part.x, part.y, part.z, water::cosTurns(degrees / 720)};
}

void runTicks(WaterSim& water, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        water.tick();
}

std::int64_t sumHeights(const WaterField& field) {
    return std::accumulate(field.heights.begin(), field.heights.end(), std::int64_t{0});
}

float getMaxAmplitude(const WaterField& field) {
    const auto [min, max] = std::ranges::minmax(field.heights);
    return static_cast<float>(std::max(-min, max)) / WaterField::kUnitsPerMetre;
}

WaterTick tickAndMove(WaterSim& water) {
    const WaterTick tick = water.tick();
    auto force = tick.forces.begin();
    for (const Floater& floater : water.content().floaters) {
        const bool hasForce = force != tick.forces.end() && force->floater == floater.id;
        water.queue(FloaterMove{floater.id,
                                integrateMotion(floater, hasForce ? *force++ : FloaterForce{})});
    }
    return tick;
}

WaterContent makeHarbour() {
    WaterBody lake = {.name = "Lake", .size = {32, 32}, .depth = 4};
    WaterBody bay = {.name = "Bay",
                     .shape = WaterShape::Cylinder,
                     .size = {14, 12},
                     .depth = 6,
                     .transform = {{18, 0, 2}, makeRotation({0, 1, 0}, 30)},
                     .readbackRate = 25,
                     .idleMode = IdleMode::River,
                     .flow = {0.6F, -0.2F}};
    WaterBody flat = WaterBody::planar();
    flat.quality = WaterQuality::High;
    flat.idleMode = IdleMode::Storm;
    flat.transform.position.y = -16;

    WaterContent content = {.bodies = {lake, bay, flat}, .camera = Vector3{200, 20, 0}};
    content.solids = {{SolidId{1}, makeHull(HullShape::Sphere, {9, 6, 7}, {-6, -1, 5})},
                      {SolidId{2}, makeHull(HullShape::Circle, {3, 3, 0}, {9, 0, 0})}};
    for (std::uint32_t id = 0; id <= static_cast<std::uint32_t>(HullShape::Polygon); ++id) {
        const auto shape = static_cast<HullShape>(id);
        const auto offset = static_cast<float>(id);
        Floater floater =
            makeCrate(10 + id, {isPlanar(shape) ? offset * 2 - 10 : offset * 5, 1.5F, 0}, 0.3F);
        floater.hulls[0] = {
            shape, {1.2F, 0.8F, 1}, {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}}};
        floater.motion.rotation = makeRotation({isPlanar(shape) ? 0.0F : 1.0F, 0, 1}, 25);
        content.floaters.push_back(floater);
    }
    for (std::uint32_t id = 0; id <= static_cast<std::uint32_t>(EmitterProfile::Custom); ++id) {
        content.emitters.push_back({.id = EmitterId{id},
                                    .profile = static_cast<EmitterProfile>(id),
                                    .planar = id == 0,
                                    .position = {static_cast<float>(id) * 4, -0.5F, 2},
                                    .radius = 5,
                                    .strength = 3,
                                    .falloff = 1.5F,
                                    .duration = 1.2F,
                                    .interval = 0.5F,
                                    .vectors = {{1, 0, 0}, {0, 1, 1}}});
    }
    return content;
}

WaterSim makeSim(const WaterContent& content) {
    return {getSharedDevice(), kExact, content};
}

WaterProbe makeProbe(float x, float z, bool planar) {
    return {{x, 0, z}, planar};
}

void queueWaveFront(WaterSim& water, float x, float radius, float breadth) {
    const int each = static_cast<int>(breadth / radius * 2) + 4;
    for (int step = -each; step <= each; ++step)
        water.queue(Splash{{x, 0, static_cast<float>(step) * radius / 4}, radius, 0.05F, 0});
}

std::vector<std::vector<float>> recordRipples(WaterSim& water,
                                              const std::vector<WaterProbe>& probes, int ticks) {
    std::vector<std::vector<float>> series(probes.size());
    water.watch(probes);
    for (int tick = 0; tick < ticks; ++tick) {
        const WaterTick result = water.tick();
        for (std::size_t probe = 0; probe < probes.size(); ++probe)
            series[probe].push_back(result.watched[probe].ripple);
    }
    return series;
}

float getPeak(std::span<const float> series) {
    const auto [min, max] = std::ranges::minmax(series);
    return std::max(-min, max);
}

std::vector<float> findFallingCrossings(const std::vector<float>& series) {
    const float crest = getPeak(series) / 3;
    std::vector<float> crossings;
    bool isUp = false;
    for (std::size_t tick = 1; tick < series.size(); ++tick) {
        isUp |= series[tick] > crest;
        if (isUp && series[tick] < 0) {
            crossings.push_back(static_cast<float>(tick) -
                                series[tick] / (series[tick] - series[tick - 1]));
            isUp = false;
        }
    }
    return crossings;
}

WaterSim makeFloatingSim(const WaterBody& body, const std::vector<Floater>& floaters) {
    return {getSharedDevice(), kExact, {.bodies = {body}, .floaters = floaters}};
}

testing::AssertionResult isNear(Vector3 value, Vector3 expected, float tolerance) {
    if (length(value - expected) <= tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << value.x << ", " << value.y << ", " << value.z;
}

std::vector<Hull> makeAllHulls(float size) {
    std::vector<Hull> hulls;
    for (int shape = 0; shape <= static_cast<int>(HullShape::Polygon); ++shape) {
        hulls.push_back({.shape = static_cast<HullShape>(shape),
                         .size = {1.3F, 0.6F, 1},
                         .points = {{-0.7F, 0, -0.5F},
                                    {0.6F, -0.1F, -0.4F},
                                    {0, 0.1F, 0.6F},
                                    {0.1F, 0.6F, 0},
                                    {0, -0.3F, 0},
                                    {0, 0.1F, 0}},
                         .transform = {.scale = {size, size, size}}});
    }
    return hulls;
}

WaterSim makeRunningHarbour(int ticks, const WaterSettings& settings) {
    WaterSim water(getSharedDevice(), settings, makeHarbour());
    for (int tick = 0; tick < ticks; ++tick)
        tickAndMove(water);
    return water;
}

void queueAllChangeKinds(WaterSim& water, std::uint64_t tick) {
    WaterBody bay = water.content().bodies[1];
    bay.transform.position = {17, 0.1F, 1};
    bay.look.zIndex = -3;
    water.queueBody(1, bay, {tick + 9});
    water.queue(Splash{{3, 0, 3}, 2, 0.3F, 0.4F, 0.5F}, {tick + 2, 7});
    water.queue(makeCrate(1, {-3, 0.5F, -3}), {tick + 3});
    water.queue(WaterSolid{SolidId{5}, makeHull(HullShape::Box, {2, 9, 2}, {8, 0, -4})},
                {tick + 4});
    water.queue(WaterEmitter{.id = EmitterId{9}, .strength = 5, .duration = 0.2F}, {tick + 5});
    water.queueRemoval(FloaterId{11}, {tick + 6});
    water.queueRemoval(SolidId{1}, {tick + 7});
    water.queueRemoval(EmitterId{3}, {tick + 7});
    water.queueCamera({}, {tick + 8});
}

Hull makeBoxMesh(const Hull& box) {
    const water::ConvexMesh mesh = water::computeConvexHull(std::array<Vector3, 8>{{{-1, -1, -1},
                                                                                    {1, -1, -1},
                                                                                    {-1, 1, -1},
                                                                                    {1, 1, -1},
                                                                                    {-1, -1, 1},
                                                                                    {1, -1, 1},
                                                                                    {-1, 1, 1},
                                                                                    {1, 1, 1}}});
    Hull hull = {.shape = HullShape::Mesh, .points = mesh.vertices, .transform = box.transform};
    hull.transform.scale = water::operator*(box.size, 0.5F);
    for (const water::ConvexMesh::Triangle triangle : mesh.triangles)
        hull.triangles.insert(hull.triangles.end(), triangle.begin(), triangle.end());
    return hull;
}

} // namespace wildfire::test
