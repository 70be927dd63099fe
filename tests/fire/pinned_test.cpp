// Results that no device, driver, thread count or tuning of the kernels may move.
#include "fire/worlds.hpp"
#include "support/cpu_variants.hpp"
#include "support/test_files.hpp"

#include "baseline.hpp"

#include <wildfire/fire/capture.hpp>
#include <wildfire/fire/scenarios.hpp>

#include <gtest/gtest.h>

#include <map>

namespace wildfire::test {
namespace {

template <typename Delta>
void accumulateHash(std::uint32_t& sum, std::span<const Delta> deltas) {
    for (const Delta& delta : deltas)
        sum = cellHash(sum + delta.index, delta.before.bits(), delta.after.bits());
}

/// The digest, and a checksum of every delta in the order delivered.
std::string fingerprint(const FireMap& map, Dispatch dispatch, int ticks,
                        const Device& testDevice = device(), const FireRules& rules = {}) {
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.dispatch = dispatch;
    settings.allTransportDeltas = true;
    FireSim fire(testDevice, settings, getFireContent(map));
    std::uint32_t deltas = 0;
    run(fire, ticks, [&](const FireTick& tick) {
        accumulateHash(deltas, tick.cells);
        accumulateHash(deltas, tick.transport);
    });
    return fire.digest().hex() + " " + std::to_string(deltas);
}

void expectPinnedFingerprints(const Device& testDevice) {
    const std::map<std::string, std::string> pinned = {
        {"single-ignition", "bdf56181111867d9 2470563572"},
        {"line-of-fuel", "24dca172f79d7503 2772067027"},
        {"water-barrier", "9b1b7c53a2f3911e 993613186"},
        {"vertical-fuel-column", "20fa039c1a089ada 2856497910"},
        {"sparse-forest", "287fdb8fc3a34413 1422432303"},
        {"building-cluster", "246d2cffb60d30f3 1229634892"},
        {"mixed-terrain", "37141ccc46012c38 1709582427"},
        {"valley", "8717096d59ee689d 2604006107"},
    };
    for (const ScenarioInfo& scenario : listFireScenarios()) {
        const auto pin = pinned.find(scenario.name);
        const std::string expected = pin == pinned.end() ? "a pin" : pin->second;
        EXPECT_EQ(fingerprint(makeFireScenario(scenario.name), Dispatch::Frontier, 60, testDevice),
                  expected)
            << scenario.name << " on " << testDevice.info().name;
    }
}

TEST(Pinned, EveryScenarioHasItsFingerprint) {
    expectPinnedFingerprints(device());
}

TEST(Pinned, EveryDispatchHasTheNaturalFingerprint) {
    FireMap map = makeFireScenario("building-cluster");
    map.wind = {0.6F, 0.3F};
    for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full})
        EXPECT_EQ(fingerprint(map, dispatch, 400, device(), FireRules::natural()),
                  "fc836bd1691b6f16 4070052590");
}

TEST(Pinned, EveryScenarioIsTheSameWithFullDispatch) {
    for (const ScenarioInfo& scenario : listFireScenarios()) {
        const FireMap map = makeFireScenario(scenario.name);
        EXPECT_EQ(fingerprint(map, Dispatch::Full, 6), fingerprint(map, Dispatch::Frontier, 6));
    }
}

TEST(Pinned, EachCpuVariantHasTheFingerprints) {
    for (const Device& variant : createCpuVariants())
        expectPinnedFingerprints(variant);
}

TEST(Pinned, ClassicRulesReproduceEveryCapture) {
    DATA_FILE_OR_SKIP(directory, "captures");
    int captures = 0;
    for (const auto& file : std::filesystem::directory_iterator(directory)) {
        const std::string text = readText(file.path());
        const Capture recorded =
            readCapture({std::as_bytes(std::span(text)), file.path().string()});
        for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full}) {
            const FireSettings settings = {.size = recorded.grid.size(),
                                           .seed = recorded.seed,
                                           .rules = FireRules::classic(),
                                           .dispatch = dispatch};
            FireSim fire(device(), settings, recorded.inputCells());
            Capture actual;
            for (const CaptureTick& expected : recorded.ticks) {
                actual.addTick(fire.tick().cells);
                ASSERT_EQ(actual.ticks.back().cells, expected.cells) << file.path();
            }
            EXPECT_EQ(fire.cells(), recorded.finalCells) << file.path();
        }
        ++captures;
    }
    EXPECT_GE(captures, 4);
}

TEST(Baseline, DoesTheSameWorkAsTheClassicRules) {
    const FireMap map = randomMap({37, 19, 5}, 6, 1);
    FireSim fire(device(), {.size = {37, 19, 5}, .seed = 6, .rules = FireRules::classic()},
                 map.cells);
    bench::Baseline baseline(device(), map.grid, 6, true, map.cells);
    run(fire, 8, [&](const FireTick& tick) {
        baseline.run(1);
        EXPECT_EQ(baseline.deltaCount(), tick.cells.size());
    });
    EXPECT_EQ(baseline.cells(), fire.cells());
}

} // namespace
} // namespace wildfire::test
