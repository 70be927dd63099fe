// Readers and writers of Wildfire's files: bytes in, plain data out. None needs a GPU.
// A reader throws BadFile with a message that gives `name`, the location and the cause.
// docs/formats.md describes the formats.
#pragma once

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/map.hpp>
#include <wildfire/fire/rules.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace wildfire {

/// A file's content, and its name for error messages.
struct Source {
    std::span<const std::byte> bytes;
    std::string name;
};

/// A grid as JSON. A map that is written and read back is equal in every field.
FireMap readFixture(const Source& source);
std::string writeFixture(const FireMap& map, int selectedLayer = 0);

/// Rules as TOML: an optional `preset`, and the constants that differ from it.
FireRules readRules(const Source& source);
std::string writeRules(const FireRules& rules);

/// Fire materials as TOML. Each of the file's changes the one of its name in `base`, or is
/// appended.
FireMaterials readFireMaterials(const Source& source, const FireMaterials& base = {});
std::string writeFireMaterials(const FireMaterials& materials);

/// One change a line, each with its tick, in the order of the file. A line's `material` is a name
/// in `materials`.
std::vector<ScheduledFireChange> readFireChanges(const Source& source, const Grid& grid,
                                                 const FireMaterials& materials = {});

} // namespace wildfire
