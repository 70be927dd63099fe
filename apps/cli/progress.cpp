#include "cli/progress.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

namespace wildfire::cli {
namespace {

constexpr std::uint64_t kBarCharacters = 20;
constexpr std::chrono::milliseconds kDrawInterval(100);
/// Before this, the driver's work on the first tick would dominate the estimate of the time left.
constexpr double kSecondsBeforeEstimate = 2;

} // namespace

void Progress::draw(std::uint64_t done, std::string_view detail) {
    nextDraw_ = Clock::now() + kDrawInterval;

    const std::string bar(kBarCharacters * done / total_, '#');
    std::string line = formatText("[{:<{}}] {} {} of {}", bar, kBarCharacters, unit_,
                                  formatWithCommas(done), formatWithCommas(total_));
    if (!detail.empty())
        line += formatText(", {}", detail);

    const double seconds = elapsedMicroseconds() / 1e6;
    if (seconds >= kSecondsBeforeEstimate) {
        const double secondsPerUnit = seconds / static_cast<double>(done);
        const auto remaining = static_cast<double>(total_ - done);
        line += formatText(", {:.0f} s left", secondsPerUnit * remaining);
    }
    console_.showStatus(line);
}

double Progress::elapsedMicroseconds() const {
    return std::chrono::duration<double, std::micro>(Clock::now() - start_).count();
}

} // namespace wildfire::cli
