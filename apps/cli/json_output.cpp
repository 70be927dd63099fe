#include "cli/json_output.hpp"

#include <nlohmann/json.hpp>

namespace wildfire::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
    constexpr int kIndent = 2;
    constexpr bool kOnlyAscii = true;
    return json.dump(kIndent, ' ', kOnlyAscii, Json::error_handler_t::replace) + "\n";
}

template <typename Number>
Json toJsonOrNull(std::optional<Number> value) {
    return value ? Json(*value) : Json();
}

Json toJsonValue(const NamedCounts& counts) {
    Json json = Json::object();
    for (const auto& [name, count] : counts)
        json[name] = count;
    return json;
}

template <typename Value>
Json toJsonValue(const Value& value) {
    return value;
}

Json toJsonObject(const JsonObject& object) {
    Json json = Json::object();
    for (const JsonField& field : object.fields)
        json[field.key] =
            std::visit([](const auto& value) { return toJsonValue(value); }, field.value);
    return json;
}

} // namespace

std::string toJson(const RunSummary& summary) {
    const SceneSummary& scene = summary.scene;
    Json json = {
        {"scenario", scene.name},
        {"seed", scene.seed},
        {"tick", summary.tick},
        {"device", summary.device.name},
        {"backend", toString(summary.device.backend)},
        {"digest", scene.digest.hex()},
        {"interrupted", summary.wasInterrupted},
    };
    for (const JsonObject& object : scene.objects)
        json[object.key] = toJsonObject(object);
    return dump(json);
}

std::string toJson(const JsonObject& fields) {
    return dump(toJsonObject(fields));
}

std::string toJson(const DeviceInfo& device, const ReplayResult& result) {
    return dump({
        {"agrees", !result.difference},
        {"firstDifferentTick", result.difference ? Json(result.tick) : Json()},
        {"tick", result.tick},
        {"device", device.name},
        {"backend", toString(device.backend)},
        {"digest", result.digest.hex()},
    });
}

std::string toJson(std::span<const DeviceInfo> devices, const DeviceInfo& cpu,
                   const DeviceInfo& selected) {
    Json list = Json::array();
    for (const DeviceInfo& device : devices) {
        list.push_back({
            {"index", device.index},
            {"name", device.name},
            {"kind", toString(device.kind)},
            {"driver", device.driver},
            {"memoryBytes", device.memoryBytes},
            {"maxBufferBytes", device.maxBufferBytes},
        });
    }
    return dump({{"devices", list}, {"cpu", cpu.name}, {"default", selected.name}});
}

std::string toJson(std::span<const ScenarioEntry> scenarios) {
    Json list = Json::array();
    for (const ScenarioEntry& scenario : scenarios) {
        Json entry = {
            {"name", scenario.name},
            {"solver", toString(scenario.kind)},
            {"description", scenario.description},
            {"seed", scenario.seed},
        };
        if (scenario.size) {
            entry["width"] = scenario.size->width;
            entry["height"] = scenario.size->height;
            entry["depth"] = scenario.size->depth;
        }
        list.push_back(entry);
    }
    return dump({{"scenarios", list}});
}

std::string toJson(const DeviceInfo& device, std::span<const bench::Result> results) {
    Json list = Json::array();
    for (const bench::Result& result : results) {
        list.push_back({
            {"solver", result.row.solver},
            {"workload", result.row.workload},
            {"size", toString(result.row.size)},
            {"microseconds", result.microseconds},
            {"baselineMicroseconds", toJsonOrNull(result.baselineMicroseconds)},
            {"floorMicroseconds", toJsonOrNull(result.floorMicroseconds)},
            {"hostMicroseconds", result.hostMicroseconds},
            {"gpuMicroseconds", toJsonOrNull(result.gpuMicroseconds)},
            {"deltasPerTick", toJsonOrNull(result.deltasPerTick)},
            {"bytesPerCell", result.bytesPerCell},
            {"fileBytes", toJsonOrNull(result.fileBytes)},
            {"memoryBytes", toJsonOrNull(result.memoryBytes)},
            {"floorMemoryBytes", toJsonOrNull(result.floorMemoryBytes)},
            {"p99Microseconds", toJsonOrNull(result.p99Microseconds)},
            {"floorP99Microseconds", toJsonOrNull(result.floorP99Microseconds)},
            {"digest", result.digest.hex()},
        });
    }
    return dump(
        {{"device", device.name}, {"backend", toString(device.backend)}, {"results", list}});
}

} // namespace wildfire::cli
