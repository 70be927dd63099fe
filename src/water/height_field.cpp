#include <wildfire/water/height_field.hpp>

#include "base/device_impl.hpp"
#include "runtime/field_updates.hpp"
#include "water/cpu/cpu_height_field.hpp"
#include "water/solver.hpp"
#include "water/validation.hpp"

#if WILDFIRE_WITH_VULKAN
#include "gpu/context.hpp"
#include "water/gpu/gpu_height_field.hpp"
#endif

#include <cmath>
#include <utility>

namespace wildfire::water {
namespace {

static_assert(sizeof(HeightTexel) == 8, "evaluateHeightTexel returns a texel as two words");

static_assert(kMaxHeightUpdates == FieldUpdates::kSlotCount);

Simulation& getSimulation(const WaterSim& sim) {
    Simulation& simulation = WaterSim::Impl::get(sim).simulation();
    simulation.requireNotLost();
    return simulation;
}

/// Throws if there is no such body.
Size getBodyGridSize(Simulation& simulation, std::uint32_t body) {
    if (flow::isFlowBody(body)) {
        const FlowingWater& flow =
            simulation.getFlows().getGrid(flow::toFlowId(body))->description();
        return {flow.columns, flow.rows, 1};
    }
    requireBody(body, simulation.content());
    const BodyParams& params = simulation.getBodyParams()[body];
    return {static_cast<int>(params.columns), static_cast<int>(params.rows), 1};
}

Size getHeightFieldSize(Simulation& simulation, const HeightFieldSettings& settings) {
    const Size grid = getBodyGridSize(simulation, settings.body);
    requireRange("columns", settings.columns, 0, HeightFieldSettings::kMaxSide);
    requireRange("rows", settings.rows, 0, HeightFieldSettings::kMaxSide);
    return {settings.columns > 0 ? settings.columns : grid.width,
            settings.rows > 0 ? settings.rows : grid.height, 1};
}

std::unique_ptr<HeightBackend> createHeightBackend(const Device& device, std::uint32_t body,
                                                   Size size, VisualForm form) {
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan && !flow::isFlowBody(body))
        return std::make_unique<GpuHeightField>(gpu::getContext(device), body, size, form,
                                                GpuHeightField::Source::Solver);
#endif
    return std::make_unique<CpuHeightField>(device, body, size, form);
}

} // namespace

/// The implementation of HeightField.
class HeightFieldUpdater {
public:
    HeightFieldUpdater(Simulation& simulation, const HeightFieldSettings& settings);

    std::uint64_t update(const WaterSim& sim, float seconds);
    void request(const WaterSim& sim, float seconds);
    std::optional<std::uint64_t> poll(const WaterSim& sim);
    bool pending() const { return updates_.isPending(); }

    Size size() const { return size_; }
    FieldChanges<HeightTexel> changes();
    HeightBackend& getBackend() const { return *backend_; }

private:
    void validateCall(const WaterSim& sim, float seconds) const;
    void start(const WaterSim& sim, float seconds);
    void collect(bool shouldWait);
    void advance(const WaterSim& sim);

    Device device_;
    std::uint32_t body_;
    Size size_;
    std::unique_ptr<HeightBackend> backend_;
    std::optional<HeightCopy> copy_; ///< For the Host form.

    FieldUpdates updates_;
    float requestedSeconds_ = 0;
};

HeightFieldUpdater::HeightFieldUpdater(Simulation& simulation, const HeightFieldSettings& settings)
    : device_(simulation.device()),
      body_(settings.body),
      size_(getHeightFieldSize(simulation, settings)),
      backend_(createHeightBackend(device_, body_, size_, settings.form)) {
    if (settings.form == VisualForm::Host)
        copy_.emplace(size_);
}

void HeightFieldUpdater::validateCall(const WaterSim& sim, float seconds) const {
    Simulation& simulation = getSimulation(sim);
    if (&Device::Impl::get(simulation.device()) != &Device::Impl::get(device_))
        fail(ErrorCode::InvalidArgument, "the solver is on another Device than this was made for");
    getBodyGridSize(simulation, body_);
    if (std::isnan(seconds) || seconds < 0 || seconds > 1)
        fail(ErrorCode::InvalidArgument, "seconds is {}, but must be from 0 to 1", seconds);
}

void HeightFieldUpdater::start(const WaterSim& sim, float seconds) {
    backend_->start(updates_.getNextSlot(), sim, seconds);
    updates_.markStarted(sim.tickCount());
}

void HeightFieldUpdater::collect(bool shouldWait) {
    const std::optional<std::size_t> newest =
        updates_.collect([&](std::size_t slot) { return backend_->poll(slot, shouldWait); });
    if (newest && copy_)
        backend_->updateCopy(*newest, *copy_);
}

void HeightFieldUpdater::advance(const WaterSim& sim) {
    collect(false);
    if (updates_.canStartRequest() && backend_->acceptsWork())
        start(sim, requestedSeconds_);
}

std::uint64_t HeightFieldUpdater::update(const WaterSim& sim, float seconds) {
    validateCall(sim, seconds);
    collect(true);
    start(sim, seconds);
    collect(true);
    updates_.takeFinishedTick();
    return sim.tickCount();
}

void HeightFieldUpdater::request(const WaterSim& sim, float seconds) {
    validateCall(sim, seconds);
    requestedSeconds_ = seconds;
    updates_.request();
    advance(sim);
}

std::optional<std::uint64_t> HeightFieldUpdater::poll(const WaterSim& sim) {
    validateCall(sim, 0);
    advance(sim);
    return updates_.takeFinishedTick();
}

FieldChanges<HeightTexel> HeightFieldUpdater::changes() {
    if (!copy_)
        refuseChanges();
    return copy_->takeChanges();
}

} // namespace wildfire::water

namespace wildfire {

struct HeightField::Impl : water::HeightFieldUpdater {
    using HeightFieldUpdater::HeightFieldUpdater;
    static HeightFieldUpdater& get(const HeightField& field) { return *field.impl_; }
};

HeightField::HeightField(const WaterSim& water, const HeightFieldSettings& settings)
    : impl_(std::make_unique<Impl>(water::getSimulation(water), settings)) {}

HeightField::~HeightField() = default;
HeightField::HeightField(HeightField&&) noexcept = default;
HeightField& HeightField::operator=(HeightField&&) noexcept = default;

Size HeightField::size() const {
    return impl_->size();
}

std::uint64_t HeightField::update(const WaterSim& water, float seconds) {
    return impl_->update(water, seconds);
}

void HeightField::request(const WaterSim& water, float seconds) {
    impl_->request(water, seconds);
}

std::optional<std::uint64_t> HeightField::poll(const WaterSim& water) {
    return impl_->poll(water);
}

bool HeightField::pending() const {
    return impl_->pending();
}

std::vector<HeightTexel> HeightField::read() const {
    return impl_->getBackend().read();
}

FieldChanges<HeightTexel> HeightField::changes() {
    return impl_->changes();
}

#if WILDFIRE_WITH_VULKAN
VulkanVisualField vulkanHandles(const HeightField& field) {
    return HeightField::Impl::get(field).getBackend().getGpuField().getHandles();
}
#endif

} // namespace wildfire
