// For a program that rewrites other programs' saves, and so must keep what it cannot interpret.
#pragma once

#include "runtime/container.hpp"

#include <wildfire/save.hpp>

namespace wildfire::binary {

inline constexpr SectionType kNameSection = {.tag = "name", .isEssential = false};
inline constexpr SectionType kHostSection = {.tag = "host", .isEssential = false};

struct ExtendedSave {
    Save save = {};

    /// The sections that decodeSave skips. None may have the tag of a section that `save` writes.
    std::vector<OptionalSection> extraSections = {};
};

/// Both throw as encodeSave and decodeSave do.
Bytes encodeExtendedSave(const ExtendedSave& extended);
ExtendedSave decodeExtendedSave(std::span<const std::byte> bytes, const std::string& name);

} // namespace wildfire::binary
