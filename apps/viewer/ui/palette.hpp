#pragma once

#include "viewer/adapter.hpp"

#include <array>

namespace wildfire::viewer {

/// The action of the left mouse button.
struct ToolSelection {
    std::optional<int> tool = 0; ///< An index into ViewerAdapter::tools(); nothing for Look.
    int radius = 3;              ///< In the steps of ViewTraits::brush.
};

/// The column of tools, the brush's size, and their keys.
class Palette {
public:
    /// Selects the default tool and brush size when `generation` changes. Otherwise keeps the tool
    /// of the same name selected.
    void synchronise(const ViewerAdapter& adapter, int generation);

    void handleShortcuts(const ViewerAdapter& adapter);

    /// Fills the current window.
    void show(const ViewerAdapter& adapter);

    const ToolSelection& selection() const { return selection_; }
    const Tool& getSelectedTool(const ViewerAdapter& adapter) const;

private:
    void showIcons(const ViewerAdapter& adapter, float availableHeight);
    void showList(const ViewerAdapter& adapter, float availableHeight);
    void showSize(const BrushSizes& sizes);

    ToolSelection selection_;
    std::string selectedName_; ///< Of selection_.tool, at the end of the previous frame.
    int generation_ = -1;
    std::array<char, 32> search_ = {};
    bool scrollsToSelection_ = false;
};

} // namespace wildfire::viewer
