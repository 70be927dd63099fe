// The outputs of `wildfire run` that every solver supports.
#pragma once

#include "cli/option_table.hpp"

#include <wildfire/render_options.hpp>

namespace wildfire::cli {

struct ImageOptions {
    std::optional<Resolution> resolution;
    bool isMap = false;
    std::optional<Viewpoint> viewpoint; ///< Defaults to one that suits the scene.
    std::optional<Vector3> target;      ///< If not set, the camera follows the activity.
    std::optional<Quality> quality;
    std::optional<Sun> sun;
};

struct OutputOptions {
    std::optional<Path> save;
    std::optional<Path> record;
    std::optional<Path> image;
    std::optional<Path> frames;
    std::optional<Path> video;
    std::optional<std::uint32_t> ticksPerFrame;
    std::optional<int> framesPerTick;
    std::optional<int> frameRate;
    ImageOptions images;

    bool hasImages() const { return image || frames || video; }
    int getFrameRate() const { return frameRate.value_or(30); }
};

} // namespace wildfire::cli
