// Runs the trials of docs/performance.md, for scripts/forest_checks.py. Each line of input is
// "fir", "stand", "litter", "crowning" or "spotting" and any number of NAME=VALUE; each line of
// output is JSON.
#include "base/checks.hpp"
#include "base/format.hpp"
#include "trials.hpp"

#include <iostream>
#include <map>
#include <sstream>

namespace wildfire::test {
namespace {

class TrialValues {
public:
    explicit TrialValues(std::istream& tokens) {
        for (std::string name; std::getline(tokens >> std::ws, name, '=');) {
            if (!(tokens >> values_[name]))
                fail(ErrorCode::InvalidArgument, "\"{}\" needs a number", name);
        }
    }

    float take(const std::string& name, float fallback) {
        const auto entry = values_.extract(name);
        return entry ? entry.mapped() : fallback;
    }

    std::uint32_t takeSeed() { return static_cast<std::uint32_t>(take("seed", 1)); }

    /// Consumes the remaining values, and throws for an unknown name.
    ForestSettings takeSettings() {
        ForestSettings settings = {.timeStep = take("step", 0),
                                   .air = {.cellSize = take("cell", 0)},
                                   .wind = {.x = take("wind", 0)}};
        for (const auto& field : kPhysicsFields)
            settings.physics.*field.member = take(field.name, settings.physics.*field.member);
        if (!values_.empty())
            fail(ErrorCode::InvalidArgument, "the trial has no \"{}\"", values_.begin()->first);
        return settings;
    }

private:
    std::map<std::string, float> values_;
};

std::string measureFir(const Device& device, TrialValues& values) {
    FirTrial trial;
    FirSettings& fir = trial.fir;
    fir = {.height = values.take("height", fir.height),
           .crownHeight = values.take("crownHeight", fir.crownHeight),
           .crownWidth = values.take("crownWidth", fir.crownWidth),
           .mass = values.take("mass", fir.mass),
           .moisture = values.take("moisture", fir.moisture),
           .fineFuel = values.take("fineFuel", fir.fineFuel),
           .seed = values.takeSeed()};
    trial.burner.watts = values.take("burnerWatts", trial.burner.watts);
    trial.burner.seconds = values.take("burnerSeconds", trial.burner.seconds);
    trial.seconds = values.take("seconds", trial.seconds);
    trial.settings = values.takeSettings();
    const FirOutcome outcome = burnFir(device, trial);
    return formatText(R"({{"peak": {:.3f}, "peakTime": {}, "lost": {:.2f}, "rates": [{}]}})",
                      outcome.peakRate, outcome.peakTime, outcome.lost,
                      formatJoined(outcome.lossRates, ", "));
}

std::string measureFront(const Device& device, bool hasTrees, TrialValues& values) {
    StandSettings stand;
    stand = {.width = values.take("width", 100),
             .length = values.take("length", 40),
             .cover = values.take("cover", stand.cover),
             .height = values.take("height", stand.height),
             .moisture = values.take("moisture", hasTrees ? stand.moisture : 0.08F),
             .slope = values.take("slope", 0),
             .seed = values.takeSeed()};
    if (const float litterMoisture = values.take("litterMoisture", -1); litterMoisture >= 0)
        stand.litterMoisture = litterMoisture;
    stand.undergrowth = values.take("undergrowth", stand.undergrowth);
    const auto band = [&](float width) {
        return ForestArea{.z = -stand.length, .radius = width / 2, .sweepZ = 2 * stand.length};
    };
    FrontTrial trial;
    if (const float gap = values.take("gap", 0); gap > 0)
        stand.clearings = {band(gap)};
    if (const float wet = values.take("wet", 0); wet > 0)
        trial.barriers = {ForestWater{.area = band(wet)}};
    trial.seconds = values.take("seconds", trial.seconds);
    trial.ignitionHeight = values.take("ignitionHeight", trial.ignitionHeight);
    trial.settings = values.takeSettings();
    trial.settings.seed = stand.seed;
    const Forest forest =
        hasTrees ? Forest(growStand(stand))
                 : makeLitterSlope(stand.width, stand.length, stand.slope, stand.moisture);
    const FrontOutcome outcome = runFront(device, forest, trial);
    return formatText(R"({{"speed": {:.3f}, "reached": {:.1f}, "lit": {:.3f}, "canopy": {:.3f}, )"
                      R"("megawatts": {:.0f}, )"
                      R"("firebrand": {:.0f}, "fallen": {:.3f}, "toppled": {:.3f}, )"
                      R"("toppledCanopy": {:.3f}, )"
                      R"("seconds": {:.0f}, "out": {}}})",
                      outcome.speed, outcome.reached, outcome.litFraction, outcome.canopyFraction,
                      outcome.peakWatts / 1e6, outcome.farthestFirebrand, outcome.fallenFraction,
                      outcome.toppledFraction, outcome.toppledCanopyFraction, outcome.seconds,
                      outcome.wentOut);
}

std::string measureLine(const Device& device, const std::string& line) {
    std::istringstream tokens(line);
    std::string kind;
    tokens >> kind;
    TrialValues values(tokens);
    if (kind == "fir")
        return measureFir(device, values);
    if (kind == "crowning") {
        const float intensity = values.take("intensity", 1000);
        const float moisture = values.take("moisture", 1);
        return formatText(
            R"({{"height": {:.1f}}})",
            measureCrowningHeight(device, intensity, moisture, values.takeSettings()));
    }
    if (kind == "spotting") {
        const float height = values.take("height", 11);
        const auto [farthest, albini] = measureSpotting(device, height, values.takeSettings());
        return formatText(R"({{"farthest": {:.0f}, "albini": {:.0f}}})", farthest, albini);
    }
    if (kind != "stand" && kind != "litter")
        fail(ErrorCode::InvalidArgument,
             "a trial is fir, stand, litter, crowning or spotting, not \"{}\"", kind);
    return measureFront(device, kind == "stand", values);
}

} // namespace
} // namespace wildfire::test

int main() {
    try {
        const wildfire::Device device;
        std::cerr << "On " << device.info().name << '\n';
        for (std::string line; std::getline(std::cin, line);)
            std::cout << wildfire::test::measureLine(device, line) << '\n' << std::flush;
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
