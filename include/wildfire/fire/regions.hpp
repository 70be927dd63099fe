#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/grid.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace wildfire {

class FireSim;

/// Connected fire, or connected smoke: the anchor for one effect.
struct Region {
    /// In cells, from the grid's lowest corner: the middle of cell 0,0,0 is 0.5 on each axis.
    struct Centre {
        float x = 0;
        float y = 0;
        float z = 0;

        bool operator==(const Centre&) const = default;
    };

    /// Stays as the region grows and moves. In a merge or a split it goes with the largest shared
    /// part. It is never 0, and once it has ended the tracker never uses it again.
    std::uint64_t id = 0;

    Centre centre;           ///< Weighted by intensity. That of a ring of fire is inside the ring.
    Box bounds;              ///< The smallest box around its cells.
    std::uint32_t cells = 0; ///< Those that burn, or that hold smoke.
    float intensity = 0;     ///< The mean of their channel of the visual field, 0 to 1.

    bool operator==(const Region&) const = default;
};

/// Every burning cell is in one region of `fire`, and every smoky cell in one of `smoke`.
struct Regions {
    std::uint64_t tick = 0;    ///< They are those of the state after this tick.
    std::vector<Region> fire;  ///< By ascending id.
    std::vector<Region> smoke; ///< Likewise.

    bool operator==(const Regions&) const = default;
};

/// The most regions of each kind, 1 to kMaxRegions. Beyond that, near ones are merged.
struct RegionSettings {
    static constexpr int kMaxRegions = 1024;

    int maxFire = 32;
    int maxSmoke = 32;
};

// clang-format off
WILDFIRE_FIELDS(RegionSettings,
    WILDFIRE_FIELD(maxFire, {1, RegionSettings::kMaxRegions}),
    WILDFIRE_FIELD(maxSmoke, {1, RegionSettings::kMaxRegions}))
// clang-format on

/// Follows the regions of a solver's fire and smoke. It needs no visual field. The same states,
/// looked at on the same ticks, give the same regions on every device.
///
/// Call it on the thread that ticks. It accepts any solver with the device and grid size of the
/// first, such as one loaded from a save, and throws InvalidArgument for another.
class RegionTracker {
public:
    /// Throws if a setting is out of range.
    explicit RegionTracker(const FireSim& fire, const RegionSettings& settings = {});

    ~RegionTracker();
    RegionTracker(RegionTracker&&) noexcept;
    RegionTracker& operator=(RegionTracker&&) noexcept;

    /// The regions after the last tick submitted. It waits for that tick.
    Regions update(const FireSim& fire);

    /// Requests the same without blocking. If an update is running, poll() starts this one after
    /// it.
    void request(const FireSim& fire);

    /// The newest regions found since the last were returned, if any. Never blocks. Poll the solver
    /// too: an update cannot complete while a tick's deltas have overflowed.
    std::optional<Regions> poll(const FireSim& fire);

    /// Whether a request is outstanding.
    bool pending() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
