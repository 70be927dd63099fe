#include <wildfire/water.hpp>

#include "water/query.hpp"
#include "water/solver.hpp"
#include "water/validation.hpp"

namespace wildfire {

SavedWater inspect(const WaterSnapshot& snapshot) {
    water::State state = water::decodeState(snapshot);
    const water::InputQueue queue(state); // Validates the queued changes.
    for (std::size_t index = 0; index < state.flowCells.size(); ++index)
        flow::copyToLists(state.flowCells[index], state.content.flows[index]);
    return {.settings = state.settings, .content = std::move(state.content), .tick = state.tick};
}

WaterSim::WaterSim(const Device& device, const WaterSettings& settings,
                   const WaterContent& content) {
    water::validateSettings(settings);
    water::validateContent(content);
    impl_ = std::make_unique<Impl>(device, settings, content);
}

WaterSim::WaterSim(const Device& device, const WaterSnapshot& snapshot,
                   const std::optional<WaterSettings>& settings) {
    water::State state = water::decodeState(snapshot);
    state.settings = settings.value_or(state.settings);
    water::validateSettings(state.settings);
    impl_ = std::make_unique<Impl>(device, state);
}

WaterSim::~WaterSim() = default;
WaterSim::WaterSim(WaterSim&&) noexcept = default;
WaterSim& WaterSim::operator=(WaterSim&&) noexcept = default;

void WaterSim::queue(const FloaterMove& move, Schedule when) {
    queueAll({&move, 1}, when);
}

void WaterSim::queueAll(std::span<const FloaterMove> moves, Schedule when) {
    impl_->inputs().queue(moves, when, impl_->simulation().floaterSystem());
}

void WaterSim::queue(const Floater& floater, Schedule when) {
    impl_->inputs().queue(floater, when);
}

void WaterSim::queue(const WaterSolid& solid, Schedule when) {
    impl_->inputs().queue(solid, when);
}

void WaterSim::queue(const WaterEmitter& emitter, Schedule when) {
    impl_->inputs().queue(emitter, when);
}

void WaterSim::queue(const Splash& splash, Schedule when) {
    impl_->inputs().queue(splash, when);
}

void WaterSim::queueRemoval(FloaterId id, Schedule when) {
    impl_->inputs().queue(id, when);
}

void WaterSim::queueRemoval(SolidId id, Schedule when) {
    impl_->inputs().queue(id, when);
}

void WaterSim::queueRemoval(EmitterId id, Schedule when) {
    impl_->inputs().queue(id, when);
}

void WaterSim::queueCamera(std::optional<Vector3> position, Schedule when) {
    impl_->inputs().queue(water::CameraChange{position}, when);
}

void WaterSim::queueBody(std::uint32_t index, const WaterBody& body, Schedule when) {
    impl_->inputs().requireKnownBody(index, &body);
    impl_->inputs().queue(water::BodyChange{index, body}, when);
}

void WaterSim::queueNewBody(std::uint32_t index, const WaterBody& body, Schedule when) {
    impl_->inputs().queue(water::BodyAddition{index, body}, when);
}

void WaterSim::queueBodyRemoval(std::uint32_t index, Schedule when) {
    impl_->inputs().requireKnownBody(index);
    impl_->inputs().queue(water::BodyRemoval{index}, when);
}

void WaterSim::queue(const FlowingWater& flow, Schedule when) {
    flow::requireSupported(impl_->simulation().device(), flow);
    impl_->inputs().queue(flow::FlowChange{flow}, when);
}

void WaterSim::queue(const FlowEdit& edit, Schedule when) {
    impl_->inputs().queue(flow::FlowChange{edit}, when);
}

void WaterSim::queue(const FlowPour& pour, Schedule when) {
    impl_->inputs().queue(flow::FlowChange{pour}, when);
}

void WaterSim::queueRemoval(FlowId id, Schedule when) {
    impl_->inputs().queue(flow::FlowChange{flow::Removal{id}}, when);
}

void WaterSim::queueFlowSettings(FlowId id, const FlowSettings& settings, Schedule when) {
    impl_->inputs().queue(flow::FlowChange{flow::SettingsChange{id, settings}}, when);
}

void WaterSim::queueRain(FlowId id, float millimetresPerHour, Schedule when) {
    impl_->inputs().queue(flow::FlowChange{flow::RainChange{id, millimetresPerHour}}, when);
}

void WaterSim::queueSources(FlowId id, std::span<const FlowSource> sources, Schedule when) {
    impl_->inputs().queue(
        flow::FlowChange{flow::SourcesChange{id, {sources.begin(), sources.end()}}}, when);
}

WaterTick WaterSim::tick() {
    return impl_->pipeline().tick();
}

void WaterSim::submit(int ticks) {
    impl_->pipeline().submit(ticks);
}

std::optional<WaterTick> WaterSim::poll() {
    return impl_->pipeline().poll();
}

WaterTick WaterSim::wait() {
    return impl_->pipeline().wait();
}

int WaterSim::ticksInFlight() const {
    return impl_->pipeline().ticksInFlight();
}

Subscription WaterSim::subscribe(WaterListener listener) {
    return impl_->pipeline().subscribe(std::move(listener));
}

WaterCheckpoint WaterSim::createCheckpoint() {
    return impl_->createCheckpoint();
}

void WaterSim::restoreCheckpoint(const WaterCheckpoint& checkpoint) {
    impl_->restoreCheckpoint(checkpoint);
}

void WaterSim::restoreSnapshot(const WaterSnapshot& snapshot) {
    impl_->restoreSnapshot(snapshot);
}

Subscription WaterSim::subscribeToRestores(RestoreListener listener) {
    return impl_->pipeline().subscribeToRestores(std::move(listener));
}

void WaterSim::watch(std::span<const WaterProbe> probes) {
    impl_->simulation().watch(probes);
}

std::string WaterSim::signalName(const WaterEvent& event) const {
    constexpr std::array kSuffixes = {"_Entered", "_Occupied", "_Exited"};
    requireRange("the event's kind", static_cast<int>(event.kind), 0, kSuffixes.size() - 1);
    const char* suffix = kSuffixes.at(static_cast<std::size_t>(event.kind));
    if (flow::isFlowBody(event.body)) {
        // The Exited events of a flow follow its removal.
        const std::vector<FlowingWater>& flows = content().flows;
        const auto found = std::ranges::find(flows, flow::toFlowId(event.body), &FlowingWater::id);
        return (found != flows.end() ? found->name : FlowingWater().name) + suffix;
    }
    water::requireBody(event.body, content().bodies.size());
    return content().bodies[event.body].name + suffix;
}

std::uint64_t WaterSim::tickCount() const {
    return impl_->simulation().tickCount();
}

const WaterSettings& WaterSim::settings() const {
    return impl_->simulation().settings();
}

const WaterContent& WaterSim::content() const {
    return impl_->simulation().content();
}

WaterSample WaterSim::idleSample(const WaterProbe& probe) const {
    return impl_->simulation().idleSample(probe);
}

WaterSample WaterSim::sample(const WaterProbe& probe) const {
    return query({&probe, 1}).front();
}

std::vector<WaterSample> WaterSim::query(std::span<const WaterProbe> probes) const {
    std::vector<WaterSample> samples;
    water::query(*this, probes, samples);
    return samples;
}

WaterField WaterSim::field(std::uint32_t body) const {
    return impl_->simulation().field(body);
}

const FlowingWater& WaterSim::getFlow(FlowId id) const {
    return impl_->simulation().getFlows().getGrid(id)->description();
}

std::vector<FlowCell> WaterSim::readFlow(FlowId id, FlowRect rect) const {
    flow::FlowGrid& grid = *impl_->simulation().getFlows().getGrid(id);
    std::vector<FlowCell> cells(flow::requireInside(grid, rect));
    flow::readCells(grid, rect, cells);
    return cells;
}

void WaterSim::readFlow(FlowId id, FlowRect rect, std::span<FlowCell> cells) const {
    flow::readCells(*impl_->simulation().getFlows().getGrid(id), rect, cells);
}

std::uint64_t WaterSim::findFlowChanges(FlowId id, std::uint64_t revision,
                                        std::vector<FlowRect>& tiles) const {
    return impl_->simulation().getFlows().getGrid(id)->findChanges(revision, tiles);
}

FlowTotals WaterSim::getFlowTotals(FlowId id) const {
    return flow::computeTotals(*impl_->simulation().getFlows().getGrid(id));
}

std::uint64_t WaterSim::getFlowGroundRevision(FlowId id) const {
    return impl_->simulation().getFlows().getGrid(id)->groundRevision();
}

WaterSnapshot WaterSim::snapshot() const {
    water::State state = impl_->simulation().state();
    impl_->inputs().copyTo(state);
    return water::encodeState(state);
}

Digest WaterSim::digest() const {
    return impl_->simulation().digest();
}

WaterMemory WaterSim::memory() const {
    return impl_->memory();
}

} // namespace wildfire
