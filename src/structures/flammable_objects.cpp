#include <wildfire/flammable_objects.hpp>

#include "runtime/checksum.hpp"
#include "structures/fire_follower.hpp"
#include "structures/object_state.hpp"

namespace wildfire::structures {
namespace {

// The CellFlags of the objects.
constexpr CellFlags kHeatMask = 15; ///< The heat of air, or 15 in a burning cell.
constexpr CellFlags kDryFuel = 1U << 4U;
constexpr CellFlags kFreeWater = 1U << 5U; ///< Wet, and not solid.
constexpr CellFlags kShelter = 1U << 6U;   ///< Solid, so it keeps off the rain.

/// Boxes and cells that are nearer than this touch.
constexpr int kContactMargin = kCellLength / 4;
constexpr std::uint64_t kTicksPerSmokePuff = 4;

/// Full rain puts an object out in the time in which it soaks a cell.
constexpr int kFullRain = 100;
constexpr int kFullRainQuenchTicks = 40;

/// A bucket covers 4x4 columns of the world, and those that repeat them every 512 cells.
constexpr int kBucketShift = 2;
constexpr std::int64_t kBucketsPerSide = 128;
constexpr std::size_t kBucketCount = kBucketsPerSide * kBucketsPerSide;

std::size_t getBucket(std::int64_t bucketX, std::int64_t bucketY) {
    return (bucketX & (kBucketsPerSide - 1)) + (bucketY & (kBucketsPerSide - 1)) * kBucketsPerSide;
}

/// Calls `predicate(bucket)` for the buckets of `range`, until that returns true.
template <typename Predicate>
bool findBucket(const CellRange& range, const Predicate& predicate) {
    for (auto y = range.min[1] >> kBucketShift; y <= range.max[1] >> kBucketShift; ++y) {
        for (auto x = range.min[0] >> kBucketShift; x <= range.max[0] >> kBucketShift; ++x) {
            if (predicate(getBucket(x, y)))
                return true;
        }
    }
    return false;
}

CellFlags getContactFlags(Cell cell, const FireRules& rules) {
    if (!cell.terrain())
        return cell.water() > 0 ? kFreeWater : static_cast<CellFlags>(cell.heat());
    if (rules.isBurning(cell))
        return kShelter | kHeatMask;
    return cell.fuel() > 0 && cell.water() == 0 ? kShelter | kDryFuel : kShelter;
}

struct ObjectWorld {
    ObjectTable table = {};
    FireRules rules = {};                          ///< Those that the flags were computed with.
    std::vector<std::uint32_t> hotCellCounts = {}; ///< By bucket, so that cold objects cost little.
};

} // namespace

class ObjectSystem {
public:
    explicit ObjectSystem(FireSim& fire) : follower(fire, "FlammableObjects") {}

    /// Reads the fire's grid.
    void load() {
        follower.adoptFireProgress();
        world.rules = follower.fire().settings().rules;
        world.hotCellCounts.assign(kBucketCount, 0);
        follower.readGrid([&](std::uint32_t index, Cell cell, Material) {
            const CellFlags flags = getContactFlags(cell, world.rules);
            if (flags != follower.flags[index])
                follower.flags.edit(index) = flags;
            if ((flags & kHeatMask) != 0)
                ++world.hotCellCounts[getCellBucket(index)];
        });
    }

    ObjectTick processTick(const FireTick& tick) {
        follower.requireNextTick(tick);
        checkpoints.releaseExpired(follower);
        readCells(tick);
        rain_ = tick.rules.rain;
        events_.clear();
        changes_.clear();
        for (const BurnerLink& link : burnerLinks_)
            firstLinks_[link.bucket] = kNoLink;
        burnerLinks_.clear();

        // Burning objects come first, so that fire passes to one more object in a tick at most.
        std::vector<ObjectSlot>& slots = world.table.slots;
        for (std::uint32_t index = 0; index < slots.size(); ++index) {
            if (slots[index].state.isBurning)
                burnObject(index, tick.tick);
        }
        std::uint32_t burningCount = 0;
        for (std::uint32_t index = 0; index < slots.size(); ++index) {
            if (!slots[index].state.isBurning && slots[index].state.remainingTicks > 0)
                exposeObject(index);
            burningCount += slots[index].state.isBurning ? 1 : 0;
        }
        follower.fire().queueFirst(changes_);
        return {tick.tick, events_, burningCount};
    }

    FireFollower follower;
    ObjectWorld world;
    FollowerCheckpoints<FlammableObjects, ObjectWorld> checkpoints;

private:
    static constexpr std::uint32_t kNoLink = UINT32_MAX;

    /// An entry in a bucket's list of burning objects.
    struct BurnerLink {
        std::uint32_t bucket = 0;
        std::uint32_t objectIndex = 0;
        std::uint32_t next = kNoLink;
    };

    Position getOrigin() const { return follower.progress().worldOrigin.value_or(Position()); }

    std::size_t getCellBucket(std::uint32_t index) const {
        const auto width = static_cast<std::uint32_t>(follower.grid().width());
        const std::uint32_t column = index % follower.layerSize();
        const Position origin = getOrigin();
        return getBucket((std::int64_t{origin.x} + column % width) >> kBucketShift,
                         (std::int64_t{origin.y} + column / width) >> kBucketShift);
    }

    void setFlags(std::uint32_t index, CellFlags flags) {
        const CellFlags oldFlags = follower.flags[index];
        if (oldFlags == flags)
            return;
        follower.flags.edit(index) = flags;
        if (const bool isHot = (flags & kHeatMask) != 0; isHot != ((oldFlags & kHeatMask) != 0))
            world.hotCellCounts[getCellBucket(index)] += isHot ? 1U : ~0U;
    }

    void readCells(const FireTick& tick) {
        // Another ignition threshold changes which cells burn without producing deltas.
        if (tick.rules.ignition != world.rules.ignition ||
            tick.rules.wetIgnition != world.rules.wetIgnition)
            return load();
        follower.advance(tick, [&](std::uint32_t index) { setFlags(index, 0); });
        for (const CellDelta& delta : tick.cells)
            setFlags(delta.index, getContactFlags(delta.after, world.rules));
        for (const FireBoxWrite& write : tick.boxes) {
            if (!write.content.cells.empty())
                follower.readBox(write.box, [&](std::uint32_t index, Cell cell, Material) {
                    setFlags(index, getContactFlags(cell, world.rules));
                });
        }
    }

    /// Calls `visit(index)` for each cell of the window that is nearer than `margin` to `box` and
    /// whose flags satisfy `filter`, until that returns true.
    template <typename Filter, typename Visit>
    bool findCell(const OrientedBox& box, int margin, const Filter& filter,
                  const Visit& visit) const {
        const Position origin = getOrigin();
        const auto [width, height, depth] = follower.grid().size();
        const auto [min, max] = box.getCellRange(margin);
        const std::int64_t firstX = std::max<std::int64_t>(min[0] - origin.x, 0);
        const std::int64_t lastX = std::min<std::int64_t>(max[0] - origin.x, width - 1);
        const std::int64_t firstY = std::max<std::int64_t>(min[1] - origin.y, 0);
        const std::int64_t lastY = std::min<std::int64_t>(max[1] - origin.y, height - 1);
        const std::int64_t lastZ = std::min<std::int64_t>(max[2] - origin.z, depth - 1);
        for (auto z = std::max<std::int64_t>(min[2] - origin.z, 0); z <= lastZ; ++z) {
            for (std::int64_t y = firstY; y <= lastY; ++y) {
                for (std::int64_t x = firstX; x <= lastX; ++x) {
                    const auto index = static_cast<std::uint32_t>(x + width * (y + height * z));
                    if (filter(follower.flags[index]) &&
                        box.isNear(OrientedBox::makeCell(origin.x + x, origin.y + y, origin.z + z),
                                   margin) &&
                        visit(index))
                        return true;
                }
            }
        }
        return false;
    }

    template <typename Filter>
    bool hasCellNear(const OrientedBox& box, int margin, const Filter& filter) const {
        return findCell(box, margin, filter, [](std::uint32_t) { return true; });
    }

    bool isInWater(const OrientedBox& box) const {
        return hasCellNear(box, 0, [](CellFlags flags) { return flags == kFreeWater; });
    }

    /// FireRules::rain, or 0 if a solid cell is above the centre of `box`.
    int getRainOn(const OrientedBox& box) const {
        if (rain_ == 0)
            return 0;
        const auto [x, y, z] = getCentreCell(box);
        const auto [width, height, depth] = follower.grid().size();
        if (x < 0 || x >= width || y < 0 || y >= height)
            return rain_;
        for (auto layer = std::max<std::int64_t>(z + 1, 0); layer < depth; ++layer) {
            if ((follower.flags[x + width * (y + height * layer)] & kShelter) != 0)
                return 0;
        }
        return rain_;
    }

    /// In the window's coordinates.
    std::array<std::int64_t, 3> getCentreCell(const OrientedBox& box) const {
        const auto [min, max] = box.getCellRange(0);
        const Position origin = getOrigin();
        return {((min[0] + max[0]) >> 1) - origin.x, ((min[1] + max[1]) >> 1) - origin.y,
                ((min[2] + max[2]) >> 1) - origin.z};
    }

    void stopBurning(std::uint32_t index, ObjectEvent::Kind cause) {
        ObjectState& state = world.table.slots[index].state;
        state.isBurning = false;
        state.exposure = 0;
        events_.push_back({cause, world.table.getId(index)});
    }

    void addSmoke(const ObjectSlot& slot) {
        const Grid& grid = follower.grid();
        const auto [x, y, centreZ] = getCentreCell(slot.box);
        const std::int64_t z = slot.box.getCellRange(0).max[2] - getOrigin().z;
        if (x >= 0 && x < grid.width() && y >= 0 && y < grid.height() && z >= 0 && z < grid.depth())
            changes_.push_back(
                {.cell = grid.index(static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)),
                 .addSmoke = slot.smoke});
    }

    void burnObject(std::uint32_t index, std::uint64_t tick) {
        ObjectSlot& slot = world.table.slots[index];
        const int rain = getRainOn(slot.box);
        const int cooling = std::max(rain * kFullExposure / (kFullRain * kFullRainQuenchTicks), 1);
        slot.state.exposure =
            std::min(slot.state.exposure + (rain > 0 ? -cooling : slot.spreadSpeed), kFullExposure);
        if (slot.state.exposure <= 0 || isInWater(slot.box))
            return stopBurning(index, ObjectEvent::Kind::Extinguished);
        findCell(
            slot.box, kContactMargin, [](CellFlags flags) { return (flags & kDryFuel) != 0; },
            [&](std::uint32_t cell) {
                changes_.push_back({.cell = cell, .setHeat = shared::kHeatMax});
                return false;
            });
        if (slot.smoke > 0 && follower.hasTransport() && (tick + index) % kTicksPerSmokePuff == 0)
            addSmoke(slot);
        findBucket(slot.box.getCellRange(kContactMargin), [&](std::size_t bucket) {
            burnerLinks_.push_back(
                {static_cast<std::uint32_t>(bucket), index, firstLinks_[bucket]});
            firstLinks_[bucket] = static_cast<std::uint32_t>(burnerLinks_.size() - 1);
            return false;
        });
        if (--slot.state.remainingTicks == 0)
            stopBurning(index, ObjectEvent::Kind::BurntOut);
    }

    bool touchesFire(const ObjectSlot& slot) const {
        bool isNearHeat = false;
        const auto touchesBurnerIn = [&](std::size_t bucket) {
            isNearHeat = isNearHeat || world.hotCellCounts[bucket] > 0;
            for (auto link = firstLinks_[bucket]; link != kNoLink; link = burnerLinks_[link].next) {
                if (slot.box.isNear(world.table.slots[burnerLinks_[link].objectIndex].box,
                                    kContactMargin))
                    return true;
            }
            return false;
        };
        const auto isHot = [&](CellFlags flags) {
            return (flags & kHeatMask) >= slot.ignitionHeat;
        };
        return findBucket(slot.box.getCellRange(kContactMargin), touchesBurnerIn) ||
               (isNearHeat && hasCellNear(slot.box, kContactMargin, isHot));
    }

    /// An object catches in the time that a cell of its material takes. Rain slows that.
    void exposeObject(std::uint32_t index) {
        ObjectSlot& slot = world.table.slots[index];
        const bool isExposed = touchesFire(slot) && !isInWater(slot.box);
        const int rise = isExposed
                             ? slot.spreadSpeed - slot.spreadSpeed * getRainOn(slot.box) / kFullRain
                             : -slot.spreadSpeed;
        slot.state.exposure = std::clamp(slot.state.exposure + rise, 0, kFullExposure);
        if (slot.state.exposure == kFullExposure) {
            slot.state.isBurning = true;
            events_.push_back({ObjectEvent::Kind::Ignited, world.table.getId(index)});
        }
    }

    int rain_ = 0; ///< Of the tick that is being processed.
    std::vector<ObjectEvent> events_;
    std::vector<FireChange> changes_;
    std::vector<std::uint32_t> firstLinks_ = std::vector(kBucketCount, kNoLink); ///< By bucket.
    std::vector<BurnerLink> burnerLinks_;
};

} // namespace wildfire::structures

namespace wildfire {

struct FlammableObjects::Impl : structures::ObjectSystem {
    using ObjectSystem::ObjectSystem;
};

FlammableObjects::FlammableObjects(FireSim& fire) : impl_(std::make_unique<Impl>(fire)) {
    impl_->load();
}

FlammableObjects::FlammableObjects(FireSim& fire, const FlammableObjectsSnapshot& snapshot)
    : impl_(std::make_unique<Impl>(fire)) {
    restoreSnapshot(snapshot);
}

FlammableObjects::~FlammableObjects() = default;
FlammableObjects::FlammableObjects(FlammableObjects&&) noexcept = default;
FlammableObjects& FlammableObjects::operator=(FlammableObjects&&) noexcept = default;

ObjectTick FlammableObjects::tick(const FireTick& tick) {
    return impl_->processTick(tick);
}

ObjectId FlammableObjects::add(const ObjectDefinition& definition) {
    return impl_->world.table.add(definition, impl_->follower.fire().settings().fireMaterials);
}

void FlammableObjects::remove(ObjectId object) {
    impl_->world.table.remove(object);
}

void FlammableObjects::setPose(ObjectId object, const ObjectPose& pose) {
    setPoses(std::array{ObjectMove{object, pose}});
}

void FlammableObjects::setPoses(std::span<const ObjectMove> moves) {
    structures::ObjectTable& table = impl_->world.table;
    for (const ObjectMove& move : moves) {
        table.getIndex(move.object);
        structures::validatePose(move.pose);
    }
    for (const ObjectMove& move : moves)
        table.slots[move.object.index].box.setPose(move.pose);
}

void FlammableObjects::setBurning(ObjectId object, bool isBurning) {
    structures::ObjectTable& table = impl_->world.table;
    ObjectState& state = table.slots[table.getIndex(object)].state;
    state.isBurning = isBurning && state.remainingTicks > 0;
    state.exposure = state.isBurning ? structures::kFullExposure : 0;
}

bool FlammableObjects::contains(ObjectId object) const {
    return impl_->world.table.contains(object);
}

ObjectState FlammableObjects::getState(ObjectId object) const {
    const structures::ObjectTable& table = impl_->world.table;
    return table.slots[table.getIndex(object)].state;
}

std::vector<ObjectId> FlammableObjects::listObjects() const {
    const structures::ObjectTable& table = impl_->world.table;
    std::vector<ObjectId> objects;
    for (std::uint32_t index = 0; index < table.slots.size(); ++index) {
        if (table.slots[index].isLive())
            objects.push_back(table.getId(index));
    }
    return objects;
}

std::uint64_t FlammableObjects::tickCount() const {
    return impl_->follower.progress().tick;
}

FlammableObjectsSnapshot FlammableObjects::snapshot() const {
    impl_->follower.requireCaughtUp();
    return structures::encodeObjects(tickCount(), impl_->world.table);
}

ObjectCheckpoint FlammableObjects::createCheckpoint() {
    return impl_->checkpoints.create(impl_->follower, impl_->world);
}

void FlammableObjects::restoreCheckpoint(const ObjectCheckpoint& checkpoint) {
    impl_->checkpoints.restore(checkpoint, impl_->follower, impl_->world);
}

void FlammableObjects::restoreSnapshot(const FlammableObjectsSnapshot& snapshot) {
    structures::SavedObjects saved = structures::decodeObjects(snapshot);
    impl_->follower.requireSavedTick(saved.tick);
    impl_->load();
    impl_->world.table = std::move(saved.table);
}

Digest FlammableObjects::digest() const {
    return {binary::checksum(structures::encodeObjects(tickCount(), impl_->world.table).bytes)};
}

} // namespace wildfire
