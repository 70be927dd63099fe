#include "fire/gpu/probe.hpp"

#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::fire {
namespace {

static_assert(sizeof(FireSample) == 8, "sample.comp writes a sample as two words");

constexpr std::uint64_t kSummaryBytes = kSummaryWords * sizeof(std::uint32_t);

constexpr uint kSamplesInGroup = 256;

/// Several tiles per workgroup amortise its atomics.
constexpr uint kTilesInSummaryGroup = 2;
constexpr uint kMaxProbeGroups = 2048;

} // namespace

void Probe::recordDispatch(gpu::Commands& commands, const gpu::Kernel& kernel, std::uint64_t step,
                           std::span<const gpu::BufferRange> extraBuffers,
                           const ProbeConstants& constants, uint groupCount) const {
    std::array<gpu::BufferRange, kViewBuffers + 2> buffers = {};
    std::ranges::copy(storage_.getViewBuffers(step), buffers.begin());
    std::ranges::copy(extraBuffers, buffers.begin() + kViewBuffers);
    commands.bind(kernel, std::span(buffers).first(kViewBuffers + extraBuffers.size()), {}, {},
                  storage_.runViews(step));
    commands.push(kernel, constants);
    commands.dispatch(kernel, std::min(groupCount, kMaxProbeGroups));
}

void Probe::prepareSamples(std::span<const std::uint32_t> indices, std::size_t slots) {
    sampleCount_ = indices.size();
    if (indices.empty())
        return;
    const gpu::Context& context = *storage_.context;
    const std::uint64_t sampleBytes = slots * indices.size() * sizeof(FireSample);
    gpu::requireBindable(context, sampleBytes, "reporting the watched cells of a submission");
    gpu::reserve(context, indices_, indices.size_bytes(), gpu::Memory::Upload);
    gpu::reserve(context, samples_, sampleBytes, gpu::Memory::Readback);
    std::ranges::copy(indices, indices_.mapped<std::uint32_t>().begin());
}

void Probe::recordSamples(gpu::Commands& commands, const TickState& state, std::size_t slot,
                          Position offset) const {
    if (sampleCount_ == 0)
        return;
    const std::array buffers = {indices_.range(0, sampleCount_ * sizeof(std::uint32_t)),
                                samples_.range(0, (slot + 1) * sampleCount_ * sizeof(FireSample))};
    recordDispatch(commands, *storage_.kernels.sample, state.step, buffers,
                   {.params = storage_.getViewParams(state),
                    .count = static_cast<uint>(sampleCount_),
                    .firstResult = static_cast<uint>(slot * sampleCount_),
                    .offsetX = offset.x,
                    .offsetY = offset.y,
                    .offsetZ = offset.z},
                   divideUp(static_cast<uint>(sampleCount_), kSamplesInGroup));
}

std::span<const FireSample> Probe::samples(std::size_t slot) const {
    return samples_.mapped<const FireSample>().subspan(slot * sampleCount_, sampleCount_);
}

StateSummary Probe::summarise(gpu::Commands& commands, const TickState& state) {
    const gpu::Context& context = *storage_.context;
    const uint tiles = tileCount(storage_.shape);
    gpu::reserve(context, sums_, kSummaryBytes, gpu::Memory::Device);
    gpu::reserve(context, summary_, kSummaryBytes, gpu::Memory::Readback);
    if (tileSums_.size() == 0)
        tileSums_ = {context, sizeof(uint) * kTileSumCount * tiles, gpu::Memory::Device};

    const SummaryVersion previous = std::exchange(summarised_, {});
    commands.begin();
    commands.fill(sums_.whole(), 0);
    commands.barrier();
    recordDispatch(commands, *storage_.kernels.summary, state.step,
                   std::array{sums_.whole(), tileSums_.whole()},
                   {.params = storage_.getViewParams(state),
                    .count = tiles,
                    .indexBase = getIndexMap(storage_.shape, state.placement).base,
                    .sinceStep = static_cast<uint>(previous.step),
                    .sumsEveryTile = previous.canUpdateTo(state) ? 0U : 1U},
                   divideUp(tiles, kTilesInSummaryGroup));
    commands.barrier();
    commands.copy(sums_, summary_);
    commands.submitAndWait();
    summarised_ = {state.step, state.rules};
    return readSummary();
}

StateSummary Probe::readSummary() const {
    const std::span summary = summary_.mapped<const std::uint32_t>();
    const std::span words = summary.subspan(kDigestWords);
    Counters counters = {};
    for (std::size_t index = 0; index < counters.size(); ++index)
        counters[index] = std::uint64_t{words[2 * index + 1]} << 32U | words[2 * index];
    return {finishDigest(storage_.shape, summary.first<kDigestWords>()), toFireCounts(counters)};
}

} // namespace wildfire::fire
