// What --json prints. Scripts rely on these keys: add to them, and never rename one.
// Each result is one object, in ASCII, with a closing newline.
#pragma once

#include "bench.hpp"
#include "cli/solvers.hpp"

#include <wildfire/replay_log.hpp>

#include <span>
#include <string>

namespace wildfire::cli {

std::string toJson(const RunSummary& summary);
std::string toJson(const JsonObject& fields); ///< Without its key.
std::string toJson(const DeviceInfo& device, const ReplayResult& result);
std::string toJson(std::span<const DeviceInfo> devices, const DeviceInfo& cpu,
                   const DeviceInfo& selected);
std::string toJson(std::span<const ScenarioEntry> scenarios);
std::string toJson(const DeviceInfo& device, std::span<const bench::Result> results);

} // namespace wildfire::cli
