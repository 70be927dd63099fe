// Test scenes, measurements, and a minimal rigid-body integrator.
#pragma once

#include "water/vectors.hpp"

#include "fire/worlds.hpp"

#include <wildfire/water.hpp>

#include <gtest/gtest.h>

#include <numbers>

namespace wildfire::test {

using water::length;
using water::operator+;
using water::operator-;
using water::operator*;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kGravity = 9.81F;
inline constexpr float kTickSeconds = 1.0F / kWaterTicksPerSecond;
inline constexpr WaterSettings kExact = {.readback = Readback::Exact};
inline constexpr std::array<WaterProbe, 1> kCentreProbes = {};

/// The default device, which WILDFIRE_BACKEND selects.
const Device& getSharedDevice();

/// Calm, lossless water at y = 0, in which floaters make no wakes. A pond is 2D.
WaterBody makePool(float side, float depth);
WaterBody makePond(float width, float depth);

Hull makeHull(HullShape shape, Vector3 size, Vector3 position = {}, Quaternion rotation = {});
Floater makeCrate(std::uint32_t id, Vector3 position, float density = 0.5F);
Quaternion makeRotation(Vector3 axis, float degrees);

void runTicks(WaterSim& water, int ticks);
std::int64_t sumHeights(const WaterField& field);

/// The maximum absolute height, in metres.
float getMaxAmplitude(const WaterField& field);

/// Ticks, integrates each floater's force and gravity, and queues the resulting moves.
WaterTick tickAndMove(WaterSim& water);

/// Linked lakes, an island, a 2D pond, every kind of hull and every kind of emitter.
WaterContent makeHarbour();

WaterSim makeSim(const WaterContent& content);

WaterProbe makeProbe(float x, float z = 0, bool planar = false);

/// A straight wave front along z.
void queueWaveFront(WaterSim& water, float x, float radius, float breadth);

/// The ripple at each probe, tick by tick.
std::vector<std::vector<float>> recordRipples(WaterSim& water,
                                              const std::vector<WaterProbe>& probes, int ticks);

float getPeak(std::span<const float> series);

/// The times, in ticks, at which `series` falls through 0 after exceeding a third of its peak.
std::vector<float> findFallingCrossings(const std::vector<float>& series);

WaterSim makeFloatingSim(const WaterBody& body, const std::vector<Floater>& floaters);

testing::AssertionResult isNear(Vector3 value, Vector3 expected, float tolerance);

std::vector<Hull> makeAllHulls(float size);

WaterSim makeRunningHarbour(int ticks, const WaterSettings& settings = kExact);

/// Queues one change of each kind, for the ticks after `tick`.
void queueAllChangeKinds(WaterSim& water, std::uint64_t tick);

/// A closed mesh of the same shape as `box`.
Hull makeBoxMesh(const Hull& box);

} // namespace wildfire::test
