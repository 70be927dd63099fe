#include "fire/gpu/storage.hpp"

#include "fire/gpu/tile_commands.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

constexpr std::uint64_t kCellBytes = 2;
constexpr std::uint64_t kRunBytes = kRunCells * kCellBytes;
constexpr std::uint64_t kWordBytes = sizeof(std::uint32_t);

void allocate(GpuState& storage) {
    const gpu::Context& context = *storage.context;
    const std::uint64_t planeBytes =
        std::uint64_t{runCount(getStoredShape(storage.shape, storage.hasWindow))} * kRunBytes;
    const std::uint64_t transportBytes = storage.hasTransport ? planeBytes : kRunBytes;
    const std::uint64_t tileBytes = tileBufferWords(storage.shape) * kWordBytes;
    gpu::requireBindable(context, std::max(planeBytes, tileBytes),
                         formatText("a {} grid", toString(storage.grid.size())));

    const auto makeBuffer = [&](std::uint64_t bytes) {
        return gpu::Buffer(context, bytes, gpu::Memory::Device);
    };
    storage.cells = {makeBuffer(planeBytes), makeBuffer(planeBytes)};
    storage.transport = {makeBuffer(transportBytes), makeBuffer(transportBytes)};
    storage.materialLow = makeBuffer(transportBytes);
    storage.materialHigh = makeBuffer(transportBytes);
    storage.tiles = makeBuffer(tileBytes);
    storage.control = makeBuffer(sizeof(Control));

    for (std::size_t parity = 0; parity < 2; ++parity) {
        storage.cellRuns.at(parity) = gpu::makeTexelView(context, storage.cells.at(parity));
        storage.transportRuns.at(parity) =
            gpu::makeTexelView(context, storage.transport.at(parity));
    }
    storage.materialLowRuns = gpu::makeTexelView(context, storage.materialLow);
    storage.materialHighRuns = gpu::makeTexelView(context, storage.materialHigh);
}

Control makeInitialControl(std::uint32_t step) {
    // An empty list still dispatches one workgroup, which updates the tick's counters.
    constexpr WorkList kEmpty = {.groups = {1, 1, 1}};
    Control control = {.lastStep = step};
    std::ranges::fill(control.counters, TickCounters{.awake = kEmpty, .changed = kEmpty});
    return control;
}

void clear(const GpuStorage& storage, gpu::Commands& commands, const gpu::Buffer& staging,
           std::uint32_t step) {
    staging.mapped<Control>().front() = makeInitialControl(step);
    commands.begin();
    commands.copy(staging, storage.control);
    for (const gpu::Buffer* buffer :
         {&storage.cells.front(), &storage.cells.back(), &storage.transport.front(),
          &storage.transport.back(), &storage.materialLow, &storage.materialHigh, &storage.tiles})
        commands.fill(buffer->whole(), 0);
    commands.barrier();
    const std::uint64_t tableBytes = tileCount(storage.shape) * kWordBytes;
    commands.fill(storage.tiles.range(kChangedAtTable * tableBytes, tableBytes), step);
    commands.submitAndWait();
}

std::uint32_t readAwakeTileCount(const GpuStorage& storage, gpu::Commands& commands,
                                 const gpu::Buffer& staging, std::uint64_t step) {
    commands.begin();
    commands.copy(storage.control, staging);
    commands.submitAndWait();
    return staging.mapped<const Control>().front().counters[step % kCounterSetCount].awake.count;
}

} // namespace

GpuState::GpuState(std::shared_ptr<gpu::Context> device, const FireSettings& settings)
    : context(std::move(device)),
      grid(settings.size),
      shape(toShape(grid)),
      hasTransport(settings.transport),
      hasWindow(settings.worldOrigin.has_value()) {
    allocate(*this);
}

GpuStorage::GpuStorage(std::shared_ptr<gpu::Context> device, const FireSettings& settings,
                       const FireContent& content, const TickState& state)
    : GpuState(std::move(device), settings), kernels(*context, settings) {
    const gpu::Buffer staging = createContentStaging(*this);
    gpu::Commands commands(*context);
    clear(*this, commands, staging, static_cast<std::uint32_t>(state.step));
    uploadContent(*this, commands, staging, state,
                  hasTransport ? content : FireContent{content.cells}, kWakesActiveTiles);
    initialAwakeTileCount = readAwakeTileCount(*this, commands, staging, state.step + 1);
}

std::array<gpu::BufferRange, kGridBufferCount> GpuState::getGridBuffers(std::uint64_t step) const {
    return {getCellPlane(step - 1).whole(),
            getCellPlane(step).whole(),
            getTransportPlane(step - 1).whole(),
            getTransportPlane(step).whole(),
            materialLow.whole(),
            materialHigh.whole(),
            tiles.whole(),
            control.whole()};
}

std::array<gpu::BufferRange, kViewBuffers> GpuState::getViewBuffers(std::uint64_t step) const {
    return {getCellPlane(step).whole(),
            getCellPlane(step - 1).whole(),
            getTransportPlane(step).whole(),
            getTransportPlane(step - 1).whole(),
            materialLow.whole(),
            materialHigh.whole(),
            tiles.whole(),
            control.whole()};
}

std::array<VkBufferView, kRunViewCount> GpuState::runViews(std::uint64_t step) const {
    const std::size_t after = step % 2;
    const std::size_t before = 1 - after;
    return {cellRuns[before].get(),     cellRuns[after].get(), transportRuns[before].get(),
            transportRuns[after].get(), materialLowRuns.get(), materialHighRuns.get()};
}

ViewParams GpuState::getViewParams(const TickState& state) const {
    const Coordinates rotation = hasWindow ? state.placement.rotation : Coordinates();
    return {.shape = shape,
            .hasTransport = hasTransport ? 1U : 0U,
            .step = static_cast<uint>(state.step),
            .ignition = static_cast<uint>(state.rules.ignition),
            .wetIgnition = static_cast<uint>(state.rules.wetIgnition),
            .hasWindow = hasWindow ? 1U : 0U,
            .rotationX = rotation.x,
            .rotationY = rotation.y,
            .rotationZ = rotation.z};
}

std::uint64_t GpuState::bytes() const {
    std::uint64_t total = 0;
    for (const gpu::BufferRange& buffer : getViewBuffers(0))
        total += buffer.range;
    return total;
}

} // namespace wildfire::fire
