#pragma once

#include "gpu/commands.hpp"
#include "sand/gpu/gather_layout.h"
#include "sand/gpu/kernels.hpp"

#include <wildfire/sand/map.hpp>

namespace wildfire::sand {

/// Reads rectangles from a buffer of cells, with one submission per 16 MiB.
class GpuMaterialReader {
public:
    explicit GpuMaterialReader(gpu::Context& context) : context_(context), commands_(context) {}

    /// A grid, and the vectors to append to.
    struct Request {
        const gpu::Buffer& cells;
        const gpu::Buffer& states;
        SandParams grid;
        std::vector<SandWord>& words;
        std::vector<SandId>& materials;
    };

    /// As Storage::readMixed.
    void read(const Request& request, std::span<const SandRect> rects, std::size_t wordRectCount);

private:
    /// Reads `batch_`, and clears it.
    void readBatch(const Request& request);
    std::uint32_t getBatchWordCount() const;

    gpu::Context& context_;
    std::vector<GatherRect> batch_;
    KernelPointer kernel_; ///< Null until the first read.
    gpu::Buffer rects_;
    gpu::Buffer materials_;
    gpu::Commands commands_;
};

} // namespace wildfire::sand
