#include "oracle.hpp"

#include "sand/cell.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wildfire::test {
namespace {

struct OracleCell {
    int material = kSandWall;
    int shade = 0;
    int fatigue = 0;
    int heat = 0;                     ///< In quarters of a kelvin at capacity 1.
    std::optional<int> pressure = {}; ///< In 1/32 of a cell.
    int velocityX = 0;
    int velocityY = 0;

    bool isResting() const { return velocityX == 0 && velocityY == 0; }
    bool isAir() const { return material == kSandEmpty && !pressure; }
    bool isBubble() const { return material == kSandEmpty && pressure; }

    void stop() { *this = {material, shade, fatigue, heat}; }

    void setVelocity(int x, int y) {
        velocityX = x;
        velocityY = y;
        if (!isResting())
            pressure.reset();
    }
};

int extendSign(std::int64_t value, int bits) {
    const int low = static_cast<int>(value & ((1 << bits) - 1));
    return low >= 1 << (bits - 1) ? low - (1 << bits) : low;
}

OracleCell unpackOracleCell(SandWord word) {
    const auto bits = static_cast<std::int64_t>(word);
    OracleCell cell = {.material = static_cast<int>(bits & 255),
                       .shade = static_cast<int>((bits >> 8) & 15),
                       .fatigue = static_cast<int>((bits >> 12) & 7),
                       .heat = extendSign((bits >> 48) - 23392, 16) + 23392};
    if (((bits >> 47) & 1) != 0)
        cell.pressure = extendSign(bits >> 32, 15);
    else
        cell.setVelocity(extendSign(bits >> 32, 7), extendSign(bits >> 39, 8));
    return cell;
}

SandWord packOracleCell(const OracleCell& cell) {
    const int motion = cell.pressure ? 0x8000 | (*cell.pressure & 0x7fff)
                                     : (cell.velocityX & 127) | ((cell.velocityY & 255) << 7);
    return static_cast<SandWord>(cell.material | (cell.shade << 8) | (cell.fatigue << 12)) |
           (static_cast<SandWord>(motion) << 32U) | (static_cast<SandWord>(cell.heat) << 48U);
}

int quantize(double fraction, int steps) {
    return fraction > 0 ? std::max(static_cast<int>(std::lround(fraction * steps)), 1) : 0;
}

/// In 1/32 of a kelvin above the ambient.
int toOracleTemperature(double celsius) {
    return 8 * static_cast<int>(std::lround((celsius - 20) * 4));
}

/// One block in one tick: cells 0 and 1 are its top row.
class OracleBlock {
public:
    OracleBlock(const SandMaterials& set, std::uint32_t hash, std::uint32_t tick)
        : set_(set), hash_(hash), byColumns_((tick - 1) % 4 >= 2), epoch_(tick / 4096) {}

    void step() {
        const std::array<int, 2> first = {0, byColumns_ ? 2 : 1};
        const std::array<int, 2> second = {byColumns_ ? 1 : 2, 3};
        conduct(cells[first[0]], cells[first[1]]);
        conduct(cells[second[0]], cells[second[1]]);
        updateTemperature(cells[0], 0x7ed55d17U * kFirstSalt);
        updateTemperature(cells[1], 0x7ed55d17U * kSecondSalt);

        const std::array<OracleCell, 4> before = cells;
        movePair(cells[first[0]], cells[first[1]], before[second[0]], before[second[1]],
                 kFirstSalt);
        movePair(cells[second[0]], cells[second[1]], before[first[0]], before[first[1]],
                 kSecondSalt);
        moveColumn(cells[0], cells[2], kLeftSalt);
        moveColumn(cells[1], cells[3], kRightSalt);
        if (!react())
            moveByDensity();
    }

    std::array<OracleCell, 4> cells;

private:
    using Cell = OracleCell;
    using enum SandPhase;

    static constexpr std::uint32_t kFirstSalt = 0x1f83d9abU;
    static constexpr std::uint32_t kSecondSalt = 0x5be0cd19U;
    static constexpr std::uint32_t kLeftSalt = 0xcbbb9d5dU;
    static constexpr std::uint32_t kRightSalt = 0x629a292bU;
    static constexpr std::uint32_t kSpeedSalt = 0x510e527fU;
    static constexpr std::uint32_t kSideSalt = 0x9b05688dU;

    int drawBits(std::uint32_t salt, int bits) const {
        return static_cast<int>((hash_ * salt) >> (32 - bits));
    }
    int drawBelow(std::uint32_t salt, int bound) const {
        return drawBits(salt, 16) * bound / 65536;
    }

    const SandMaterial& getData(const Cell& cell) const { return set_.materials[cell.material]; }
    bool hasMomentum(const Cell& cell) const { return getData(cell).dynamics.momentum; }
    bool isOpenGas(const Cell& cell) const { return getData(cell).phase == Gas && !cell.pressure; }
    int getTemperature(const Cell& cell) const {
        return cell.heat * 8 / getData(cell).heat.capacity;
    }
    int getHeat(const Cell& cell, double celsius) const {
        return toOracleTemperature(celsius) * getData(cell).heat.capacity / 8;
    }

    void conduct(Cell& first, Cell& second) const {
        const double conductivity =
            std::min(getData(first).heat.conductivity, getData(second).heat.conductivity);
        const int flux =
            (getTemperature(first) - getTemperature(second)) * quantize(conductivity, 255) / 4096;
        first.heat -= flux;
        second.heat += flux;
    }

    Cell convert(const Cell& cell, int material, int shade) const {
        if (material == kSandEmpty)
            return {.material = kSandEmpty};
        const int capacity = set_.materials[material].heat.capacity;
        return {.material = material,
                .shade = shade,
                .heat = std::clamp(cell.heat, -9376 * capacity / 8, 56159 * capacity / 8)};
    }

    void updateTemperature(Cell& cell, std::uint32_t salt) const {
        const SandHeat& heat = getData(cell).heat;
        if (heat.cooling > 0 && cell.heat > 0) {
            // The rate has four significant bits.
            const int exact = quantize(2 * heat.cooling, 65536);
            const int unit = std::max(static_cast<int>(std::bit_floor<unsigned>(exact)) / 8, 1);
            const int rate = (exact + (unit / 2)) / unit * unit;
            cell.heat -=
                std::min(cell.heat, (((cell.heat + 64) * rate) + drawBits(salt, 16)) / 65536);
        }
        if (heat.heatSource)
            cell.heat = getHeat(cell, heat.temperature.value_or(0));
        const int temperature = getTemperature(cell);
        if (heat.maxTemperature && temperature > toOracleTemperature(*heat.maxTemperature))
            cell = convert(cell, set_.id(heat.hotProduct), cell.shade);
        else if (heat.minTemperature && temperature < toOracleTemperature(*heat.minTemperature))
            cell = convert(cell, set_.id(heat.coldProduct), cell.shade);
    }

    bool carriesPressure(const Cell& cell) const {
        return cell.isBubble() || (getData(cell).dynamics.pressure && cell.isResting());
    }

    void exchangePressure(Cell& first, Cell& second, bool isBesideSolid, std::uint32_t salt) const {
        if (!first.pressure && !second.pressure)
            return;
        const int depth = byColumns_ ? 32 : 0;
        int firstPressure = first.pressure.value_or(second.pressure.value_or(0) - depth);
        int secondPressure = second.pressure.value_or(firstPressure + depth);
        const int excess = extendSign(secondPressure - firstPressure - depth, 15);
        const int random = drawBits(salt * 0x3c6ef373U, 6);
        if (std::abs(excess) == 1 && random < 4) {
            const bool mergesUpwards = epoch_ * epoch_ * 0x3c6ef373U >= 1U << 31U;
            firstPressure += mergesUpwards ? std::max(excess, 0) : std::min(excess, 0);
            secondPressure = firstPressure + depth;
        } else {
            const int mixed = std::abs(excess) == 1 ? 0 : (std::abs(excess) + random) / 64;
            firstPressure += excess > 0 ? excess - mixed : excess + mixed;
            secondPressure -= excess > 0 ? excess - mixed : excess + mixed;
        }
        const int bubbleRandom = drawBits(salt * 0xa54ff53bU, 8);
        if (first.isBubble() || second.isBubble()) {
            const bool rises =
                byColumns_ && !first.isBubble() && (!isBesideSolid || bubbleRandom < 16);
            if (excess == 0 ? rises : !(excess > 0 ? second : first).isBubble())
                std::swap(first, second);
        }
        first.pressure = extendSign(firstPressure, 15);
        second.pressure = extendSign(secondPressure, 15);
        const bool opens = excess == 0 && !byColumns_ && isBesideSolid && bubbleRandom == 0;
        for (Cell* cell : {&first, &second}) {
            if (opens && cell->isBubble() && cell->pressure >= 0)
                cell->pressure.reset();
        }
    }

    /// `direction` is that of `air` from `cell`, along x. The sides are the block's other pair.
    void updateSurface(Cell& cell, Cell& air, int direction, const Cell& cellSide,
                       const Cell& airSide, std::uint32_t salt) const {
        const int pressure = cell.pressure.value_or(8);
        if (cell.isBubble()) {
            cell.pressure.reset();
        } else if (pressure < 0) {
            cell.pressure = 8;
            cell.fatigue = 0;
        } else if (pressure <= 48) {
            cell.pressure = pressure;
        } else {
            cell.pressure = 40;
            const int chance = std::min(pressure, 128) * quantize(getData(cell).flow, 31);
            if ((!byColumns_ && getData(airSide).phase != Solid) ||
                drawBelow(salt, 31 * 128) >= chance)
                return;
            const bool isJet =
                hasMomentum(cell) && pressure >= 256 && getData(cellSide).phase == Solid;
            const int speed = isJet ? std::min(pressure / 16, 127) : 0;
            cell.stop();
            cell.setVelocity(byColumns_ ? 0 : direction * speed / 2, byColumns_ ? -speed : 0);
            air.pressure = 40;
            std::swap(cell, air);
        }
    }

    void push(const Cell& pusher, Cell& thrown, int direction, std::uint32_t salt) const {
        const int speed = 8 * quantize(getData(pusher).dynamics.push, 15);
        if (byColumns_)
            direction = drawBits(salt, 1) == 1 ? -1 : 1;
        thrown.setVelocity(direction * ((speed / 2) - drawBelow(salt * kSideSalt, speed / 4)),
                           drawBelow(salt * kSpeedSalt, speed / 4) - speed);
    }

    void collideSideways(Cell& cell, const Cell& other) const {
        const bool keepsVelocity = cell.velocityY < 0 && other.isResting();
        const bool isLifted = cell.isResting() && other.velocityY < -56;
        if (hasMomentum(cell))
            cell.setVelocity(keepsVelocity ? cell.velocityX : other.velocityX,
                             isLifted ? other.velocityY + 6 : cell.velocityY);
    }

    void movePair(Cell& first, Cell& second, const Cell& firstSide, const Cell& secondSide,
                  std::uint32_t salt) const {
        if (carriesPressure(first) && carriesPressure(second))
            exchangePressure(
                first, second,
                getData(firstSide).phase == Solid || getData(secondSide).phase == Solid, salt);
        else if (first.isAir() && carriesPressure(second))
            updateSurface(second, first, -1, secondSide, firstSide, salt);
        else if (second.isAir() && carriesPressure(first) && (!byColumns_ || first.isBubble()))
            updateSurface(first, second, 1, firstSide, secondSide, salt);
        if (byColumns_ && second.isBubble() && first.material != kSandEmpty &&
            getData(first).phase != Solid && !getData(first).dynamics.pressure)
            second.pressure.reset();

        if (getData(second).dynamics.push > 0 && hasMomentum(first))
            push(second, first, -1, salt * kLeftSalt);
        else if (getData(first).dynamics.push > 0 && hasMomentum(second))
            push(first, second, 1, salt * kLeftSalt);

        const int approach = first.velocityX - second.velocityX;
        if (byColumns_ || approach <= 0)
            return;
        if (!isOpenGas(first) && !isOpenGas(second)) {
            const Cell firstBefore = first;
            collideSideways(first, second);
            collideSideways(second, firstBefore);
        } else if (drawBelow(salt * kRightSalt, 64) < approach) {
            std::swap(first, second);
        }
    }

    bool isFluid(const Cell& cell) const {
        return getData(cell).phase == Liquid || getData(cell).phase == Gas;
    }

    bool canSink(const Cell& upper, const Cell& lower) const {
        return getData(upper).phase != Solid && getData(lower).phase != Solid &&
               (isFluid(upper) || isFluid(lower)) &&
               getData(upper).density > getData(lower).density;
    }

    void rise(Cell& upper, Cell& lower, std::uint32_t salt) const {
        const int speed = -lower.velocityY;
        if (isOpenGas(upper)) {
            ++lower.velocityY;
            if (drawBelow(salt, 128) < speed)
                std::swap(upper, lower);
        } else if (!hasMomentum(upper)) {
            lower.velocityY = 0;
        } else if (upper.velocityY > 0) {
            upper.velocityY = lower.velocityY = (upper.velocityY + lower.velocityY) / 2;
        } else {
            if (2 - speed < upper.velocityY)
                upper.setVelocity(lower.velocityX, 2 - speed);
            ++lower.velocityY;
        }
    }

    void land(Cell& upper, Cell& lower, std::uint32_t salt) const {
        const int impact = upper.velocityY;
        if (impact < 32) {
            upper.setVelocity(upper.velocityX / 2, 0);
            return;
        }
        if (canSink(upper, lower) && hasMomentum(lower)) {
            upper.velocityY /= 2;
            std::swap(upper, lower);
        }
        const int speed = impact * quantize(getData(upper).dynamics.bounce, 15) / 16;
        const int sideways = std::min(speed - drawBelow(salt * kSpeedSalt, speed / 2), 63);
        upper.stop();
        upper.setVelocity(drawBits(salt * kSideSalt, 1) == 1 ? -sideways : sideways,
                          drawBelow(salt, speed / 2) - speed);
    }

    void moveColumn(Cell& upper, Cell& lower, std::uint32_t salt) const {
        if (lower.velocityY < 0)
            rise(upper, lower, salt);
        else if (!hasMomentum(upper) || upper.velocityY < 0)
            return;
        else if (isOpenGas(lower) && canSink(upper, lower))
            upper.setVelocity(upper.velocityX, std::min(upper.velocityY + 1, 127));
        else if (lower.velocityY > 0)
            upper.setVelocity(upper.velocityX, lower.velocityY);
        else
            land(upper, lower, salt);
    }

    bool reactPair(int first, int second, std::uint32_t salt) {
        for (const SandReaction& reaction : set_.reactions) {
            const std::size_t side = reaction.between[0] == getData(cells[first]).name ? 0 : 1;
            if (reaction.between[side] != getData(cells[first]).name ||
                reaction.between[1 - side] != getData(cells[second]).name)
                continue;
            if (drawBits(salt, 15) >= quantize(reaction.chance, 32768))
                return false;
            const int shades = drawBits(salt * 0x31848babU, 8);
            createProduct(cells[first], set_.id(reaction.into[side]), shades % 16);
            createProduct(cells[second], set_.id(reaction.into[1 - side]), shades / 16);
            return true;
        }
        return false;
    }

    void createProduct(Cell& cell, int material, int shade) const {
        if (material == cell.material)
            return;
        cell = convert(cell, material, shade);
        if (const std::optional<double> temperature = getData(cell).heat.temperature)
            cell.heat = getHeat(cell, *temperature);
    }

    bool react() {
        const int mirror = static_cast<int>(hash_ & 1U);
        const int along = byColumns_ ? 2 : 1;
        const int across = 3 - along;
        const bool first = reactPair(mirror * along, (1 - mirror) * along, 0x165667b1U);
        return reactPair(across + (mirror * along), across + ((1 - mirror) * along), 0xed5ad4bbU) ||
               first;
    }

    static bool isHeld(const Cell& cell) { return cell.velocityY < 0 || cell.isBubble(); }
    bool canFlow(const Cell& cell) const { return !isHeld(cell) && isFluid(cell); }
    bool hasFatigue(const Cell& cell) const {
        return !isHeld(cell) && getData(cell).phase == Liquid;
    }
    bool canDescend(int upper, int lower) const {
        return !isHeld(cells[upper]) && !isHeld(cells[lower]) &&
               canSink(cells[upper], cells[lower]);
    }

    int getFallChance(const Cell& cell) const {
        const int chance = quantize(getData(cell).speed, 31);
        return cell.velocityY > 0 ? std::min(chance, 14 + (cell.velocityY / 4)) : chance;
    }

    /// Returns whether the cell at `upper` can fall or slide.
    bool descend(std::array<Cell, 4>& next, int upper, bool falls) const {
        const int lower = falls ? upper + 2 : 3 - upper;
        const Cell& top = cells[upper];
        const Cell& bottom = cells[lower];
        const int chance = falls
                               ? std::min(getFallChance(top), getFallChance(bottom))
                               : quantize(std::min(getData(top).slide, getData(bottom).slide), 15);
        const bool isOpen = falls || canFlow(cells[1 - upper]) || canFlow(cells[upper + 2]);
        if (!isOpen || chance == 0 || !canDescend(upper, lower))
            return false;
        const bool hasEmpty = top.material == kSandEmpty || bottom.material == kSandEmpty;
        const std::uint32_t salt = upper == 0 ? 0x9e485565U : 0xef1d6b47U;
        if (drawBelow(salt, (falls ? 31 : 15) * (hasEmpty ? 1 : 2)) < chance) {
            std::swap(next[upper], next[lower]);
            for (Cell* cell : {&next[upper], &next[lower]}) {
                cell->fatigue = 0;
                cell->pressure.reset();
            }
        }
        return true;
    }

    void flow() {
        if (!canFlow(cells[0]) || !canFlow(cells[1]) || cells[0].material == cells[1].material)
            return;
        std::array<bool, 2> tires = {};
        for (const int index : {0, 1}) {
            tires[index] = hasFatigue(cells[index]) &&
                           getData(cells[index]).density >= getData(cells[1 - index]).density;
            if (tires[index] && cells[index].fatigue == 7)
                return;
        }
        if (drawBelow(0x9e485565U, 31) >=
            quantize(std::min(getData(cells[0]).flow, getData(cells[1]).flow), 31))
            return;
        for (const int index : {0, 1}) {
            Cell& cell = cells[index];
            cell.fatigue += tires[index] && drawBits(0x6c8e9cf5U, 7) == 0 ? 1 : 0;
            if (getData(cell).dynamics.pressure && drawBits(0x9159015bU, 3) == 0)
                cell.fatigue = std::min(cell.fatigue + 1, 7);
        }
        std::swap(cells[0], cells[1]);
    }

    void moveByDensity() {
        for (const int upper : {0, 1}) {
            if (cells[upper].material == cells[upper + 2].material && hasFatigue(cells[upper + 2]))
                cells[upper + 2].fatigue = 0;
        }
        const bool falls = canDescend(0, 2) || canDescend(1, 3);
        std::array<Cell, 4> next = cells;
        const bool leftDescends = descend(next, 0, falls);
        if (descend(next, 1, falls) || leftDescends)
            cells = next;
        else
            flow();
    }

    const SandMaterials& set_;
    std::uint32_t hash_;
    bool byColumns_;
    std::uint32_t epoch_;
};

} // namespace

std::vector<SandWord> stepOracle(const SandSettings& settings, std::span<const SandWord> words,
                                 std::uint32_t tick) {
    constexpr std::array<SandPoint, 4> kOffsets = {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
    const SandPoint offset = kOffsets.at((tick - 1) % 4);
    const std::uint32_t key = sand::tickKey(tick, settings.seed);
    std::vector<SandWord> next(words.size());
    for (int top = -offset.y; top < settings.height; top += 2) {
        for (int left = -offset.x; left < settings.width; left += 2) {
            const auto forEachCell = [&](const auto& visit) {
                for (int cell = 0; cell < 4; ++cell) {
                    const int x = left + (cell % 2);
                    const int y = top + (cell / 2);
                    if (x >= 0 && x < settings.width && y >= 0 && y < settings.height)
                        visit(cell, (y * settings.width) + x);
                }
            };
            OracleBlock block(settings.materials, sand::hashPosition(left, top, key), tick);
            forEachCell(
                [&](int cell, int index) { block.cells[cell] = unpackOracleCell(words[index]); });
            block.step();
            forEachCell(
                [&](int cell, int index) { next[index] = packOracleCell(block.cells[cell]); });
        }
    }
    return next;
}

} // namespace wildfire::test
