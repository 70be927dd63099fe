// Generates a Douglas fir with separate modules for each wood diameter class, in the mass fractions
// that NIST measured.
#include <wildfire/forest/growth.hpp>

#include "base/fields.hpp"
#include "forest/scenarios/tree_builder.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scene {
namespace {

constexpr float kNeedleFraction = 0.64F;
constexpr int kBranchesPerTwig = 7;
constexpr float kSprayLengthRatio = 2.55F; ///< A spray's total branch length over its axis length.

/// One diameter class of wood.
struct SizeClass {
    float fraction; ///< Of the fine fuel.
    float radius;
};

constexpr SizeClass kLimbs = {0.15F, 0.004F};
constexpr SizeClass kShoots = {0.10F, 0.00225F};
constexpr SizeClass kTwigs = {0.11F, 0.001F};

struct Stem {
    NodeIndex joint;
    vec3 direction;
};

class FirGenerator {
public:
    FirGenerator(ForestPlan& plan, const FirSettings& fir)
        : plan_(plan),
          fir_(fir),
          dryMass_(fir.mass / (1 + fir.moisture)),
          fineMass_(dryMass_ * fir.fineFuel),
          builder_(plan, {Species::Conifer, fir.moisture, kNeedleFraction * fineMass_}),
          random_(fir.seed, Stream::Trees) {}

    void grow() {
        const std::vector<NodeIndex> whorls = growTrunk();
        scaleToMass(dryMass_ - fineMass_);
        const std::vector<Stem> limbs = growLimbs(whorls);
        scaleToMass(fineMass_ * kLimbs.fraction);
        const std::vector<Stem> shoots = growShoots(limbs);
        scaleToMass(fineMass_ * kShoots.fraction);
        growTwigs(shoots);
        scaleToMass(fineMass_ * kTwigs.fraction);
    }

private:
    /// The number of pieces of `length` that make up the mass of `sizeClass`.
    int countPieces(SizeClass sizeClass, float length) const {
        const float section = kTwoPi / 2 * sizeClass.radius * sizeClass.radius;
        const float metres =
            fineMass_ * sizeClass.fraction / (woodDensity(Species::Conifer) * section);
        return std::max(1, static_cast<int>(std::lround(metres / length)));
    }

    /// Scales the radii of the nodes added since the last call so that their mass equals `mass`.
    void scaleToMass(float mass) {
        double volume = 0;
        for (auto joint = firstUnscaled_; joint < std::ssize(plan_.nodes); ++joint) {
            const NodePlan& node = plan_.nodes[joint];
            if (node.parent < 0)
                continue;
            const float base = plan_.nodes[node.parent].radius;
            volume +=
                kTwoPi / 6 *
                glm::distance(builder_.getPosition(joint), builder_.getPosition(node.parent)) *
                (base * base + base * node.radius + node.radius * node.radius);
        }
        const double scale = std::sqrt(mass / (woodDensity(Species::Conifer) * volume));
        for (; firstUnscaled_ < std::ssize(plan_.nodes); ++firstUnscaled_)
            plan_.nodes[firstUnscaled_].radius *= static_cast<float>(scale);
    }

    std::vector<NodeIndex> growTrunk() {
        constexpr int kWhorls = 24;
        std::vector<NodeIndex> whorls;
        NodeIndex joint = builder_.addRoot(vec3(0), 1);
        for (int whorl = 0; whorl <= kWhorls; ++whorl) {
            const float below = fir_.crownHeight * (1 - static_cast<float>(whorl) / kWhorls);
            const float radius = 0.04F + 0.96F * std::pow(below / fir_.height, 0.8F);
            joint = builder_.extend(joint, kUp * (fir_.height - below), radius);
            whorls.push_back(joint);
            if (whorl % 3 == 0 && whorl < kWhorls)
                joint = builder_.fork(joint, radius);
        }
        return whorls;
    }

    std::vector<Stem> growLimbs(const std::vector<NodeIndex>& whorls) {
        // Shoots and twigs make up the rest of the crown's width.
        const float maxLength = 0.38F * fir_.crownWidth;
        const int count = countPieces(kLimbs, 0.64F * maxLength);
        std::vector<Stem> stems;
        for (int limb = 0; limb < count; ++limb) {
            const float rank = (static_cast<float>(limb) + 0.5F) / static_cast<float>(count);
            const float up = 0.04F + 0.9F * std::pow(rank, 1.3F);
            NodeIndex joint = whorls[static_cast<int>(up * static_cast<float>(whorls.size()))];
            const float reach = maxLength * (1.04F - up) * drawUniform(random_, 0.9F, 1.1F);
            const LimbCurve curve = makeConiferLimb(
                builder_.getPosition(joint),
                getHorizontalDirection(kGoldenAngle * static_cast<float>(limb)) * reach,
                0.55F + 0.45F * up);
            const int segments = 1 + static_cast<int>(7 * reach / maxLength);
            for (int segment = 0; segment < segments; ++segment) {
                const float along = static_cast<float>(segment + 1) / static_cast<float>(segments);
                if (segment % 2 == 0)
                    joint = builder_.fork(joint, kLimbs.radius);
                joint = builder_.extend(joint, curve.at(along), kLimbs.radius);
                stems.push_back({joint, curve.direction(along)});
                // Shoots also grow inwards from the first joint, or the crown would be hollow.
                if (segment == 0)
                    stems.push_back({joint, -curve.direction(along)});
            }
        }
        return stems;
    }

    /// The attachment point and direction of item `number` of `count`, spread evenly over `stems`.
    Stem pickAttachment(const std::vector<Stem>& stems, int number, int count) {
        const Stem& stem = stems[static_cast<std::size_t>(number) * stems.size() / count];
        const vec3 left = glm::cross(stem.direction, kUp) * (number % 2 == 0 ? 0.9F : -0.9F);
        return {stem.joint, glm::normalize(stem.direction + left + 0.5F * drawVector(random_))};
    }

    std::vector<Stem> growShoots(const std::vector<Stem>& limbs) {
        const float length = 0.1F * fir_.crownWidth;
        const int count = countPieces(kShoots, length);
        std::vector<Stem> stems;
        for (int shoot = 0; shoot < count; ++shoot) {
            const Stem start = pickAttachment(limbs, shoot, count);
            NodeIndex joint = builder_.fork(start.joint, kShoots.radius);
            for (int half = 0; half < 2; ++half) {
                const vec3 end = builder_.getPosition(joint) + start.direction * length / 2.0F;
                joint = builder_.extend(joint, end, kShoots.radius);
                stems.push_back({joint, start.direction});
            }
        }
        return stems;
    }

    void growTwigs(const std::vector<Stem>& shoots) {
        const float length = 0.075F * fir_.crownWidth;
        const int count = countPieces(kTwigs, kSprayLengthRatio * length);
        for (int twig = 0; twig < count; ++twig) {
            const Stem start = pickAttachment(shoots, twig, count);
            builder_.addSpray(
                start.joint,
                {start.direction, length, kTwigs.radius, kTwigs.radius, kBranchesPerTwig, true},
                random_);
        }
    }

    ForestPlan& plan_;
    const FirSettings& fir_;
    float dryMass_;
    float fineMass_;
    TreeBuilder builder_;
    SeededRandom random_;
    NodeIndex firstUnscaled_ = 0;
};

} // namespace
} // namespace wildfire::scene

namespace wildfire {

ForestPlan growDouglasFir(const FirSettings& settings) {
    validateFields(settings);
    if (settings.crownHeight > settings.height)
        fail(ErrorCode::InvalidArgument, "crownHeight is {}, but must be at most height, {}",
             settings.crownHeight, settings.height);
    ForestPlan plan = {.ground = {.litter = {.values = {0}}}};
    scene::FirGenerator(plan, settings).grow();
    return plan;
}

} // namespace wildfire
