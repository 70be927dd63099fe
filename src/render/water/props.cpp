#include "render/water/props.hpp"

#include "water/convex.hpp"

#include <glm/packing.hpp>

#include <algorithm>

namespace wildfire::render {
namespace {

/// Browns are wood, heavy greys are stone, and a green solid is turf on earth.
std::uint32_t chooseFinish(Rgba colour, bool isSolid, bool sinks) {
    const float brightest = std::max({colour.red, colour.green, colour.blue});
    const float range = brightest - std::min({colour.red, colour.green, colour.blue});
    if (range <= 0.3F * brightest)
        return (isSolid || sinks) && brightest < 0.8F ? kStoneFinish : kPaintFinish;
    if (isSolid && colour.green == brightest)
        return kEarthFinish;
    const float yellowness = (colour.green - colour.blue) / range;
    const bool isBrown = colour.red == brightest && range < 0.75F * brightest &&
                         yellowness > 0.25F && yellowness < 0.75F;
    return isBrown ? kWoodFinish : kPaintFinish;
}

void setMaterial(Prop& prop, Rgba colour, bool isSolid, bool sinks) {
    prop.colour = glm::packUnorm4x8({colour.red, colour.green, colour.blue, 1});
    prop.finish = chooseFinish(colour, isSolid, sinks) | (isSolid ? kFixedProp : 0);
}

/// A box that stands above the centre of a convex hull.
bool isCabin(const Hull& hull, const Floater& floater) {
    const Hull& first = floater.hulls.front();
    return first.shape == HullShape::Convex && hull.shape == HullShape::Box &&
           hull.transform.position.y - hull.size.y / 2 > first.transform.position.y;
}

/// A 2D hull's cavity runs through it along z.
vec3 getCavityScale(const Hull& hull, vec3 halfSize) {
    if (hull.wallThickness == 0)
        return {};
    const vec3 scale = 1.0F - hull.wallThickness * vec3(1, 0.5F, 1) / halfSize;
    return {scale.x, scale.y, isPlanar(hull.shape) ? 2 : scale.z};
}

Prop makeSlab(const WaterMesh& mesh) {
    const float thickness = getSlabThickness(mesh);
    const vec3 up = glm::normalize(mesh.perZ);
    const vec3 top = mesh.centre - vec3(0, 0, mesh.depth);
    return {.placement = {{mesh.axisX, up, glm::cross(mesh.axisX, up)}, top - up * (thickness / 2)},
            .halfSize = {mesh.halfX, thickness / 2, mesh.halfY},
            .shape = mesh.isRound != 0 ? kCylinderProp : kBoxProp,
            .finish = kEarthFinish | kFixedProp};
}

} // namespace

BoundingBox Prop::bounds() const {
    vec3 half = {};
    for (int axis = 0; axis < 3; ++axis)
        half += glm::abs(placement.axes[axis]) * halfSize[axis];
    return BoundingBox::around(placement.origin, half);
}

void PropList::buildHullPlanes(Prop& prop, const Hull& hull) {
    const bool isPlanarView = isPlanar(hull.shape);
    const water::ConvexMesh mesh = water::makeConvexMesh(hull);
    const auto corner = [&](std::size_t index) {
        return toGlm(mesh.vertices[index]) * toGlm(hull.transform.scale);
    };
    BoundingBox box;
    vec3 inside = {};
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        box.add({corner(index), corner(index)});
        inside += corner(index) / static_cast<float>(mesh.vertices.size());
    }
    prop.shape = kHullProp;
    prop.halfSize = box.size() / 2.0F;
    prop.placement.origin = prop.placement(box.centre());
    prop.firstPlane = static_cast<std::uint32_t>(planes_.size());
    for (const auto& [first, second, third] : mesh.triangles) {
        vec3 normal = glm::cross(corner(second) - corner(first), corner(third) - corner(first));
        if (glm::length(normal) == 0)
            continue;
        // A mirroring scale reverses the winding.
        normal = glm::normalize(glm::faceforward(normal, inside - corner(first), normal));
        const auto isKnown = [&](vec4 plane) {
            return glm::dot(vec3(plane), normal) > 0.99999F;
        };
        const bool isCap = isPlanarView && std::abs(normal.z) > 0.5F;
        if (!isCap && std::none_of(planes_.begin() + prop.firstPlane, planes_.end(), isKnown))
            planes_.emplace_back(normal, glm::dot(normal, corner(first) - box.centre()));
    }
    prop.planeCount = static_cast<std::uint32_t>(planes_.size()) - prop.firstPlane;
}

Prop PropList::makeProp(const Hull& hull) {
    Prop prop = {.placement = makePlacement(hull.transform.position, hull.transform.rotation),
                 .halfSize = glm::abs(toGlm(hull.size) * toGlm(hull.transform.scale)) / 2.0F};
    if (hull.shape == HullShape::Sphere || hull.shape == HullShape::Circle)
        prop.shape = kBallProp;
    else if (hull.shape == HullShape::Cylinder)
        prop.shape = kCylinderProp;
    else if (hull.shape == HullShape::Convex || hull.shape == HullShape::Polygon)
        buildHullPlanes(prop, hull);
    if (isPlanar(hull.shape))
        prop.halfSize.z = std::min(prop.halfSize.x, prop.halfSize.y);
    return prop;
}

/// Each triangle is a thin box, which three planes cut to its edges.
void PropList::addMeshTriangles(const WaterSolid& solid) {
    constexpr float kThicknessPerSide = 1e-3F;
    const Hull& hull = solid.hull;
    const Placement placement =
        inCameraSpace(makePlacement(hull.transform.position, hull.transform.rotation), false);
    for (std::size_t first = 0; first < hull.triangles.size(); first += 3) {
        glm::mat3 corners;
        for (int corner = 0; corner < 3; ++corner)
            corners[corner] =
                toGlm(hull.points[hull.triangles[first + corner]]) * toGlm(hull.transform.scale);
        const vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (glm::length(normal) == 0)
            continue;
        const vec3 along = glm::normalize(corners[1] - corners[0]);
        const vec3 up = glm::normalize(normal);
        const glm::mat3 axes = {along, up, glm::cross(along, up)};
        corners = glm::transpose(axes) * corners;
        BoundingBox box;
        for (int corner = 0; corner < 3; ++corner)
            box.add({corners[corner], corners[corner]});

        const float margin = kThicknessPerSide * glm::length(box.size());
        Prop& prop =
            solids_.emplace_back(Prop{.placement = placement * Placement{axes, axes * box.centre()},
                                      .halfSize = box.size() / 2.0F + margin,
                                      .shape = kHullProp,
                                      .firstPlane = static_cast<std::uint32_t>(planes_.size()),
                                      .planeCount = 3,
                                      .owner = solid.id});
        setMaterial(prop, solid.colour, true, true);
        for (int corner = 0; corner < 3; ++corner) {
            const vec3 edge = corners[(corner + 1) % 3] - corners[corner];
            const vec3 outward = glm::normalize(glm::cross(edge, vec3(0, 1, 0)));
            planes_.emplace_back(outward,
                                 glm::dot(outward, corners[corner] - box.centre()) + margin);
        }
    }
}

void PropList::shape(const WaterContent& content, bool isPlanarView) {
    solids_.clear();
    hulls_.clear();
    planes_.clear();
    for (const WaterSolid& solid : content.solids) {
        if (!isVisible(solid, isPlanarView))
            continue;
        if (solid.hull.shape == HullShape::Mesh) {
            addMeshTriangles(solid);
            continue;
        }
        Prop& prop = solids_.emplace_back(makeProp(solid.hull));
        prop.placement = inCameraSpace(prop.placement, isPlanarView);
        prop.owner = solid.id;
        setMaterial(prop, solid.colour, true, true);
    }
    for (const Floater& floater : content.floaters) {
        if (!isVisible(floater, isPlanarView))
            continue;
        for (const Hull& hull : floater.hulls) {
            Prop& prop = hulls_.emplace_back(makeProp(hull));
            prop.owner = floater.id;
            prop.cavityScale = getCavityScale(hull, prop.halfSize);
            setMaterial(prop, floater.colour, false, floater.density > 1);
            if (prop.finish == kPaintFinish && isCabin(hull, floater))
                prop.finish = kCabinFinish;
        }
    }
}

void PropList::update(const WaterSim& sim, const water::View& view, const WaterFrame& waterFrame) {
    const bool isPlanarView = waterFrame.constants.isPlanarView != 0;
    if (source_.storage.lock() != view.storage || source_.revision != view.revision ||
        source_.isPlanarView != isPlanarView) {
        source_ = {};
        shape(sim.content(), isPlanarView);
        source_ = {view.storage, view.revision, isPlanarView};
    }
    props_ = solids_;
    auto next = hulls_.begin();
    for (const Floater& floater : sim.content().floaters) {
        if (!isVisible(floater, isPlanarView))
            continue;
        Placement pose = makePlacement(floater.motion.position, floater.motion.rotation);
        pose.origin += toGlm(floater.motion.velocity) * waterFrame.constants.sinceTick;
        for (std::size_t hull = 0; hull < floater.hulls.size(); ++hull) {
            Prop& prop = props_.emplace_back(*next++);
            prop.placement = inCameraSpace(pose * prop.placement, isPlanarView);
            prop.flooded = floater.flooded;
        }
    }
    if (waterFrame.constants.surroundings == kCutaway && !isPlanarView)
        std::ranges::transform(waterFrame.meshes, std::back_inserter(props_), makeSlab);
}

} // namespace wildfire::render
