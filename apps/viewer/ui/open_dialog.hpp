#pragma once

#include "viewer/viewer.hpp"

#include <array>
#include <variant>

namespace wildfire::viewer {

using OpenRequest = std::variant<Scenario, Path>;

/// Lists the scenarios, and the files of a directory.
class OpenDialog {
public:
    explicit OpenDialog(const SceneCatalog& catalog) : catalog_(catalog) {}

    void open();

    /// Call every frame. Returns the user's selection once.
    std::optional<OpenRequest> show();

private:
    struct Entry {
        bool isFile = false; ///< Directories sort first.
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const Path& directory);
    std::optional<OpenRequest> showScenarios() const;
    std::optional<OpenRequest> showFiles();

    const SceneCatalog& catalog_;
    Path directory_ = ".";
    std::vector<Entry> entries_;
    std::array<char, 1024> typed_ = {};
    bool isOpening_ = false;
};

} // namespace wildfire::viewer
