#pragma once

#include "cli/option_table.hpp"

#include "platform/files.hpp"
#include "platform/subprocess.hpp"

#include <wildfire/image.hpp>

namespace wildfire::cli {

/// Makes an MP4 or a GIF, by the file's extension, with ffmpeg.
class VideoEncoder {
public:
    /// Throws WriteFailed if ffmpeg is not installed, or cannot encode H.264 for an MP4.
    VideoEncoder(Path path, int framesPerSecond);

    /// Every frame must have the size and the `frameRate` of the first. Frames are dropped or
    /// repeated where that differs from the video's rate, so that the duration is kept.
    void add(const Image& frame, double frameRate);

    /// Replaces the file; until then, any old one is intact.
    void finish();

    const Path& path() const { return path_; }

private:
    using Arguments = std::vector<std::string>;

    bool isGif() const;
    void startProcess(const Arguments& arguments);
    void waitForProcess(std::string_view advice = "");
    void requireH264Encoder();

    Path path_;
    int framesPerSecond_;
    Path ffmpeg_;
    std::unique_ptr<platform::TemporaryDirectory> temporaryDirectory_;
    std::unique_ptr<platform::Subprocess> process_;
};

} // namespace wildfire::cli
