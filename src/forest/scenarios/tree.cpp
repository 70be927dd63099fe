#include "forest/scenarios/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::scene {
namespace {

constexpr int kLimbSegments = 4;
constexpr int kMaxSprayBranches = 40;
constexpr float kTwigRadius = 0.0012F;

/// The shape parameters of a species. Lengths are fractions of the tree's height.
struct SpeciesShape {
    float crownBase;
    float trunkTop;
    float slenderness; ///< The trunk's radius.
    float crookedness;
    int modulesPerLimb; ///< The limb's own module and its sprays.
};

SpeciesShape getSpeciesShape(Species species) {
    switch (species) {
    case Species::Conifer:
        return {0.16F, 1, 0.0085F, 0.001F, 3};
    case Species::Broadleaf:
        return {0.22F, 0.8F, 0.0095F, 0.012F, 7};
    default:
        return {0.04F, 0.35F, 0.012F, 0.02F, 3};
    }
}

/// Where a spray may start.
struct Bud {
    NodeIndex joint;
    vec3 direction;
    float sprayLength;
};

class TreeGenerator {
public:
    TreeGenerator(ForestPlan& plan, const TreeParameters& tree, SeededRandom& random)
        : builder_(plan, tree.kind),
          tree_(tree),
          shape_(getSpeciesShape(tree.kind.species)),
          isConifer_(tree.kind.species == Species::Conifer),
          random_(random) {
        shape_.crownBase *= drawUniform(random, 0.6F, 1.5F);
    }

    int grow(int modules, int branches) {
        const int trunkModules = std::clamp(modules / 24, 1, 8);
        const int limbs = std::max(2, (modules - trunkModules) / shape_.modulesPerLimb);
        growTrunk(trunkModules, std::clamp(isConifer_ ? limbs * 3 / 4 : limbs / 3, 3, 48));
        const float firstAngle = drawUniform(random_, 0, kTwoPi);
        for (int limb = 0; limb < limbs; ++limb) {
            const float rank = (static_cast<float>(limb) + 0.5F) / static_cast<float>(limbs);
            growLimb(rank, firstAngle + kGoldenAngle * static_cast<float>(limb));
        }
        const int sprays = modules - trunkModules - limbs;
        for (int spray = 0; spray < sprays; ++spray) {
            const int budget = (branches - builder_.branches()) / (sprays - spray);
            growSpray(buds_[spray % limbs], spray / limbs,
                      std::clamp(budget, 1, kMaxSprayBranches));
        }
        return builder_.branches();
    }

private:
    using Buds = std::array<Bud, kLimbSegments>;

    /// The whorls are the nodes from the crown's base upwards.
    void growTrunk(int modules, int whorls) {
        const float height = tree_.height;
        const float girth = height * shape_.slenderness;
        const vec3 lean = drawVector(random_) * vec3(0.025F, 0, 0.025F);
        NodeIndex joint = builder_.addRoot(tree_.foot, 1.15F * girth);
        int module = 0;
        for (int whorl = 0; whorl <= whorls; ++whorl) {
            const float along = static_cast<float>(whorl) / static_cast<float>(whorls);
            const float up = std::lerp(shape_.crownBase, shape_.trunkTop, along);
            const vec3 offset = (kUp + lean) * up + drawVector(random_) * shape_.crookedness;
            const float radius = std::max(girth * (1 - 0.96F * up / shape_.trunkTop), 0.002F);
            joint = builder_.extend(joint, tree_.foot + offset * height, radius, whorl == whorls);
            if (whorl == whorls)
                break;
            whorls_.push_back(joint);
            if ((whorl + 1) * modules / (whorls + 1) > module) {
                ++module;
                joint = builder_.fork(joint, radius);
            }
        }
    }

    /// A limb towards a point on the surface of a rounded crown.
    LimbCurve makeRoundedLimb(vec3 start, float rank, float angle) {
        const bool isShrub = tree_.kind.species == Species::Shrub;
        const float centre = isShrub ? 0.25F : 0.52F;
        const float rise = std::lerp(isShrub ? 0.0F : -0.45F, 1.0F, rank);
        const vec3 shell =
            getHorizontalDirection(angle) * tree_.crownRadius * std::sqrt(1 - rise * rise) +
            kUp * tree_.height * (1 - centre) * rise;
        const float lobes = 1 + 0.2F * std::sin(2 * angle + 7 * rise) * (1 - rise * rise);
        const vec3 tip = tree_.foot + kUp * tree_.height * centre +
                         shell * lobes * drawUniform(random_, 0.55F, 0.95F);
        const vec3 bend = start + (tip - start) * vec3(0.6F, 0.35F, 0.6F);
        return {start, bend + drawVector(random_) * 0.1F * tree_.crownRadius, tip};
    }

    /// `rank` is 0 for the lowest limb and 1 for the highest.
    void growLimb(float rank, float angle) {
        // A cone has more room for limbs low down.
        const float up = isConifer_ ? std::pow(rank, 1.05F) : rank;
        const NodeIndex whorl = whorls_[static_cast<int>(up * static_cast<float>(whorls_.size()))];
        const vec3 start = builder_.getPosition(whorl);
        const float reach =
            tree_.crownRadius * (1 - 0.95F * up) * drawUniform(random_, 0.72F, 1.1F);
        LimbCurve curve = isConifer_
                              ? makeConiferLimb(start, getHorizontalDirection(angle) * reach, up)
                              : makeRoundedLimb(start, rank, angle);
        curve.tip.y += reach * drawUniform(random_, -0.14F, 0.14F);
        curve.tip.y = std::max(curve.tip.y, tree_.foot.y + 0.15F);

        const float length = glm::distance(curve.start, curve.tip);
        const float girth = 0.002F + length * (isConifer_ ? 0.006F : 0.008F);
        const float sprayLength =
            isConifer_ ? 0.33F * length + 0.06F * tree_.crownRadius : 0.4F * tree_.crownRadius;
        NodeIndex joint = builder_.fork(whorl, girth);
        Buds& buds = buds_.emplace_back();
        for (int segment = 0; segment < kLimbSegments; ++segment) {
            const float along = static_cast<float>(segment + 1) / kLimbSegments;
            joint = builder_.extend(joint, curve.at(along) + drawVector(random_) * 0.02F * length,
                                    std::lerp(girth, 1.5F * kTwigRadius, along),
                                    segment >= (isConifer_ ? 1 : 3));
            buds.at(segment) = {joint, curve.direction(along), sprayLength};
        }
    }

    /// `sprayIndex` is the number of sprays that the limb already has.
    void growSpray(const Buds& buds, int sprayIndex, int branches) {
        constexpr std::array kConiferOrder = {1, 1, 2, 0, 0, 2};
        constexpr std::array kRoundedOrder = {3, 2, 3, 2, 1, 3};
        const Bud& bud = buds.at((isConifer_ ? kConiferOrder : kRoundedOrder).at(sprayIndex % 6));
        const vec3 left = glm::normalize(glm::cross(bud.direction, kUp + vec3(0.01F, 0, 0)));
        const vec3 aside = left * (sprayIndex % 2 == 0 ? 0.8F : -0.8F);
        const vec3 scatter = drawVector(random_) * (isConifer_ ? 0.35F : 0.9F);
        const float length = bud.sprayLength * drawUniform(random_, 0.8F, 1.2F);
        builder_.addSpray(
            bud.joint,
            {.direction = bud.direction + aside + scatter + kUp * (isConifer_ ? -0.35F : 0.1F),
             .length = length,
             .radius = kTwigRadius + 0.003F * length,
             .tipRadius = kTwigRadius,
             .branches = branches,
             .isFlat = isConifer_},
            random_);
    }

    TreeBuilder builder_;
    const TreeParameters& tree_;
    SpeciesShape shape_;
    bool isConifer_;
    SeededRandom& random_;
    std::vector<NodeIndex> whorls_;
    std::vector<Buds> buds_; ///< For each limb.
};

} // namespace

int growTree(ForestPlan& plan, const TreeParameters& tree, int modules, int branches,
             SeededRandom& random) {
    return TreeGenerator(plan, tree, random).grow(modules, branches);
}

} // namespace wildfire::scene
