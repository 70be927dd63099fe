#include "cli/image_outputs.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"
#include "platform/signals.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace wildfire::cli {
namespace {

constexpr std::string_view kFramePrefix = "frame-";
constexpr std::string_view kFrameSuffix = ".png";

/// The limit on the pixels of the frames that wait to be encoded.
constexpr std::size_t kMaxPendingFrameBytes = std::size_t{1} << 29U;

/// Frames are numbered without gaps, as video tools expect, and not by their ticks.
std::string formatFrameName(std::uint64_t number) {
    return formatText("{}{:05}{}", kFramePrefix, number, kFrameSuffix);
}

bool isFrameName(const std::string& name) {
    return name.starts_with(kFramePrefix) && name.ends_with(kFrameSuffix) &&
           name.find_first_not_of("0123456789", kFramePrefix.size()) ==
               name.size() - kFrameSuffix.size();
}

/// `file` must pass isFrameName.
std::uint64_t parseFrameNumber(const Path& file) {
    const std::string name = file.filename().string();
    std::uint32_t number = 0;
    std::from_chars(name.data() + kFramePrefix.size(), name.data() + name.size(), number);
    return number;
}

std::uint64_t findLastFrameNumber(const Path& directory) {
    std::uint64_t last = 0;
    for (const Path& file : listFiles(directory, isFrameName))
        last = std::max(last, parseFrameNumber(file));
    return last;
}

void validateFrameOptions(const OutputOptions& options) {
    const char* option = options.ticksPerFrame ? "--frame-every" : "--frames-per-tick";
    if ((options.ticksPerFrame || options.framesPerTick) && !options.frames && !options.video)
        fail(ErrorCode::InvalidArgument, "{} needs --frames or --video", option);
    if (options.frameRate && !options.video)
        fail(ErrorCode::InvalidArgument, "--fps needs --video");
    if (options.ticksPerFrame && options.framesPerTick)
        fail(ErrorCode::InvalidArgument, "give --frame-every or --frames-per-tick, not both");
}

void warnOfUnusedOptions(const ImageOptions& options, const RawOptions& rawOptions,
                         Console& console) {
    const std::initializer_list<std::pair<const char*, bool>> imageOptions = {
        {"--resolution", options.resolution.has_value()},
        {"--camera", options.isMap || options.viewpoint.has_value()},
        {"--look-at", options.target.has_value()},
        {"--quality", options.quality.has_value()},
        {"--sun", options.sun.has_value()},
        {"--overlay", rawOptions.has("--overlay")},
        {"--layer", rawOptions.has("--layer")},
        {"--surroundings", rawOptions.has("--surroundings")},
        {"--debug-water", rawOptions.has("--debug-water")}};
    for (const auto& [option, isGiven] : imageOptions) {
        if (isGiven)
            console.warn(
                formatText("{} does nothing without --image, --frames or --video", option));
    }
}

} // namespace

ImageOutputs::ImageOutputs(const OutputOptions& options, Input& input)
    : options_(options), console_(input.console), report_(input.report) {
    FilePlan& files = input.files;
    validateFrameOptions(options);
    if (options.image || options.frames)
        encodePng(Image({1, 1})); // A build without PNG support fails before the run.
    files.addOutput("--image", options.image);
    if (options.frames)
        files.addOutputDirectory("--frames", *options.frames, isFrameName);
    if (options.frames && input.isSave)
        frameOffset_ = findLastFrameNumber(*options.frames);
    files.addOutput("--video", options.video);
    if (options.video)
        video_ = std::make_unique<VideoEncoder>(*options.video, options.getFrameRate());
    if (!options.hasImages())
        warnOfUnusedOptions(options.images, input.rawOptions, console_);
}

void ImageOutputs::start(const SceneDescription& scene, FrameRenderer* renderer,
                         std::size_t threadCount) {
    threadCount_ = threadCount;
    renderer_ = renderer;
    const int frameRate = options_.getFrameRate();
    ticksPerFrame_ = options_.ticksPerFrame.value_or(1);
    framesPerTick_ = options_.framesPerTick.value_or(1);
    sourceFrameRate_ = frameRate;

    // By default, a video of water or of a world plays in real time.
    const bool hasClock = scene.kind == SolverKind::Water || scene.kind == SolverKind::World;
    if (!hasClock || options_.frames || options_.ticksPerFrame || options_.framesPerTick)
        return;
    // A world with a low tick rate plays faster, instead of rendering several frames a tick.
    const int tickRate = scene.kind == SolverKind::Water ? kWaterTicksPerSecond
                                                         : std::max(scene.worldTickRate, frameRate);
    const auto divideRounded = [](int dividend, int divisor) {
        return std::max((dividend + divisor / 2) / divisor, 1);
    };
    ticksPerFrame_ = divideRounded(tickRate, frameRate);
    framesPerTick_ = divideRounded(frameRate, tickRate);
    sourceFrameRate_ = static_cast<double>(tickRate) * framesPerTick_ / ticksPerFrame_;
}

std::uint64_t ImageOutputs::getTicksUntilFrame() const {
    return isAnimated() ? ticksPerFrame_ - ticksSinceFrame_
                        : std::numeric_limits<std::uint64_t>::max();
}

void ImageOutputs::addTicks(int tickCount) {
    ticksSinceFrame_ += tickCount;
    if (getTicksUntilFrame() == 0)
        drawFrames();
}

void ImageOutputs::finish() {
    report_.writeFile("--image", "Image", options_.image, [&](const Path& path) {
        system::writeFile(path, encodePng(renderer_->draw({})));
    });
    if (isAnimated())
        finishAnimation();
}

void ImageOutputs::drawFrames() {
    const int frames = ticksSinceFrame_ == 0 ? 1 : framesPerTick_;
    const float elapsedTicks = static_cast<float>(ticksSinceFrame_) / static_cast<float>(frames);
    for (int frame = 1; frame <= frames; ++frame) {
        // A frame may take seconds, so an interrupted run skips to the tick's last frame.
        if (platform::getInterruptSignal())
            frame = frames;
        const float blend = static_cast<float>(frame) / static_cast<float>(frames);
        writeFrame(renderer_->draw({blend, elapsedTicks}));
    }
    ticksSinceFrame_ = 0;
}

void ImageOutputs::writeFrame(Image image) {
    report_.tryWrite("--video", video_, [&] { video_->add(image, sourceFrameRate_); });
    ++frameCount_;
    if (!writesFrames())
        return;
    const std::size_t maxCount =
        std::min(threadCount_, kMaxPendingFrameBytes / image.pixels().size_bytes());
    const Path path =
        options_.frames.value_or(Path()) / formatFrameName(frameOffset_ + frameCount_);
    pendingFrames_.push_back(std::async(
        maxCount > 1 ? std::launch::async : std::launch::deferred,
        [path, frame = std::move(image)] { system::writeFile(path, encodePng(frame)); }));
    collectWrittenFrames(maxCount > 1 ? maxCount - 1 : 0);
}

void ImageOutputs::collectWrittenFrames(std::size_t maxPendingCount) {
    for (; !pendingFrames_.empty(); pendingFrames_.pop_front()) {
        auto& oldest = pendingFrames_.front();
        if (pendingFrames_.size() <= maxPendingCount &&
            oldest.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        report_.tryWrite("--frames", [&] { oldest.get(); });
    }
}

void ImageOutputs::finishAnimation() {
    if (ticksSinceFrame_ > 0 || frameCount_ == 0)
        drawFrames();
    collectWrittenFrames(0);
    Names destinations;
    if (options_.frames && writesFrames()) {
        destinations.push_back(options_.frames->string());
        if (frameOffset_ > 0)
            destinations.back() += ", from " + formatFrameName(frameOffset_ + 1);
        warnOfOlderFrames(*options_.frames);
    }
    if (video_ && report_.tryWrite("--video", [&] { video_->finish(); }))
        destinations.push_back(video_->path().string());
    if (!destinations.empty())
        report_.addLine({"Frames", formatText("{} in {}", formatWithCommas(frameCount_),
                                              formatJoined(destinations, " and "))});
}

void ImageOutputs::warnOfOlderFrames(const Path& directory) {
    const std::uint64_t last = frameOffset_ + frameCount_;
    const auto olderCount = static_cast<std::uint64_t>(
        std::ranges::count_if(listFiles(directory, isFrameName),
                              [&](const Path& file) { return parseFrameNumber(file) > last; }));
    if (olderCount > 0)
        console_.warn(formatText("{} also holds {} from an earlier run, after {}",
                                 directory.string(), formatCount(olderCount, "frame"),
                                 formatFrameName(last)));
}

} // namespace wildfire::cli
