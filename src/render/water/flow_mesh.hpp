// The vertices of a solver's flowing water, which follow the tiles that it reports as changed.
#pragma once

#include "render/water/constants.h"
#include "water/flow_reader.hpp"

#include <wildfire/water/picture.hpp>

#include <memory>

namespace wildfire::render {

struct FlowHit {
    float distance = 0;
    vec3 normal = {};
    std::optional<FlowId> flow = {}; ///< Empty for the ground.
};

/// One body. Over a height map it has a vertex at the centre of each cell. Over a fire grid, whose
/// cells are drawn as its ground, it has one at each corner.
class FlowMesh {
public:
    FlowMesh(const FlowingWater& flow, bool isOnGrid);

    /// Whether it was made from the same arguments, apart from those that no vertex shows.
    bool matches(const FlowingWater& flow, bool isOnGrid) const;

    /// Waits for the solver. Returns whether any vertex may have changed.
    bool update(const WaterSim& sim);

    /// Sets the outline and the vertex counts.
    void setGeometry(WaterMesh& mesh) const;

    std::optional<FlowHit> intersect(vec3 origin, vec3 direction) const;

    bool hasGround() const { return !isOnGrid_; }
    std::span<const FlowVertex> vertices() const { return vertices_; }

private:
    /// In metres, with heights in camera space.
    struct Sample {
        float ground = 0;      ///< With the solids that raise it.
        float solidHeight = 0; ///< Their part of that, which is not drawn as ground.
        float level = 0;
        vec2 velocity = {};
        float contamination = 0;
        bool isWet = false;  ///< Its water is drawn.
        bool isDamp = false; ///< It has any water.
    };

    Sample makeSample(const FlowCell& cell, std::int32_t groundUnderSolids) const;
    Sample getCornerSample(glm::ivec2 vertex) const;
    FlowVertex makeVertex(glm::ivec2 vertex) const;
    vec2 getHalfSize() const;
    vec2 getHeights(vec2 position) const;

    FlowId id_;
    vec3 corner_; ///< The lowest south-western one, in camera space.
    glm::ivec2 cellCount_;
    float cellSize_;
    bool isOnGrid_;
    int stride_; ///< Cells between two samples.
    glm::ivec2 sampleCount_;
    glm::ivec2 vertexCount_;
    FlowSettings settings_;
    vec2 heightRange_ = {}; ///< The lowest ground, and the highest ground or water.

    water::FlowReader reader_;
    std::vector<Sample> cellSamples_;
    std::vector<Sample> cornerSamples_; ///< Empty unless it is on a grid.
    std::vector<FlowVertex> vertices_;
};

} // namespace wildfire::render
