// Replaces the solver when WILDFIRE_WITH_VULKAN is off. The constructors throw; the other members
// exist so that their callers, such as World and the C API, link.
#include "forest/summary_reader.hpp"
#include "gpu/absent.hpp"

#include <wildfire/forest.hpp>

namespace wildfire {
namespace {

[[noreturn]] void failWithoutForestSolver() {
    gpu::failWithoutVulkan("simulating a forest");
}

} // namespace

struct ForestSim::Impl {};

ForestSim::ForestSim(const Device& /*device*/, const Forest& /*forest*/,
                     const ForestSettings& /*settings*/) {
    failWithoutForestSolver();
}

ForestSim::ForestSim(const Device& /*device*/, const ForestSnapshot& /*snapshot*/) {
    failWithoutForestSolver();
}

ForestSim::~ForestSim() = default;
ForestSim::ForestSim(ForestSim&&) noexcept = default;
ForestSim& ForestSim::operator=(ForestSim&&) noexcept = default;

void ForestSim::queue(const ForestChange& /*change*/, Schedule /*when*/) {
    failWithoutForestSolver();
}

void ForestSim::queueAll(std::span<const ForestChange> /*changes*/, Schedule /*when*/) {
    failWithoutForestSolver();
}

ForestTick ForestSim::tick() {
    failWithoutForestSolver();
}

void ForestSim::submit(int /*ticks*/) {
    failWithoutForestSolver();
}

std::optional<ForestTick> ForestSim::poll() {
    failWithoutForestSolver();
}

ForestTick ForestSim::wait() {
    failWithoutForestSolver();
}

int ForestSim::ticksInFlight() const {
    failWithoutForestSolver();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the public header declares it.
Subscription ForestSim::subscribe(ForestListener /*listener*/) {
    failWithoutForestSolver();
}

const Forest& ForestSim::forest() const {
    failWithoutForestSolver();
}

std::uint64_t ForestSim::tickCount() const {
    failWithoutForestSolver();
}

const ForestSettings& ForestSim::settings() const {
    failWithoutForestSolver();
}

const ForestWeather& ForestSim::weather() const {
    failWithoutForestSolver();
}

const ForestTotals& ForestSim::totals() const {
    failWithoutForestSolver();
}

std::vector<ModuleState> ForestSim::modules() const {
    failWithoutForestSolver();
}

std::vector<ModuleState> ForestSim::modules(ForestRange /*range*/) const {
    failWithoutForestSolver();
}

std::vector<AirSample> ForestSim::air(std::span<const ForestPoint> /*positions*/) const {
    failWithoutForestSolver();
}

std::vector<LitterSample> ForestSim::litter(std::span<const ForestPoint> /*positions*/) const {
    failWithoutForestSolver();
}

std::vector<ForestPoint> ForestSim::firebrands() const {
    failWithoutForestSolver();
}

std::vector<FallenModule> ForestSim::fallenModules() const {
    failWithoutForestSolver();
}

ForestSnapshot ForestSim::snapshot() const {
    failWithoutForestSolver();
}

Digest ForestSim::digest() const {
    failWithoutForestSolver();
}

ForestMemory ForestSim::memory() const {
    failWithoutForestSolver();
}

std::unique_ptr<forest::SummaryReader> forest::createSummaryReader(const ForestSim& /*sim*/) {
    failWithoutForestSolver();
}

} // namespace wildfire
