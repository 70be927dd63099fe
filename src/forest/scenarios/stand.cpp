#include <wildfire/forest/growth.hpp>

#include "base/fields.hpp"
#include "forest/scenarios/tree.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scene {
namespace {

constexpr int kMaxBranches = 40'000'000;
constexpr int kBranchesPerModule = 8;
constexpr float kCanopyCellsPerHeight = 24; ///< Canopy cells per tree height.
constexpr int kCandidateCount = 12;

void validateStand(const StandSettings& stand) {
    validateFields(stand);
    if (const std::optional<ForestCounts>& counts = stand.counts) {
        requireRange("the number of branches", counts->branches, 1, kMaxBranches);
        requireRange("the number of modules", counts->modules, 1, counts->branches);
        requireRange("the number of trees", counts->trees, 1, counts->modules / kMinModulesPerTree);
    }
}

/// Samples `noise` at a position in metres. Returns 0 to 1.
float sampleNoise(const Noise& noise, float x, float z) {
    const auto decimetres = [](float metres) {
        return static_cast<int>((metres + 1000) * 10);
    };
    return static_cast<float>(noise.at(decimetres(x), decimetres(z))) / kPermilleOne;
}

ForestGround generateGround(const StandSettings& stand) {
    constexpr float kSpacing = 2;
    const Noise hills(stand.seed, Stream::Hills, 600, 2);
    const float gradient = std::tan(stand.slope * kTwoPi / 360);
    GroundMap height = {.columns = static_cast<int>(stand.width / kSpacing) + 1,
                        .rows = static_cast<int>(stand.length / kSpacing) + 1};
    const auto getCoordinate = [](int sample, int count, float side) {
        return side * (static_cast<float>(sample) / static_cast<float>(count - 1) - 0.5F);
    };
    for (int row = 0; row < height.rows; ++row) {
        for (int column = 0; column < height.columns; ++column) {
            const float x = getCoordinate(column, height.columns, stand.width);
            const float z = getCoordinate(row, height.rows, stand.length);
            const float elevation = sampleNoise(hills, x, z) - sampleNoise(hills, 0, 0);
            height.values.push_back(gradient * x + 1.5F * stand.hills * elevation);
        }
    }
    return {.width = stand.width, .length = stand.length, .height = std::move(height)};
}

float getDistanceToArea(const ForestArea& area, vec3 point) {
    const vec3 offset = {point.x - area.x, 0, point.z - area.z};
    const vec3 sweep = {area.sweepX, 0, area.sweepZ};
    const float along = glm::dot(offset, sweep) / std::max(glm::dot(sweep, sweep), 1e-6F);
    return glm::distance(offset, sweep * std::clamp(along, 0.0F, 1.0F)) - area.radius;
}

/// A grid of distances to the nearest trunk, in units of that tree's crown radius.
class Canopy {
public:
    explicit Canopy(const StandSettings& stand)
        : side_(std::max(stand.height / kCanopyCellsPerHeight, 0.25F)),
          corner_(-stand.width / 2, 0, -stand.length / 2),
          columns_(static_cast<int>(stand.width / side_) + 1),
          rows_(static_cast<int>(stand.length / side_) + 1),
          openness_(static_cast<std::size_t>(columns_) * rows_, kOpen) {}

    void add(const TreeParameters& tree) {
        const vec3 centre = (tree.foot - corner_) / side_;
        const float radius = tree.crownRadius / side_;
        const auto [left, right] = getCellRange(centre.x, kOpen * radius, columns_);
        const auto [near, far] = getCellRange(centre.z, kOpen * radius, rows_);
        for (int row = near; row <= far; ++row) {
            for (int column = left; column <= right; ++column) {
                const float distance = std::hypot(static_cast<float>(column) + 0.5F - centre.x,
                                                  static_cast<float>(row) + 0.5F - centre.z);
                float& openness = openness_[row * columns_ + column];
                covered_ += openness >= 1 && distance < radius ? 1 : 0;
                openness = std::min(openness, distance / radius);
            }
        }
    }

    /// Under 1 beneath a crown.
    float getOpenness(vec3 position) const {
        const vec3 cell = (position - corner_) / side_;
        return openness_[std::min(static_cast<int>(cell.z), rows_ - 1) * columns_ +
                         std::min(static_cast<int>(cell.x), columns_ - 1)];
    }

    float cover() const {
        return static_cast<float>(covered_) / static_cast<float>(openness_.size());
    }

private:
    static constexpr float kOpen = 1.4F;

    static std::pair<int, int> getCellRange(float centre, float reach, int count) {
        return {std::max(static_cast<int>(centre - reach), 0),
                std::min(static_cast<int>(centre + reach), count - 1)};
    }

    float side_;
    vec3 corner_;
    int columns_;
    int rows_;
    std::vector<float> openness_;
    int covered_ = 0;
};

class TreePlacer {
public:
    TreePlacer(const StandSettings& stand, const ForestGround& ground)
        : stand_(stand),
          ground_(ground),
          random_(stand.seed, Stream::Woods),
          vigour_(stand.seed, Stream::Scrub, 220, 2),
          canopy_(stand) {}

    std::vector<TreeParameters> plant() {
        const std::size_t maxTreeCount = stand_.counts ? stand_.counts->trees : kMaxBranches;
        // Clearings may make the cover unreachable, so consecutive failures end the search.
        for (int failures = 0; failures < 200 && trees_.size() < maxTreeCount;) {
            if (canopy_.cover() >= stand_.cover)
                break;
            const bool isFirst = trees_.empty() && failures == 0;
            failures = plantTree(isFirst ? vec3(0) : drawOpenPosition()) ? 0 : failures + 1;
        }
        const float coveredArea = canopy_.cover() * stand_.width * stand_.length;
        const std::size_t total =
            stand_.counts ? maxTreeCount
                          : trees_.size() + static_cast<int>(coveredArea * stand_.undergrowth);
        for (int failures = 0; failures < 10'000 && trees_.size() < total;)
            failures = plantUndergrowth(drawPosition()) ? 0 : failures + 1;
        return std::move(trees_);
    }

private:
    vec3 drawPosition() {
        return drawVector(random_) * vec3(stand_.width / 2, 0, stand_.length / 2);
    }

    vec3 drawOpenPosition() {
        vec3 best = drawPosition();
        for (int tries = 1; tries < kCandidateCount; ++tries) {
            const vec3 other = drawPosition();
            if (canopy_.getOpenness(other) > canopy_.getOpenness(best))
                best = other;
        }
        return best;
    }

    Species drawSpecies() {
        return drawUniform(random_, 0, 0.9999F) < stand_.broadleaves ? Species::Broadleaf
                                                                     : Species::Conifer;
    }

    bool plantTree(vec3 position) {
        const Species species = drawSpecies();
        const float vigour = 0.72F + 0.36F * sampleNoise(vigour_, position.x, position.z);
        const float stature = drawUniform(random_, 0.7F, species == Species::Conifer ? 1.2F : 1.0F);
        if (canopy_.getOpenness(position) < 1 ||
            !add(species, position, stand_.height * vigour * stature))
            return false;
        canopy_.add(trees_.back());
        return true;
    }

    bool plantUndergrowth(vec3 position) {
        const float openness = canopy_.getOpenness(position);
        if (openness < 0.25F || openness > 1)
            return false;
        if (drawUniform(random_, 0, 0.9999F) < stand_.shrubs)
            return add(Species::Shrub, position, drawUniform(random_, 0.7F, 1.7F));
        const Species species = drawSpecies();
        return add(species, position, stand_.height * drawUniform(random_, 0.14F, 0.42F));
    }

    bool add(Species species, vec3 position, float height) {
        float crownRadius = 0.65F * height;
        if (species != Species::Shrub)
            crownRadius = 0.3F + height * (species == Species::Conifer ? 0.185F : 0.27F);
        for (const ForestArea& clearing : stand_.clearings) {
            if (getDistanceToArea(clearing, position) < crownRadius)
                return false;
        }
        const float moisture =
            std::min(stand_.moisture * drawUniform(random_, 0.8F, 1.2F), TreePlan::kMaxMoisture);
        position.y = ground_.heightAt(position.x, position.z);
        trees_.push_back({{species, moisture}, position, height, crownRadius});
        return true;
    }

    const StandSettings& stand_;
    const ForestGround& ground_;
    SeededRandom random_;
    Noise vigour_;
    Canopy canopy_;
    std::vector<TreeParameters> trees_;
};

/// The modules that a tree has beyond kMinModulesPerTree at the default level of detail.
double estimateExtraModules(const TreeParameters& tree) {
    return 11.0 * std::pow(std::min(tree.height * tree.crownRadius, 60.0F), 0.92F);
}

void growTrees(ForestPlan& plan, const std::vector<TreeParameters>& trees,
               const StandSettings& stand) {
    double extraModules = 0;
    for (const TreeParameters& tree : trees)
        extraModules += estimateExtraModules(tree);
    const double minModules = kMinModulesPerTree * static_cast<double>(trees.size());
    const double modules = stand.counts ? stand.counts->modules : minModules + extraModules;
    const double branches = stand.counts ? stand.counts->branches : modules * kBranchesPerModule;
    if (branches > kMaxBranches)
        fail(ErrorCode::LimitExceeded, "this stand would have {:.0f} branches; the limit is {}",
             branches, kMaxBranches);
    plan.nodes.reserve(static_cast<std::size_t>(modules + branches));

    // Rounding errors are carried over to the next tree.
    double moduleTarget = 0;
    int modulesGrown = 0;
    int branchesGrown = 0;
    for (const TreeParameters& tree : trees) {
        moduleTarget +=
            kMinModulesPerTree + (modules - minModules) * estimateExtraModules(tree) / extraModules;
        const int moduleCount = std::max(static_cast<int>(std::lround(moduleTarget)) - modulesGrown,
                                         kMinModulesPerTree);
        modulesGrown += moduleCount;
        const auto branchTarget = static_cast<int>(std::lround(branches * modulesGrown / modules));
        SeededRandom random(stand.seed, Stream::Trees, static_cast<int>(plan.trees.size()));
        branchesGrown += growTree(plan, tree, moduleCount, branchTarget - branchesGrown, random);
    }
}

} // namespace
} // namespace wildfire::scene

namespace wildfire {

ForestPlan growStand(const StandSettings& settings) {
    scene::validateStand(settings);
    ForestPlan plan = {.ground = scene::generateGround(settings)};
    if (settings.litterMoisture)
        plan.ground.litterMoisture = {.values = {*settings.litterMoisture}};
    scene::growTrees(plan, scene::TreePlacer(settings, plan.ground).plant(), settings);
    return plan;
}

} // namespace wildfire
