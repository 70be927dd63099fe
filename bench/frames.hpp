// Helpers for the rendering workloads. A row's size is the resolution, and its time is that of one
// frame, from recording to completion.
#pragma once

#include "workload.hpp"

#include <wildfire/renderer.hpp>

namespace wildfire::bench {

/// Throws if the row's size is not a valid resolution. Call it before the slow scene setup.
inline Resolution getResolution(const Case& row) {
    const Resolution resolution = {row.size.width, row.size.height};
    validate(resolution);
    return resolution;
}

/// Times `submit(renderer)`. `advance` ticks before each frame, untimed, so that each frame
/// includes the update of the renderer's scene data.
template <typename Advance, typename Submit>
Result timeFrames(const Device& device, const Case& row, int frames, const Advance& advance,
                  const Submit& submit) {
    Renderer renderer(device);
    const auto drawFrame = [&] {
        submit(renderer);
        renderer.wait();
    };
    drawFrame(); // Compiles the kernels.

    Samples hostTimes;
    Samples gpuTimes;
    for (int frame = 0; frame < frames; ++frame) {
        advance();
        hostTimes.add(measureMicroseconds(drawFrame));
        gpuTimes.add(renderer.gpuMicroseconds());
    }
    const double time = hostTimes.median().value_or(0);
    return {.row = row,
            .microseconds = time,
            .hostMicroseconds = time,
            .gpuMicroseconds = gpuTimes.median()};
}

} // namespace wildfire::bench
