// The experiments of docs/performance.md, for the tests and for the program that reports
// them.
#pragma once

#include "base/fields.hpp"

#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>

namespace wildfire::test {

inline constexpr auto kPhysicsFields =
    listFields<ForestPhysics, float>([](auto field) { return field; });

/// Ticks for approximately `seconds`, in submissions of one second.
void runFor(ForestSim& sim, double seconds);

struct FirTrial {
    FirSettings fir = {};
    ForestBurner burner = {};
    ForestSettings settings = {};
    float seconds = 40;
};

struct FirOutcome {
    std::vector<double> lossRates; ///< kg/s, over each second.
    double peakRate = 0;
    double peakTime = 0;
    double lost = 0;
};

FirOutcome burnFir(const Device& device, const FirTrial& trial);

/// A fire ignited along the plot's minimum x. It runs until it goes out or nears the other end.
struct FrontTrial {
    ForestSettings settings = {};
    std::vector<ForestChange> barriers = {};
    float seconds = 300;
    float ignitionHeight = ForestIgnition().height;
};

struct FrontOutcome {
    double speed = 0;          ///< m/s along x, over the last two thirds of its path.
    double reached = 0;        ///< Maximum x of an ignited module or, without trees, of litter.
    double litFraction = 0;    ///< Of the foliage.
    double canopyFraction = 0; ///< The same for the foliage more than 6 m above its tree's foot.
    double peakWatts = 0;
    double farthestFirebrand = 0;     ///< Its maximum x.
    double fallenFraction = 0;        ///< Of the modules.
    double toppledFraction = 0;       ///< Of the trees.
    double toppledCanopyFraction = 0; ///< Of the trees that are over 6 m tall.
    double seconds = 0;
    bool wentOut = false;
};

FrontOutcome runFront(const Device& device, const Forest& forest, const FrontTrial& trial);

/// The height of the highest foliage of `moisture` that a line of burning litter ignites, in calm
/// air. `kilowattsPerMetre` is the line's intensity.
double measureCrowningHeight(const Device& device, float kilowattsPerMetre, float moisture,
                             ForestSettings settings = {});

/// How far the firebrands of a small group of conifers fly, in metres.
struct SpottingOutcome {
    double farthest = 0;
    double albini = 0; ///< The maximum that Albini (1979) gives for these trees, as Douglas firs.
};

SpottingOutcome measureSpotting(const Device& device, float treeHeight, ForestSettings settings);

/// Uniform litter on a plane that rises along x, with no trees.
Forest makeLitterSlope(float width, float length, float slopeDegrees, float moisture = 0.08F);

} // namespace wildfire::test
