#include "workload.hpp"

#include "base/checks.hpp"
#include "base/format.hpp"

namespace wildfire::bench {
namespace {

std::vector<Workload> listAllWorkloads() {
    std::vector<Workload> all;
    for (const auto list :
         {fireWorkloads, saveWorkloads, startUpWorkloads, levelWorkloads, sweepWorkloads,
          consequenceWorkloads, structureWorkloads, renderWorkloads, sandWorkloads, forestWorkloads,
          forestLoadWorkloads, waterWorkloads, flowWorkloads, worldWorkloads, steadyWorkloads,
          callWorkloads, sandCallWorkloads, apiWorkloads}) {
        const std::vector<Workload> workloads = list();
        all.insert(all.end(), workloads.begin(), workloads.end());
    }
    return all;
}

/// Keeps the workloads whose `field` equals `filter`, if that is set.
void filterWorkloads(std::vector<Workload>& workloads, const char* Workload::* field,
                     const std::optional<std::string>& filter, const char* fieldName) {
    if (!filter)
        return;
    std::vector<std::string> choices;
    for (const Workload& workload : workloads) {
        if (std::ranges::find(choices, workload.*field) == choices.end())
            choices.emplace_back(workload.*field);
    }
    std::erase_if(workloads, [&](const Workload& workload) { return workload.*field != *filter; });
    if (workloads.empty())
        fail(ErrorCode::InvalidArgument, "the benchmark has no {} \"{}\"; it has {}", fieldName,
             *filter, formatJoined(choices, ", "));
}

std::vector<Workload> selectWorkloads(const Selection& selection) {
    std::vector<Workload> workloads = listAllWorkloads();
    filterWorkloads(workloads, &Workload::solver, selection.solver, "solver");
    filterWorkloads(workloads, &Workload::name, selection.workload, "workload");
    if (!selection.solver && !selection.workload)
        std::erase_if(workloads, [](const Workload& workload) {
            const std::string_view group = workload.solver;
            return group == kCallGroup || group == kApiGroup;
        });
    return workloads;
}

} // namespace

std::vector<Case> selectCases(const Selection& selection, const DeviceInfo& device) {
    std::vector<Case> cases;
    for (const Workload& workload : selectWorkloads(selection)) {
        std::vector sizes = device.kind == DeviceKind::Cpu ? workload.cpuSizes : workload.gpuSizes;
        // A workload with no default sizes for this device is too slow on it, and runs only if
        // named.
        if (sizes.empty() && selection.workload)
            sizes = workload.gpuSizes;
        if (selection.size && !sizes.empty())
            sizes = {*selection.size};
        for (const Size size : sizes)
            cases.push_back({workload.solver, workload.name, size});
    }
    return cases;
}

Result run(const Device& device, const Case& row, Pacing pacing) {
    return selectWorkloads({row.solver, row.workload}).front().run(device, row, pacing);
}

} // namespace wildfire::bench
