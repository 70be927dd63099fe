#include <wildfire/water/surface_mesh.hpp>

#include "base/fields.hpp"
#include "water/flow/reads.hpp"
#include "water/mesh/tessellation.hpp"
#include "water/query.hpp"
#include "water/solver.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace wildfire {
namespace water::mesh {
namespace {

glm::vec3 toGlm(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vector3 fromGlm(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Outline makeOutline(const WaterBody& body, float minEdge) {
    constexpr float kEdgesPerWave = 32;
    const Matrix axes = toMatrix(body.transform, false);
    const WaterTier tier = getWaterTier(body.quality);
    const Vector3 sideX = axes.x * body.size.x;
    const Vector3 sideZ = axes.z * body.size.y;
    const float cellSize =
        std::min(length(sideX), length(sideZ)) / static_cast<float>(tier.gridSide);
    return {.centre = toGlm(body.transform.position),
            .halfX = toGlm(sideX) / 2.0F,
            .halfY = toGlm(sideZ) / 2.0F,
            .isRound = body.shape == WaterShape::Cylinder,
            .trianglePixels = tier.trianglePixels,
            .minEdge = minEdge > 0 ? minEdge : std::min(cellSize, body.waveLength / kEdgesPerWave)};
}

/// Level with the flow's origin.
Outline makeOutline(const FlowingWater& flow, float minEdge) {
    const glm::vec3 halfX = {static_cast<float>(flow.columns) * flow.cellSize / 2, 0, 0};
    const glm::vec3 halfZ = {0, 0, static_cast<float>(flow.rows) * flow.cellSize / 2};
    return {.centre = toGlm(flow.origin) + halfX + halfZ,
            .halfX = halfX,
            .halfY = halfZ,
            .trianglePixels = getWaterTier(WaterQuality::High).trianglePixels,
            .minEdge = minEdge > 0 ? minEdge : flow.cellSize};
}

Outline findOutline(const WaterSim& sim, const SurfaceMeshSettings& settings) {
    if (flow::isFlowBody(settings.body))
        return makeOutline(sim.getFlow(flow::toFlowId(settings.body)), settings.minEdge);
    requireBody(settings.body, sim.content());
    const WaterBody& body = sim.content().bodies[settings.body];
    if (isPlanar(body.shape))
        fail(ErrorCode::InvalidArgument, "water body {} is 2D; draw it with a HeightField",
             settings.body);
    return makeOutline(body, settings.minEdge);
}

bool hasEqualStride(const WaterChunk& first, const WaterChunk& second) {
    return first.stride == second.stride;
}

} // namespace

class MeshBuilder {
public:
    bool update(const WaterSim& sim, const SurfaceMeshSettings& settings);

    std::span<const SurfaceVertex> vertices() const { return vertices_; }
    std::span<const std::uint32_t> indices() const { return indices_; }

private:
    void addChunk(const WaterChunk& chunk);
    void displaceVertices(const WaterSim& sim);
    void displaceOverFlow(const WaterSim& sim, FlowId id);

    Outline outline_;
    bool isDisplaced_ = false;
    std::vector<WaterChunk> chunks_;
    std::vector<SurfaceVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<WaterProbe> probes_; ///< One for each vertex, on the rest surface.

    /// Scratch storage.
    std::vector<WaterChunk> nextChunks_;
    std::vector<WaterSample> samples_;
};

void MeshBuilder::addChunk(const WaterChunk& chunk) {
    // A probe on the very border could round to outside the body.
    constexpr float kProbeInset = 0.9999F;
    const glm::vec3 normal = glm::normalize(glm::cross(outline_.halfY, outline_.halfX));
    const bool isMirrored = normal.y < 0;
    const ivec2 segments = getSegmentCounts(chunk);
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (int row = 0; row <= segments.y; ++row) {
        for (int column = 0; column <= segments.x; ++column) {
            const vec2 position = toUnitPosition(getLatticePoint(chunk, {column, row}),
                                                 chunk.latticeSize, outline_.isRound);
            vertices_.push_back({fromGlm(outline_.getPoint(position)),
                                 fromGlm(isMirrored ? -normal : normal),
                                 {(position.x + 1) / 2, (position.y + 1) / 2}});
            probes_.push_back({fromGlm(outline_.getPoint(position * kProbeInset))});
        }
    }

    // Next to a coarser chunk, some vertices coincide.
    const auto addTriangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (vertices_[a].uv != vertices_[b].uv && vertices_[b].uv != vertices_[c].uv &&
            vertices_[c].uv != vertices_[a].uv)
            indices_.insert(indices_.end(), {a, isMirrored ? c : b, isMirrored ? b : c});
    };
    const std::uint32_t stride = segments.x + 1;
    for (int row = 0; row < segments.y; ++row) {
        for (int column = 0; column < segments.x; ++column) {
            const std::uint32_t low = first + row * stride + column;
            addTriangle(low, low + stride, low + stride + 1);
            addTriangle(low, low + stride + 1, low + 1);
        }
    }
}

/// A vertex on land stays at the rest height.
void MeshBuilder::displaceVertices(const WaterSim& sim) {
    query(sim, probes_, samples_);
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
        const WaterSample& sample = samples_[index];
        SurfaceVertex& vertex = vertices_[index];
        vertex.position.y = sample.body ? sample.height : probes_[index].position.y;
        vertex.normal = sample.normal;
        vertex.foam = sample.foam;
    }
}

/// A vertex on dry ground lies just under it, so that the host's terrain hides the mesh there.
void MeshBuilder::displaceOverFlow(const WaterSim& sim, FlowId id) {
    constexpr float kBurialInCells = 0.25F;
    flow::FlowGrid& grid = *WaterSim::Impl::get(sim).simulation().getFlows().getGrid(id);
    const FlowingWater& flow = grid.description();
    grid.fetch(flow.getBounds());
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
        SurfaceVertex& vertex = vertices_[index];
        const Vector3 position = probes_[index].position;
        if (const std::optional<flow::FlowSurface> surface = sampleSurface(grid, position, 0)) {
            vertex.position.y = surface->level;
            vertex.normal = normalizeOr({-surface->slope.x, 1, -surface->slope.y}, {});
            vertex.foam = getFlowFoam(flow.settings, length(surface->velocity));
            continue;
        }
        const auto toCell = [](float fraction, int count) {
            return std::min(static_cast<int>(fraction * static_cast<float>(count)), count - 1);
        };
        const std::int32_t ground =
            grid.getWords(toCell(vertex.uv.x, flow.columns), toCell(vertex.uv.y, flow.rows)).ground;
        vertex.position.y = flow.origin.y + static_cast<float>(ground) / FlowCell::kUnitsPerMetre -
                            kBurialInCells * flow.cellSize;
        vertex.normal = {0, 1, 0};
        vertex.foam = 0;
    }
}

bool MeshBuilder::update(const WaterSim& sim, const SurfaceMeshSettings& settings) {
    validateFields(settings);
    const Outline outline = findOutline(sim, settings);
    const float pixelAngle = 2 * std::tan(glm::radians(settings.fieldOfView) / 2) /
                             static_cast<float>(settings.screenHeight);
    tessellate(outline, toGlm(settings.eye), pixelAngle, nextChunks_);
    const bool isStale = outline != outline_ || settings.displaced != isDisplaced_ ||
                         !std::ranges::equal(nextChunks_, chunks_, hasEqualStride);
    if (isStale) {
        chunks_.clear(); // Stays empty if an allocation fails, so that the next update rebuilds.
        outline_ = outline;
        isDisplaced_ = settings.displaced;
        vertices_.clear();
        indices_.clear();
        probes_.clear();
        for (const WaterChunk& chunk : nextChunks_)
            addChunk(chunk);
    }
    if (isDisplaced_ && flow::isFlowBody(settings.body))
        displaceOverFlow(sim, flow::toFlowId(settings.body));
    else if (isDisplaced_)
        displaceVertices(sim);
    chunks_ = nextChunks_;
    return isStale;
}

} // namespace water::mesh

struct SurfaceMesh::Impl {
    water::mesh::MeshBuilder builder;
};

SurfaceMesh::SurfaceMesh() : impl_(std::make_unique<Impl>()) {}
SurfaceMesh::~SurfaceMesh() = default;
SurfaceMesh::SurfaceMesh(SurfaceMesh&&) noexcept = default;
SurfaceMesh& SurfaceMesh::operator=(SurfaceMesh&&) noexcept = default;

bool SurfaceMesh::update(const WaterSim& water, const SurfaceMeshSettings& settings) {
    return impl_->builder.update(water, settings);
}

std::span<const SurfaceVertex> SurfaceMesh::vertices() const {
    return impl_->builder.vertices();
}

std::span<const std::uint32_t> SurfaceMesh::indices() const {
    return impl_->builder.indices();
}

} // namespace wildfire
