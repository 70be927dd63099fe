#include "render/forest/geometry.hpp"

#include "render/common/camera_basis.hpp"
#include "render/map/array2d.hpp"

#include <wildfire/forest/picture.hpp>

#include <glm/common.hpp>
#include <glm/packing.hpp>

#include <algorithm>

namespace wildfire::render {
namespace {

static_assert(static_cast<uint>(Species::Broadleaf) == kBroadleaf);
static_assert(static_cast<uint>(Species::Shrub) == kShrub);

constexpr float kMaxLeafAreaPerMetre = 0.45F; ///< m2 along a metre.

/// One side's square metres for a dry kilogram.
float getSpecificLeafArea(Species species) {
    return species == Species::Conifer ? 6.0F : 13.0F;
}

vec3 toCameraPosition(ForestPoint point) {
    return toGlm(toPicture(point));
}

uint packTraits(const ForestTree& tree, float tint, vec3 position) {
    const vec3 fromFoot = position - toCameraPosition(tree.foot);
    const float rise = tree.species == Species::Conifer ? 0.5F * glm::length(vec2(fromFoot))
                                                        : fromFoot.z - 0.5F * tree.height;
    const vec3 outward = glm::normalize(vec3(fromFoot.x + 1e-3F, fromFoot.y, rise));
    return glm::packSnorm4x8({outward, 0}) | static_cast<uint>(tree.species) << 24U |
           static_cast<uint>(tint * 63) << 26U;
}

} // namespace

float getLeafAreaPerMetre(const Forest& forest, const ForestModule& module) {
    const std::span<const ForestNode> nodes = forest.nodes();
    float length = 0;
    float leafy = 0;
    for (const ForestEdge& edge : forest.edges().subspan(module.edges.first, module.edges.count)) {
        if (!edge.leaves)
            continue;
        length += glm::distance(toCameraPosition(nodes[edge.from].position),
                                toCameraPosition(nodes[edge.to].position));
        ++leafy;
    }
    const float area =
        module.foliageMass * getSpecificLeafArea(forest.trees()[module.tree].species);
    // A short twig has short needles, however many.
    return length > 0 ? std::min({area / length, length / leafy, kMaxLeafAreaPerMetre}) : 0;
}

float getTreeTint(std::uint32_t tree) {
    return sampleWhiteNoise(static_cast<int>(tree), 0, 71);
}

float getMaxTreeHeight(const Forest& forest) {
    float tallest = 0;
    for (const ForestTree& tree : forest.trees())
        tallest = std::max(tallest, tree.height);
    return tallest;
}

Bounds getForestBounds(const Forest& forest) {
    const ForestGround& ground = forest.ground();
    const auto [bottom, top] = std::ranges::minmax(ground.height.values);
    vec3 minCorner = {-ground.width / 2, -ground.length / 2, bottom};
    vec3 maxCorner = {ground.width / 2, ground.length / 2, top};
    for (const ForestModule& module : forest.modules()) {
        minCorner = glm::min(minCorner,
                             toCameraPosition(module.centre) - vec3(module.reach, module.reach, 0));
        maxCorner = glm::max(maxCorner, toCameraPosition(module.centre) + module.reach);
    }
    return {fromGlm(minCorner), fromGlm(maxCorner)};
}

std::vector<PackedBranch> packBranches(const Forest& forest) {
    const std::span<const ForestNode> nodes = forest.nodes();
    std::vector<PackedBranch> branches;
    branches.reserve(forest.edges().size());
    for (const ForestModule& module : forest.modules()) {
        const float leafArea = getLeafAreaPerMetre(forest, module);
        const uint traits = packTraits(forest.trees()[module.tree], getTreeTint(module.tree),
                                       toCameraPosition(module.centre));
        for (const ForestEdge& edge :
             forest.edges().subspan(module.edges.first, module.edges.count)) {
            const vec3 from = toCameraPosition(nodes[edge.from].position);
            const vec3 span = toCameraPosition(nodes[edge.to].position) - from;
            branches.push_back(
                {.from = from,
                 .radii = glm::packHalf2x16({nodes[edge.from].radius, nodes[edge.to].radius}),
                 .spanXY = glm::packHalf2x16({span.x, span.y}),
                 .spanZLeafArea = glm::packHalf2x16({span.z, edge.leaves ? leafArea : 0}),
                 .module = edge.module,
                 .traits = traits});
        }
    }
    return branches;
}

std::vector<PackedModule> packModules(const Forest& forest) {
    std::vector<PackedModule> modules;
    modules.reserve(forest.modules().size());
    for (const ForestModule& module : forest.modules()) {
        const Species species = forest.trees()[module.tree].species;
        modules.push_back({.centre = toCameraPosition(module.centre),
                           .leafArea = module.foliageMass * getSpecificLeafArea(species),
                           .woodArea = module.area,
                           .foliageMass = module.foliageMass});
    }
    return modules;
}

std::vector<glm::vec4> packHeights(const GroundMap& height) {
    const auto at = [&](int column, int row) {
        return height.values[std::min(column, height.columns - 1) +
                             std::min(row, height.rows - 1) * height.columns];
    };
    std::vector<glm::vec4> corners;
    corners.reserve(height.values.size());
    for (int row = 0; row < height.rows; ++row) {
        for (int column = 0; column < height.columns; ++column)
            corners.emplace_back(at(column, row), at(column + 1, row), at(column, row + 1),
                                 at(column + 1, row + 1));
    }
    return corners;
}

Terrain describeTerrain(const ForestGround& ground) {
    const auto [minHeight, maxHeight] = std::ranges::minmax(ground.height.values);
    const vec2 plot = {ground.width, ground.length};
    const vec2 samples = {ground.height.columns, ground.height.rows};
    vec2 greatestRise = {};
    for (const glm::vec4 corners : packHeights(ground.height))
        greatestRise = glm::max(greatestRise, glm::abs(vec2(corners.y, corners.z) - corners.x));
    constexpr float kSkirtGradient = 0.25F;
    return {.halfPlot = plot / 2.0F,
            .samples = samples,
            .minHeight = minHeight,
            .maxHeight = maxHeight,
            .plain = minHeight,
            .skirt = 1 + 1.5F * (maxHeight - minHeight) / kSkirtGradient,
            .steepest = glm::length(greatestRise * (samples - 1.0F) / plot) + kSkirtGradient};
}

} // namespace wildfire::render
