#include "viewer/play/dynamic_resolution.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

constexpr double kMinPixelCount = 240 * 150; ///< Below this, flames are no longer legible.
constexpr int kMaxLevel = 12;

// A single slow frame is ignored, because it may have compiled a kernel.
constexpr int kSlowFramesToDrop = 2;
constexpr int kFastFramesToRise = 6;
constexpr double kFastFraction = 0.4; ///< Of the budget; twice the pixels would still fit.

double getPixelCount(Resolution resolution) {
    return static_cast<double>(resolution.width) * resolution.height;
}

int getMaxLevel(Resolution viewport) {
    const double levels = std::log2(getPixelCount(viewport) / kMinPixelCount);
    return std::clamp(static_cast<int>(levels), 0, kMaxLevel);
}

Resolution scaleResolution(Resolution viewport, int level) {
    const double scale = std::exp2(-0.5 * level);
    return {std::max(static_cast<int>(std::lround(viewport.width * scale)), 1),
            std::max(static_cast<int>(std::lround(viewport.height * scale)), 1)};
}

} // namespace

DynamicResolutionController::DynamicResolutionController(DeviceKind device)
    : budgetSeconds_(device == DeviceKind::Cpu ? 0.08 : 0.014),
      stillBudgetSeconds_(device == DeviceKind::Cpu ? 2 : 0.1),
      isSoftware_(device == DeviceKind::Cpu),
      level_(isSoftware_ ? kMaxLevel : 0) {}

RenderDetail DynamicResolutionController::getMotionDetail(Resolution viewport) const {
    const int level = std::min(level_, getMaxLevel(viewport));
    const bool isSlow = isSoftware_ || level > 1;
    return {scaleResolution(viewport, level), isSlow ? Quality::Draft : Quality::Normal};
}

std::optional<RenderDetail> DynamicResolutionController::getNextRefinement(Resolution viewport,
                                                                           RenderDetail last,
                                                                           double seconds) const {
    constexpr double kCostOfQuality = 4;
    const double headroom = stillBudgetSeconds_ / std::max(seconds, 1e-6);
    if (last.resolution == viewport) {
        if (headroom < kCostOfQuality || last.quality >= Quality::High)
            return std::nullopt;
        return RenderDetail{viewport,
                            last.quality == Quality::Draft ? Quality::Normal : Quality::High};
    }
    // A motion frame's time includes rebuilding caches after ticks, so one step is always tried.
    if (headroom < 2 && last != getMotionDetail(viewport))
        return std::nullopt;
    const double level = std::log2(getPixelCount(viewport) / getPixelCount(last.resolution) /
                                   std::max(headroom, 2.0));
    return RenderDetail{
        scaleResolution(viewport, std::max(static_cast<int>(std::lround(level)), 0)), last.quality};
}

void DynamicResolutionController::addFrameTime(Resolution viewport, double seconds) {
    if (seconds > budgetSeconds_)
        streak_ = std::min(streak_, 0) - 1;
    else if (seconds < kFastFraction * budgetSeconds_)
        streak_ = std::max(streak_, 0) + 1;
    else
        streak_ = 0;
    if (-kSlowFramesToDrop < streak_ && streak_ < kFastFramesToRise)
        return;

    const int maxLevel = getMaxLevel(viewport);
    const int before = std::min(level_, maxLevel);
    level_ = std::clamp(streak_ < 0 ? before + 1 : before - 1, 0, maxLevel);
    streak_ = 0;
}

} // namespace wildfire::viewer
