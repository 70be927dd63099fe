#include <wildfire/gltf.hpp>

#include "base/error_context.hpp"
#include "base/fields.hpp"
#include "fire/io/gltf/inference.hpp"
#include "fire/io/gltf/voxel_scene.hpp"
#include "fire/model/material_rules.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace gltf {
namespace {

constexpr std::array kCellSizes = {0.01F, 0.02F, 0.05F, 0.1F, 0.25F, 0.5F,  1.F,   2.F,
                                   5.F,   10.F,  20.F,  50.F, 100.F, 200.F, 500.F, 1000.F};
constexpr float kPreferredCellSize = 0.5F;
/// A smaller model gets smaller cells, until its longest side has this many.
constexpr double kMinLongestSide = 40;

/// Lists the parts that are not air. Their transforms are still to the world.
VoxelScene listParts(const Scene& scene, MaterialInference& inference) {
    VoxelScene voxels;
    std::vector<bool> isSolid;
    std::uint32_t instanceCount = 0;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        isSolid.push_back(node.extras.isSolid.value_or(!node.parent || isSolid[*node.parent]));
        if (!node.mesh)
            continue;
        const Mesh& mesh = scene.meshes[*node.mesh];
        const bool isFilled =
            node.extras.isSolid.value_or(mesh.extras.isSolid.value_or(isSolid.back()));
        for (std::size_t instance = 0; instance < node.instances.size();
             ++instance, ++instanceCount) {
            for (const Primitive& primitive : mesh.primitives) {
                if (inference.isRemoved(index, primitive.material))
                    continue;
                voxels.parts.push_back({primitive.positions, primitive.indices,
                                        node.instances[instance],
                                        isFilled ? std::optional(instanceCount) : std::nullopt});
                voxels.sources.push_back({index, instance, &primitive});
            }
        }
    }
    return voxels;
}

/// In the world, of the vertices that triangles use.
struct WorldBounds {
    meshes::Point min = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    meshes::Point max = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    /// An upper bound on the map's size.
    levels::Sides getSides(double cellSize) const {
        const auto countCells = [&](int axis) {
            return static_cast<std::int64_t>((max[axis] - min[axis]) / cellSize) + 2;
        };
        return {countCells(0), countCells(2), countCells(1) + levels::kHeadroom};
    }
};

WorldBounds computeWorldBounds(std::span<const meshes::Part> parts) {
    constexpr double kMaxCoordinate = 1e9;
    WorldBounds bounds;
    for (const meshes::Part& part : parts) {
        for (const std::uint32_t index : part.indices) {
            const meshes::Point point =
                part.toGrid.transformPoint(meshes::toPoint(part.positions[index]));
            for (int axis = 0; axis < 3; ++axis) {
                if (!(std::abs(point[axis]) <= kMaxCoordinate))
                    fail(ErrorCode::BadFile, "a vertex is at {} m; the limit is {} m", point[axis],
                         kMaxCoordinate);
                bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
                bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
            }
        }
    }
    return bounds;
}

/// Throws if even the largest exceeds `maxCells`.
float findSmallestCellSize(const WorldBounds& bounds, std::uint64_t maxCells) {
    for (const float cellSize : kCellSizes) {
        if (levels::isWithinLimits(bounds.getSides(cellSize), maxCells))
            return cellSize;
    }
    fail(ErrorCode::BadFile, "it spans {:.4g} m, which exceeds {} cells at any cell size",
         std::ranges::max(meshes::subtract(bounds.max, bounds.min)), maxCells);
}

float chooseCellSize(const WorldBounds& bounds, std::uint64_t maxCells) {
    const double longestSide = std::ranges::max(meshes::subtract(bounds.max, bounds.min));
    float chosen = findSmallestCellSize(bounds, maxCells);
    for (const float cellSize : kCellSizes) {
        if (cellSize <= kPreferredCellSize && longestSide / cellSize >= kMinLongestSide)
            chosen = std::max(chosen, cellSize);
    }
    return chosen;
}

/// Sets the transforms, box and coverage of `voxels`. Cell boundaries are multiples of the cell
/// size in the world.
GridPlacement rasteriseScene(VoxelScene& voxels, const GltfSettings& settings) {
    const auto failWithoutTriangles = [] {
        fail(ErrorCode::BadFile, "its scene has no triangles, or all of them are air");
    };
    const WorldBounds bounds = computeWorldBounds(voxels.parts);
    if (bounds.min[0] > bounds.max[0])
        failWithoutTriangles();
    const float cellSize =
        settings.cellSize ? *settings.cellSize : chooseCellSize(bounds, settings.maxCells);
    const auto requireWithinLimits = [&](const levels::Sides& sides, std::uint64_t maxCells) {
        if (!levels::isWithinLimits(sides, maxCells))
            fail(
                ErrorCode::InvalidArgument,
                "at a cell size of {} m it has {}x{}x{} cells, more than the limit of {}, or of {} "
                "a side; use --cell-size {}, or raise --max-cells",
                cellSize, sides[0], sides[1], sides[2], settings.maxCells,
                levels::getMaxSide(settings.maxCells),
                findSmallestCellSize(bounds, settings.maxCells));
    };
    requireWithinLimits(bounds.getSides(cellSize), Grid::kMaxCells);

    // Counting cells from near the model keeps their precision far from the world's origin.
    meshes::Point anchor;
    std::ranges::transform(bounds.min, anchor.begin(), [&](double coordinate) {
        return std::floor(coordinate / cellSize) * cellSize;
    });
    for (meshes::Part& part : voxels.parts)
        part.toGrid = meshes::makeWorldToGrid(cellSize, anchor) * part.toGrid;
    const std::optional<Box> box = meshes::findCoveredBox(voxels.parts);
    if (!box)
        failWithoutTriangles();
    voxels.box = box.value_or(Box());
    const auto [origin, size] = voxels.box;
    requireWithinLimits({size.width, size.height, size.depth + levels::kHeadroom},
                        settings.maxCells);
    voxels.coverage = meshes::computeCoverage(voxels.parts, voxels.box);
    const auto toWorld = [&](int axis, int cells) {
        return static_cast<float>(anchor[axis] + cells * double{cellSize});
    };
    return {cellSize, {toWorld(0, origin.x), toWorld(1, origin.z), toWorld(2, -origin.y)}};
}

/// Gives each covered cell its material and colour.
class CellClassifier {
public:
    CellClassifier(const Scene& scene, const VoxelScene& voxels, MaterialInference& inference)
        : scene_(scene),
          voxels_(voxels),
          inference_(inference),
          layerSize_(voxels.coverage.grid.cellCount() / voxels.coverage.grid.depth()) {}

    bool isWater(std::uint32_t cell) {
        return getDecision(classify(cell, false)).material.kind == MaterialKind::Water;
    }

    /// From the top down, so that an interior can copy the cell above it.
    std::vector<SurfaceUse> fillMap(FireMap& map, std::span<const int> groundLayers) {
        const meshes::Coverage& coverage = voxels_.coverage;
        std::vector<Sample> samples(layerSize_);
        for (int z = coverage.grid.depth() - 1; z >= 0; --z) {
            for (std::uint32_t column = 0; column < layerSize_; ++column) {
                const std::uint32_t cell = column + z * layerSize_;
                const std::uint32_t above = cell + layerSize_;
                if (coverage.isEmpty(cell))
                    continue;
                if (!coverage.isInterior(cell) || above >= coverage.grid.cellCount() ||
                    !coverage.isInterior(above) ||
                    coverage.triangles[above] != coverage.triangles[cell])
                    samples[column] = classify(cell, z <= groundLayers[column]);
                writeCell(map, cell, samples[column]);
            }
        }
        return listUses();
    }

private:
    struct Sample {
        std::size_t decision = 0;
        int colour = 0;
    };

    struct Totals {
        std::uint64_t cellCount = 0;
        std::array<std::uint64_t, 3> channels = {};
    };

    const Decision& getDecision(Sample sample) const {
        return inference_.decisions()[sample.decision];
    }

    Sample classify(std::uint32_t cell, bool isGround) {
        const PartSource& source = voxels_.sources[voxels_.coverage.getTriangle(cell).part];
        const int colour = voxels_.sampleColour(scene_, cell);
        const levels::Hue hue = classifySurfaceHue(colour);
        // A lake's surface lies above the ground.
        if (hue == levels::Hue::Blue && !isGround)
            isGround = 2 * (cell / layerSize_ * layerSize_) < voxels_.coverage.grid.cellCount() &&
                       voxels_.isFacingUp(cell, kMinLevelCosine);
        return {inference_.decide(source.node, source.primitive->material, {hue, isGround}),
                colour};
    }

    void writeCell(FireMap& map, std::uint32_t cell, Sample sample) {
        const Decision& decision = getDecision(sample);
        MaterialFields material = decision.material;
        if (material.kind == MaterialKind::Grass && voxels_.coverage.isInterior(cell)) {
            map.cells[cell] = getDefaultCell(MaterialKind::Soil);
            map.materials[cell] = Material({.kind = MaterialKind::Soil});
            return;
        }
        if (material.kind != MaterialKind::Air && material.kind != MaterialKind::Water)
            material.colour = sample.colour;
        map.cells[cell] = decision.cell;
        map.materials[cell] = Material(material);

        totals_.resize(inference_.decisions().size());
        Totals& totals = totals_[sample.decision];
        ++totals.cellCount;
        for (int channel = 0; channel < 3; ++channel)
            totals.channels[channel] += sample.colour >> (8 * channel) & 0xff;
    }

    std::vector<SurfaceUse> listUses() const {
        std::vector<SurfaceUse> uses;
        for (std::size_t index = 0; index < totals_.size(); ++index) {
            const auto& [cellCount, channels] = totals_[index];
            if (cellCount == 0)
                continue;
            const Decision& decision = inference_.decisions()[index];
            const std::uint64_t colour = channels[2] / cellCount << 16U |
                                         channels[1] / cellCount << 8U | channels[0] / cellCount;
            uses.push_back({decision.rule, decision.evidence, static_cast<int>(colour), cellCount});
        }
        std::ranges::stable_sort(uses, std::greater(), &SurfaceUse::cellCount);
        return uses;
    }

    const Scene& scene_;
    const VoxelScene& voxels_;
    MaterialInference& inference_;
    std::uint32_t layerSize_;
    std::vector<Totals> totals_; ///< By decision.
};

GltfLevel makeLevel(const Scene& scene, const GltfSettings& settings) {
    validateFields(settings);
    MaterialInference inference(scene, settings);
    VoxelScene voxels = listParts(scene, inference);
    const GridPlacement placement = rasteriseScene(voxels, settings);
    const auto [width, height, depth] = voxels.box.size;
    GltfLevel level = {FireMap({width, height, depth + levels::kHeadroom}), placement};
    level.map.fireMaterials = settings.fireMaterials;

    CellClassifier classifier(scene, voxels, inference);
    const std::vector<int> groundLayers =
        findGroundLayers(voxels, [&](std::uint32_t cell) { return classifier.isWater(cell); });
    level.surfaces = classifier.fillMap(level.map, groundLayers);
    completeGround(level.map, voxels, groundLayers);
    level.settlement = collectEntities(scene, voxels, settings.entities, level);

    inference.reportUnusedRules(level.notices);
    for (const Image& image : scene.images) {
        if (!image.error.empty())
            level.notices.push_back(
                formatText("a texture is omitted from its colours: {}", image.error));
    }
    return level;
}

} // namespace
} // namespace gltf

GltfLevel readGltf(const Source& source, const GltfSettings& settings) {
    const gltf::Scene scene = gltf::readScene(source, settings);
    GltfLevel level =
        callWithContext(source.name, [&] { return gltf::makeLevel(scene, settings); });
    level.map.name = formats::getFileStem(source.name);
    return level;
}

} // namespace wildfire
