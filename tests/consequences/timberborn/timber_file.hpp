// Builds small Timberborn files.
#pragma once

#include <wildfire/timberborn.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wildfire::test {

/// A zip archive that holds one file.
std::string makeZip(std::string_view content, const char* name = "world.json");

class TimberFile {
public:
    /// Flat ground, one voxel thick.
    TimberFile(int width, int height);

    /// One row of columns, drawn from the side with the top layer first; `#` is solid.
    static TimberFile fromSide(const std::vector<std::string_view>& layers);

    /// The members of each are given as JSON.
    TimberFile& addSingleton(std::string_view name, std::string_view members);
    TimberFile& addEntity(std::string_view name, Position position, std::string_view placement = "",
                          std::string_view components = "");

    std::string json() const;
    TimberbornWorld read(const TimberbornSettings& settings = {}) const;

private:
    int width_;
    int height_;
    std::string voxels_;
    std::string singletons_;
    std::string entities_;
};

} // namespace wildfire::test
