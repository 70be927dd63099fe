#include "api/api_call.hpp"

#include <deque>
#include <set>

namespace wildfire::bench {

ApiSubject::ApiSubject(const ApiStart& start) : ApiStart(start) {
    if (!isC)
        return;
    *cDevice.reset() = createEquivalentDevice(device);
    const std::vector<std::byte> bytes = encodeSave(save);
    checkResult(wfSaveDecode(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                             cSave.reset()));
}

Result timeAgainstTick(const Case& row, const std::function<void()>& tick,
                       const std::function<void()>& prepare, const std::function<void()>& call) {
    constexpr int kWarmUpCount = 4;
    constexpr int kSampleCount = 7;
    Samples floorTimes;
    Samples times;
    for (int index = -kWarmUpCount; index < kSampleCount; ++index) {
        const double microseconds = measureMicroseconds(tick);
        if (index >= 0)
            floorTimes.add(microseconds);
    }
    for (int index = -kWarmUpCount; index < kSampleCount; ++index) {
        prepare();
        const double microseconds = measureMicroseconds(call);
        if (index >= 0)
            times.add(microseconds);
        tick();
    }
    const double time = times.median().value_or(0);
    return {.row = row,
            .microseconds = time,
            .floorMicroseconds = floorTimes.median(),
            .hostMicroseconds = time};
}

const Save& getCachedSave(Save (*makeSave)(const Device& device, Size size), const Device& device,
                          Size size) {
    static decltype(makeSave) lastMaker = nullptr;
    static std::deque<std::pair<Size, Save>> saves;
    if (std::exchange(lastMaker, makeSave) != makeSave)
        saves.clear();
    const auto saved = std::ranges::find(saves, size, &std::pair<Size, Save>::first);
    return (saved != saves.end() ? *saved : saves.emplace_back(size, makeSave(device, size)))
        .second;
}

void addApiRows(std::vector<Workload>& workloads, const char* name, bool hasC,
                const std::vector<Size>& sizes, decltype(Workload::run) run) {
    static std::set<std::string> namesInC; // A Workload does not own its name.
    workloads.push_back({kApiGroup, name, sizes, sizes, run});
    if (hasC)
        workloads.push_back({kApiGroup, namesInC.insert(std::string(name) + "-c").first->c_str(),
                             sizes, sizes, run});
}

std::vector<Workload> apiWorkloads() {
    std::vector<Workload> workloads;
    for (const auto add :
         {addFireApiWorkloads, addConsequenceApiWorkloads, addStructureApiWorkloads,
          addSandApiWorkloads, addWaterApiWorkloads, addWorldApiWorkloads})
        add(workloads);
    return workloads;
}

} // namespace wildfire::bench
