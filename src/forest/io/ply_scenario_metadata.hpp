// The PLY comments that hold a scenario's settings and ignition.
#pragma once

#include "forest/io/tokenizer.hpp"

#include <wildfire/forest/settings.hpp>

#include <vector>

namespace wildfire::formats {

struct PlyScenarioMetadata {
    /// Parses the rest of the line after `comment wildfire KEY`. Ignores an unknown `key`.
    void read(std::string_view key, Tokenizer& tokens);

    /// Returns complete lines. Throws InvalidArgument for a change that is not an ignition or a
    /// burner.
    std::string write() const;

    ForestSettings settings = {.seed = 1};
    std::vector<ForestChange> ignition = {};
};

} // namespace wildfire::formats
