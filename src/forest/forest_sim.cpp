#include "forest/queries.hpp"
#include "forest/solver.hpp"

namespace wildfire {

ForestSim::ForestSim(const Device& device, const Forest& forest, const ForestSettings& settings)
    : solver_(std::make_unique<Impl>(device, forest::State(forest, settings))) {}

ForestSim::ForestSim(const Device& device, const ForestSnapshot& snapshot)
    : solver_(std::make_unique<Impl>(device, forest::decode(snapshot))) {}

ForestSim::~ForestSim() = default;
ForestSim::ForestSim(ForestSim&&) noexcept = default;
ForestSim& ForestSim::operator=(ForestSim&&) noexcept = default;

void ForestSim::queue(const ForestChange& change, Schedule when) {
    solver_->queue({&change, 1}, when);
}

void ForestSim::queueAll(std::span<const ForestChange> changes, Schedule when) {
    solver_->queue(changes, when);
}

ForestTick ForestSim::tick() {
    return solver_->pipeline().tick();
}

void ForestSim::submit(int ticks) {
    solver_->pipeline().submit(ticks);
}

std::optional<ForestTick> ForestSim::poll() {
    return solver_->pipeline().poll();
}

ForestTick ForestSim::wait() {
    return solver_->pipeline().wait();
}

int ForestSim::ticksInFlight() const {
    return solver_->pipeline().ticksInFlight();
}

Subscription ForestSim::subscribe(ForestListener listener) {
    return solver_->pipeline().subscribe(std::move(listener));
}

const Forest& ForestSim::forest() const {
    return solver_->forest();
}

std::uint64_t ForestSim::tickCount() const {
    return solver_->tickCount();
}

const ForestSettings& ForestSim::settings() const {
    return solver_->settings();
}

const ForestWeather& ForestSim::weather() const {
    return solver_->weather();
}

const ForestTotals& ForestSim::totals() const {
    return solver_->totals();
}

std::vector<ModuleState> ForestSim::modules() const {
    return modules({0, static_cast<std::uint32_t>(forest().modules().size())});
}

std::vector<ModuleState> ForestSim::modules(ForestRange range) const {
    return forest::readModules(*solver_, range);
}

std::vector<AirSample> ForestSim::air(std::span<const ForestPoint> positions) const {
    return forest::readAir(*solver_, positions);
}

std::vector<LitterSample> ForestSim::litter(std::span<const ForestPoint> positions) const {
    return forest::readLitter(*solver_, positions);
}

std::vector<ForestPoint> ForestSim::firebrands() const {
    return forest::readFirebrands(*solver_);
}

std::vector<FallenModule> ForestSim::fallenModules() const {
    return forest::readFallenModules(*solver_);
}

ForestSnapshot ForestSim::snapshot() const {
    return solver_->snapshot();
}

Digest ForestSim::digest() const {
    return solver_->digest();
}

ForestMemory ForestSim::memory() const {
    return solver_->memory();
}

} // namespace wildfire
