// A streamed world: the fire's grid is a window that follows a player 10,000 cells east and back.
//
// Each step moves the window by one chunk. The chunk that enters is loaded or generated, and the
// chunk that departs is stored, so its fire is suspended until the player returns.
#include <wildfire/fire.hpp>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

namespace {

using namespace wildfire;

/// A multiple of the solver's 16x8x4 tiles, so that a move costs only what enters and departs.
constexpr Size kChunkSize = {16, 32, 8};
constexpr Size kWindowSize = {8 * kChunkSize.width, kChunkSize.height, kChunkSize.depth};
constexpr Position kStartOrigin = {-300 * kChunkSize.width, 0, 0};
constexpr int kStepCount = 10'000 / kChunkSize.width;
constexpr int kTicksBetweenSteps = 3;

// ---- The game ----

/// Grass on soil, with scattered trees and smouldering cells. It depends only on `worldX`.
FireBox generateChunk(int worldX) {
    const Grid grid(kChunkSize);
    FireMap map(kChunkSize);
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            const std::uint32_t random = cellHash(worldX + x, y, 1) % 256;
            const int treeHeight = random < 8 ? 4 : 0;
            map.set({x, y, 0}, cells::kBare, {.kind = MaterialKind::Soil});
            map.set({x, y, 1}, cells::kGrass.withHeat(random >= 254 ? 15 : 0),
                    {.kind = MaterialKind::Grass});
            for (int z = 2; z < 2 + treeHeight; ++z)
                map.set({x, y, z}, cells::kTimber, {.kind = MaterialKind::Trunk});
        }
    }
    return {.box = {{worldX, 0, 0}, kChunkSize},
            .cells = std::move(map.cells),
            .materials = std::move(map.materials),
            .transport = std::vector<Transport>(grid.cellCount())};
}

/// Stands in for a game's chunk files. Boxes are in world coordinates.
class ChunkStore {
public:
    const FireBox& load(int worldX) {
        if (!chunks_.contains(worldX))
            store(generateChunk(worldX));
        return chunks_.at(worldX);
    }

    void store(const FireBox& chunk) { chunks_[chunk.box.origin.x] = chunk; }

private:
    std::map<int, FireBox> chunks_;
};

// ---- Streaming ----

int getOriginX(const FireSim& fire) {
    return fire.settings().worldOrigin.value_or(Position{}).x;
}

/// The solver's boxes are relative to the window.
Box getChunkBox(int worldX, int originX) {
    return {{worldX - originX, 0, 0}, kChunkSize};
}

FireSim createWindow(const Device& device, ChunkStore& chunks) {
    FireSim fire(device,
                 {.size = kWindowSize, .allTransportDeltas = true, .worldOrigin = kStartOrigin});
    for (int x = kStartOrigin.x; x < kStartOrigin.x + kWindowSize.width; x += kChunkSize.width)
        fire.queueBox(getChunkBox(x, kStartOrigin.x), chunks.load(x).content());
    fire.tick();
    return fire;
}

/// Moves the window, fills the cells that enter and stores those that depart, all in one tick.
FireTick moveWindow(FireSim& fire, ChunkStore& chunks, int originX, const FireBox& entering) {
    fire.queueWindowMove({originX, 0, 0});
    fire.queueBox(getChunkBox(entering.box.origin.x, originX), entering.content());
    const FireTick tick = fire.tick();
    for (const FireBox& departed : tick.departed)
        chunks.store(departed);
    return tick;
}

// ---- Checks and timing, which a game would omit ----

FireBox readChunk(const FireSim& fire, int worldX) {
    const Box box = getChunkBox(worldX, getOriginX(fire));
    FireBox chunk = std::move(fire.readBoxes({&box, 1}).front());
    chunk.box.origin.x = worldX;
    return chunk;
}

/// The chunk as `tick` found it: its present values, with the tick's deltas undone.
FireBox readChunkBeforeTick(const FireSim& fire, const FireTick& tick, int worldX) {
    FireBox chunk = readChunk(fire, worldX);
    const Grid chunkGrid(kChunkSize);
    const auto undoDeltas = [&](const auto& deltas, auto& values) {
        for (const auto& delta : deltas) {
            auto [x, y, z] = fire.grid().position(delta.index);
            x += getOriginX(fire) - worldX;
            if (chunkGrid.contains(x, y, z))
                values[chunkGrid.index(x, y, z)] = delta.before;
        }
    };
    undoDeltas(tick.cells, chunk.cells);
    undoDeltas(tick.transport, chunk.transport);
    return chunk;
}

void requireEqual(const FireBox& actual, const FireBox& expected) {
    if (actual != expected)
        throw std::runtime_error("the chunk at x = " + std::to_string(expected.box.origin.x) +
                                 " changed outside the window");
}

template <typename Work>
double measureMicroseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
        .count();
}

/// In microseconds.
struct StepTimes {
    double step = 0;      ///< The tick that moves the window.
    double plainTick = 0; ///< The mean of the ticks after it, which depends on how much burns.
};

/// Walks east if `direction` is 1, and west if it is -1.
std::vector<StepTimes> walk(FireSim& fire, ChunkStore& chunks, int direction) {
    constexpr int kLastChunkX = kWindowSize.width - kChunkSize.width;
    std::vector<StepTimes> allTimes(kStepCount);
    for (StepTimes& times : allTimes) {
        const int originX = getOriginX(fire) + direction * kChunkSize.width;
        const int enteringX = originX + (direction > 0 ? kLastChunkX : 0);
        const int departingX = enteringX - direction * kWindowSize.width;
        const FireBox& entering = chunks.load(enteringX);
        const FireBox departing = readChunk(fire, departingX);

        FireTick tick;
        times.step =
            measureMicroseconds([&] { tick = moveWindow(fire, chunks, originX, entering); });

        requireEqual(chunks.load(departingX), departing);
        requireEqual(readChunkBeforeTick(fire, tick, enteringX), entering);
        for (int count = 0; count < kTicksBetweenSteps; ++count)
            times.plainTick += measureMicroseconds([&] { fire.tick(); }) / kTicksBetweenSteps;
    }
    return allTimes;
}

void printMedianTimes(const char* label, std::span<StepTimes> times) {
    const auto getMedian = [&](double StepTimes::* member) {
        std::ranges::sort(times, {}, member);
        return static_cast<int>(times[times.size() / 2].*member);
    };
    std::cout << label << ", a step takes " << getMedian(&StepTimes::step)
              << " us and a plain tick " << getMedian(&StepTimes::plainTick) << " us\n";
}

void walkEastAndBack() {
    ChunkStore chunks;
    FireSim fire = createWindow(Device(), chunks);
    std::vector<StepTimes> eastTimes = walk(fire, chunks, 1);
    const int distance = getOriginX(fire) - kStartOrigin.x;
    std::vector<StepTimes> westTimes = walk(fire, chunks, -1);

    std::cout << "walked " << distance << " cells and back; every chunk was as it was left\n"
              << fire.counts().burningCells << " cells burn in the window, whose digest is "
              << fire.digest().hex() << '\n';
    constexpr std::size_t kSampleCount = 50;
    printMedianTimes("near the start", std::span(eastTimes).first(kSampleCount));
    printMedianTimes("near the turn", std::span(eastTimes).last(kSampleCount));
    printMedianTimes("near the end", std::span(westTimes).last(kSampleCount));
}

} // namespace

int main() {
    try {
        walkEastAndBack();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
