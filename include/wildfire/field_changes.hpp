#pragma once

#include <wildfire/grid.hpp>

#include <cstdint>
#include <span>

namespace wildfire {

/// A dirty box of a field. Its texels are contiguous from `firstTexel`, with x varying fastest.
struct FieldPatch {
    Box box;
    std::uint32_t firstTexel = 0;
};

/// The dirty regions of a field, to upload with any graphics API. Applying every patch to a
/// zero-initialised copy reproduces the field. Patches do not overlap. Valid until the field's next
/// changes().
template <typename Texel>
struct FieldChanges {
    std::span<const FieldPatch> patches = {};
    std::span<const Texel> texels = {};
};

} // namespace wildfire
