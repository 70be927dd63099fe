#pragma once

#include <wildfire/device.hpp>
#include <wildfire/render_options.hpp>

namespace wildfire::viewer {

/// The resolution and quality of a frame.
struct RenderDetail {
    Resolution resolution;
    Quality quality = Quality::Normal;

    bool operator==(const RenderDetail&) const = default;
};

/// Adjusts the render resolution so that frames fit a time budget.
class DynamicResolutionController {
public:
    explicit DynamicResolutionController(DeviceKind device);

    /// Returns the detail for a frame while the camera or the world is changing.
    RenderDetail getMotionDetail(Resolution viewport) const;

    /// Returns the next detail for a static image whose frame at `last` took `seconds`, or nothing
    /// if no finer one fits the budget.
    std::optional<RenderDetail> getNextRefinement(Resolution viewport, RenderDetail last,
                                                  double seconds) const;

    /// Records the duration of a frame at getMotionDetail().
    void addFrameTime(Resolution viewport, double seconds);

private:
    double budgetSeconds_;
    double stillBudgetSeconds_;
    bool isSoftware_;
    int level_;      ///< Each level has half the pixels of the one before.
    int streak_ = 0; ///< Consecutive fast frames or, if negative, slow ones.
};

} // namespace wildfire::viewer
