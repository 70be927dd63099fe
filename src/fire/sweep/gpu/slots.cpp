#include "fire/sweep/gpu/slots.hpp"

#include "base/checks.hpp"
#include "fire/model/fire_materials.hpp"
#include "fire/sweep/sweep_runner.hpp"
#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

constexpr std::uint64_t kTexelBytes = kRunCells * sizeof(Cell);

/// Enough fires on a small map to occupy a large GPU.
constexpr std::uint64_t kMaxGpuSlotCount = 1024;

/// A software driver gains nothing from more, and a sweep can only stop between batches.
constexpr std::uint64_t kMaxSoftwareSlotCount = 8;

/// The slots take at most the device's memory divided by this.
constexpr std::uint64_t kDeviceMemoryDivisor = 8;

/// Of one entry in every list of requests.
constexpr std::uint64_t kRequestBytes = kRequestKindCount * sizeof(CellRequest);

/// The entries that each list starts with, for one slot. Fires seldom heat more cells at once.
std::uint64_t getInitialRequestCapacity(const FireSettings& settings) {
    const uint columnCount = settings.size.width * settings.size.height;
    return settings.rules.materialSpread ? divideUp(columnCount, 2) : 1;
}

/// The bytes that one slot takes in each buffer of its kind.
struct SlotBytes {
    explicit SlotBytes(Shape shape)
        : plane(runCount(shape) * kTexelBytes),
          tileList(tileCount(shape) * sizeof(SlotPosition)),
          wakeSteps(tileCount(shape) * sizeof(uint)),
          arrivals(sizeof(uint) * shape.width * shape.height) {}

    std::uint64_t plane;
    std::uint64_t tileList;
    std::uint64_t wakeSteps;
    std::uint64_t arrivals;
};

FireSettings stackGrids(FireSettings settings, std::size_t slotCount) {
    settings.size.depth *= static_cast<int>(slotCount);
    return settings;
}

/// Sixteen bits of each value, from `shift` up. Without `values` the plane is zero.
template <typename Value>
gpu::Buffer uploadPlane(gpu::Context& context, Shape shape, std::span<const Value> values,
                        uint shift) {
    const std::size_t rowPitch = std::size_t{runsInRow(shape)} * kRunCells;
    std::vector<std::uint16_t> plane(rowPitch * shape.height * shape.depth);
    for (std::size_t row = 0; row < values.size() / shape.width; ++row) {
        for (uint x = 0; x < shape.width; ++x)
            plane[row * rowPitch + x] =
                static_cast<std::uint16_t>(values[row * shape.width + x].bits() >> shift);
    }
    gpu::Buffer buffer(context, SlotBytes(shape).plane, gpu::Memory::Device);
    gpu::Transfer(context).upload<std::uint16_t>(plane, buffer);
    return buffer;
}

} // namespace

InitialPlanes uploadInitialPlanes(gpu::Context& context, const FireSettings& settings,
                                  const FireContent& content) {
    const Shape shape = toShape(Grid(settings.size));
    gpu::requireBindable(context, SlotBytes(shape).plane,
                         formatText("a {} grid", toString(settings.size)));
    const auto uploadMaterials = [&](uint shift) {
        return settings.rules.materialSpread
                   ? uploadPlane(context, shape, content.materials, shift)
                   : gpu::Buffer(context, kTexelBytes, gpu::Memory::Device);
    };
    return {uploadPlane(context, shape, content.cells, 0), uploadMaterials(0), uploadMaterials(16)};
}

gpu::Buffer uploadAirHeights(gpu::Context& context, Shape shape, std::span<const Cell> cells) {
    std::vector<uint> heights(std::size_t{runsInRow(shape)} * shape.height);
    for (uint row = 0; row < shape.height * shape.depth; ++row) {
        const std::span rowCells = cells.subspan(std::size_t{row} * shape.width, shape.width);
        uint* const rowHeights = &heights[std::size_t{row % shape.height} * runsInRow(shape)];
        const uint height = row / shape.height + 1;
        for (uint x = 0; x < shape.width; ++x) {
            if (rowCells[x].terrain() || rowCells[x].water() == kWaterMax)
                rowHeights[x / kRunCells] = height;
        }
    }
    gpu::Buffer buffer(context, std::span(heights).size_bytes(), gpu::Memory::Device);
    gpu::Transfer(context).upload<uint>(heights, buffer);
    return buffer;
}

bool needsMaterialCopies(const FireSettings& settings) {
    return settings.rules.burnThrough &&
           std::ranges::any_of(settings.fireMaterials.getImpl().properties,
                               [](const FuelProperties& fuel) { return fuel.productCell != 0; });
}

BatchSlots::BatchSlots(const std::shared_ptr<gpu::Context>& context, const FireSettings& settings,
                       std::size_t slotCount)
    : count(slotCount),
      hasMaterials(needsMaterialCopies(settings)),
      planes(context, stackGrids(settings, slotCount)) {
    const auto makeBuffer = [&](std::uint64_t slotBytes) {
        return gpu::Buffer(*context, count * slotBytes, gpu::Memory::Device);
    };
    const SlotBytes bytes(toShape(Grid(settings.size)));
    inputs = makeBuffer(sizeof(SlotInput));
    outputs = makeBuffer(sizeof(SlotOutput));
    awakeTiles = {makeBuffer(bytes.tileList), makeBuffer(bytes.tileList)};
    visitedTiles = makeBuffer(bytes.tileList);
    wakeSteps = makeBuffer(bytes.wakeSteps);
    arrivals = makeBuffer(bytes.arrivals);
    allocateRequests(*context, count * getInitialRequestCapacity(settings));
    if (!hasMaterials)
        return;
    planes.materialLowRuns = {};
    planes.materialHighRuns = {};
    planes.materialLow = makeBuffer(bytes.plane);
    planes.materialHigh = makeBuffer(bytes.plane);
    planes.materialLowRuns = gpu::makeTexelView(*context, planes.materialLow);
    planes.materialHighRuns = gpu::makeTexelView(*context, planes.materialHigh);
}

std::size_t BatchSlots::getMaxCount(const gpu::Context& context, const FireSettings& settings) {
    const Shape shape = toShape(Grid(settings.size));
    const SlotBytes bytes(shape);
    const std::uint64_t tileTableBytes = tileBufferWords(shape) * sizeof(uint);
    const std::uint64_t planeCount = needsMaterialCopies(settings) ? 4 : 2;
    const std::uint64_t totalBytes = planeCount * bytes.plane + 3 * bytes.tileList +
                                     bytes.wakeSteps + bytes.arrivals + tileTableBytes +
                                     getInitialRequestCapacity(settings) * kRequestBytes;
    const DeviceInfo& info = context.info();
    const std::uint64_t maxCount = std::min({
        info.kind == DeviceKind::Cpu ? kMaxSoftwareSlotCount : kMaxGpuSlotCount,
        std::min(kMaxGridCopyBytes, info.memoryBytes / kDeviceMemoryDivisor) / totalBytes,
        info.maxBufferBytes / std::max({bytes.plane, bytes.arrivals, tileTableBytes}),
        std::uint64_t{context.limits().maxTexelBufferElements} / runCount(shape),
        std::uint64_t{Grid::kMaxSide} / shape.depth,
    });
    return std::max<std::size_t>(maxCount, 1);
}

void BatchSlots::allocateRequests(const gpu::Context& context, std::uint64_t capacity) {
    gpu::requireBindable(context, capacity * kRequestBytes, "listing the cells that a sweep heats");
    cellRequests = gpu::Buffer(context, capacity * kRequestBytes, gpu::Memory::Device);
}

std::uint64_t BatchSlots::getRequestCapacity() const {
    return cellRequests.size() / kRequestBytes;
}

void BatchSlots::recordReset(gpu::Commands& commands, const InitialPlanes& initialPlanes) const {
    const std::uint64_t planeBytes = planes.cells[0].size() / count;
    std::vector<VkBufferCopy> regions;
    regions.reserve(count);
    for (std::size_t slot = 0; slot < count; ++slot)
        regions.push_back({.dstOffset = slot * planeBytes, .size = planeBytes});
    commands.copy(initialPlanes[0], planes.cells[0], regions);
    if (hasMaterials) {
        commands.copy(initialPlanes[1], planes.materialLow, regions);
        commands.copy(initialPlanes[2], planes.materialHigh, regions);
    }
    commands.fill(wakeSteps.whole(), 0);
    commands.fill(arrivals.whole(), kNeverReached);
    commands.barrier();
    commands.copy(planes.cells[0], planes.cells[1]);
}

} // namespace wildfire::fire
