// The soak test's interface to a solver or a world.
#pragma once

#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/save.hpp>
#include <wildfire/schedule.hpp>

#include <functional>
#include <memory>
#include <ostream>
#include <random>
#include <vector>

namespace wildfire::test {

/// A random number generator that is deterministic across platforms.
class SoakRandom {
public:
    explicit SoakRandom(std::uint32_t seed) : engine_(seed) {}

    int below(int count) { return static_cast<int>(engine_() % count); }
    bool oneIn(int count) { return below(count) == 0; }

    /// From `-limit` to `limit`.
    float around(float limit) { return limit * static_cast<float>(below(2001) - 1000) / 1000; }

    /// Mostly the next tick, and sometimes one far enough to wait in a save.
    Schedule after(std::uint64_t tick) { return {.tick = tick + 1 + (oneIn(4) ? below(80) : 0)}; }

private:
    std::mt19937 engine_;
};

/// A solver, with a host that knows its state only from what the ticks report.
class Subject {
public:
    virtual ~Subject() = default;

    /// Queues a few changes, and runs the ticks.
    virtual void play(SoakRandom& random, int ticks) = 0;

    /// Fails the test if the state reconstructed from the reports is wrong.
    virtual void checkReports() const = 0;

    /// Returns the function that restores it, or an empty one if the subject has no checkpoints.
    using RestoreFunction = std::function<void()>;
    virtual RestoreFunction createCheckpoint() { return {}; }

    virtual std::uint64_t tickCount() const = 0;
    virtual Digest digest() const = 0;
    virtual Save save() const = 0;
    virtual std::uint64_t deviceBytes() const = 0;

    /// The number of deltas and events received, so that an idle soak cannot pass.
    std::uint64_t reports() const { return reports_; }

protected:
    void countReports(std::size_t count) { reports_ += count; }

private:
    std::uint64_t reports_ = 0;
};

/// A replica runs alongside its original for one round, with sleeping disabled.
enum class Role { Original, Replica };

struct SubjectKind {
    const char* name;

    /// Creates a small world whose tick count is `tick`.
    Save (*start)(const Device& device, std::uint64_t tick);
    std::unique_ptr<Subject> (*load)(const Device& device, const Save& save, Role role);
};

inline void PrintTo(const SubjectKind& kind, std::ostream* stream) {
    *stream << kind.name;
}

template <typename Kind>
std::unique_ptr<Subject> loadAs(const Device& device, const Save& save, Role role) {
    return std::make_unique<Kind>(device, save, role);
}

SubjectKind fireSubject();
SubjectKind forestSubject();
SubjectKind sandSubject();
SubjectKind waterSubject();
SubjectKind worldSubject();
SubjectKind makeFireWindowSubject();
SubjectKind makeSandWindowSubject();
SubjectKind makeFloodSubject();

/// Each moves a snapshot of tick 0, with its queue, to another tick.
ForestSnapshot withTickCount(std::uint64_t tick, const ForestSnapshot& snapshot);
WaterSnapshot withTickCount(std::uint64_t tick, const WaterSnapshot& snapshot);
Save withTickCount(std::uint64_t tick, Save worldSave);

/// Applies deltas of cells or of transport. False if one does not start from the word there.
template <typename Word, typename Deltas>
bool applyDeltas(std::vector<Word>& words, const Deltas& deltas) {
    bool isConsistent = true;
    for (const auto& delta : deltas) {
        isConsistent = isConsistent && words.at(delta.index) == delta.before;
        words.at(delta.index) = delta.after;
    }
    return isConsistent;
}

} // namespace wildfire::test
