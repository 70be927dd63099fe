#include "water/io/tree.hpp"

#include "base/format.hpp"
#include "water/io/entry.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

constexpr double kShearTolerance = 1e-4;
constexpr std::size_t kMaxCycleLengthShown = 8;

glm::dvec3 toGlm(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vector3 fromGlm(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

glm::dmat4 compose(glm::dvec3 position, glm::dquat rotation, glm::dvec3 scale) {
    glm::dmat4 matrix = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis)
        matrix[axis] *= scale[axis];
    matrix[3] = {position, 1};
    return matrix;
}

/// Three angles are Euler rotations about the parent's x, then y, then z.
glm::dquat readRotation(const Entry& entry, bool isPlanar, double radiansPerUnit) {
    if (isPlanar)
        return glm::dquat(glm::dvec3(0, 0, entry.number() * radiansPerUnit));
    if (radiansPerUnit != 1)
        return glm::dquat(toGlm(entry.vector(false)) * radiansPerUnit);
    const std::vector<float> parts =
        entry.numbers(3, 4, "a quaternion (x, y, z, w) or three angles in radians");
    if (parts.size() == 3)
        return glm::dquat(glm::dvec3(parts[0], parts[1], parts[2]));
    const glm::dquat rotation(parts[3], parts[0], parts[1], parts[2]);
    if (glm::length(rotation) < kPositive.min)
        entry.failExpecting("a quaternion whose numbers are not all 0");
    return glm::normalize(rotation);
}

glm::dvec3 readScale(const Entry& entry, bool isPlanar) {
    glm::dvec3 scale =
        entry.is(TermKind::Number) ? glm::dvec3(entry.number()) : toGlm(entry.vector(isPlanar));
    if (isPlanar)
        scale.z = 1;
    return scale;
}

/// Others, such as those of a user interface, have fields of these names in other forms.
bool hasTransform(const Node& node) {
    return isPlanarNode(node) || foldName(node.type).ends_with("3d");
}

struct LocalTransform {
    glm::dmat4 matrix = glm::dmat4(1);
    bool isVisible = true;
    bool isTopLevel = false;
};

LocalTransform readLocalTransform(const SourceMap& sources, const Node& node) {
    LocalTransform local;
    const bool isPlanar = isPlanarNode(node);
    glm::dvec3 position(0);
    glm::dquat rotation(1, 0, 0, 0);
    glm::dvec3 scale(1);
    for (const Field& field : node.fields) {
        const Entry entry(sources, field);
        if (namesMatch(field.name, "position"))
            position = toGlm(entry.vector(isPlanar));
        else if (namesMatch(field.name, "rotation"))
            rotation = readRotation(entry, isPlanar, 1);
        else if (namesMatch(field.name, "rotation_deg"))
            rotation = readRotation(entry, isPlanar, glm::radians(1.0));
        else if (namesMatch(field.name, "scale"))
            scale = readScale(entry, isPlanar);
        else if (namesMatch(field.name, "visible"))
            local.isVisible = entry.boolean();
        else if (namesMatch(field.name, "top_level"))
            local.isTopLevel = entry.boolean();
    }
    local.matrix = compose(position, rotation, scale);
    return local;
}

WorldTransform decompose(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    WorldTransform worldTransform = {.isMirrored = glm::determinant(axes) < 0};
    if (worldTransform.isMirrored)
        axes[0] = -axes[0];

    // Orthonormalises from the y axis, which is the normal of a water surface.
    glm::dmat3 basis(1);
    basis[1] = glm::normalize(axes[1]);
    basis[2] = glm::normalize(glm::cross(axes[0], basis[1]));
    basis[0] = glm::cross(basis[1], basis[2]);
    glm::dvec3 scale(0);
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = glm::length(axes[axis]);
        worldTransform.isSheared |=
            glm::distance(axes[axis] / scale[axis], basis[axis]) > kShearTolerance;
    }
    const glm::quat rotation(glm::quat_cast(basis));
    worldTransform.transform = {fromGlm(glm::vec3(matrix[3])),
                                {rotation.x, rotation.y, rotation.z, rotation.w},
                                fromGlm(scale)};
    return worldTransform;
}

/// Points on a primitive's surface, whose convex hull replaces it under shear.
std::vector<glm::dvec3> sampleOutline(const Hull& hull) {
    constexpr int kSides = 24;
    constexpr int kRings = 12;
    const bool isSquare = hull.shape == HullShape::Box || hull.shape == HullShape::Rectangle;
    const int sides = isSquare ? 4 : kSides;
    const int rings = isPlanar(hull.shape) ? 1 : (hull.shape == HullShape::Sphere ? kRings : 2);
    std::vector<glm::dvec3> points;
    for (int ring = 0; ring < rings; ++ring) {
        const double latitude = glm::pi<double>() * (ring + 0.5) / rings;
        const double y = rings == 2 ? 1 - 2 * ring : std::cos(latitude);
        const double radius = (rings == 2 ? 1 : std::sin(latitude)) * (isSquare ? std::sqrt(2) : 1);
        for (int side = 0; side < sides; ++side) {
            const double angle = glm::two_pi<double>() * (side + 0.5) / sides;
            const glm::dvec2 radial = radius * glm::dvec2(std::cos(angle), std::sin(angle));
            const glm::dvec3 unit =
                rings == 1 ? glm::dvec3(radial, 0) : glm::dvec3(radial.x, y, radial.y);
            points.push_back(unit * toGlm(hull.size) / 2.0);
        }
    }
    return points;
}

glm::dmat4 unpackMatrix(const std::array<double, 12>& columns) {
    glm::dmat4 matrix(1);
    for (int i = 0; i < 12; ++i)
        matrix[i / 3][i % 3] = columns[i];
    return matrix;
}

} // namespace

bool isPlanarNode(const Node& node) {
    return foldName(node.type).ends_with("2d");
}

NodeTree::NodeTree(const ExpandedScene& scene) : sources_(scene.sources()), nodes_(scene.nodes()) {
    sortTopologically();
    composeTransforms();
}

void NodeTree::sortTopologically() {
    enum class Mark : std::uint8_t { Unvisited, OnPath, Sorted };
    std::vector<Mark> marks(nodes_.size(), Mark::Unvisited);
    std::vector<std::size_t> path;
    for (std::size_t first = 0; first < nodes_.size(); ++first) {
        std::optional<std::size_t> node = first;
        for (; node && marks[*node] == Mark::Unvisited; node = getParent(*node)) {
            marks[*node] = Mark::OnPath;
            path.push_back(*node);
        }
        if (node && marks[*node] == Mark::OnPath) {
            path.erase(path.begin(), std::ranges::find(path, *node));
            std::string cycle;
            for (std::size_t i = 0; i < std::min(path.size(), kMaxCycleLengthShown); ++i)
                cycle += nodes_[path[i]].key + " -> ";
            cycle += path.size() > kMaxCycleLengthShown ? "..." : nodes_[*node].key;
            sources_.failAt(nodes_[path.back()].parentOffset, "the parents form a cycle: " + cycle);
        }
        for (; !path.empty(); path.pop_back()) {
            marks[path.back()] = Mark::Sorted;
            order_.push_back(path.back());
        }
    }
}

void NodeTree::composeTransforms() {
    worldMatrices_.resize(order_.size());
    visible_.resize(order_.size());
    topLevel_.resize(order_.size());
    for (const std::size_t index : order_) {
        const Node& node = nodes_[index];
        const LocalTransform local =
            hasTransform(node) ? readLocalTransform(sources_, node) : LocalTransform();
        const glm::dmat4 world = node.parent && !local.isTopLevel
                                     ? unpackMatrix(worldMatrices_[*node.parent]) * local.matrix
                                     : local.matrix;
        for (int i = 0; i < 12; ++i)
            worldMatrices_[index][i] = world[i / 3][i % 3];
        visible_[index] = local.isVisible && (!node.parent || visible_[*node.parent]);
        topLevel_[index] = local.isTopLevel;
    }
}

WorldTransform NodeTree::getWorldTransform(std::size_t node) const {
    const Node& source = nodes_[node];
    const auto isInRange = [](double number) {
        return std::abs(number) <= kMaxMagnitude;
    };
    if (!std::ranges::all_of(worldMatrices_[node], isInRange))
        sources_.failAt(source.offset,
                        formatText("with its parents', the position or scale of [{}] is "
                                   "above {:g}",
                                   source.key, kMaxMagnitude));
    const glm::dmat4 world = unpackMatrix(worldMatrices_[node]);
    constexpr double kMinDeterminant = 1e-18;
    if (std::abs(glm::determinant(glm::dmat3(world))) < kMinDeterminant)
        sources_.failAt(source.offset, formatText("[{}] or a parent has a scale of 0", source.key));
    WorldTransform worldTransform = decompose(world);
    worldTransform.isVisible = visible_[node];
    return worldTransform;
}

Hull NodeTree::transformHull(Hull hull, std::size_t node, std::optional<std::size_t> body) const {
    getWorldTransform(node);
    glm::dmat4 matrix = unpackMatrix(worldMatrices_[node]);
    if (body) {
        const Transform pose = getWorldTransform(*body).transform;
        const auto [x, y, z, w] = pose.rotation;
        const glm::dquat inverseRotation = glm::conjugate(glm::normalize(glm::dquat(w, x, y, z)));
        matrix[3] -= glm::dvec4(glm::dvec3(unpackMatrix(worldMatrices_[*body])[3]), 0);
        matrix = glm::mat4_cast(inverseRotation) * matrix;
    }
    const WorldTransform worldTransform = decompose(matrix);
    if (hull.points.empty() && !worldTransform.isSheared) {
        hull.transform = worldTransform.transform;
        return hull;
    }

    if (hull.points.empty()) {
        for (const glm::dvec3 point : sampleOutline(hull))
            hull.points.push_back(fromGlm(point));
    }
    for (Vector3& point : hull.points)
        point = fromGlm(glm::dmat3(matrix) * toGlm(point));
    if (hull.shape != HullShape::Mesh)
        hull.shape = isPlanar(hull.shape) ? HullShape::Polygon : HullShape::Convex;
    hull.transform = {.position = worldTransform.transform.position};
    return hull;
}

} // namespace wildfire::formats::scn
