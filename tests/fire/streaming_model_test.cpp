// Random changes, box writes, window moves, checkpoints and restores, against a plain model and
// against a mirror that is built from what the solver reports.
#include "fire/oracle.hpp"
#include "fire/worlds.hpp"
#include "support/cpu_variants.hpp"

#include <wildfire/fire/visual_field.hpp>
#include <wildfire/save.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

namespace wildfire::test {
namespace {

Position add(Position one, Position other) {
    return {one.x + other.x, one.y + other.y, one.z + other.z};
}

Position subtract(Position one, Position other) {
    return {one.x - other.x, one.y - other.y, one.z - other.z};
}

Position getOrigin(const Oracle& oracle) {
    return oracle.settings.worldOrigin.value_or(Position());
}

std::optional<std::uint32_t> findCell(const Oracle& oracle, Position worldPosition) {
    const auto [x, y, z] = subtract(worldPosition, getOrigin(oracle));
    return oracle.grid.contains(x, y, z) ? std::optional(oracle.grid.index(x, y, z)) : std::nullopt;
}

FireSample getSample(const Oracle& oracle, std::optional<std::uint32_t> index) {
    return index ? FireSample{oracle.cells[*index], oracle.transport[*index],
                              oracle.materials[*index]}
                 : FireSample();
}

void setSample(Oracle& oracle, std::uint32_t index, const FireSample& sample) {
    oracle.cells[index] = sample.cell;
    oracle.transport[index] = sample.transport;
    oracle.materials[index] = sample.material;
}

void writeValue(Oracle& oracle, std::uint32_t index, const FireContent& content,
                std::uint32_t valueIndex) {
    if (!content.cells.empty())
        oracle.cells[index] = content.cells[valueIndex];
    if (!content.transport.empty())
        oracle.transport[index] = content.transport[valueIndex];
    if (!content.materials.empty())
        oracle.materials[index] = content.materials[valueIndex];
}

Oracle moveWindow(const Oracle& before, std::optional<Position> worldOrigin) {
    Oracle after = before;
    after.settings.worldOrigin = worldOrigin;
    for (std::uint32_t index = 0; index < after.grid.cellCount(); ++index)
        setSample(
            after, index,
            getSample(before, findCell(before, add(after.grid.position(index), getOrigin(after)))));
    return after;
}

using Departed = std::map<std::array<int, 3>, FireSample>;

std::array<int, 3> toKey(Position position) {
    return {position.x, position.y, position.z};
}

/// An oracle and its queue. A copy of it is a checkpoint.
struct Model {
    using Input = std::variant<FireChange, QueuedFireBox, WindowMove, Wind>;

    /// Returns what departs: the previous window's cells, and those that a box wrote, outside the
    /// new.
    Departed tick() {
        std::ranges::stable_sort(queue, {}, [](const auto& entry) {
            return std::pair(entry.second.tick, entry.second.key);
        });
        const auto end = std::ranges::find_if(
            queue, [&](const auto& entry) { return entry.second.tick > oracle.tick + 1; });
        std::optional<Position> finalOrigin = oracle.settings.worldOrigin;
        for (auto entry = queue.begin(); entry != end; ++entry) {
            if (const auto* move = std::get_if<WindowMove>(&entry->first))
                finalOrigin = move->worldOrigin;
        }
        const Oracle previous = std::exchange(oracle, moveWindow(oracle, finalOrigin));
        Position origin = getOrigin(previous);
        Departed departed;
        for (std::uint32_t index = 0; index < previous.grid.cellCount(); ++index) {
            if (const Position position = add(previous.grid.position(index), origin);
                !findCell(oracle, position))
                departed[toKey(position)] = getSample(previous, index);
        }
        Departed outside = departed; // Also has the cells that only changes have covered.
        for (auto entry = queue.begin(); entry != end; ++entry)
            apply(entry->first, origin, outside, departed);
        for (auto& [key, sample] : departed)
            sample = outside[key];
        queue.erase(queue.begin(), end);
        oracle.step();
        return departed;
    }

    void apply(const Input& input, Position& origin, Departed& outside, Departed& departed) {
        Oracle oneCell(FireMap(Size{1, 1, 1}), {});
        const auto withCell = [&](Position position, const auto& modify) {
            if (const auto index = findCell(oracle, add(position, origin))) {
                modify(oracle, *index);
                return;
            }
            FireSample& sample = outside[toKey(add(position, origin))];
            setSample(oneCell, 0, sample);
            modify(oneCell, 0);
            sample = getSample(oneCell, 0);
            if (std::holds_alternative<QueuedFireBox>(input))
                departed.try_emplace(toKey(add(position, origin)));
        };
        if (const auto* move = std::get_if<WindowMove>(&input)) {
            origin = move->worldOrigin;
        } else if (const auto* wind = std::get_if<Wind>(&input)) {
            oracle.settings.wind = *wind;
        } else if (const auto* change = std::get_if<FireChange>(&input)) {
            withCell(oracle.grid.position(change->cell), [&](Oracle& target, std::uint32_t index) {
                FireChange moved = *change;
                moved.cell = index;
                target.apply(moved);
            });
        } else {
            const FireBox& values = std::get<QueuedFireBox>(input).values;
            const Grid boxGrid(values.box.size);
            for (std::uint32_t value = 0; value < boxGrid.cellCount(); ++value)
                withCell(add(values.box.origin, boxGrid.position(value)),
                         [&](Oracle& target, std::uint32_t index) {
                             writeValue(target, index, values.content(), value);
                         });
        }
    }

    Oracle oracle;
    std::vector<std::pair<Input, Schedule>> queue = {};
};

class Trial {
public:
    Trial(const Device& testDevice, const FireSettings& settings, Position moveStep)
        : random_(settings.seed),
          moveStep_(moveStep),
          map_(createMap(settings.size, settings.seed)),
          model_{Oracle(map_, settings)},
          mirror_(model_.oracle),
          fire_(testDevice, settings, getFireContent(map_)),
          field_(fire_) {
        watchCells();
    }

    void run(int roundCount) {
        for (int round = 0; round < roundCount && !testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE(testing::Message() << "round " << round);
            for (int count = draw(5); count > 0; --count)
                queueInput();
            if (draw(2) == 0)
                checkpoints_.emplace_back(fire_.createCheckpoint(), model_);
            if (checkpoints_.size() > 5 || (!checkpoints_.empty() && draw(5) == 0))
                checkpoints_.erase(checkpoints_.begin() +
                                   draw(static_cast<int>(checkpoints_.size())));
            if (!checkpoints_.empty() && draw(3) == 0)
                restoreCheckpoint();
            else if (draw(12) == 0)
                reloadSave();
            else
                runTicks();
            if (draw(4) == 0)
                expectSameState();
        }
        expectSameState();
    }

private:
    int draw(int count) { return static_cast<int>(random_() % count); }

    /// Fuel is scarce, so that most tiles sleep.
    FireMap createMap(Size size, std::uint32_t seed) {
        FireMap map = randomMap(size, seed, 0.0005);
        for (Cell& cell : map.cells)
            cell = draw(8) == 0 ? cell : cell.withFuel(0);
        return map;
    }

    void watchCells() {
        std::vector<std::uint32_t> indices;
        watchedPositions_.clear();
        while (indices.size() < 20) {
            indices.push_back(draw(static_cast<int>(map_.grid.cellCount())));
            watchedPositions_.push_back(
                add(map_.grid.position(indices.back()), getOrigin(model_.oracle)));
        }
        fire_.watch(indices);
    }

    QueuedFireBox createBoxWrite() {
        const Size size = map_.grid.size();
        const Position origin = {draw(size.width), draw(size.height), draw(size.depth)};
        const Box box = {origin,
                         {1 + draw(size.width - origin.x),
                          1 + draw(std::min(size.height - origin.y, 11)),
                          1 + draw(size.depth - origin.z)}};
        const FireMap source = createMap(box.size, static_cast<std::uint32_t>(random_()));
        QueuedFireBox write = {{box}, draw(3) == 0 ? BoxDeltas::Report : BoxDeltas::Omit};
        if (draw(4) != 0)
            write.values.cells = source.cells;
        if (fire_.settings().transport && draw(2) == 0)
            write.values.materials = source.materials;
        if (fire_.settings().transport && draw(2) == 0)
            write.values.transport = source.transport;
        return write;
    }

    /// Mostly by `moveStep_`, sometimes by cells, and sometimes past the whole window.
    Position drawOrigin() {
        const int kind = draw(10);
        const Position step = kind == 0   ? Position{1, 1, 1}
                              : kind == 1 ? Position{160, 80, 40}
                                          : moveStep_;
        return add(getOrigin(model_.oracle), {step.x * (draw(3) - 1), step.y * (draw(3) - 1),
                                              draw(3) == 0 ? step.z * (draw(3) - 1) : 0});
    }

    void queueInput() {
        const Schedule when = {fire_.tickCount() + 1 + (draw(4) == 0 ? draw(3) : 0),
                               draw(3) == 0 ? 1U : 0U};
        const int kind = draw(8);
        if (kind < 3) {
            for (const FireChange& change :
                 randomChanges(map_.grid, static_cast<std::uint32_t>(random_()),
                               draw(8) == 0 ? 400 : 3, fire_.settings().transport)) {
                fire_.queue(change, when);
                model_.queue.emplace_back(change, when);
            }
        } else if (kind < 5) {
            const QueuedFireBox write = createBoxWrite();
            fire_.queueBox(write.values.box, write.values.content(), when, write.deltas);
            model_.queue.emplace_back(write, when);
        } else if (kind < 7 && fire_.settings().worldOrigin) {
            const WindowMove move = {drawOrigin()};
            fire_.queueWindowMove(move.worldOrigin, when);
            model_.queue.emplace_back(move, when);
        } else {
            const Wind wind = {0.35F * static_cast<float>(draw(5) - 2),
                               0.35F * static_cast<float>(draw(5) - 2)};
            fire_.queueWind(wind, when);
            model_.queue.emplace_back(wind, when);
        }
    }

    void updateMirror(const FireTick& tick) {
        EXPECT_EQ(tick.previousWorldOrigin, mirror_.settings.worldOrigin);
        mirror_ = moveWindow(mirror_, tick.worldOrigin);
        for (const FireBoxWrite& write : tick.boxes) {
            const Grid boxGrid(write.box.size);
            for (std::uint32_t value = 0;
                 value < boxGrid.cellCount() && write.deltas == BoxDeltas::Omit; ++value)
                writeValue(mirror_,
                           mirror_.grid.index(add(write.box.origin, boxGrid.position(value))),
                           write.content, value);
        }
        for (const CellDelta& delta : tick.cells)
            ASSERT_EQ(std::exchange(mirror_.cells[delta.index], delta.after), delta.before);
        for (const TransportDelta& delta : tick.transport)
            ASSERT_EQ(std::exchange(mirror_.transport[delta.index], delta.after), delta.before);
        mirror_.materials = model_.oracle.materials; // They have no deltas.
    }

    void expectDeparted(const FireTick& tick, const Departed& expected) const {
        Departed actual;
        for (const FireBox& departed : tick.departed) {
            const Grid boxGrid(departed.box.size);
            for (std::uint32_t value = 0; value < boxGrid.cellCount(); ++value) {
                FireSample sample = {.cell = departed.cells[value]};
                if (fire_.settings().transport)
                    sample = {sample.cell, departed.transport[value], departed.materials[value]};
                ASSERT_TRUE(
                    actual.emplace(toKey(add(departed.box.origin, boxGrid.position(value))), sample)
                        .second);
            }
        }
        EXPECT_TRUE(actual == expected) << "tick " << tick.tick;
    }

    /// Sometimes with a checkpoint between two submissions in flight.
    void runTicks() {
        fire_.submit(1 + draw(2));
        const FireCheckpoint inFlight = draw(4) == 0 ? fire_.createCheckpoint() : FireCheckpoint();
        fire_.submit(1);
        while (fire_.ticksInFlight() > 0) {
            const FireTick tick = fire_.wait();
            expectDeparted(tick, model_.tick());
            updateMirror(tick);
            EXPECT_EQ(tick.digest, model_.oracle.digest()) << "tick " << tick.tick;
            EXPECT_TRUE(mirror_.cells == model_.oracle.cells);
            EXPECT_TRUE(mirror_.transport == model_.oracle.transport);
            for (std::size_t index = 0; index < watchedPositions_.size(); ++index)
                EXPECT_EQ(
                    tick.watched[index],
                    getSample(model_.oracle, findCell(model_.oracle, watchedPositions_[index])));
            if (inFlight && inFlight.tick() == tick.tick)
                checkpoints_.emplace_back(inFlight, model_);
        }
        if (draw(10) == 0)
            watchCells();
    }

    void restoreCheckpoint() {
        const auto& [checkpoint, saved] = checkpoints_[draw(static_cast<int>(checkpoints_.size()))];
        model_ = saved;
        if (draw(2) == 0) {
            fire_.restoreCheckpoint(checkpoint);
            mirror_ = model_.oracle;
            return;
        }
        std::vector<RestoredCell> changedCells;
        fire_.restoreCheckpoint(checkpoint, changedCells);
        mirror_ = moveWindow(mirror_, fire_.settings().worldOrigin);
        for (const RestoredCell& cell : changedCells) {
            ASSERT_EQ(cell.before, getSample(mirror_, cell.index));
            setSample(mirror_, cell.index, cell.after);
        }
        EXPECT_EQ(mirror_.digest(), model_.oracle.digest());
    }

    /// Loads the previous save in place, and keeps the current state for the next call.
    void reloadSave() {
        auto current = std::pair(encodeSave({.fire = fire_.snapshot()}), model_);
        if (const auto earlier = std::exchange(save_, std::move(current))) {
            fire_.restoreSnapshot(decodeSave(earlier->first).fire.value_or(FireSnapshot()));
            model_ = earlier->second;
            mirror_ = model_.oracle;
        }
    }

    void expectSameState() {
        EXPECT_EQ(fire_.tickCount(), model_.oracle.tick);
        EXPECT_EQ(fire_.digest(), model_.oracle.digest());
        EXPECT_EQ(fire_.counts(), model_.oracle.counts());
        EXPECT_TRUE(fire_.cells() == model_.oracle.cells);
        EXPECT_TRUE(fire_.materials() == model_.oracle.materials);
        const FireSim unmoved(Device({.backend = Backend::Cpu, .threadCount = 1}),
                              fire_.snapshot());
        EXPECT_TRUE(fire_.computeTileDigests() == unmoved.computeTileDigests());
        VisualField freshField(fire_);
        freshField.update(fire_);
        field_.update(fire_);
        EXPECT_TRUE(field_.read() == freshField.read());
    }

    std::mt19937 random_;
    Position moveStep_;
    FireMap map_;
    Model model_;
    Oracle mirror_;
    FireSim fire_;
    VisualField field_;
    std::vector<Position> watchedPositions_;
    std::vector<std::pair<FireCheckpoint, Model>> checkpoints_;
    std::optional<std::pair<std::vector<std::byte>, Model>> save_;
};

void runTrial(const Device& testDevice, FireSettings settings, int roundCount,
              Position moveStep = {16, 8, 4}) {
    SCOPED_TRACE(testing::Message() << toString(settings.size) << " seed " << settings.seed
                                    << " on " << testDevice.info().name);
    settings.allTransportDeltas = true;
    settings.digests = true;
    Trial(testDevice, settings, moveStep).run(roundCount);
}

TEST(StreamingModel, AgreesWithoutAWindow) {
    runTrial(device(), {.size = {67, 29, 10}, .seed = 1}, 50);
}

TEST(StreamingModel, AgreesWithAWindowOfWholeTiles) {
    runTrial(device(), {.size = {64, 32, 12}, .seed = 2, .worldOrigin = Position{-32, -16, 0}}, 70);
}

TEST(StreamingModel, AgreesWithAWindowOfPartialTiles) {
    for (std::uint32_t seed = 3; seed < 6; ++seed)
        runTrial(device(),
                 {.size = {53, 27, 9},
                  .seed = seed,
                  .worldOrigin = Position{static_cast<int>(seed) - 900, 7, -3}},
                 50);
}

TEST(StreamingModel, AgreesWithAWindowThatMovesByCells) {
    runTrial(device(), {.size = {48, 24, 8}, .seed = 6, .worldOrigin = Position{}}, 40, {7, 3, 1});
    runTrial(
        device(),
        {.size = {35, 11, 6}, .seed = 7, .rules = FireRules::natural(), .worldOrigin = Position{}},
        40, {5, 5, 2});
}

TEST(StreamingModel, AgreesOnThinGrids) {
    for (const Size size : {Size{1, 1, 1}, Size{90, 1, 3}, Size{5, 40, 1}, Size{2, 3, 22}})
        runTrial(device(), {.size = size, .seed = 7, .worldOrigin = Position{6, 0, 0}}, 100);
}

TEST(StreamingModel, AgreesWithoutTransport) {
    for (const Dispatch dispatch : {Dispatch::Frontier, Dispatch::Full})
        runTrial(
            device(),
            {.size = {53, 27, 9},
             .seed = 8,
             .transport = false,
             .dispatch = dispatch,
             .worldOrigin = Position{kMaxWorldCoordinate - 9000, 9000 - kMaxWorldCoordinate, 0}},
            50);
}

TEST(StreamingModel, AgreesUnderTheNaturalRules) {
    FireRules rules = FireRules::natural();
    rules.rain = 10;
    const std::array winds = {Wind{1, 0}, Wind{0, -1}, Wind{}, Wind{-0.5F, 0.5F}};
    runTrial(device(),
             {.size = {53, 27, 9},
              .seed = 9,
              .rules = rules,
              .windField = {{.width = 2, .height = 2, .spacing = 20, .originX = -30}, winds},
              .worldOrigin = Position{-32, 7, -3}},
             40);
}

TEST(StreamingModel, EachCpuVariantAgrees) {
    std::uint32_t seed = 10;
    for (const Device& variant : createCpuVariants()) {
        ++seed;
        runTrial(variant,
                 {.size = {85, 41, 9},
                  .seed = seed,
                  .worldOrigin = Position{static_cast<int>(seed), 0, 0}},
                 8, seed % 2 == 0 ? Position{16, 8, 4} : Position{9, 5, 1});
    }
}

} // namespace
} // namespace wildfire::test
