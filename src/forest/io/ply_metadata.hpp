// Forest data that PLY rows cannot hold. It is stored in comments, which other readers skip.
#pragma once

#include "forest/io/ply_scenario_metadata.hpp"

#include <wildfire/forest/model.hpp>

#include <map>

namespace wildfire::formats {

inline constexpr std::int64_t kMaxPlyId = 0xffffffff;

class PlyMetadata {
public:
    /// Parses the rest of a comment line. Ignores one that does not start with "wildfire".
    void read(Tokenizer& tokens);

    /// Call at the end of the header. Throws if a map lacks values.
    void requireCompleteMap(const Tokenizer& tokens) const;

    const ForestGround& ground() const { return ground_; }
    const PlyScenarioMetadata& scenario() const { return scenario_; }
    TreePlan tree(std::int64_t id) const;

    /// Returns complete lines. A tree's id is its index in `forest`.
    static std::string write(const Forest& forest);

private:
    void readValues(Tokenizer& tokens);

    ForestGround ground_;
    PlyScenarioMetadata scenario_;
    std::map<std::int64_t, TreePlan> trees_;
    std::optional<std::size_t> currentMap_; ///< The map that `ground-values` appends to.
};

} // namespace wildfire::formats
