// The field tables hold the range of each field. This file adds the rules that involve several.
#include "water/validation.hpp"

#include "base/fields.hpp"
#include "water/cavity.hpp"
#include "water/flow/changes.hpp"
#include "water/mesh_raster.hpp"

#include <utility>

namespace wildfire {
namespace water {
namespace {

/// A thinner wall's mass would be lost to rounding.
constexpr float kMinWallPerSide = 1e-4F;

/// The minimum y component of a 3D surface's normal.
constexpr float kMinSurfaceNormalY = 0.01F;

/// Runs `check`, and prefixes the message of its Error with the formatted `label`. A check that
/// passes formats nothing.
template <typename Check, typename... Arguments>
void validateLabelled(const Check& check, std::format_string<const Arguments&...> label,
                      const Arguments&... arguments) {
    try {
        check();
    } catch (const Error& error) {
        fail(error.code(), "{}: {}", formatText(label, arguments...), error.what());
    }
}

void require(bool condition, const char* message) {
    if (!condition)
        throw Error(ErrorCode::InvalidArgument, message);
}

void requireInRange(const char* name, float value, FieldRange range) {
    requireRange(name, value, static_cast<float>(range.min), static_cast<float>(range.max));
}

void validateVector(const char* name, Vector3 vector, FieldRange range) {
    for (const float component : {vector.x, vector.y, vector.z})
        requireInRange(name, component, range);
}

void validateRotation(Quaternion rotation) {
    require(squaredLength(rotation) >= kMinRotationLengthSquared,
            "rotation has length 0; the identity is {0, 0, 0, 1}");
}

void validateTransform(const Transform& transform, bool planar) {
    validateRotation(transform.rotation);
    const Vector3 scale = absolute(transform.scale);
    validateVector("the magnitude of scale", {scale.x, scale.y, planar ? 1 : scale.z},
                   water_limits::kLength);
}

void validateMesh(const Hull& hull) {
    constexpr std::ptrdiff_t kMaxCount = Hull::kMaxMeshTriangles;
    requireRange("the number of points", std::ssize(hull.points), 3, kMaxCount);
    require(hull.triangles.size() % 3 == 0, "triangles must hold three indices for each triangle");
    requireRange("the number of triangles", std::ssize(hull.triangles) / 3, 1, kMaxCount);
    requireRange("an index in triangles", std::ptrdiff_t{std::ranges::max(hull.triangles)}, 0,
                 std::ssize(hull.points) - 1);
    for (const Vector3 point : hull.points)
        validateVector("a point", point, water_limits::kOffset);
    const auto [min, max] = getHullBounds(hull);
    validateVector("the extent of the points", max - min, {0, water_limits::kLength.max});
}

void validateOpenHull(const Hull& hull) {
    require(hull.shape != HullShape::Sphere && hull.shape != HullShape::Circle,
            "wallThickness is above 0, but a sphere or a circle has no rim");
    const Vector3 size = getScaledHullSize(hull);
    const float width = isPlanar(hull.shape) ? size.x : std::min(size.x, size.z);
    constexpr float kMaxWallPerSide = 0.9F;
    requireRange("wallThickness", hull.wallThickness, kMinWallPerSide * std::min(width, size.y),
                 kMaxWallPerSide * std::min(width / 2, size.y));
    require(!findRim(hull).empty(), "wallThickness is above 0, but no face of the hull faces +y");
}

void validateHull(const Hull& hull) {
    const bool planar = isPlanar(hull.shape);
    validateTransform(hull.transform, planar);
    if (hull.shape == HullShape::Mesh)
        return validateMesh(hull);
    require(hull.triangles.empty(), "a hull has triangles, but its shape is not mesh");
    if (hull.shape != HullShape::Convex && hull.shape != HullShape::Polygon) {
        const Vector3 size = {hull.size.x, hull.size.y, planar ? 1 : hull.size.z};
        const Vector3 scale = absolute(hull.transform.scale);
        validateVector("size", size, water_limits::kLength);
        validateVector("size times scale",
                       {size.x * scale.x, size.y * scale.y, planar ? 1 : size.z * scale.z},
                       water_limits::kLength);
        return;
    }
    requireRange("the number of points", std::ssize(hull.points), 0,
                 std::ptrdiff_t{Hull::kMaxConvexPoints});
    for (const Vector3 point : hull.points)
        validateVector("a point", point, water_limits::kOffset);
    const Part part = makeHullPart(hull);
    require(!(part.volume <= 0), planar
                                     ? "a polygon needs three points that are not in one line"
                                     : "a convex hull needs four points that are not in one plane");
    const auto [min, max] =
        getPartBounds({.kind = part.kind, .axes = part.axes, .mesh = part.mesh});
    validateVector("the extent of the points", max - min, water_limits::kLength);
}

void validateBody(const WaterBody& body) {
    validateFields(body);
    const bool planar = isPlanar(body.shape);
    validateTransform(body.transform, planar);
    const Vector3 scale = absolute(body.transform.scale);
    for (const float side : {body.size.x * scale.x, body.size.y * (planar ? scale.y : scale.z)})
        requireInRange("size times scale", side, water_limits::kLength);
    if (planar)
        return;
    requireInRange("depth times scale", body.depth * scale.y, water_limits::kLength);
    require(std::abs(toMatrix(body.transform.rotation).y.y) >= kMinSurfaceNormalY,
            "rotation makes the surface vertical, so it has no height");
}

void validateFloater(const Floater& floater) {
    validateFields(floater);
    validateRotation(floater.motion.rotation);
    require(!floater.hulls.empty(), "it has no hull");
    for (const Hull& hull : floater.hulls) {
        require(hull.shape != HullShape::Mesh, "only a solid may be a mesh; use convex hulls");
        validateHull(hull);
        if (hull.wallThickness > 0)
            validateOpenHull(hull);
        validateVector("a hull's position", hull.transform.position, water_limits::kOffset);
        require(isPlanar(hull.shape) == isPlanar(floater.hulls.front().shape),
                "it has both 2D and 3D hulls");
    }
}

template <typename Object>
void validateObjects(const std::vector<Object>& objects, const char* listName) {
    std::vector<std::uint32_t> ids;
    for (const Object& object : objects) {
        validate(object);
        ids.push_back(std::to_underlying(object.id));
    }
    std::ranges::sort(ids);
    if (const auto duplicate = std::ranges::adjacent_find(ids); duplicate != ids.end())
        fail(ErrorCode::InvalidArgument, "two {} have the id {}; ids must be unique", listName,
             *duplicate);
}

} // namespace

void validateSettings(const WaterSettings& settings) {
    validateLabelled([&] { validateFields(settings); }, "the water's settings");
}

void validateContent(const WaterContent& content) {
    if (content.bodies.size() > kMaxBodies)
        fail(ErrorCode::LimitExceeded, "there are {} water bodies; a solver holds at most {}",
             content.bodies.size(), kMaxBodies);
    for (const WaterBody& body : content.bodies)
        validate(body);
    validateObjects(content.solids, "solids");
    validateObjects(content.floaters, "floaters");
    validateObjects(content.emitters, "emitters");
    validateCamera(content.camera);
    flow::validateFlows(content.flows);
}

void validateMoves(std::span<const FloaterMove> moves) {
    for (const FloaterMove& move : moves) {
        const auto check = [&] {
            validateFields(move.motion);
            validateRotation(move.motion.rotation);
        };
        if (!isTriviallyValid(move.motion))
            validateLabelled(check, "floater {}", std::to_underlying(move.id));
    }
}

void validateProbes(std::span<const WaterProbe> probes) {
    for (const WaterProbe& probe : probes)
        validateFields(probe, "probe");
}

void validateCamera(std::optional<Vector3> position) {
    if (position)
        validateVector("the camera's position", *position, water_limits::kCoordinate);
}

void validateBodyAt(std::uint32_t index, const WaterBody& body) {
    if (index >= kMaxBodies)
        fail(ErrorCode::LimitExceeded, "the index of water \"{}\" is {}, but must be below {}",
             body.name, index, kMaxBodies);
    validate(body);
}

void requireBody(std::uint32_t index, const WaterContent& content) {
    requireBody(index, content.bodies.size());
    if (content.bodies[index].removed)
        fail(ErrorCode::InvalidArgument, "water body {} is removed", index);
}

void requireBody(std::uint32_t index, std::size_t bodyCount) {
    if (index >= bodyCount)
        fail(ErrorCode::InvalidArgument, "there is no water body {}; the solver has {}", index,
             bodyCount);
}

} // namespace water

void validate(const WaterBody& body) {
    water::validateLabelled([&] { water::validateBody(body); }, "water \"{}\"", body.name);
}

void validate(const Floater& floater) {
    water::validateLabelled([&] { water::validateFloater(floater); }, "floater {}",
                            std::to_underlying(floater.id));
}

void validate(const WaterSolid& solid) {
    const auto check = [&] {
        validateFields(solid);
        water::validateHull(solid.hull);
        water::require(solid.hull.wallThickness == 0, "only a floater may have a wallThickness");
    };
    water::validateLabelled(check, "solid {}", std::to_underlying(solid.id));
}

void validate(const WaterEmitter& emitter) {
    const auto check = [&] {
        validateFields(emitter);
        water::require(emitter.profile != EmitterProfile::Custom || !emitter.vectors.empty(),
                       "the custom profile needs at least one element in vectors");
    };
    water::validateLabelled(check, "emitter {}", std::to_underlying(emitter.id));
}

void validate(const Splash& splash) {
    validateFields(splash, "splash");
}

} // namespace wildfire
