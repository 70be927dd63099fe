#include "structures/fire_follower.hpp"

#include "fire/placement.hpp"

namespace wildfire::structures {

FireFollower::FireFollower(FireSim& fire, const char* moduleName)
    : fire_(fire),
      moduleName_(moduleName),
      grid_(fire.grid()),
      layerSize_(grid_.cellCount() / grid_.depth()),
      hasTransport_(fire.settings().transport) {
    if (!fire.settings().cellDeltas)
        fail(ErrorCode::InvalidArgument, "{} needs FireSettings::cellDeltas", moduleName);
    if (fire.ticksInFlight() > 0)
        fail(ErrorCode::InvalidState, "to create {}, first collect the fire's ticks in flight",
             moduleName);
    flags.resize(grid_.cellCount());
    adoptFireProgress();
}

void FireFollower::requireNextTick(const FireTick& tick) const {
    if (tick.tick != progress_.tick + 1)
        fail(ErrorCode::InvalidState, "{} was given tick {}, but expects tick {}", moduleName_,
             tick.tick, progress_.tick + 1);
    if (fire_.tickCount() != tick.tick)
        fail(ErrorCode::InvalidState,
             "{} was given tick {}, but the fire is at tick {}: it must take each tick before the "
             "next is submitted",
             moduleName_, tick.tick, fire_.tickCount());
    if (fire_.getStateId(progress_.tick) != progress_.stateId)
        fail(ErrorCode::InvalidState,
             "the fire was restored, but {} was not; restore them together", moduleName_);
}

void FireFollower::requireCaughtUp() const {
    if (fire_.tickCount() != progress_.tick)
        fail(ErrorCode::InvalidState, "{} is at tick {}, but the fire is at tick {}", moduleName_,
             progress_.tick, fire_.tickCount());
}

void FireFollower::requireFireAt(const FireProgress& progress) const {
    if (fire_.tickCount() != progress.tick || fire_.getStateId(progress.tick) != progress.stateId)
        fail(ErrorCode::InvalidState,
             "the fire is not in the state of this checkpoint of tick {}: first restore the "
             "fire's checkpoint that was created with it",
             progress.tick);
}

void FireFollower::requireSavedTick(std::uint64_t savedTick) const {
    if (fire_.tickCount() != savedTick)
        fail(ErrorCode::InvalidArgument,
             "the snapshot of {} is of tick {}, but the fire is at tick {}", moduleName_, savedTick,
             fire_.tickCount());
}

void FireFollower::adoptFireProgress() {
    const std::uint64_t tick = fire_.tickCount();
    progress_ = {tick, fire_.getStateId(tick), fire_.settings().worldOrigin};
}

/// The index of every remaining cell changes by the same amount, so a rotation moves them all.
void FireFollower::advance(const FireTick& tick,
                           const std::function<void(std::uint32_t)>& clearCell) {
    if (const Position offset = fire::getWindowOffset(tick.previousWorldOrigin, tick.worldOrigin);
        offset != Position()) {
        const Box whole = {.size = grid_.size()};
        const Box kept = fire::translate(whole, fire::negate(offset));
        for (const Box& departing : fire::subtract({&whole, 1}, kept)) {
            forEachPosition(departing, [&](Position position) {
                if (const std::uint32_t index = grid_.index(position); flags[index] != 0)
                    clearCell(index);
            });
        }
        flags.rotate(-(offset.x + std::int64_t{offset.y} * grid_.width() +
                       std::int64_t{offset.z} * layerSize_));
    }
    adoptFireProgress();
}

std::optional<std::uint32_t> FireFollower::findMovedIndex(const FireTick& tick,
                                                          std::uint32_t index) const {
    if (tick.previousWorldOrigin == tick.worldOrigin)
        return index;
    const auto [x, y, z] = fire::translate(
        grid_.position(index), fire::getWindowOffset(tick.previousWorldOrigin, tick.worldOrigin));
    return grid_.contains(x, y, z) ? std::optional(grid_.index(x, y, z)) : std::nullopt;
}

const FireBox& FireFollower::readValues(const Box& box) {
    values_.box = box;
    values_.cells.resize(fire::countCells(box.size));
    values_.materials.resize(hasTransport_ ? values_.cells.size() : 0);
    fire_.readBox(values_);
    return values_;
}

} // namespace wildfire::structures
