// The state of each tree and the smoke at the ground, for a world's links.
#pragma once

#include "forest/summary_layout.h"

#include <wildfire/forest.hpp>

namespace wildfire::forest {

/// Its spans are valid until the next request.
struct Summary {
    ForestParams params = {};

    /// The kg/m3 at kBreathingHeight in each column of air, with x varying fastest.
    std::span<const float> smoke = {};

    std::span<const TreeSummary> trees = {};
};

/// An interface, so that its users compile without Vulkan.
class SummaryReader {
public:
    SummaryReader() = default;
    virtual ~SummaryReader() = default;
    SummaryReader(const SummaryReader&) = delete;
    SummaryReader& operator=(const SummaryReader&) = delete;

    /// Starts a summary of the state after the last tick submitted, without waiting.
    virtual void request() = 0;

    /// Waits for the last request.
    virtual Summary wait() = 0;
};

/// `sim` must outlive the reader.
std::unique_ptr<SummaryReader> createSummaryReader(const ForestSim& sim);

} // namespace wildfire::forest
