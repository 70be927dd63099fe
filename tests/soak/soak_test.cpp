// Long runs with random changes, saves and loads. WILDFIRE_SOAK_TICKS sets their length.
#include "subject.hpp"

#include "base/system.hpp"
#include "forest/archive.hpp"
#include "support/require_value.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/renderer.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include <malloc.h>

namespace wildfire::test {
namespace {

constexpr int kRoundTicks = 50;

/// The tick counts at which a uint16, a float, an int and a uint32 overflow or lose precision.
constexpr std::array kCounterLimits = {1ULL << 16U, 1ULL << 24U, 1ULL << 31U, 1ULL << 32U};

void runRound(Subject& subject, std::uint32_t round) {
    SoakRandom random(round);
    for (int left = kRoundTicks; left > 0;) {
        const int ticks = std::min(1 + random.below(8), left);
        subject.play(random, ticks);
        left -= ticks;
    }
    subject.checkReports();
}

/// A replica is loaded from the original's save, and must reach the same digest. An original with
/// checkpoints first runs other changes, and rolls those back.
void runRoundWithReplica(const Device& device, const SubjectKind& kind, Subject& original,
                         std::uint32_t round) {
    const std::unique_ptr<Subject> replica =
        kind.load(device, decodeSave(encodeSave(original.save())), Role::Replica);
    if (const Subject::RestoreFunction restore = original.createCheckpoint()) {
        runRound(original, ~round);
        restore();
    }
    runRound(original, round);
    runRound(*replica, round);
    EXPECT_EQ(replica->tickCount(), original.tickCount());
    EXPECT_EQ(replica->digest().hex(), original.digest().hex()) << "tick " << original.tickCount();
}

/// Returns the subject as it is after the three rounds, the second of which passes the
/// counterLimit.
std::unique_ptr<Subject> runAcrossLimit(const Device& device, const SubjectKind& kind,
                                        std::uint64_t counterLimit) {
    constexpr std::uint32_t kRounds = 3;
    const std::uint64_t start = counterLimit - kRounds * kRoundTicks / 2;
    std::unique_ptr<Subject> subject = kind.load(device, kind.start(device, start), Role::Original);
    for (std::uint32_t round = 0; round < kRounds; ++round)
        runRoundWithReplica(device, kind, *subject, round);
    EXPECT_EQ(subject->tickCount(), start + std::uint64_t{kRounds} * kRoundTicks);
    EXPECT_GT(subject->reports(), 0U);
    return subject;
}

/// The most bytes held at the end of any round. A software driver's memory is on the heap too.
struct Footprint {
    std::uint64_t heap = 0;
    std::uint64_t device = 0;

    void measure(const Subject& subject) {
        const struct mallinfo2 use = mallinfo2();
        heap = std::max<std::uint64_t>(heap, use.uordblks + use.hblkhd);
        device = std::max(device, subject.deviceBytes());
    }
};

/// The validation layer's own records grow with the submissions, on the heap that is measured.
/// The CPU back end opens Vulkan only when a forest needs it, so this must outlive the subject.
class ValidationPause {
public:
    ValidationPause() { setenv("WILDFIRE_VALIDATION", "0", 1); }
    ~ValidationPause() { setenv("WILDFIRE_VALIDATION", previous_.c_str(), 1); }
    ValidationPause(const ValidationPause&) = delete;
    ValidationPause& operator=(const ValidationPause&) = delete;

private:
    std::string previous_ = system::getEnvironmentVariable("WILDFIRE_VALIDATION").value_or("0");
};

using Soak = testing::TestWithParam<SubjectKind>;

TEST_P(Soak, LongRunIsConsistentInBoundedMemory) {
    constexpr std::uint32_t kRoundsBetweenLoads = 4;
    constexpr std::uint64_t kSlackBytes = std::uint64_t{128} << 10U;
    const int ticks =
        std::stoi(system::getEnvironmentVariable("WILDFIRE_SOAK_TICKS").value_or("1000"));
    const auto rounds = static_cast<std::uint32_t>(ticks / kRoundTicks);

    const ValidationPause pause;
    const Device device;
    const SubjectKind& kind = GetParam();
    const std::unique_ptr<Subject> subject =
        kind.load(device, kind.start(device, 0), Role::Original);
    Footprint firstHalf;
    Footprint secondHalf;
    for (std::uint32_t round = 0; round < rounds && !HasFailure(); ++round) {
        if (round % kRoundsBetweenLoads == 0)
            runRoundWithReplica(device, kind, *subject, round);
        else
            runRound(*subject, round);
        (round < rounds / 2 ? firstHalf : secondHalf).measure(*subject);
    }
    EXPECT_GT(subject->reports(), 0U);
    EXPECT_LE(secondHalf.heap, firstHalf.heap + kSlackBytes);
    EXPECT_LE(secondHalf.device, firstHalf.device + kSlackBytes);
    RecordProperty("reports", std::to_string(subject->reports()));
    RecordProperty("heapGrowth",
                   std::to_string(static_cast<std::int64_t>(secondHalf.heap - firstHalf.heap)));
    RecordProperty("deviceGrowth",
                   std::to_string(static_cast<std::int64_t>(secondHalf.device - firstHalf.device)));
}

TEST_P(Soak, TickCountCrossesNarrowCounterLimits) {
    const Device device;
    for (const std::uint64_t counterLimit : kCounterLimits) {
        SCOPED_TRACE(counterLimit);
        runAcrossLimit(device, GetParam(), counterLimit);
    }
}

INSTANTIATE_TEST_SUITE_P(Of, Soak,
                         testing::Values(fireSubject(), forestSubject(), sandSubject(),
                                         waterSubject(), worldSubject(), makeFireWindowSubject(),
                                         makeSandWindowSubject(), makeFloodSubject()),
                         [](const auto& test) { return test.param.name; });

TEST(LateTicks, ForestWithoutGustsOrFirebrandsIsIndependentOfTickCount) {
    SubjectKind steady = forestSubject();
    steady.start = [](const Device& device, std::uint64_t tick) {
        Save save = forestSubject().start(device, tick);
        forest::State saved = forest::decode(requireValue(save.forest));
        saved.outline.settings.physics.gustiness = 0;
        saved.outline.settings.physics.firebrands = 0;
        return Save{.forest = forest::encode(saved)};
    };
    const Device device;
    EXPECT_EQ(runAcrossLimit(device, steady, 100)->digest().hex(),
              runAcrossLimit(device, steady, kCounterLimits.back())->digest().hex());
}

TEST(LateTicks, RendererFollowsFireAcrossCounterLimits) {
    const Device device;
    for (const std::uint64_t counterLimit : kCounterLimits) {
        Save start = fireSubject().start(device, counterLimit - 3);
        FireSim fire(device, requireValue(start.fire));
        const RenderOptions options = {{48, 32}, Quality::Draft, frame(findAction(fire), {48, 32})};
        Renderer follower(device);
        const Image unlit = follower.draw(fire, options);
        for (int x = 2; x < 32; x += 5) {
            fire.queue({.cell = fire.grid().index(x, 8, 0), .addHeat = 15});
            fire.tick();
            follower.draw(fire, options);
        }
        const Image followed = follower.draw(fire, options);
        EXPECT_FALSE(followed == unlit) << counterLimit;
        EXPECT_TRUE(followed == Renderer(device).draw(fire, options)) << counterLimit;
    }
}

} // namespace
} // namespace wildfire::test
