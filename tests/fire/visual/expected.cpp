#include "fire/visual/expected.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

struct Totals {
    std::uint64_t cells = 0;
    double weight = 0;
    std::array<double, 3> moments = {};

    void add(std::uint32_t count, double addedWeight, std::array<double, 3> centre) {
        cells += count;
        weight += addedWeight;
        for (std::size_t axis = 0; axis < 3; ++axis)
            moments[axis] += addedWeight * centre[axis];
    }
};

testing::AssertionResult coversChannel(std::span<const Region> regions, const Grid& grid,
                                       std::span<const VisualTexel> field,
                                       std::uint8_t VisualTexel::* channel) {
    Totals expected;
    for (std::uint32_t index = 0; index < field.size(); ++index) {
        if (field[index].*channel == 0)
            continue;
        const Position at = grid.position(index);
        if (std::ranges::none_of(regions,
                                 [&](const Region& one) { return contains(one.bounds, at); }))
            return testing::AssertionFailure() << "no region holds cell " << index;
        expected.add(1, field[index].*channel / 255.0, {at.x + 0.5, at.y + 0.5, at.z + 0.5});
    }

    Totals actual;
    for (const Region& region : regions) {
        actual.add(region.cells, static_cast<double>(region.intensity) * region.cells,
                   {region.centre.x, region.centre.y, region.centre.z});
    }
    if (actual.cells != expected.cells)
        return testing::AssertionFailure() << actual.cells << " cells, not " << expected.cells;
    if (std::abs(actual.weight - expected.weight) > 1e-5 * expected.weight)
        return testing::AssertionFailure()
               << "weight " << actual.weight << ", not " << expected.weight;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::abs(actual.moments[axis] - expected.moments[axis]) > 0.01 * expected.weight)
            return testing::AssertionFailure() << "the centres are off along axis " << axis;
    }
    return testing::AssertionSuccess();
}

} // namespace

bool contains(const Box& box, Position position) {
    return Grid(box.size).contains(position.x - box.origin.x, position.y - box.origin.y,
                                   position.z - box.origin.z);
}

VisualTexel expectedTexel(Cell cell, Transport transport, const FireRules& rules) {
    const int flame = rules.isBurning(cell) ? cell.heat() * 17 : 0;
    const int smoke = transport.smoke() * 255 / 7;
    const int ash = transport.ash() * 85;
    const int visibility = std::max({flame, smoke, ash, cell.heat() * 17});
    return {static_cast<std::uint8_t>(flame), static_cast<std::uint8_t>(smoke),
            static_cast<std::uint8_t>(ash), static_cast<std::uint8_t>(visibility)};
}

std::vector<VisualTexel> expectedField(const FireSim& fire) {
    const std::vector<Cell> cells = fire.cells();
    const std::vector<Transport> transport = fire.transport();
    std::vector<VisualTexel> field(cells.size());
    for (std::size_t index = 0; index < field.size(); ++index)
        field[index] = expectedTexel(cells[index], transport[index], fire.rules());
    return field;
}

testing::AssertionResult showsState(const VisualField& field, const FireSim& fire) {
    const std::vector<VisualTexel> actual = field.read();
    const std::vector<VisualTexel> expected = expectedField(fire);
    if (actual == expected)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "after tick " << fire.tickCount() << " the field is wrong at cell "
           << std::ranges::mismatch(actual, expected).in1 - actual.begin();
}

testing::AssertionResult coversState(const Regions& regions, const FireSim& fire) {
    if (regions.tick != fire.tickCount())
        return testing::AssertionFailure() << "they are of tick " << regions.tick;
    const std::vector<VisualTexel> field = expectedField(fire);
    testing::AssertionResult flames =
        coversChannel(regions.fire, fire.grid(), field, &VisualTexel::fire);
    if (!flames)
        return flames << " (fire)";
    return coversChannel(regions.smoke, fire.grid(), field, &VisualTexel::smoke) << " (smoke)";
}

} // namespace wildfire::test
