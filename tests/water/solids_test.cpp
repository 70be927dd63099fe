// Editing many solids: the sorted list, and the coasts that are updated in part.
#include "water/body_set.hpp"
#include "water/objects.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <ranges>

namespace wildfire::test {
namespace {

/// The host's side of a lake with solids, and no device.
class EditedLake {
public:
    EditedLake() { bodySet_.rebuild(state_.content, kGravity, {}); }

    const WaterContent& getContent() const { return state_.content; }

    std::vector<water::Texel> apply(const std::vector<water::Change>& changes) {
        water::TickChanges due;
        for (const water::Change& change : changes)
            due.changes.push_back({.change = change});
        const water::ChangeEffects result = water::apply(due, state_);
        return getTerrain(bodySet_.rebuild(state_.content, kGravity, result.changedSolids));
    }

    std::vector<water::Texel> rebuildTerrain() const {
        return getTerrain(water::BodySet().rebuild(state_.content, kGravity, {}));
    }

private:
    static constexpr float kGravity = 9.81F;

    static std::vector<water::Texel> getTerrain(const std::vector<water::Upload>& uploads) {
        const auto found =
            std::ranges::find(uploads, water::Upload::Target::Terrain, &water::Upload::target);
        return found != uploads.end() ? found->texels : std::vector<water::Texel>();
    }

    water::WaterObjects state_ =
        water::makeWaterObjects({.bodies = {{.size = {64, 48}, .depth = 4}}});
    water::BodySet bodySet_;
};

WaterSolid makeRandomRock(SolidId id, std::mt19937& random) {
    const auto draw = [&](float min, float max) {
        return std::uniform_real_distribution(min, max)(random);
    };
    WaterSolid rock = {.id = id};
    rock.hull.shape = random() % 2 == 0 ? HullShape::Box : HullShape::Sphere;
    rock.hull.size = {draw(0.1F, 12), draw(1, 3), draw(0.1F, 6)};
    rock.hull.transform.position = {draw(-32, 32), draw(-2, 0), draw(-24, 24)};
    return rock;
}

/// Calls `check(lake, terrain, expectedSolids)` after each of many random batches of edits.
template <typename Check>
void editAtRandom(const Check& check) {
    std::mt19937 random(1);
    EditedLake lake;
    std::map<SolidId, WaterSolid> expected;
    for (int batch = 0; batch < 60; ++batch) {
        std::vector<water::Change> changes;
        for (std::uint32_t count = random() % 8; count > 0; --count) {
            const auto id = static_cast<SolidId>(random() % 40);
            expected.erase(id);
            changes.emplace_back(id);
        }
        for (std::uint32_t count = 1 + random() % 8; count > 0; --count) {
            const auto id = static_cast<SolidId>(random() % 40);
            changes.emplace_back(expected[id] = makeRandomRock(id, random));
        }
        const std::vector<water::Texel> terrain = lake.apply(changes);
        check(lake, terrain, expected);
    }
}

TEST(SolidEdits, TheContentHasTheLatestSolidsInTheOrderOfTheirIds) {
    editAtRandom([](const EditedLake& lake, const auto& /*terrain*/, const auto& expected) {
        EXPECT_TRUE(std::ranges::equal(lake.getContent().solids, std::views::values(expected)));
    });
}

TEST(SolidEdits, IncrementalTerrainEqualsAFullRebuild) {
    editAtRandom([](const EditedLake& lake, const auto& terrain, const auto& /*expected*/) {
        EXPECT_TRUE(terrain == lake.rebuildTerrain());
    });
}

} // namespace
} // namespace wildfire::test
