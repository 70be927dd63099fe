#include "water/gpu/ripple_mirror.hpp"

namespace wildfire::water {

RippleMirror::RippleMirror(const std::shared_ptr<gpu::Context>& context,
                           const CpuRippleState& state)
    : buffers_(std::make_shared<SurfaceBuffers>(
          context, static_cast<std::uint32_t>(state.lastActiveTicks.size()), state.cellCount)),
      commands_(*context) {}

/// Calls `visit(source, cells, target, targetOffset)` for each body's stale terrain and cells.
template <typename Visit>
void RippleMirror::forEachStaleSpan(const CpuRippleState& state, std::uint64_t tick,
                                    const Visit& visit) const {
    for (const CpuRippleState::Body& body : state.bodies) {
        if (body.terrainRevision > uploaded_.bodies)
            visit(state.terrain, body.cells, buffers_->terrain, 0U);
        if (body.cellRevision > uploaded_.cells[tick % 2])
            visit(state.getCells(tick), body.cells, buffers_->cells,
                  buffers_->getPlaneOffset(tick));
    }
}

View RippleMirror::update(const CpuRippleState& state, std::uint64_t tick) {
    const std::span<const Texel> bodyTexels =
        state.bodyRevision > uploaded_.bodies ? state.bodyTexels : std::span<const Texel>();
    std::size_t texelCount = bodyTexels.size();
    forEachStaleSpan(state, tick,
                     [&](const TexelArrays&, CellSpan cells, const gpu::Buffer&, std::uint32_t) {
                         texelCount += cells.count;
                     });
    if (texelCount == 0)
        return makeView(buffers_);

    commands_.begin();
    commands_.waitForReaders();
    commands_.barrier();
    gpu::reserve(*buffers_->context, staging_, texelCount * sizeof(Texel), gpu::Memory::Upload);
    std::size_t stagedCount = 0;
    const auto recordCopy = [&](const gpu::Buffer& target, std::size_t first, std::size_t count) {
        const VkBufferCopy region = {stagedCount * sizeof(Texel), first * sizeof(Texel),
                                     count * sizeof(Texel)};
        commands_.copy(staging_, target, {&region, 1});
        stagedCount += count;
        return staging_.mapped<Texel>().subspan(stagedCount - count, count);
    };
    if (!bodyTexels.empty())
        std::ranges::copy(bodyTexels, recordCopy(buffers_->bodies, 0, bodyTexels.size()).begin());
    forEachStaleSpan(state, tick,
                     [&](const TexelArrays& source, CellSpan cells, const gpu::Buffer& target,
                         std::uint32_t targetOffset) {
                         source.read(cells.first,
                                     recordCopy(target, targetOffset + cells.first, cells.count));
                     });
    commands_.submit();
    uploaded_.bodies = uploaded_.cells[tick % 2] = state.revision;
    return makeView(buffers_);
}

std::uint64_t RippleMirror::getMemoryBytes() const {
    return buffers_->bodies.size() + buffers_->cells.size() + buffers_->terrain.size() +
           staging_.size();
}

} // namespace wildfire::water
