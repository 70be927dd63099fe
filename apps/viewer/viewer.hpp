// The interactive viewer.
#pragma once

#include "colony/colony.hpp"
#include "scene/description.hpp"
#include "viewer/play/file_names.hpp"

#include <wildfire/device.hpp>
#include <wildfire/water/picture.hpp>

#include <functional>
#include <memory>

namespace wildfire::viewer {

/// A scene that has been loaded and validated, with its command-line options.
struct LoadedScene {
    std::shared_ptr<const SceneDescription> description;
    std::vector<colony::Command> colonyCommands = {}; ///< As in SessionSettings.
    WaterPicture waterPicture = {};
};

struct Scenario {
    std::string name;
    std::string description;
};

/// The scenes that the user can open. Both loaders throw an Error that names the cause.
struct SceneCatalog {
    std::vector<Scenario> scenarios;
    std::vector<std::string> extensions; ///< Of the files to list, with their dots.
    std::function<LoadedScene(const std::string& name)> loadScenario;
    std::function<LoadedScene(const Path& path)> loadFile;

    /// Distinguishes a scene file from a rules file, which has the same extension.
    std::function<bool(const Path& path)> isSceneFile = {};
};

struct ViewerSettings {
    DeviceSettings device = {};
    Resolution window = {1280, 720};
    bool startsPaused = false;
    std::optional<Path> recordPath = {}; ///< The path of the first replay log; see LogWriter.

    /// Quits once it has shown this many ticks after its first frame, and reports the frame rate.
    std::optional<int> benchmarkTicks = {};

    SceneCatalog catalog = {};

    /// Receives each success or failure message that the window shows.
    std::function<void(const std::string& text, bool isFailure)> report = {};
};

/// Runs until the window closes or the process is interrupted. Returns the number of logs written.
int runViewer(const LoadedScene& first, const ViewerSettings& settings);

} // namespace wildfire::viewer
