#pragma once

#include "cli/frame_renderer.hpp"
#include "cli/input.hpp"
#include "cli/video_encoder.hpp"

#include <deque>
#include <future>

namespace wildfire::cli {

/// A run's --image, --frames and --video. The last two share each rendered frame.
class ImageOutputs {
public:
    /// Validates the options and adds the files to `input`. Both must outlive it.
    ImageOutputs(const OutputOptions& options, Input& input);

    /// `renderer` is null if there is no image output. Up to `threadCount` frames are encoded at
    /// once.
    void start(const SceneDescription& scene, FrameRenderer* renderer, std::size_t threadCount);

    /// The maximum number of ticks that may run before the next frame.
    std::uint64_t getTicksUntilFrame() const;
    /// Writes any frames that are due after `tickCount` more ticks.
    void addTicks(int tickCount);

    /// Writes the remaining outputs, and adds them to the input's report.
    void finish();

private:
    bool writesFrames() const { return options_.frames && !report_.hasFailed("--frames"); }
    bool isAnimated() const { return writesFrames() || video_; }
    void drawFrames();
    void writeFrame(Image image);

    /// Reports the errors of written frames in order, and waits until at most `maxPendingCount` are
    /// left.
    void collectWrittenFrames(std::size_t maxPendingCount);
    void finishAnimation();
    void warnOfOlderFrames(const Path& directory);

    const OutputOptions& options_;
    Console& console_;
    OutputReport& report_;
    FrameRenderer* renderer_ = nullptr;
    std::unique_ptr<VideoEncoder> video_; ///< Null once it has failed.

    std::uint32_t ticksPerFrame_ = 1; ///< This or `framesPerTick_` is 1.
    int framesPerTick_ = 1;
    double sourceFrameRate_ = 0; ///< Of the rendered frames; the encoder resamples them.

    std::uint64_t frameOffset_ = 0; ///< The last frame number that a resumed run found.
    std::uint64_t frameCount_ = 0;
    std::uint64_t ticksSinceFrame_ = 0;

    std::size_t threadCount_ = 1;
    std::deque<std::future<void>> pendingFrames_; ///< The last ones drawn.
};

} // namespace wildfire::cli
