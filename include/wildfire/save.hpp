// Saves: versioned, checksummed, compressed and the same on every machine. None of this needs a
// GPU. Link wildfire::snapshot; docs/formats.md describes the format.
//
//     writeSave("slot.wfs", {.fire = fire.snapshot()});
//     FireSim loaded(device, readFireSave("slot.wfs"));
#pragma once

#include <wildfire/fire/snapshot.hpp>
#include <wildfire/snapshots.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

/// What a `.wfs` file holds: a snapshot for each solver in use.
struct Save {
    std::string name = {}; ///< For people to read; it may be empty.
    std::optional<FireSnapshot> fire = {};
    std::optional<ConsequenceSnapshot> consequences = {}; ///< Of that fire, at the same tick.
    std::vector<std::byte> host = {}; ///< Any state of the host's own. The library never reads it.
    std::optional<ForestSnapshot> forest = {};
    std::optional<SandSnapshot> sand = {};
    std::optional<WaterSnapshot> water = {};
    std::optional<WorldSnapshot> world = {};
    std::optional<CollapseSnapshot> collapse = {}; ///< These two are of the fire, at its tick.
    std::optional<FlammableObjectsSnapshot> flammableObjects = {};

    bool operator==(const Save&) const = default;
};

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws WriteFailed,
/// or InvalidArgument for a snapshot that could not be loaded again.
void writeSave(const std::filesystem::path& path, const Save& save);

/// Throws BadFile, naming the file and the cause, if it is missing, damaged, cut short or from a
/// newer release.
Save readSave(const std::filesystem::path& path);

/// The same for the fire alone. It also throws if the save holds none.
FireSnapshot readFireSave(const std::filesystem::path& path);

/// The same in memory, for a game that has save files of its own. Messages start with `name`.
std::vector<std::byte> encodeSave(const Save& save);
Save decodeSave(std::span<const std::byte> bytes, const std::string& name = "the save");

} // namespace wildfire
