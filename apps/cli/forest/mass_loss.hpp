// Mass loss over time, as a load cell would measure it: burnt plus evaporated mass.
#pragma once

#include "cli/table_writer.hpp"

#include <wildfire/forest.hpp>
#include <wildfire/import.hpp>

#include <string>
#include <vector>

namespace wildfire::cli {

struct LossPoint {
    double time = 0; ///< Seconds.
    double rate = 0; ///< Kilograms a second.
    double lost = 0; ///< Kilograms, since the fire began.
};

struct LossCurve {
    std::string name;
    std::vector<LossPoint> points = {}; ///< In the order of time.

    /// The first point with the highest rate.
    LossPoint peak() const;
};

/// The totals before the first tick of a run, and after each.
using TotalsHistory = std::vector<ForestTotals>;

/// Each rate is the mean over the second around it, since a single tick's rate is noisy.
LossCurve computeLossCurve(const TotalsHistory& history);

/// The file of --mass-loss: a row for the start and for each tick, with the rate of that tick.
class MassLossTable {
public:
    /// A resumed run, whose `start` is later than time 0, keeps the file's rows up to that time.
    MassLossTable(const Path& path, const ForestTotals& start);

    /// Adds the entries after the first, and replaces the file.
    void write(const TotalsHistory& history);

private:
    TableWriter table_;
};

/// An SVG picture of the rate of mass loss, and beside it of the mass lost. `title` is printable.
std::string plotMassLoss(const std::string& title, const LossCurve& simulated,
                         const std::optional<LossCurve>& measured);

/// The curves of a table with the columns `time_s` and `mass_loss_rate_kg_s`, which a column `case`
/// tells apart. The loss is summed from a rate of 0 at time 0.
std::vector<LossCurve> readMeasuredCurves(const Source& source);

/// The table's only curve, or the one named `caseName`.
LossCurve readMeasuredCurve(const Source& source, const std::optional<std::string>& caseName);

} // namespace wildfire::cli
