#include "forest/storage.hpp"

#include "forest/branch.hpp"
#include "gpu/context.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace wildfire::forest {
namespace {

constexpr float kMinWoodDepth = 1e-5F;
constexpr float kMinLinkLength = 0.01F;

gpu::Buffer makeBuffer(const gpu::Context& context, std::uint64_t bytes, const char* name,
                       gpu::Memory memory = gpu::Memory::Device) {
    const std::uint64_t size = (bytes / sizeof(Texel) + 1) * sizeof(Texel);
    gpu::requireBindable(context, size, name);
    return {context, size, memory};
}

template <typename Value>
void uploadAt(gpu::Transfer& transfer, const std::vector<Value>& values, const gpu::Buffer& buffer,
              std::uint64_t firstTexel) {
    const gpu::Extent extent = {firstTexel * sizeof(Texel), values.size() * sizeof(Value)};
    if (!values.empty())
        transfer.upload(std::as_bytes(std::span(values)), buffer, {&extent, 1});
}

/// The links follow the last tree in the geometry buffer.
std::uint32_t getFirstLinkTexel(const Forest& forest) {
    return treeGeometryTexel(static_cast<std::uint32_t>(forest.modules().size()),
                             static_cast<std::uint32_t>(forest.trees().size()));
}

/// Sets each module's fraction of its tree's crown: by foliage, else by wood surface, else evenly.
void assignCrownFractions(std::span<ModuleGeometry> modules) {
    constexpr double kSurfaceWeight = 1e-9;
    constexpr double kEvenWeight = 1e-18;
    const auto getWeight = [](const ModuleGeometry& module) {
        return module.foliageMass + kSurfaceWeight * module.woodArea + kEvenWeight;
    };
    double total = 0;
    for (const ModuleGeometry& module : modules)
        total += getWeight(module);
    double sum = 0;
    std::uint32_t assigned = 0;
    for (ModuleGeometry& module : modules) {
        sum += getWeight(module);
        module.crownFraction = static_cast<std::uint32_t>(sum / total * kCrownScale) - assigned;
        assigned += module.crownFraction;
    }
}

/// Twice the volume over the surface, which is the radius of a cylinder.
float getWoodDepth(const ForestModule& module) {
    return std::max(module.area > 0 ? 2 * module.volume / module.area : 0, kMinWoodDepth);
}

std::vector<ModuleGeometry> makeModuleGeometry(const Forest& forest) {
    std::vector<ModuleGeometry> result;
    result.reserve(forest.modules().size());
    for (const ForestModule& module : forest.modules()) {
        const ForestPoint centre = module.centre;
        result.push_back({.x = centre.x,
                          .y = std::max(centre.y, forest.ground().heightAt(centre.x, centre.z)),
                          .z = centre.z,
                          .parent = module.parent,
                          .woodMass = module.woodMass,
                          .woodArea = module.area,
                          .foliageMass = module.foliageMass,
                          .firstLink = 2 * getFirstLinkTexel(forest) + module.neighbours.first,
                          .linkCount = std::min(module.neighbours.count, kMaxLinks),
                          .tree = module.tree,
                          .woodDepth = getWoodDepth(module)});
    }
    for (const ForestTree& tree : forest.trees())
        assignCrownFractions(std::span(result).subspan(tree.modules.first, tree.modules.count));
    return result;
}

/// Selects `fraction` of the tree indices, evenly spread. Tree 0 is selected only if all are.
bool hasDecayedTrunk(std::size_t treeIndex, float fraction) {
    return std::fmod(static_cast<double>(treeIndex) * std::numbers::phi, 1) >= 1.0 - fraction;
}

/// A decayed trunk stands on a shell of sound wood. Returns the trunk's mean temperature once it
/// has absorbed the heat that takes this shell to full pyrolysis.
float getShellFailureTemperature(const ForestModule& root, const ForestSettings& settings) {
    constexpr float kShellDepth = 0.004F; // Metres.
    const float shellFraction = std::min(2 * kShellDepth / getWoodDepth(root), 1.0F);
    return std::lerp(settings.ambientTemperature, settings.physics.pyrolysisFull, shellFraction);
}

std::vector<TreeGeometry> makeTreeGeometry(const Forest& forest, const ForestSettings& settings) {
    std::vector<TreeGeometry> result;
    for (const ForestTree& tree : forest.trees()) {
        const ForestModule& root = forest.modules()[tree.modules.first];
        const bool isDecayed = hasDecayedTrunk(result.size(), settings.physics.decayedTrunks);
        result.push_back(
            {.x = tree.foot.x,
             .y = tree.foot.y,
             .z = tree.foot.z,
             .firstModule = tree.modules.first,
             .coreMoisture = settings.physics.coreWater * tree.moisture,
             .trunkFailureTemperature = isDecayed ? getShellFailureTemperature(root, settings)
                                                  : std::numeric_limits<float>::max(),
             .unused = {}});
    }
    return result;
}

/// Heat is conducted from centre to centre, through the cross-section of the child's root.
std::vector<Link> makeLinks(const Forest& forest, float conductivity) {
    const std::span<const ForestModule> modules = forest.modules();
    std::vector<Link> links;
    links.reserve(forest.adjacency().size());
    for (std::uint32_t index = 0; index < modules.size(); ++index) {
        const ForestRange range = modules[index].neighbours;
        for (const std::uint32_t other : forest.adjacency().subspan(range.first, range.count)) {
            const float radius = forest.nodes()[modules[std::max(index, other)].nodes.first].radius;
            const float length = distance(modules[index].centre, modules[other].centre);
            const float section = std::numbers::pi_v<float> * radius * radius;
            links.push_back({other, conductivity * section / std::max(length, kMinLinkLength)});
        }
    }
    return links;
}

std::vector<ModuleTexels> makeInitialModules(const Forest& forest, float temperature) {
    std::vector<ModuleTexels> result;
    result.reserve(forest.modules().size());
    for (const ForestModule& module : forest.modules()) {
        const float moisture = forest.trees()[module.tree].moisture;
        result.push_back({1, 1, temperature, temperature, moisture, moisture, 0, 0});
    }
    return result;
}

std::vector<Texel> makeInitialLitter(const ForestGround& ground, const ForestParams& params) {
    std::vector<Texel> result(groundStart(params) + patchCount(params));
    const float size = params.patchSize;
    std::uint32_t patch = 0;
    for (std::uint32_t row = 0; row < params.patchesZ; ++row) {
        for (std::uint32_t column = 0; column < params.patchesX; ++column, ++patch) {
            const float x = params.patchOriginX + (static_cast<float>(column) + 0.5F) * size;
            const float z = params.patchOriginZ + (static_cast<float>(row) + 0.5F) * size;
            const float load = ground.at(ground.litter, x, z);
            result[patch] = {load, load * ground.at(ground.litterMoisture, x, z), 0, kUnlit};
            result[groundStart(params) + patch] = {
                load, ground.heightAt(x, z),
                (ground.heightAt(x + size / 2, z) - ground.heightAt(x - size / 2, z)) / size,
                (ground.heightAt(x, z + size / 2) - ground.heightAt(x, z - size / 2)) / size};
        }
    }
    return result;
}

std::vector<Texel> makeColumnTexels(const std::vector<float>& heights, const Level& level) {
    const auto columns = static_cast<int>(level.cellsX);
    const auto rows = static_cast<int>(level.cellsZ);
    std::vector<Texel> result;
    for (int z = 0; z < rows; ++z) {
        for (int x = 0; x < columns; ++x) {
            const float height = heights[x + columns * z];
            const auto getFaceHeight = [&](int otherX, int otherZ) {
                return std::max(height, heights[std::clamp(otherX, 0, columns - 1) +
                                                columns * std::clamp(otherZ, 0, rows - 1)]);
            };
            result.push_back({getFaceHeight(x - 1, z), getFaceHeight(x + 1, z),
                              getFaceHeight(x, z - 1), getFaceHeight(x, z + 1)});
            result.push_back({height, 0, 0, 0});
        }
    }
    return result;
}

void uploadForest(const Storage& storage, const Forest& forest, const ForestSettings& settings) {
    const ForestParams& params = storage.dimensions.params;
    gpu::Transfer transfer(*storage.context);
    uploadAt(transfer, makeModuleGeometry(forest), storage.geometry, 0);
    uploadAt(transfer, makeTreeGeometry(forest, settings), storage.geometry,
             treeGeometryTexel(params.moduleCount, 0));
    uploadAt(transfer, makeLinks(forest, settings.physics.conductivity), storage.geometry,
             getFirstLinkTexel(forest));
    uploadAt(transfer, makeInitialModules(forest, settings.ambientTemperature), storage.modules, 0);
    uploadAt(transfer, makeInitialLitter(forest.ground(), params), storage.litter, 0);

    std::vector<float> heights = computeGroundHeights(forest.ground(), params);
    for (const Level& level : storage.dimensions.levels) {
        uploadAt(transfer, makeColumnTexels(heights, level), storage.pressure, level.start);
        heights = coarsenGroundHeights(heights, level);
    }
}

} // namespace

Storage::Storage(std::shared_ptr<gpu::Context> owner, const Forest& forest,
                 const ForestSettings& settings)
    : context(std::move(owner)), dimensions(forest, settings) {
    const ForestParams& params = dimensions.params;
    const auto makeTexelBuffer = [&](std::uint64_t count, const char* name) {
        return makeBuffer(*context, count * sizeof(Texel), name);
    };
    modules = makeTexelBuffer(4ULL * params.moduleCount, "the forest");
    geometry =
        makeTexelBuffer(getFirstLinkTexel(forest) + forest.adjacency().size() / 2, "the forest");
    velocity = makeTexelBuffer(windIndex(params) + 1, "the air");
    gas = makeTexelBuffer(exposureStart(params, 1) + cellCount(params), "the air");
    pressure = makeTexelBuffer(levelEnd(dimensions.levels.back()) +
                                   2 * std::min(runCount(dimensions.levels.front()), kMaxTiledRuns),
                               "the air");
    deposits = makeTexelBuffer(cellCount(params), "the air");
    litter = makeTexelBuffer(firebrandTexel(params, firebrandCount(params)), "the litter");
    work = makeBuffer(*context,
                      (crownLossStart(params) + dimensions.treeCount) * sizeof(std::uint32_t),
                      "the forest");
    events = makeBuffer(*context,
                        (3 * params.moduleCount + dimensions.treeCount) * sizeof(std::uint32_t),
                        "the forest", gpu::Memory::Readback);

    const std::array viewed = {&modules, &velocity, &gas, &litter, &pressure, &deposits, &geometry};
    for (std::size_t view = 0; view < viewed.size(); ++view)
        views_.at(view) = gpu::makeTexelView(*context, *viewed.at(view));

    gpu::Commands commands(*context);
    commands.begin();
    for (const gpu::Buffer* buffer :
         {&modules, &velocity, &gas, &litter, &pressure, &deposits, &work})
        commands.fill(buffer->whole(), 0);
    commands.submitAndWait();
    uploadForest(*this, forest, settings);
}

const gpu::Buffer& Storage::getBuffer(StateBuffer buffer) const {
    const std::array buffers = {&modules, &velocity, &gas, &litter, &pressure, &deposits, &work};
    return *buffers[static_cast<std::size_t>(buffer)];
}

std::uint64_t Storage::bytes() const {
    std::uint64_t sum = 0;
    for (const gpu::Buffer* buffer :
         {&modules, &velocity, &gas, &litter, &pressure, &deposits, &geometry, &work, &events})
        sum += buffer->size();
    return sum;
}

std::array<VkBufferView, kTickViews> Storage::views() const {
    std::array<VkBufferView, kTickViews> handles = {};
    std::ranges::transform(views_, handles.begin(), &gpu::UniqueHandle<VkBufferView>::get);
    return handles;
}

} // namespace wildfire::forest
