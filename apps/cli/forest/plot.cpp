#include "cli/forest/mass_loss.hpp"

#include "base/format.hpp"
#include "cli/forest/summary.hpp"
#include "cli/text.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::cli {
namespace {

// In pixels.
constexpr int kPanelWidth = 440;
constexpr int kPlotHeight = 400;
constexpr int kPlotTop = 112;
constexpr int kPlotBottom = 350;
constexpr int kLeftMargin = 64;
constexpr int kRightMargin = 24;

constexpr std::size_t kMaxPoints = 700;
constexpr std::size_t kMaxMarkers = 80; ///< A longer measured curve is a dashed line alone.

constexpr const char* kTextColour = "#24292f";
constexpr const char* kAxisColour = "#636c76";
constexpr const char* kSimulatedColour = "#d9480f";
constexpr const char* kMeasuredColour = "#1864ab";

std::string escapeXml(std::string_view text) {
    std::string escaped(text);
    for (const char markup : {'&', '<', '>'})
        escaped = replaceCharacter(escaped, markup, formatText("&#{};", static_cast<int>(markup)));
    return escaped;
}

std::string formatSvgText(double x, double y, std::string_view text, const char* colour,
                          const char* attributes = "") {
    return formatText("<text x='{:.1f}' y='{:.1f}' fill='{}' {}>{}</text>\n", x, y, colour,
                      attributes, escapeXml(text));
}

/// From 0 to a round number, in steps of 1, 2 or 5 times a power of ten.
struct PlotAxis {
    explicit PlotAxis(double maxValue) {
        constexpr double kMaxSteps = 6;
        maxValue = maxValue > 1e-9 ? maxValue : 1;
        const double power = std::pow(10, std::floor(std::log10(maxValue / kMaxSteps)));
        for (const double factor : {10, 5, 2, 1}) {
            if (factor * power * kMaxSteps >= maxValue)
                step = factor * power;
        }
        steps = static_cast<int>(std::ceil(maxValue / step - 1e-3));
    }

    double normalize(double value) const { return std::max(value, 0.0) / (step * steps); }

    double step = 1;
    int steps = 1;
};

class PlotPanel {
public:
    PlotPanel(int panelIndex, double LossPoint::* value,
              const std::vector<const LossCurve*>& curves)
        : left_(panelIndex * kPanelWidth + kLeftMargin),
          value_(value),
          timeAxis_(findMax(curves, &LossPoint::time)),
          valueAxis_(findMax(curves, value)) {}

    std::string formatAxes(const char* title) const {
        std::string svg =
            formatSvgText(left_, kPlotTop - 14, title, kTextColour, "font-weight='600'");
        for (int step = 0; step <= valueAxis_.steps; ++step) {
            const double value = step * valueAxis_.step;
            svg += formatText("<path d='M{} {:.1f}h{}' stroke='{}'/>\n", left_, mapY(value), kWidth,
                              step == 0 ? kAxisColour : "#e4e7eb");
            svg += formatSvgText(left_ - 8, mapY(value) + 4, formatText("{:g}", value), kAxisColour,
                                 "text-anchor='end'");
        }
        for (int step = 0; step <= timeAxis_.steps; ++step) {
            const double time = step * timeAxis_.step;
            svg += formatText("<path d='M{:.1f} {}v5' stroke='{}'/>\n", mapX(time), kPlotBottom,
                              kAxisColour);
            svg += formatSvgText(mapX(time), kPlotBottom + 19, formatText("{:g}", time),
                                 kAxisColour, "text-anchor='middle'");
        }
        return svg + formatSvgText(left_ + kWidth / 2.0, kPlotBottom + 38, "Time, s", kAxisColour,
                                   "text-anchor='middle'");
    }

    std::string formatPolyline(const LossCurve& curve, const char* colour,
                               const char* style) const {
        const std::size_t stride = curve.points.size() / kMaxPoints + 1;
        std::string coordinates;
        for (std::size_t index = 0; index < curve.points.size(); ++index) {
            const LossPoint& point = curve.points[index];
            if (index % stride == 0 || index + 1 == curve.points.size())
                coordinates += formatText("{:.1f},{:.1f} ", mapX(point.time), mapY(point.*value_));
        }
        return formatText("<polyline fill='none' stroke='{}' {} points='{}'/>\n", colour, style,
                          coordinates);
    }

    std::string formatMarkers(const LossCurve& curve, const char* colour) const {
        std::string svg;
        for (const LossPoint& point : curve.points)
            svg += formatText("<circle cx='{:.1f}' cy='{:.1f}' r='3.5' fill='{}'/>\n",
                              mapX(point.time), mapY(point.*value_), colour);
        return svg;
    }

private:
    static constexpr int kWidth = kPanelWidth - kLeftMargin - kRightMargin;

    static double findMax(const std::vector<const LossCurve*>& curves, double LossPoint::* value) {
        double maxValue = 0;
        for (const LossCurve* curve : curves) {
            for (const LossPoint& point : curve->points)
                maxValue = std::max(maxValue, point.*value);
        }
        return maxValue;
    }

    double mapX(double time) const { return left_ + kWidth * timeAxis_.normalize(time); }
    double mapY(double value) const {
        return kPlotBottom - (kPlotBottom - kPlotTop) * valueAxis_.normalize(value);
    }

    int left_;
    double LossPoint::* value_;
    PlotAxis timeAxis_;
    PlotAxis valueAxis_;
};

std::string formatLegendEntry(int row, const std::string& name, const LossCurve& curve,
                              const char* colour) {
    const int y = 52 + 19 * row;
    return formatText("<rect x='{}' y='{}' width='16' height='4' fill='{}'/>\n", kLeftMargin, y - 6,
                      colour) +
           formatSvgText(kLeftMargin + 24, y, formatText("{}: {}", name, describeLossCurve(curve)),
                         kTextColour);
}

} // namespace

std::string plotMassLoss(const std::string& title, const LossCurve& simulated,
                         const std::optional<LossCurve>& measured) {
    std::string svg = formatText(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13' stroke-linejoin='round'>\n"
        "<rect width='{0}' height='{1}' fill='white'/>\n",
        2 * kPanelWidth, kPlotHeight);
    svg += formatSvgText(kLeftMargin, 28, title, kTextColour, "font-size='16' font-weight='600'");
    svg += formatLegendEntry(0, simulated.name, simulated, kSimulatedColour);
    std::vector<const LossCurve*> curves = {&simulated};
    if (measured) {
        curves.push_back(&*measured);
        svg += formatLegendEntry(1, "Measured, " + escapeUnprintable(measured->name), *measured,
                                 kMeasuredColour);
    }

    const auto draw = [&](const PlotPanel& panel, const char* heading) {
        svg += panel.formatAxes(heading);
        if (measured)
            svg += panel.formatPolyline(*measured, kMeasuredColour, "stroke-dasharray='3 3'");
        if (measured && measured->points.size() <= kMaxMarkers)
            svg += panel.formatMarkers(*measured, kMeasuredColour);
        svg += panel.formatPolyline(simulated, kSimulatedColour, "stroke-width='2.2'");
    };
    draw({0, &LossPoint::rate, curves}, "Rate of mass loss, kg/s");
    draw({1, &LossPoint::lost, curves}, "Mass lost, kg");
    return svg + "</svg>\n";
}

} // namespace wildfire::cli
