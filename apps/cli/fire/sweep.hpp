// The parts of `wildfire sweep`. Its --out directory accumulates the runs of one study.
#pragma once

#include "cli/file_plan.hpp"
#include "cli/option_table.hpp"
#include "cli/text.hpp"
#include "scene/description.hpp"

#include <wildfire/fire/sweep.hpp>
#include <wildfire/image.hpp>

namespace wildfire::cli {

inline constexpr const char* kSweepTotalsName = "sweep.wfm";

/// The files that storeSweep writes for `result`.
Names listSweepFiles(const SweepResult& result);

/// Adds the directory to `files`, and prepares all of their outputs.
void prepareSweepDirectory(const Path& directory, FilePlan& files);

/// The directory's totals, or `study` without its runs if it has none. Throws InvalidArgument if
/// they are of another study.
SweepResult readStoredSweep(const Path& directory, const SweepResult& study);

bool containsRun(const SweepResult& result, std::uint32_t number);

/// Merges `parts`, which are of one study and share no run, with the directory's totals, writes
/// all files and returns the new totals. A failed write leaves every old file.
SweepResult storeSweep(const Path& directory, std::span<const SweepResult> parts);

/// Each draws a map, north up, over shaded relief and above its legend.
Image drawProbability(const SweepResult& result);
Image drawArrival(const SweepResult& result);
Image drawFuels(const SweepResult& result); ///< Needs SweepResult::columnFuels.

/// The parts of a scene that change the fire in `run` but do not exist in a sweep, such as "the
/// forest". Ignitions are not among them, since a sweep has its own.
Names listOmittedParts(const SceneDescription& scene);

} // namespace wildfire::cli
