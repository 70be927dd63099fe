#pragma once

#include "life_cycle.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::c {

class FireReport {
public:
    const WfFireTick* convertTick(const FireTick& tick);
    void clearLastTick() { last_->reset(); }

    /// For a handle to a world's fire: makes last() that of the world's report.
    void shareLastTick(const FireReport& other) { last_ = other.last_; }

    /// For the tick in last(); empty if there is none. Valid until the next call.
    std::span<const std::uint32_t> findBurntOutCells();

    /// Likewise.
    std::span<const WfFireChange> convertChanges();

    /// The tick just collected, while its lists are valid.
    const std::optional<FireTick>& last() const { return *last_; }

    /// The C form of `boxes`, valid until the next call.
    const WfFireBox* keepBoxes(std::vector<FireBox> boxes);

    /// Storage for the cells that a restore changed.
    std::vector<RestoredCell>& restoredCells() { return restoredCells_; }

private:
    std::shared_ptr<std::optional<FireTick>> last_ = std::make_shared<std::optional<FireTick>>();
    std::vector<std::uint32_t> burntOutCells_;
    ShrinkPolicy shrinkPolicy_;
    ConvertedList<WfFireChange> changes_;
    std::vector<WfFireBoxWrite> boxWrites_;
    std::vector<WfFireBox> departedBoxes_;
    WfFireTick tick_ = {};
    std::vector<FireBox> readBoxes_;
    std::vector<WfFireBox> readBoxViews_; ///< Point into readBoxes_.
    std::vector<RestoredCell> restoredCells_;
};

using FireObject = SolverObject<FireSim, FireReport>;

template <>
struct Kind<WfFire> {
    using Object = FireObject;
    static constexpr const char* kName = "WfFire";
};

template <>
struct Kind<WfFireMaterials> {
    using Object = FireMaterials;
    static constexpr const char* kName = "WfFireMaterials";
};

/// Accepts the struct of any release.
FireRules toFireRules(const WfFireRules* given);

inline Position toPosition(const WfPosition& position) {
    return {position.x, position.y, position.z};
}

inline WfPosition toCPosition(Position position) {
    return {position.x, position.y, position.z};
}

inline Box toBox(const WfBox& box) {
    return {toPosition(box.origin), {box.size.width, box.size.height, box.size.depth}};
}

inline WfBox toCBox(const Box& box) {
    return {toCPosition(box.origin), {box.size.width, box.size.height, box.size.depth}};
}

/// Each result points into its argument.
WfFireBox toCFireBox(const FireBox& values);
WfFireBox toCBoxValues(const Box& box, const FireContent& content);

/// The map gives the size, seed and wind. `given` may be null.
FireObject createFireFromMap(WfDevice device, const FireMap& map, const FireRules& defaultRules,
                             const WfFireSettings* given);

/// `box`, or the whole grid if it is null. Throws for a short buffer before the device is read.
Box resolveReadBox(Size gridSize, const WfBox* box, const void* buffer, std::size_t capacity,
                   std::size_t* count);

} // namespace wildfire::c
