#include "forest/queries.hpp"

#include "base/fields.hpp"
#include "forest/solver.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>

namespace wildfire::forest {
namespace {

std::uint32_t toCellIndex(std::uint32_t count, float offset, float size) {
    return static_cast<std::uint32_t>(
        std::clamp(offset / size, 0.0F, static_cast<float>(count - 1)));
}

/// The corner that holds a cell's low faces, and those that hold its high ones along x, y and z.
std::array<std::uint32_t, 4> getFaceCorners(const ForestParams& params, std::uint32_t x,
                                            std::uint32_t y, std::uint32_t z) {
    const std::uint32_t row = params.cellsX + 1;
    const std::uint32_t slab = row * (params.cellsY + 1);
    const std::uint32_t low = x + row * y + slab * z;
    return {low, low + 1, low + row, low + slab};
}

/// An array of texels in one of the solver's buffers.
struct TexelArray {
    const gpu::Buffer& buffer;
    std::uint32_t start;
    std::uint32_t count;
};

/// For many `indices`, one copy of the whole array costs less than a copy region for each.
std::vector<Texel> gatherTexels(Solver& solver, const TexelArray& array,
                                const std::vector<std::uint32_t>& indices) {
    constexpr std::size_t kTexelsPerCopyRegion = 256;
    if (indices.size() * kTexelsPerCopyRegion < array.count) {
        std::vector<gpu::Extent> regions;
        regions.reserve(indices.size());
        for (const std::uint32_t texel : indices)
            regions.push_back(texels(array.start + texel, 1));
        return solver.read<Texel>(array.buffer, regions);
    }
    const auto all = solver.read<Texel>(array.buffer, texels(array.start, array.count));
    std::vector<Texel> gathered;
    gathered.reserve(indices.size());
    for (const std::uint32_t texel : indices)
        gathered.push_back(all[texel]);
    return gathered;
}

/// Positions outside the plot read the nearest patch.
std::vector<Texel> readPatches(Solver& solver, std::uint32_t start,
                               std::span<const ForestPoint> positions) {
    const ForestParams params = solver.view().params;
    std::vector<std::uint32_t> patches;
    patches.reserve(positions.size());
    for (const ForestPoint position : positions) {
        validateFields(position, "position");
        const std::uint32_t x =
            toCellIndex(params.patchesX, position.x - params.patchOriginX, params.patchSize);
        const std::uint32_t z =
            toCellIndex(params.patchesZ, position.z - params.patchOriginZ, params.patchSize);
        patches.push_back(x + params.patchesX * z);
    }
    return gatherTexels(solver, {solver.storage().litter, start, patchCount(params)}, patches);
}

LitterSample toLitterSample(const Texel& patch) {
    return {.load = patch[0], .water = patch[1], .burning = patch[3] >= 0};
}

double computeRmsDivergence(const std::vector<Texel>& velocity, const std::vector<Texel>& columns,
                            const ForestParams& params) {
    const auto clampFraction = [](float fraction) {
        return std::clamp(double{fraction}, 0.0, 1.0);
    };
    double squares = 0;
    for (std::uint32_t cell = 0; cell < cellCount(params); ++cell) {
        const std::uint32_t x = cell % params.cellsX;
        const std::uint32_t y = cell / params.cellsX % params.cellsY;
        const std::uint32_t z = cell / params.cellsX / params.cellsY;
        const auto [low, highX, highY, highZ] = getFaceCorners(params, x, y, z);
        const std::size_t column = 2 * std::size_t{x + params.cellsX * z};
        const Texel& sides = columns[column];
        const auto top = static_cast<float>(y + 1);
        const float clearance = top - columns[column + 1][0];
        const double outflow = clampFraction(top - sides[1]) * velocity[highX][0] -
                               clampFraction(top - sides[0]) * velocity[low][0] +
                               clampFraction(2 * clearance) * velocity[highY][1] -
                               clampFraction(2 * clearance - 2) * velocity[low][1] +
                               clampFraction(top - sides[3]) * velocity[highZ][2] -
                               clampFraction(top - sides[2]) * velocity[low][2];
        squares += outflow * outflow;
    }
    return std::sqrt(squares / cellCount(params));
}

} // namespace

std::vector<ModuleState> readModules(Solver& solver, ForestRange range) {
    const std::span<const ForestModule> modules = solver.forest().modules();
    if (std::uint64_t{range.first} + range.count > modules.size())
        fail(ErrorCode::InvalidArgument,
             "the range has {} modules from index {}, but the forest has {}", range.count,
             range.first, modules.size());
    const float foliageLoad = getFoliageLoad(solver.settings().physics.foliageDepth);
    std::vector<ModuleState> states;
    states.reserve(range.count);
    for (const ModuleTexels& state : solver.read<ModuleTexels>(
             solver.storage().modules, texels(2ULL * range.first, 2ULL * range.count))) {
        const ForestModule& module = modules[range.first + states.size()];
        const float foliageLeft = state.foliageScale * state.foliageScale;
        const float wood = module.woodMass * state.woodScale * state.woodScale;
        const float foliage = module.foliageMass * foliageLeft;
        const float moistureMass = wood * state.woodMoisture + foliage * state.foliageMoisture;
        const float surface =
            module.area * state.woodScale + module.foliageMass / foliageLoad * state.foliageScale;
        states.push_back({.radiusScale = state.woodScale,
                          .foliageLeft = foliageLeft,
                          .woodTemperature = state.woodTemperature,
                          .foliageTemperature = state.foliageTemperature,
                          .mass = wood + foliage + moistureMass,
                          .water = moistureMass + state.film * surface,
                          .burning = (state.flags & kIsBurning) != 0,
                          .standing = (state.flags & (kIsGone | kHasFallen)) == 0});
    }
    return states;
}

std::vector<FallenModule> readFallenModules(Solver& solver) {
    const ForestParams& params = solver.storage().dimensions.params;
    const auto all =
        solver.read<Texel>(solver.storage().modules, texels(0, 4ULL * params.moduleCount));
    std::vector<FallenModule> fallen;
    for (std::uint32_t module = 0; module < params.moduleCount; ++module) {
        const auto flags = std::bit_cast<std::uint32_t>(all[2 * module + 1][3]);
        if ((flags & (kHasFallen | kIsGone)) != kHasFallen)
            continue;
        const auto [x, y, z, tilt] = all[fallTexel(params, module)];
        const float heading = all[fallTexel(params, module) + 1][0];
        fallen.push_back({module, {x, y, z}, {std::sin(heading), 0, -std::cos(heading)}, tilt});
    }
    return fallen;
}

std::vector<AirSample> readAir(Solver& solver, std::span<const ForestPoint> positions) {
    const ForestParams params = solver.view().params;
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> corners;
    for (const ForestPoint position : positions) {
        validateFields(position, "position");
        const std::uint32_t x =
            toCellIndex(params.cellsX, position.x - params.originX, params.cellSize);
        const std::uint32_t y =
            toCellIndex(params.cellsY, position.y - params.originY, params.cellSize);
        const std::uint32_t z =
            toCellIndex(params.cellsZ, position.z - params.originZ, params.cellSize);
        cells.push_back(x + params.cellsX * (y + params.cellsY * z));
        std::ranges::copy(getFaceCorners(params, x, y, z), std::back_inserter(corners));
    }
    const Storage& storage = solver.storage();
    const auto gases = gatherTexels(
        solver, {storage.gas, gasStart(params, params.tick), cellCount(params)}, cells);
    const auto faces = gatherTexels(solver, {storage.velocity, 0, cornerCount(params)}, corners);
    std::vector<AirSample> samples;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const Texel& low = faces[4 * index];
        const Texel& highX = faces[4 * index + 1];
        const Texel& highY = faces[4 * index + 2];
        const Texel& highZ = faces[4 * index + 3];
        samples.push_back({.velocity = {(low[0] + highX[0]) / 2, (low[1] + highY[1]) / 2,
                                        (low[2] + highZ[2]) / 2},
                           .temperature = params.ambientTemperature + gases[index][0],
                           .smoke = gases[index][1],
                           .vapour = gases[index][2]});
    }
    return samples;
}

std::vector<LitterSample> readLitter(Solver& solver, std::span<const ForestPoint> positions) {
    const ForestParams params = solver.view().params;
    std::vector<LitterSample> samples;
    for (const Texel& patch : readPatches(solver, litterStart(params, params.tick), positions)) {
        const ForestPoint position = positions[samples.size()];
        const bool isOnPlot = std::abs(position.x) <= -params.patchOriginX &&
                              std::abs(position.z) <= -params.patchOriginZ;
        samples.push_back(isOnPlot ? toLitterSample(patch) : LitterSample{});
    }
    return samples;
}

std::vector<ForestPoint> readFirebrands(Solver& solver) {
    const ForestParams& params = solver.storage().dimensions.params;
    std::vector<ForestPoint> positions;
    for (const std::array<Texel, 2>& slot : solver.read<std::array<Texel, 2>>(
             solver.storage().litter,
             texels(firebrandStart(params), 2ULL * firebrandCount(params)))) {
        if (const auto [x, y, z, fallSpeed] = slot[0]; fallSpeed > 0)
            positions.push_back({x, y, z});
    }
    return positions;
}

std::vector<LitterHistory> readLitterHistories(Solver& solver,
                                               std::span<const ForestPoint> positions) {
    const ForestParams params = solver.view().params;
    const std::vector<Texel> ground = readPatches(solver, groundStart(params), positions);
    std::vector<LitterHistory> histories;
    histories.reserve(positions.size());
    for (const Texel& patch : readPatches(solver, litterStart(params, params.tick), positions)) {
        const float initialLoad = ground[histories.size()][0];
        const bool isCleared = patch[3] == kCleared;
        histories.push_back(
            {toLitterSample(patch), isCleared ? 0 : initialLoad - patch[0], isCleared});
    }
    return histories;
}

Divergence measureDivergence(Solver& solver) {
    const Storage& storage = solver.storage();
    const ForestParams& params = storage.dimensions.params;
    const auto columns =
        solver.read<Texel>(storage.pressure, texels(0, 2ULL * params.cellsX * params.cellsZ));
    const auto measure = [&](std::uint32_t start) {
        return computeRmsDivergence(
            solver.read<Texel>(storage.velocity, texels(start, cornerCount(params))), columns,
            params);
    };
    return {measure(scratchStart(params)), measure(0)};
}

} // namespace wildfire::forest
