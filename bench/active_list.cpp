#include "active_list.hpp"

#include "base/checks.hpp"
#include "workload.hpp"

#include <bit>

namespace wildfire::bench {
namespace {

constexpr int kMaxCellHeat = shared::kHeatMax;
constexpr unsigned kBurningShift = 8;

} // namespace

ActiveList::ActiveList(const FireSettings& settings, std::span<const Cell> cells)
    : rules_(settings.rules), seed_(settings.seed), cells_(cells.begin(), cells.end()) {
    const Grid grid(settings.size);
    const int layer = grid.width() * grid.height();
    sourceOffsets_ = {-1, 1, -grid.width(), grid.width(), -layer, layer};
    for (std::size_t bits = 0; bits < emissions_.size(); ++bits) {
        const Cell cell = Cell::fromBits(static_cast<std::uint16_t>(bits));
        emissions_[bits] = static_cast<std::uint16_t>(
            cell.heat() | static_cast<int>(rules_.isBurning(cell)) << kBurningShift);
    }
    const int maxSum = (rules_.keep + 1) * kMaxCellHeat + rules_.radiant * kDirectionCount;
    for (int sum = 0; sum <= maxSum; ++sum)
        mixedHeats_.push_back(static_cast<std::uint8_t>(sum / (rules_.keep + 1)));

    const auto getFaces = [](int coordinate, int extent) {
        return (coordinate == 0 ? 1 : 0) | (coordinate == extent - 1 ? 2 : 0);
    };
    flags_.reserve(cells_.size());
    for (std::uint32_t index = 0; index < cells_.size(); ++index) {
        const Position position = grid.position(index);
        flags_.push_back(static_cast<std::uint8_t>(getFaces(position.x, grid.width()) |
                                                   getFaces(position.y, grid.height()) << 2 |
                                                   getFaces(position.z, grid.depth()) << 4));
        if (cells_[index].heat() > 0)
            hotCells_.push_back(index);
    }
}

inline int ActiveList::countContacts(std::uint32_t index, std::uint32_t burningDirections) const {
    const std::uint32_t vertical = cellHash(index, tick_, seed_);
    const std::uint32_t lateral = shared::scramble(vertical ^ 0x9e3779b9);
    const auto passes = [](std::uint32_t random, int byte, int chance) {
        return static_cast<int>(static_cast<int>(random >> (8 * byte) & 255U) < chance);
    };
    const auto isBurning = [&](int direction) {
        return static_cast<int>(burningDirections >> direction & 1U);
    };
    int count = (isBurning(4) & passes(vertical, 2, rules_.upChance)) +
                (isBurning(5) & passes(vertical, 3, rules_.downChance));
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; ++direction)
        count += isBurning(direction) & passes(lateral, direction, rules_.sideChance);
    return count;
}

template <bool kIsInterior>
inline int ActiveList::exchangeHeat(std::uint32_t index, std::uint32_t boundaryFlags) const {
    const Cell* const cell = &cells_[index];
    std::uint32_t total = 0; // The neighbours' heat, and above it the count of those that burn.
    std::uint32_t burningDirections = 0;
#pragma GCC unroll 6
    for (int direction = 0; direction < kDirectionCount; ++direction) {
        if (!kIsInterior && (boundaryFlags >> direction & 1U) != 0)
            continue;
        const std::uint32_t emission =
            emissions_[cell[sourceOffsets_[direction]].bits() % emissions_.size()];
        total += emission;
        burningDirections |= emission >> kBurningShift << direction;
    }
    const int neighbourCount =
        kIsInterior ? kDirectionCount : std::max(kDirectionCount - std::popcount(boundaryFlags), 1);
    const int sum = rules_.keep * cell->heat() + static_cast<int>(total & 255U) / neighbourCount +
                    rules_.radiant * static_cast<int>(total >> kBurningShift);
    const int contacts = burningDirections != 0 ? countContacts(index, burningDirections) : 0;
    return std::min(kMaxCellHeat,
                    mixedHeats_[sum] + std::min(rules_.contactCap, rules_.contact * contacts));
}

inline bool ActiveList::burnsFuel(std::uint32_t index, Cell cell, int heat, int water) const {
    if (const std::uint32_t rate = rules_.burnRate[cell.flammability()]; rate > 0)
        return (tick_ * rate + (index * 0x9e3779b1 >> 24U)) % 256 < rate;
    const int pressure =
        heat + rules_.dryPressure * cell.flammability() - rules_.wetPressure * water;
    return static_cast<int>(cellHash(index, tick_, seed_) & 15U) < std::min(15, pressure);
}

inline Cell ActiveList::stepCell(std::uint32_t index, int heat) const {
    const Cell cell = cells_[index];
    const int dryThreshold = rules_.ignition - cell.flammability();
    int fuel = cell.fuel();
    int water = cell.water();
    if (water > 0) {
        heat = std::max(heat - rules_.quench * water, 0);
        water -= heat > rules_.evaporation ? 1 : 0;
    } else if (rules_.staysAlight && rules_.isBurning(cell)) {
        heat = std::max(heat, dryThreshold);
    }
    int minHeat = 0;
    if (cell.canBurn() && heat >= dryThreshold + rules_.wetIgnition * water) {
        const int burnt = burnsFuel(index, cell, heat, water) ? 1 : 0;
        fuel -= burnt;
        heat = std::min(kMaxCellHeat, heat + burnt * (rules_.burnHeat + cell.flammability()));
        minHeat = rules_.staysAlight && water == 0 && fuel > 0 ? dryThreshold : 0;
    }
    heat = std::max(heat - 1 - cell.heatLoss() / 3, minHeat);

    using namespace shared;
    std::uint32_t bits = withBitField(cell.bits(), kFuelShift, kFuelMax, fuel);
    bits = withBitField(bits, kHeatShift, kHeatMax, heat);
    return Cell::fromBits(
        static_cast<std::uint16_t>(withBitField(bits, kWaterShift, kWaterMax, water)));
}

void ActiveList::listCandidates() {
    std::uint8_t* const flags = flags_.data();
    const auto addCandidate = [&](std::uint32_t index) {
        if ((flags[index] & kCandidateFlag) != 0)
            return;
        flags[index] |= kCandidateFlag;
        candidates_.push_back(index);
    };
    const std::array offsets = sourceOffsets_;
    candidates_.clear();
    for (const std::uint32_t index : hotCells_) {
        const std::uint32_t boundaryFlags = flags[index];
        addCandidate(index);
#pragma GCC unroll 6
        for (int direction = 0; direction < kDirectionCount; ++direction) {
            if ((boundaryFlags >> direction & 1U) == 0)
                addCandidate(index + offsets[direction]);
        }
    }
}

void ActiveList::tick() {
    ++tick_;
    listCandidates();
    hotCells_.clear();
    deltas_.clear();
    for (const std::uint32_t index : candidates_) {
        const std::uint8_t boundaryFlags = flags_[index] &= kBoundaryFlags;
        const Cell next =
            stepCell(index, boundaryFlags == 0 ? exchangeHeat<true>(index, 0)
                                               : exchangeHeat<false>(index, boundaryFlags));
        if (next != cells_[index])
            deltas_.push_back({index, cells_[index], next});
        if (next.heat() > 0)
            hotCells_.push_back(index);
    }
    for (const CellDelta& delta : deltas_)
        cells_[delta.index] = delta.after;
}

double ActiveList::timeTick() {
    return measureMicroseconds([&] {
        tick();
        readAll(deltas_, [](const CellDelta& delta) { return delta.index; });
    });
}

void ActiveList::requireSameCells(const FireSim& fire) const {
    if (fire.cells() != cells_)
        fail(ErrorCode::DeviceFailure,
             "the solver's cells at tick {} differ from the baseline's at tick {}",
             fire.tickCount(), tick_);
}

} // namespace wildfire::bench
