// Compares a run that is restored at random with an uninterrupted one.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <vector>

namespace wildfire::test {

/// A `Subject` has tickCount(), createCheckpoint(), restoreCheckpoint(checkpoint) and getState(),
/// which is comparable. Its step(seed) applies inputs that depend only on `seed` and its state, and
/// ticks. `restored` takes random branches, which each later restore must undo, and is left on the
/// uninterrupted run's last tick.
template <typename Subject>
void checkRandomRestores(Subject& uninterrupted, Subject& restored, std::uint32_t seed,
                         std::uint32_t tickCount) {
    constexpr std::size_t kMaxCheckpointCount = 6;
    const auto getInputSeed = [&](const Subject& subject) {
        return 1000 * seed + static_cast<std::uint32_t>(subject.tickCount());
    };
    std::vector expected = {uninterrupted.getState()};
    while (uninterrupted.tickCount() < tickCount) {
        uninterrupted.step(getInputSeed(uninterrupted));
        expected.push_back(uninterrupted.getState());
    }

    std::mt19937 random(seed);
    std::vector checkpoints = {restored.createCheckpoint()};
    while (restored.tickCount() < tickCount) {
        restored.step(getInputSeed(restored));
        ASSERT_EQ(restored.getState(), expected[restored.tickCount()])
            << "after tick " << restored.tickCount();
        if (random() % 2 == 0)
            checkpoints.push_back(restored.createCheckpoint());
        if (checkpoints.size() > kMaxCheckpointCount)
            checkpoints.erase(checkpoints.begin() + random() % (kMaxCheckpointCount / 2));
        if (random() % 12 != 0)
            continue;
        for (int restoreCount = 0; restoreCount < 3; ++restoreCount) {
            for (auto left = random() % 4; left > 0; --left)
                restored.step(static_cast<std::uint32_t>(random()));
            restored.restoreCheckpoint(checkpoints[random() % checkpoints.size()]);
            ASSERT_EQ(restored.getState(), expected[restored.tickCount()])
                << "after a restore to tick " << restored.tickCount();
        }
    }
}

} // namespace wildfire::test
