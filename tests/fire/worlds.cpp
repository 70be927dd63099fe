#include "fire/worlds.hpp"

#include "base/format.hpp"

#include <gtest/gtest.h>

#include <random>

namespace wildfire {

void PrintTo(Cell cell, std::ostream* out) {
    *out << formatText("fuel {} heat {} flammability {} water {} terrain {} heatLoss {}",
                       cell.fuel(), cell.heat(), cell.flammability(), cell.water(), cell.terrain(),
                       cell.heatLoss());
}

void PrintTo(Transport transport, std::ostream* out) {
    *out << formatText("steam {} smoke {}/{} ash {}/{} source {}", transport.steam(),
                       transport.smoke(), transport.smokeContamination(), transport.ash(),
                       transport.ashContamination(), transport.source());
}

void PrintTo(const Digest& digest, std::ostream* out) {
    *out << digest.hex();
}

namespace test {
namespace {

/// The standard distributions differ between libraries, and the engine does not.
class RandomGenerator {
public:
    explicit RandomGenerator(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
    int nextInt(int maxValue) { return static_cast<int>(bits() % (maxValue + 1)); }
    bool chance(double probability) { return bits() < probability * 4294967296.0; }
    int nextSparseInt(int maxValue) { return chance(0.3) ? nextInt(maxValue) : 0; }
    Cell cell() { return Cell::fromBits(static_cast<std::uint16_t>(bits())); }

    template <typename Value>
    std::optional<Value> nextOptional(Value value) {
        return chance(0.15) ? std::optional(value) : std::nullopt;
    }

    Transport transport() {
        const int smoke = nextSparseInt(7);
        const int ash = nextSparseInt(3);
        return Transport({.steam = nextSparseInt(7),
                          .smoke = smoke,
                          .smokeContamination = smoke > 0 ? nextSparseInt(7) : 0,
                          .ash = ash,
                          .ashContamination = ash > 0 ? nextSparseInt(7) : 0,
                          .source = chance(0.1)});
    }

    Material material() {
        const Material plain({.kind = static_cast<MaterialKind>(nextInt(11)),
                              .sourceContamination = nextSparseInt(7),
                              .soilContamination = nextSparseInt(7)});
        const std::uint32_t ownerOrColour = nextInt(4194303);
        return Material::fromBits(plain.bits() | ownerOrColour << shared::kOwnerShift);
    }

private:
    std::mt19937 engine_;
};

template <typename Delta, typename Word>
void applyDeltas(std::span<const Delta> deltas, std::vector<Word>& words) {
    for (const Delta& delta : deltas) {
        if (delta.before != words.at(delta.index) || delta.before == delta.after)
            FAIL() << "the delta of cell " << delta.index << " does not follow from the last";
        words[delta.index] = delta.after;
    }
}

} // namespace

const Device& device() {
    // Never destroyed: the driver's own exit handlers may run first.
    static const Device* const shared = new Device();
    return *shared;
}

const Device& getVulkanDevice() {
    // Never destroyed: the driver's own exit handlers may run first.
    static const Device* const shared = new Device({.backend = Backend::Vulkan});
    return *shared;
}

void fill(FireMap& map, const Box& box, Cell cell, const MaterialFields& material) {
    const Grid boxGrid(box.size);
    for (std::uint32_t index = 0; index < boxGrid.cellCount(); ++index) {
        const auto [x, y, z] = boxGrid.position(index);
        map.set({box.origin.x + x, box.origin.y + y, box.origin.z + z}, cell, material);
    }
}

void light(FireMap& map, Position position) {
    Cell& cell = map.cells[map.grid.index(position)];
    cell = cell.withHeat(15);
}

FireMap meadow(int width, int height, int depth, std::uint32_t seed) {
    FireMap map({width, height, depth});
    map.seed = seed;
    fill(map, {.size = {width, height, 1}}, cells::kBare);
    fill(map, {{0, 0, depth > 1 ? 1 : 0}, {width, height, 1}}, cells::kGrass);
    return map;
}

FireMap randomMap(Size size, std::uint32_t seed, double activeFraction) {
    RandomGenerator random(seed);
    FireMap map(size);
    map.seed = seed;
    map.transport.resize(map.grid.cellCount());
    const double solidFraction = random.nextInt(4) / 5.0 + 0.05;
    for (std::uint32_t index = 0; index < map.grid.cellCount(); ++index) {
        CellFields fields = random.cell().fields();
        fields.terrain = random.chance(solidFraction);
        fields.water = random.nextSparseInt(3);
        fields.heat = random.chance(activeFraction) ? fields.heat : 0;
        map.cells[index] = Cell(fields);
        map.materials[index] = random.material();
        map.transport[index] = random.chance(activeFraction) ? random.transport() : Transport();
    }
    return map;
}

std::vector<FireChange> randomChanges(const Grid& grid, std::uint32_t seed, int count,
                                      bool withTransport) {
    RandomGenerator random(seed);
    std::vector<FireChange> changes;
    std::uint32_t cell = 0;
    for (int changeIndex = 0; changeIndex < count; ++changeIndex) {
        // Often the same cell again, since changes to one cell are folded.
        cell = random.chance(0.4) ? cell : random.bits() % grid.cellCount();
        changes.push_back({
            .cell = cell,
            .setCell = random.nextOptional(random.cell()),
            .addHeat = random.nextSparseInt(20),
            .addFuel = random.nextSparseInt(20),
            .setWater = random.nextOptional(random.nextInt(3)),
            .setFuel = random.nextOptional(random.nextInt(15)),
            .setHeat = random.nextOptional(random.nextInt(15)),
            .setFlammability = random.nextOptional(random.nextInt(3)),
            .setHeatLoss = random.nextOptional(random.nextInt(7)),
            .setTerrain = random.nextOptional(random.chance(0.5)),
            .addAsh = withTransport ? random.nextSparseInt(4) : 0,
            .removeAsh = withTransport ? random.nextSparseInt(4) : 0,
            .ashContamination = withTransport ? random.nextSparseInt(7) : 0,
            .setMaterial = withTransport ? random.nextOptional(random.material()) : std::nullopt,
        });
    }
    // Drawn last, so that the other parts of a seed's changes do not depend on them.
    for (FireChange& change : changes) {
        change.addSmoke = withTransport ? random.nextSparseInt(8) : 0;
        change.removeSmoke = withTransport ? random.nextSparseInt(8) : 0;
        change.smokeContamination = withTransport ? random.nextSparseInt(7) : 0;
    }
    return changes;
}

void run(FireSim& fire, int ticks, const std::function<void(const FireTick&)>& observe) {
    fire.submit(ticks);
    while (fire.ticksInFlight() > 0) {
        const FireTick tick = fire.wait();
        if (observe)
            observe(tick);
    }
}

bool runUntilAsleep(FireSim& fire, int limit) {
    for (int tick = 0; tick < limit; ++tick) {
        if (fire.tick().awakeTiles == 0)
            return true;
    }
    return false;
}

std::vector<Position> findBurntPositions(const FireMap& map, const FireSim& fire) {
    const std::vector<Cell> now = fire.cells();
    std::vector<Position> positions;
    for (std::uint32_t index = 0; index < now.size(); ++index) {
        if (now[index].fuel() < map.cells[index].fuel())
            positions.push_back(map.grid.position(index));
    }
    return positions;
}

Mirror::Mirror(const FireMap& map) : cells(map.cells), transport(map.transport) {
    transport.resize(cells.size());
}

void Mirror::apply(const FireTick& tick) {
    applyDeltas(tick.cells, cells);
    applyDeltas(tick.transport, transport);
}

} // namespace test
} // namespace wildfire
