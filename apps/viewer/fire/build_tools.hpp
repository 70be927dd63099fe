// Building and digging, with a palette of materials, for a single fire and for a world's grid.
#pragma once

#include "viewer/fire/brushes.hpp"
#include "viewer/tool.hpp"

#include <array>

namespace wildfire::viewer {

class BuildTools {
public:
    static constexpr std::array<Tool, 2> kTools = {{
        {"Build",
         "Click or drag to add the material of the Build tab",
         Icon::Berm,
         {206, 168, 104},
         ToolMode::Drag},
        {"Dig", "Click or drag to remove one layer of cells", Icon::Axe, {176, 184, 196}},
    }};

    /// Shows the palette: rock, and then each of `materials`.
    void showPalette(const FireMaterials& materials);

    /// Applies `kTools[toolIndex]`. A stroke stays in the layer where it began, so that it does not
    /// climb its own cells. Returns whether it queued a change.
    bool applyTool(Session& session, std::size_t toolIndex, const ToolEvent& event);

private:
    std::optional<int> materialIndex_ = FireMaterials().getIndex("planks"); ///< Nothing for rock.
    Position lastCell_; ///< Of the previous event of the stroke.
};

} // namespace wildfire::viewer
