#pragma once

#include "cli/input.hpp"

#include <wildfire/sand/slice.hpp>

namespace wildfire::cli {

/// --export-sand and --slice, for any scene with a fire grid.
class SandExport {
public:
    /// Adds the file to `input`, which must outlive it. Throws if the slice is outside `grid`.
    SandExport(Input& input, const Grid& grid);

    /// Does nothing without --export-sand.
    void write(const FireMap& map, const FireRules& rules) const;

private:
    Input& input_;
    GridSlice slice_;
};

} // namespace wildfire::cli
