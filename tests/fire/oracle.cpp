#include "fire/oracle.hpp"

#include "fire/natural_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wildfire::test {
namespace {

using shared::scramble;

/// East, west, north, south, up and down.
constexpr std::array<Position, 6> kDirections = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr int kUp = 4;
constexpr int kDown = 5;

constexpr std::uint32_t kDirectionSalt = 0x85ebca6b;
constexpr std::uint32_t kGasSalt = 0xc2b2ae35;
constexpr std::uint32_t kAshSalt = 0x27d4eb2f;

Position translate(Position position, Position direction, int steps = 1) {
    return {position.x + steps * direction.x, position.y + steps * direction.y,
            position.z + steps * direction.z};
}

int subtractSaturated(int value, int loss) {
    return std::max(value - loss, 0);
}

/// The index of the interval, of `chances` in 256ths, that contains `random`; their count if none.
int selectByChance(const std::vector<int>& chances, int random) {
    const int total = std::max(std::accumulate(chances.begin(), chances.end(), 0), 256);
    int sum = 0;
    int choice = 0;
    for (const int chance : chances) {
        sum += chance;
        if (random < sum * 256 / total)
            break;
        ++choice;
    }
    return choice;
}

/// One tick's view of the state before it.
class Step {
public:
    explicit Step(const Oracle& world) : world_(world), rules_(world.settings.rules) {}

    CellOutcome stepNaturally(Position position) const {
        CellOutcome outcome = stepNaturalCell(world_, position);
        if (outcome.cell.canBurn() && isSubmerged(position))
            outcome.cell = outcome.cell.withHeat(
                subtractSaturated(outcome.cell.heat(), rules_.submergedQuench));
        return outcome;
    }

    CellOutcome stepHeat(std::uint32_t index) const {
        const Cell old = world_.cells[index];
        CellFields cell = old.fields();
        const auto threshold = [&] {
            return rules_.threshold(Cell(cell));
        };

        cell.heat = exchangeHeat(index);
        if (rules_.staysAlight && rules_.isBurning(old) && cell.water == 0)
            cell.heat = std::max(cell.heat, threshold());
        const bool steams = cell.water > 0 && cell.heat >= rules_.steamHeat;
        if (old.canBurn() && isSubmerged(world_.grid.position(index)))
            cell.heat = subtractSaturated(cell.heat, rules_.submergedQuench);
        if (cell.water > 0) {
            cell.heat = subtractSaturated(cell.heat, rules_.quench * cell.water);
            cell.water -= cell.heat > rules_.evaporation ? 1 : 0;
        }
        const bool burning = rules_.isBurning(Cell(cell));
        if (burning && burnsFuel(index, cell)) {
            cell.fuel -= 1;
            cell.heat = std::min(15, cell.heat + rules_.burnHeat + cell.flammability);
        }
        cell.heat = subtractSaturated(cell.heat, 1 + cell.heatLoss / 3);
        if (rules_.staysAlight && burning && cell.water == 0 && cell.fuel > 0)
            cell.heat = std::max(cell.heat, threshold());
        const bool smokes = cell.fuel < old.fuel() || rules_.isBurning(Cell(cell));
        return {Cell(cell), world_.materials[index], smokes ? rules_.smokeYield : 0, steams};
    }

    std::vector<TransportFields> moveTransport() const {
        std::vector<TransportFields> states(world_.transport.size());
        for (std::uint32_t index = 0; index < states.size(); ++index) {
            const Transport word = world_.transport[index];
            const Position position = world_.grid.position(index);
            if (const Position target = getGasTarget(position); isInside(target)) {
                TransportFields& state = states[world_.grid.index(target)];
                state.steam = std::min(7, state.steam + word.steam());
                addSmoke(state, word.smoke(), word.smokeContamination());
            }
            addAsh(states[world_.grid.index(getAshTarget(position))], word.ash(),
                   word.ashContamination());
        }
        return states;
    }

    void fade(TransportFields& state, Position position, bool isIndoors) const {
        const int gasRandom = getFineRandom(position, kGasSalt);
        if (state.ashContamination > 0 && getFineRandom(position, kAshSalt) < rules_.taintFade * 8)
            state.ashContamination = --state.ash > 0 ? state.ashContamination : 0;
        if (state.smoke > 0 && gasRandom * 32 < rules_.smokeFade * rules_.smokeAsh) {
            addAsh(state, 1, state.smokeContamination);
            state.source = true;
        }
        if (state.smoke > 0 && gasRandom < (isIndoors ? 1 : rules_.smokeFade) * 128)
            state.smokeContamination = --state.smoke > 0 ? state.smokeContamination : 0;
        if (32767 - gasRandom < rules_.steamFade * 128)
            state.steam = subtractSaturated(state.steam, 1);
    }

    void produce(TransportFields& state, Position position, const CellOutcome& outcome) const {
        const std::uint32_t index = world_.grid.index(position);
        const Material material = world_.materials[index];
        const int contamination =
            std::max(material.sourceContamination(), material.soilContamination());
        const bool burnt = outcome.cell.fuel() < world_.cells[index].fuel();
        const int steam = outcome.steams ? rules_.steamYield : 0;
        const int smoke = outcome.smoke;
        const int ash =
            burnt && 32767 - getFineRandom(position, kAshSalt) < rules_.burnAsh * 128 ? 1 : 0;
        state.steam = std::min(7, state.steam + steam);
        addSmoke(state, smoke, contamination);
        addAsh(state, ash, contamination);
        state.source = state.source || steam + smoke + ash > 0;
    }

    void contaminateFromSoil(TransportFields& state, Position position) const {
        if (state.ash == 0 || !isResting(position))
            return;
        const auto soilAt = [&](Position at) {
            return world_.materials[world_.grid.index(at)].soilContamination();
        };
        const int under = !isSolid(position) && position.z > 0
                              ? soilAt(translate(position, kDirections[kDown]))
                              : 0;
        state.ashContamination = std::max({state.ashContamination, soilAt(position), under});
    }

private:
    static void addSmoke(TransportFields& state, int smoke, int contamination) {
        state.smoke = std::min(7, state.smoke + smoke);
        state.smokeContamination =
            std::max(state.smokeContamination, smoke > 0 ? contamination : 0);
    }

    static void addAsh(TransportFields& state, int ash, int contamination) {
        state.ash = std::min(3, state.ash + ash);
        state.ashContamination = std::max(state.ashContamination, ash > 0 ? contamination : 0);
    }

    bool isInside(Position position) const {
        return world_.grid.contains(position.x, position.y, position.z);
    }
    Cell at(Position position) const { return world_.cells[world_.grid.index(position)]; }
    bool isSolid(Position position) const { return isInside(position) && at(position).terrain(); }

    bool isSubmerged(Position position) const {
        int waterSideCount = 0;
        bool hasWaterAbove = false;
        bool touchesOtherFuel = false;
        for (int direction = 0; direction < 6; ++direction) {
            const Position next = translate(position, kDirections.at(direction));
            const Cell outside = direction == kUp ? cells::kAir : cells::kBare;
            const Cell neighbour = isInside(next) ? at(next) : outside;
            if (!neighbour.terrain() && neighbour.water() < 3)
                return false;
            waterSideCount += direction < kUp && !neighbour.terrain() ? 1 : 0;
            hasWaterAbove |= direction == kUp && !neighbour.terrain();
            touchesOtherFuel |= direction != kDown && neighbour.flammability() != 0 &&
                                neighbour.flammability() != at(position).flammability();
        }
        const auto isWater = [&](int direction) {
            const Position next = translate(position, kDirections.at(direction));
            return isInside(next) && !at(next).terrain();
        };
        const bool hasOppositeWater = (isWater(0) && isWater(1)) || (isWater(2) && isWater(3));
        return hasWaterAbove || hasOppositeWater || (waterSideCount > 0 && !touchesOtherFuel);
    }

    bool isResting(Position position) const {
        return position.z == 0 || isSolid(position) ||
               isSolid(translate(position, kDirections[kDown]));
    }

    std::uint32_t hashKey(std::uint32_t key, std::uint32_t salt) const {
        return cellHash(key, world_.tick, world_.settings.seed ^ salt);
    }

    std::uint32_t getRandom(std::uint32_t index) const { return hashKey(world_.getKey(index), 0); }

    int getWindAlong(int direction) const {
        const Wind wind = world_.settings.wind;
        return static_cast<int>(std::lround(wind.x * 256) * kDirections.at(direction).x +
                                std::lround(wind.y * 256) * kDirections.at(direction).y);
    }

    bool makesContact(std::uint32_t index, int direction) const {
        if (direction == kUp)
            return static_cast<int>(getRandom(index) >> 16U & 255U) < rules_.upChance;
        if (direction == kDown)
            return static_cast<int>(getRandom(index) >> 24U) < rules_.downChance;
        const double windFactor =
            std::exp(rules_.windEffect / 100.0 * getWindAlong(direction) / 256.0);
        const std::uint32_t random =
            scramble(getRandom(index) ^ 0x9e3779b9) >> (8 * direction) & 255U;
        return random < std::lround(rules_.sideChance * windFactor);
    }

    int exchangeHeat(std::uint32_t index) const {
        int neighbours = 0;
        int heat = 0;
        int flames = 0;
        int touching = 0;
        for (int direction = 0; direction < 6; ++direction) {
            const Position from =
                translate(world_.grid.position(index), kDirections.at(direction), -1);
            if (!isInside(from))
                continue;
            const bool burning = rules_.isBurning(at(from));
            neighbours += 1;
            heat += at(from).heat();
            flames += burning ? 1 : 0;
            touching += burning && makesContact(index, direction) ? 1 : 0;
        }
        const int mean = neighbours > 0 ? heat / neighbours : 0;
        const int sum = rules_.keep * world_.cells[index].heat() + mean + rules_.radiant * flames;
        const int contact = std::min(rules_.contactCap, rules_.contact * touching);
        return std::min(15, sum / (rules_.keep + 1) + contact);
    }

    bool burnsFuel(std::uint32_t index, const CellFields& cell) const {
        if (const std::uint32_t rate = rules_.burnRate.at(cell.flammability); rate > 0)
            return (world_.tick * rate + (world_.getKey(index) * 0x9e3779b1 >> 24U)) % 256 < rate;
        const int pressure = subtractSaturated(cell.heat + rules_.dryPressure * cell.flammability,
                                               rules_.wetPressure * cell.water);
        return static_cast<int>(getRandom(index) & 15U) < std::min(15, pressure);
    }

    int getWorldX(Position position) const {
        return position.x + world_.settings.worldOrigin.value_or(Position()).x;
    }

    int getFineRandom(Position position, std::uint32_t salt) const {
        const int lane = getWorldX(position) & 1;
        return static_cast<int>(hashKey(world_.getKey(world_.grid.index(position)) - lane, salt) >>
                                    (16 * lane) &
                                32767U);
    }

    Position getGasTarget(Position position) const {
        std::vector<int> chances(4);
        for (int direction = 0; direction < 4; ++direction)
            chances[direction] =
                rules_.gasSpread + rules_.gasDrift * std::max(getWindAlong(direction), 0) / 256;
        const Position target = translate(
            position, kDirections.at(selectByChance(chances, world_.getDirectionRandom(position))));
        return isSolid(target) ? position : target;
    }

    Position getAshTarget(Position position) const {
        if (isResting(position))
            return position;
        const Position under = translate(position, kDirections[kDown]);
        const int axis = selectByChance({rules_.ashDrift * std::abs(getWindAlong(0)) / 256,
                                         rules_.ashDrift * std::abs(getWindAlong(2)) / 256},
                                        world_.getDirectionRandom(position));
        if (axis == 2)
            return under;
        const int direction = 2 * axis;
        const Position aside =
            translate(under, kDirections.at(direction), getWindAlong(direction) < 0 ? -1 : 1);
        return isInside(aside) && !isSolid(aside) ? aside : under;
    }

    const Oracle& world_;
    const FireRules& rules_;
};

} // namespace

Oracle::Oracle(const FireMap& map, const FireSettings& startingSettings)
    : grid(map.grid), settings(startingSettings), cells(map.cells) {
    if (settings.transport) {
        transport = map.transport;
        materials = map.materials;
    }
    transport.resize(cells.size());
    materials.resize(cells.size());
}

void Oracle::apply(const FireChange& change) {
    CellFields cell = change.setCell.value_or(cells[change.cell]).fields();
    cell.heat = change.setHeat.value_or(std::min(15, cell.heat + change.addHeat));
    cell.fuel = change.setFuel.value_or(std::min(15, cell.fuel + change.addFuel));
    cell.water = change.setWater.value_or(cell.water);
    cell.flammability = change.setFlammability.value_or(cell.flammability);
    cell.heatLoss = change.setHeatLoss.value_or(cell.heatLoss);
    cell.terrain = change.setTerrain.value_or(cell.terrain);
    cells[change.cell] = Cell(cell);

    TransportFields state = transport[change.cell].fields();
    state.ash = subtractSaturated(std::min(3, state.ash + change.addAsh), change.removeAsh);
    state.ashContamination =
        state.ash > 0 ? std::max(state.ashContamination, change.ashContamination) : 0;
    state.smoke = subtractSaturated(std::min(7, state.smoke + change.addSmoke), change.removeSmoke);
    state.smokeContamination =
        state.smoke > 0 ? std::max(state.smokeContamination, change.smokeContamination) : 0;
    transport[change.cell] = Transport(state);
    materials[change.cell] = change.setMaterial.value_or(materials[change.cell]);
}

std::uint32_t Oracle::getKey(std::uint32_t index) const {
    if (!settings.worldOrigin)
        return index;
    const auto [x, y, z] = grid.position(index);
    const Position origin = *settings.worldOrigin;
    return static_cast<std::uint32_t>(origin.x + x) +
           static_cast<std::uint32_t>(origin.y + y) * 0x6a09e668U +
           static_cast<std::uint32_t>(origin.z + z) * 0x510e5280U;
}

int Oracle::getDirectionRandom(Position position) const {
    const auto hashKey = [&](std::uint32_t key) {
        return cellHash(key, tick, settings.seed ^ kDirectionSalt);
    };
    const int lane = (position.x + settings.worldOrigin.value_or(Position()).x) & 7;
    const std::uint32_t nibbles = hashKey(getKey(grid.index(position)) - lane);
    const std::uint32_t nibble = nibbles >> (lane / 2 * 4 + lane % 2 * 16) & 15U;
    return static_cast<int>(nibble * 16 + (hashKey(0xffffffff) & 15U));
}

void Oracle::step() {
    ++tick;
    const Step step(*this);
    std::vector<Cell> nextCells(cells.size());
    std::vector<Material> nextMaterials(cells.size());
    std::vector<TransportFields> states = step.moveTransport();
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        const Position position = grid.position(index);
        const CellOutcome outcome =
            settings.rules.materialSpread ? step.stepNaturally(position) : step.stepHeat(index);
        nextCells[index] = outcome.cell;
        nextMaterials[index] = outcome.material;
        const bool isIndoors = settings.rules.indoorSmoke && isSheltered(*this, position);
        if (isIndoors)
            moveIndoorSmoke(*this, position, states[index]);
        step.fade(states[index], position, isIndoors);
        step.produce(states[index], position, outcome);
        step.contaminateFromSoil(states[index], position);
    }
    cells = nextCells;
    if (settings.transport)
        materials = nextMaterials;
    for (std::uint32_t index = 0; settings.transport && index < cells.size(); ++index)
        transport[index] = Transport(states[index]);
}

FireCounts Oracle::counts() const {
    FireCounts counts;
    for (const Cell cell : cells) {
        counts.burningCells += settings.rules.isBurning(cell) ? 1 : 0;
        counts.hotCells += cell.heat() > 0 ? 1 : 0;
        counts.wetCells += cell.water() > 0 ? 1 : 0;
        counts.fuel += cell.fuel();
    }
    for (const Transport word : transport) {
        counts.smoke += word.smoke();
        counts.steam += word.steam();
        counts.ash += word.ash();
        counts.taintedAsh += word.ashContamination() > 0 ? word.ash() : 0;
    }
    return counts;
}

Digest Oracle::digest() const {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        const std::uint32_t words = cells[index].bits() + transport[index].bits() * 65536U;
        const std::uint32_t material = materials[index].bits();
        low += scramble(scramble(scramble(getKey(index) + 0x9e3779b9) ^ words) + material);
        high += scramble(scramble(scramble(getKey(index) + 0x7f4a7c15) ^ material) + words);
    }
    high ^= scramble(scramble(scramble(grid.width()) + grid.height()) + grid.depth());
    return {std::uint64_t{high} << 32U | low};
}

} // namespace wildfire::test
