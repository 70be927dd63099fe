// The objects that every solver's functions share.
#pragma once

#include "handles.hpp"

#include <wildfire/device.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/save.hpp>

#include <filesystem>
#include <optional>

namespace wildfire::c {

template <>
struct Kind<WfDevice> {
    using Object = Device;
    static constexpr const char* kName = "WfDevice";
};

struct SaveObject {
    Save save;
    std::vector<std::byte> encoded = {};
};

template <>
struct Kind<WfSave> {
    using Object = SaveObject;
    static constexpr const char* kName = "WfSave";
};

template <typename Snapshot>
const Snapshot& requireSavedPart(const std::optional<Snapshot>& part, const char* name) {
    if (!part)
        fail(ErrorCode::BadFile, "the save holds no {}", name);
    return *part;
}

/// Points `*bytes` at `object`, without a copy.
void exportBytes(const std::vector<std::byte>& object, const std::uint8_t** bytes,
                 std::size_t* size);

WfParts getSavedParts(const Save& save);

ScenarioSettings toScenarioSettings(const WfScenarioSettings* scenario);

/// From UTF-8, whatever the system's own encoding is.
std::filesystem::path toPath(const char* path);

} // namespace wildfire::c
