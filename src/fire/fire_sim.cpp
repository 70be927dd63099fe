#include <wildfire/fire.hpp>

#include "fire/state_queries.hpp"

namespace wildfire {
namespace {

/// One kind of value of a box. Zeros unless `isStored`.
template <typename Value>
std::vector<Value> readValues(fire::Solver& solver, const Box& box,
                              std::vector<Value> FireBox::* member, bool isStored) {
    FireBox values = {.box = box};
    (values.*member).resize(fire::countCellsInBox(box, solver.grid()));
    if (isStored)
        solver.getSynchronizedReader().read(solver.state(), {&values, 1});
    return std::move(values.*member);
}

} // namespace

FireSim::FireSim(const Device& device, const FireSettings& settings, std::span<const Cell> cells)
    : FireSim(device, settings, FireContent{.cells = cells}) {}

FireSim::FireSim(const Device& device, const FireSettings& settings, const FireContent& content)
    : solver_(std::make_unique<Impl>(device, settings, content, 0)) {}

FireSim::FireSim(const Device& device, const FireMap& map)
    : FireSim(device, makeFireSettings(map), getFireContent(map)) {}

FireSim::FireSim(const Device& device, const FireSnapshot& snapshot)
    : solver_(std::make_unique<Impl>(
          device, snapshot.settings,
          FireContent{snapshot.cells, snapshot.materials, snapshot.transport}, snapshot.tick)) {
    solver_->inputs().copyFrom(snapshot);
}

FireSim::~FireSim() = default;
FireSim::FireSim(FireSim&&) noexcept = default;
FireSim& FireSim::operator=(FireSim&&) noexcept = default;

void FireSim::queue(const FireChange& change, Schedule when) {
    solver_->inputs().queue({&change, 1}, when);
}

void FireSim::queueAll(std::span<const FireChange> changes, Schedule when) {
    solver_->inputs().queue(changes, when);
}

void FireSim::queueWind(Wind wind, Schedule when) {
    solver_->inputs().queue(wind, when);
}

void FireSim::queueWindField(const WindField& windField, Schedule when) {
    solver_->inputs().queue(windField, when);
}

void FireSim::queueRules(const FireRules& rules, Schedule when) {
    solver_->inputs().queue(rules, when);
}

void FireSim::queueBox(const Box& box, const FireContent& content, Schedule when,
                       BoxDeltas deltas) {
    solver_->inputs().queue(box, content, deltas, when);
}

void FireSim::queueWindowMove(Position worldOrigin, Schedule when) {
    solver_->inputs().queue(WindowMove{worldOrigin}, when);
}

FireTick FireSim::tick() {
    return solver_->pipeline().tick();
}

void FireSim::submit(int ticks) {
    solver_->pipeline().submit(ticks);
}

std::optional<FireTick> FireSim::poll() {
    return solver_->pipeline().poll();
}

FireTick FireSim::wait() {
    return solver_->pipeline().wait();
}

int FireSim::ticksInFlight() const {
    return solver_->pipeline().ticksInFlight();
}

Subscription FireSim::subscribe(FireListener listener) {
    return solver_->pipeline().subscribe(std::move(listener));
}

FireCheckpoint FireSim::createCheckpoint() {
    return solver_->createCheckpoint();
}

void FireSim::restoreCheckpoint(const FireCheckpoint& checkpoint) {
    solver_->restoreCheckpoint(checkpoint, nullptr);
}

void FireSim::restoreCheckpoint(const FireCheckpoint& checkpoint,
                                std::vector<RestoredCell>& changedCells) {
    solver_->restoreCheckpoint(checkpoint, &changedCells);
}

void FireSim::restoreSnapshot(const FireSnapshot& snapshot) {
    solver_->restoreSnapshot(snapshot);
}

Subscription FireSim::subscribeToRestores(RestoreListener listener) {
    return solver_->pipeline().subscribeToRestores(std::move(listener));
}

void FireSim::watch(std::span<const std::uint32_t> indices) {
    solver_->watch(indices);
}

const Grid& FireSim::grid() const {
    return solver_->grid();
}

std::uint64_t FireSim::tickCount() const {
    return solver_->tickCount();
}

const FireSettings& FireSim::settings() const {
    return solver_->settings();
}

Cell FireSim::cell(std::uint32_t index) const {
    return cells({.origin = grid().position(index)}).front();
}

std::vector<FireSample> FireSim::query(std::span<const std::uint32_t> indices) const {
    fire::validateIndices(indices, grid());
    std::vector<FireSample> samples(indices.size());
    solver_->getSynchronizedReader().query(solver_->state(), indices, samples);
    return samples;
}

std::vector<Cell> FireSim::cells(const Box& box) const {
    return readValues(*solver_, box, &FireBox::cells, true);
}

std::vector<Cell> FireSim::cells() const {
    return cells({.size = grid().size()});
}

std::vector<Transport> FireSim::transport(const Box& box) const {
    return readValues(*solver_, box, &FireBox::transport, settings().transport);
}

std::vector<Transport> FireSim::transport() const {
    return transport({.size = grid().size()});
}

std::vector<Material> FireSim::materials(const Box& box) const {
    return readValues(*solver_, box, &FireBox::materials, settings().transport);
}

std::vector<Material> FireSim::materials() const {
    return materials({.size = grid().size()});
}

std::vector<FireBox> FireSim::readBoxes(std::span<const Box> boxes) const {
    return fire::readBoxes(*solver_, boxes);
}

FireCounts FireSim::counts() const {
    return solver_->getSynchronizedReader().summarise(solver_->state()).counts;
}

FireSnapshot FireSim::snapshot() const {
    return solver_->snapshot();
}

Digest FireSim::digest() const {
    return solver_->getSynchronizedReader().summarise(solver_->state()).digest;
}

std::vector<TileDigest> FireSim::computeTileDigests() const {
    return fire::computeTileDigests(*solver_);
}

FireMemory FireSim::memory() const {
    return solver_->memory();
}

} // namespace wildfire
