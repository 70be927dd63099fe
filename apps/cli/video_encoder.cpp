#include "cli/video_encoder.hpp"

#include "cli/text.hpp"

#include "base/checks.hpp"
#include "base/input_limits.hpp"
#include "formats/seekable_source.hpp"
#include "platform/files.hpp"
#include "platform/subprocess.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

/// Players need even dimensions and 4:2:0 chroma, and guess the colour matrix unless it is tagged.
constexpr const char* kMp4Filter =
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";

/// An ordered dither is the same in every frame, so static areas compress to nothing.
constexpr const char* kGifFilter = "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle";

/// Browsers lengthen a GIF's frame to 100 ms if it is shorter than 20 ms.
constexpr int kMaxGifFramesPerSecond = 50;

/// By default, an ffmpeg without this encoder picks MPEG-4 Part 2, which browsers cannot play.
constexpr const char* kH264Encoder = "libx264";

std::vector<std::string> makeInputArguments(const Image& frame, double frameRate) {
    return {"-f",
            "rawvideo",
            "-pixel_format",
            "rgba",
            "-video_size",
            formatText("{}x{}", frame.width(), frame.height()),
            "-framerate",
            formatText("{:.6f}", frameRate),
            "-i",
            "pipe:0"};
}

/// Copies in blocks, since a video may be larger than memory or the limit on an input.
void copyVideo(const Path& from, const Path& to) {
    const formats::SeekableSource source = formats::openSeekableFile(from);
    system::AtomicFileWriter writer(to);
    for (std::uint64_t offset = 0; offset < source.size; offset += kMebibyte) {
        const std::string block = source.read(offset, std::min(source.size, offset + kMebibyte));
        writer.append(std::as_bytes(std::span(block)));
    }
    writer.commit();
}

Path findFfmpeg(const Path& video) {
    const std::optional<Path> program = platform::findProgram("ffmpeg");
    if (!program)
        fail(ErrorCode::WriteFailed,
             "{}: --video needs ffmpeg, which is not on the PATH; install it (on Debian and "
             "Ubuntu, 'apt install ffmpeg'), or use --frames DIR",
             video.string());
    return *program;
}

std::string getFirstLine(std::span<const std::byte> bytes) {
    const std::string_view text = asText(bytes);
    return std::string(text.substr(0, text.find('\n')));
}

} // namespace

VideoEncoder::VideoEncoder(Path path, int framesPerSecond)
    : path_(std::move(path)), framesPerSecond_(framesPerSecond), ffmpeg_(findFfmpeg(path_)) {
    if (isGif())
        framesPerSecond_ = std::min(framesPerSecond_, kMaxGifFramesPerSecond);
    else
        requireH264Encoder();
}

void VideoEncoder::requireH264Encoder() {
    const Image frame({16, 16});
    temporaryDirectory_ = std::make_unique<platform::TemporaryDirectory>();
    Arguments arguments = makeInputArguments(frame, 1);
    arguments.insert(arguments.end(), {"-codec:v", kH264Encoder, "-f", "null", "-"});
    startProcess(arguments);
    process_->write(std::as_bytes(frame.pixels()));
    waitForProcess(
        "; an MP4 needs an ffmpeg with libx264, so install one, or use a .gif or --frames DIR");
    process_.reset();
    temporaryDirectory_.reset();
}

bool VideoEncoder::isGif() const {
    return getLowerCaseExtension(path_) == ".gif";
}

void VideoEncoder::startProcess(const Arguments& arguments) {
    // Without -xerror, it reports success for a video that a full disk truncated.
    Arguments allArguments = {"-nostdin", "-xerror", "-loglevel", "error"};
    allArguments.insert(allArguments.end(), arguments.begin(), arguments.end());
    process_ =
        std::make_unique<platform::Subprocess>(ffmpeg_, allArguments, *temporaryDirectory_ / "log");
}

void VideoEncoder::waitForProcess(std::string_view advice) {
    if (process_->finish())
        return;
    const std::string message = getFirstLine(system::readFile(*temporaryDirectory_ / "log"));
    fail(ErrorCode::WriteFailed, "{}: ffmpeg failed{}{}{}", path_.string(),
         message.empty() ? "" : ": ", message, advice);
}

void VideoEncoder::add(const Image& frame, double frameRate) {
    if (!process_) {
        // ffmpeg gets only generated paths, since it reads some names as options or URLs.
        temporaryDirectory_ = std::make_unique<platform::TemporaryDirectory>();
        Arguments arguments = makeInputArguments(frame, frameRate);
        const std::string resample = formatText("fps={}:eof_action=pass", framesPerSecond_);
        // A GIF's palette depends on all of its frames, so they are stored losslessly first.
        const Arguments output = isGif() ? Arguments{"-vf", resample, "-codec:v", "ffv1",
                                                     (*temporaryDirectory_ / "frames.nut").string()}
                                         : Arguments{"-vf",
                                                     resample + "," + kMp4Filter,
                                                     "-codec:v",
                                                     kH264Encoder,
                                                     "-colorspace",
                                                     "bt709",
                                                     "-crf",
                                                     "18",
                                                     "-movflags",
                                                     "+faststart",
                                                     (*temporaryDirectory_ / "film.mp4").string()};
        arguments.insert(arguments.end(), output.begin(), output.end());
        startProcess(arguments);
    }
    if (!process_->write(std::as_bytes(frame.pixels())))
        waitForProcess();
}

void VideoEncoder::finish() {
    waitForProcess();
    if (isGif()) {
        const std::string frames = (*temporaryDirectory_ / "frames.nut").string();
        // Not an image file: ffmpeg would read a % in the directory's path as a frame number.
        const std::string palette = (*temporaryDirectory_ / "palette.nut").string();
        startProcess({"-i", frames, "-vf", "palettegen", "-codec:v", "ffv1", palette});
        waitForProcess();
        startProcess({"-i", frames, "-i", palette, "-filter_complex", kGifFilter,
                      (*temporaryDirectory_ / "film.gif").string()});
        waitForProcess();
    }
    copyVideo(*temporaryDirectory_ / (isGif() ? "film.gif" : "film.mp4"), path_);
}

} // namespace wildfire::cli
