#include <wildfire/sand.hpp>

#include "sand/archive.hpp"
#include "sand/materials/compiler.hpp"
#include "sand/solver.hpp"
#include "sand/units.hpp"

#include <bit>

namespace wildfire {
namespace {

static_assert(SandTiles::kSide == sand::kTileSide);

void validateCells(const SandSettings& settings, std::span<const SandId> cells) {
    const std::uint32_t count = sand::getCheckedCellCount(settings);
    if (!cells.empty() && cells.size() != count)
        fail(ErrorCode::InvalidArgument, "a grid of {}x{} needs {} cells, and {} were given",
             settings.width, settings.height, count, cells.size());
    sand::validateMaterials({0, 0, settings.width, settings.height}, cells,
                            settings.materials.materials.size());
}

} // namespace

bool SandTiles::contains(int column, int row) const {
    if (column < 0 || column >= columns() || row < 0 || row >= rows())
        return false;
    const int tile = (row * columns()) + column;
    return ((bits[tile / 32] >> (tile % 32)) & 1U) != 0;
}

int SandTiles::count() const {
    int total = 0;
    for (const std::uint32_t word : bits)
        total += std::popcount(word);
    return total;
}

std::vector<SandRect> SandTiles::rects() const {
    std::vector<SandRect> result;
    sand::appendTileRects(*this, result);
    return result;
}

SandSim::SandSim(const Device& device, const SandSettings& settings,
                 std::span<const SandId> cells) {
    validateCells(settings, cells);
    sand::validateWindow(settings);
    const SandPoint origin = settings.worldOrigin.value_or(SandPoint());
    std::optional<sand::RuleTable> rules;
    if (!cells.empty() && sand::usesState(settings.materials))
        rules.emplace(settings.materials);
    const auto fillRow = [&](int y, std::span<std::uint16_t> row, std::span<std::uint32_t> states) {
        if (cells.empty()) {
            std::ranges::fill(row, 0);
            std::ranges::fill(states, 0);
            return;
        }
        const auto ids = cells.subspan(y * row.size(), row.size());
        for (std::uint32_t x = 0; x < row.size(); ++x)
            row[x] = static_cast<std::uint16_t>(
                sand::initialCell(ids[x], x + origin.x, y + origin.y, settings.seed));
        for (std::size_t x = 0; rules && x < states.size(); ++x)
            states[x] = rules->getNewState(ids[x]);
    };
    solver_ = std::make_unique<Impl>(device, settings, 0, fillRow);
}

SandSim::SandSim(const Device& device, const SandMap& map)
    : SandSim(device, map.settings, map.cells) {}

SandSim::SandSim(const Device& device, const SandSnapshot& snapshot, const SandLoadSettings& load) {
    sand::State state = sand::decodeState(snapshot);
    state.settings.sleep = load.sleep.value_or(state.settings.sleep);
    state.settings.digests = load.digests.value_or(state.settings.digests);
    solver_ = std::make_unique<Impl>(device, state.settings, state.tick,
                                     std::bind_front(&sand::State::copyRow, &state));
    for (const auto& [effect, when] : state.effects)
        solver_->queueEffect(effect, when);
    for (const auto& [set, when] : state.sets)
        solver_->queue(set, when);
    for (const auto& [paint, when] : state.paints)
        solver_->queueUnchecked({&paint, 1}, when);
    solver_->restoreBodies(state.bodies.get(), std::nullopt);
}

SandSim::~SandSim() = default;
SandSim::SandSim(SandSim&&) noexcept = default;
SandSim& SandSim::operator=(SandSim&&) noexcept = default;

void SandSim::queue(const SandStroke& stroke, Schedule when) {
    solver_->queue({&stroke, 1}, when);
}

void SandSim::queueAll(std::span<const SandStroke> strokes, Schedule when) {
    solver_->queue(strokes, when);
}

void SandSim::queueRect(const SandRect& rect, std::span<const SandId> cells, Schedule when) {
    solver_->queueRect(rect, cells, when);
}

void SandSim::queueWords(const SandRect& rect, std::span<const SandWord> words, Schedule when) {
    solver_->queueWords(rect, words, when);
}

void SandSim::queueEffect(const SandEffect& effect, Schedule when) {
    solver_->queueEffect(effect, when);
}

void SandSim::queueWindowMove(SandPoint worldOrigin, Schedule when) {
    solver_->queueWindowMove(worldOrigin, when);
}

void SandSim::queueMaterials(const SandMaterials& materials, Schedule when) {
    solver_->queue(materials, when);
}

SandTick SandSim::tick() {
    return solver_->pipeline().tick();
}

void SandSim::submit(int ticks) {
    solver_->pipeline().submit(ticks);
}

std::optional<SandTick> SandSim::poll() {
    return solver_->pipeline().poll();
}

SandTick SandSim::wait() {
    return solver_->pipeline().wait();
}

int SandSim::ticksInFlight() const {
    return solver_->pipeline().ticksInFlight();
}

Subscription SandSim::subscribe(SandListener listener) {
    return solver_->pipeline().subscribe(std::move(listener));
}

SandCheckpoint SandSim::createCheckpoint() {
    return solver_->createCheckpoint();
}

void SandSim::restoreCheckpoint(const SandCheckpoint& checkpoint) {
    solver_->restoreCheckpoint(checkpoint, nullptr);
}

void SandSim::restoreCheckpoint(const SandCheckpoint& checkpoint,
                                std::vector<SandRect>& changedTiles) {
    solver_->restoreCheckpoint(checkpoint, &changedTiles);
}

void SandSim::restoreSnapshot(const SandSnapshot& snapshot) {
    solver_->restoreState(sand::decodeState(snapshot));
}

Subscription SandSim::subscribeToRestores(RestoreListener listener) {
    return solver_->pipeline().subscribeToRestores(std::move(listener));
}

std::uint64_t SandSim::tickCount() const {
    return solver_->tickCount();
}

const SandSettings& SandSim::settings() const {
    return solver_->settings();
}

SandId SandSim::cell(int x, int y) const {
    return cells({x, y, 1, 1}).front();
}

std::vector<SandId> SandSim::cells(const SandRect& rect) const {
    return solver_->readCells(rect);
}

std::vector<SandId> SandSim::cells() const {
    return cells({0, 0, width(), height()});
}

std::vector<SandWord> SandSim::words(const SandRect& rect) const {
    return solver_->readWords(rect);
}

std::vector<float> SandSim::temperatures(const SandRect& rect) const {
    std::vector<float> result;
    for (const SandWord word : words(rect)) {
        const SandHeat& heat = materials().materials[static_cast<SandId>(word)].heat;
        result.push_back(sand::decodeTemperature(
            sand::getTemperature(sand::getStateWord(word), sand::getCapacityShift(heat))));
    }
    return result;
}

std::vector<SandVelocity> SandSim::velocities(const SandRect& rect) const {
    std::vector<SandVelocity> result;
    for (const SandWord word : words(rect))
        result.push_back(sand::decodeVelocity(sand::getVelocity(sand::getStateWord(word))));
    return result;
}

std::span<const SandRectCells> SandSim::readRects(std::span<const SandRect> rects) {
    return solver_->readRects(rects);
}

std::span<const SandRectCells> SandSim::readTiles(const SandTiles& tiles) {
    return solver_->readTiles(tiles);
}

std::vector<std::uint64_t> SandSim::counts() const {
    return solver_->storage().countMaterials(materials().materials.size());
}

SandSnapshot SandSim::snapshot() const {
    return sand::encodeState(solver_->state());
}

Digest SandSim::digest() const {
    return solver_->storage().computeDigest();
}

std::vector<SandTileDigest> SandSim::computeTileDigests() const {
    sand::Storage& storage = solver_->storage();
    const sand::SandParams grid = storage.getParams();
    const std::vector<sand::DigestSums> sums = storage.computeTileSums();
    std::vector<SandTileDigest> digests;
    sand::forEachGridTile(grid, [&](std::uint32_t tile) {
        digests.push_back({sand::getTileRect(grid, tile),
                           storage.finishDigest(sums[sand::toStoredTile(grid, tile)])});
    });
    return digests;
}

SandMemory SandSim::memory() const {
    return solver_->memory();
}

SavedSand inspect(const SandSnapshot& snapshot) {
    sand::State state = sand::decodeState(snapshot);
    SandMap map = {.settings = std::move(state.settings)};
    map.cells.reserve(state.words.size());
    sand::appendMaterials(map.cells, state.words);
    return {.map = std::move(map), .tick = state.tick};
}

} // namespace wildfire
