#include <wildfire/forest/field.hpp>

#include "base/integers.hpp"
#include "forest/field_layout.h"
#include "forest/solver.hpp"
#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"
#include "gpu/texture.hpp"
#include "gpu/transfer.hpp"
#include "runtime/field_copy.hpp"
#include "runtime/field_updates.hpp"
#include "wildfire_forest_spirv.hpp"

#include <wildfire/forest.hpp>
#include <wildfire/vulkan_visual.hpp>

namespace wildfire::forest {
namespace {

static_assert(kModuleFuelChannels == static_cast<uint>(ForestChannels::ModuleFuel) &&
              kModuleSurfaceChannels == static_cast<uint>(ForestChannels::ModuleSurface) &&
              kModuleOffsetChannels == static_cast<uint>(ForestChannels::ModuleOffset) &&
              kModuleRotationChannels == static_cast<uint>(ForestChannels::ModuleRotation) &&
              kAirChannels == static_cast<uint>(ForestChannels::Air) &&
              kAirVelocityChannels == static_cast<uint>(ForestChannels::AirVelocity));

constexpr Size kFieldTile = {16, 4, 1};

uint countBlocks(uint itemCount, uint blockSize) {
    return std::max(divideRoundingUp(itemCount, blockSize), 1U);
}

VkExtent3D getFieldExtent(const ForestParams& params, ForestChannels channels) {
    constexpr uint kSide = ForestFieldLayout::kModuleSide;
    if (channels >= ForestChannels::Air)
        return {params.cellsX, params.cellsY, params.cellsZ};
    const uint rowCount = countBlocks(params.moduleCount, kSide);
    return {kSide, std::min(rowCount, kSide), countBlocks(rowCount, kSide)};
}

ForestFieldLayout getFieldLayout(const ForestParams& params, ForestChannels channels) {
    const auto [width, height, depth] = getFieldExtent(params, channels);
    return {{static_cast<int>(width), static_cast<int>(height), static_cast<int>(depth)},
            {params.originX, params.originY, params.originZ},
            params.cellSize};
}

} // namespace

/// The implementation of ForestField.
class FieldWriter {
public:
    FieldWriter(const View& view, const ForestFieldSettings& settings);

    const ForestFieldLayout& layout() const { return layout_; }
    FieldUpdates& updates() { return updates_; }

    /// Throws unless `sim` has this field's device and layout.
    void requireCompatible(const ForestSim& sim) const;

    void start(const ForestSim& sim);
    void collect(bool shouldWait);

    /// Collects the finished updates, and starts a requested one if it can.
    void advance(const ForestSim& sim);

    std::vector<ForestTexel> read() { return transfer_.download<ForestTexel>(buffer_); }

    FieldChanges<ForestTexel> changes();
    VulkanVisualField getHandles() const;

private:
    struct Slot {
        explicit Slot(gpu::Context& context) : commands(context) {}

        std::shared_ptr<const void> storageInUse;
        gpu::Buffer readback; ///< For the Host form.
        gpu::Commands commands;
    };

    std::shared_ptr<gpu::Context> context_;
    ForestFieldSettings settings_;
    ForestFieldLayout layout_;
    std::shared_ptr<const gpu::Kernel> kernel_;
    gpu::Texture texture_; ///< The kernel binds one in every form.
    gpu::Buffer buffer_;
    gpu::Transfer transfer_{*context_};
    std::optional<FieldCopy<ForestTexel, kFieldTile>> copy_; ///< For the Host form.
    std::array<std::unique_ptr<Slot>, FieldUpdates::kSlotCount> slots_;
    FieldUpdates updates_;
};

FieldWriter::FieldWriter(const View& view, const ForestFieldSettings& settings)
    : context_(view.context),
      settings_(settings),
      layout_(getFieldLayout(view.params, settings.channels)),
      kernel_(context_->kernel({.name = spirv::field_comp.name,
                                .words = spirv::field_comp.words,
                                .bufferCount = 1,
                                .storedCount = 1,
                                .texelViewCount = kTickViews})) {
    requireRange("channels", static_cast<int>(settings.channels), 0,
                 static_cast<int>(ForestChannels::AirVelocity));
    requireRange("form", static_cast<int>(settings.form), 0, static_cast<int>(VisualForm::Host));
    const VkExtent3D extent = getFieldExtent(view.params, settings.channels);
    texture_ = {*context_,
                {.size = settings.form == VisualForm::Texture ? extent : VkExtent3D{1, 1, 1},
                 .texel = gpu::TextureFormat::Rgba16f},
                "a forest field"};
    buffer_ = {*context_, Grid(layout_.size).cellCount() * sizeof(ForestTexel),
               gpu::Memory::Device};
    if (settings.form == VisualForm::Host)
        copy_.emplace(layout_.size);
    for (std::unique_ptr<Slot>& slot : slots_) {
        slot = std::make_unique<Slot>(*context_);
        if (copy_)
            slot->readback = {*context_, buffer_.size(), gpu::Memory::Readback};
    }
    gpu::Commands& commands = slots_.front()->commands;
    commands.begin();
    commands.clear(texture_);
    commands.fill(buffer_.whole(), 0);
    commands.submitAndWait();
}

void FieldWriter::requireCompatible(const ForestSim& sim) const {
    const View state = view(sim);
    if (state.context != context_)
        fail(ErrorCode::InvalidArgument, "the forest is on another Device than its field");
    if (getFieldLayout(state.params, settings_.channels) != layout_)
        fail(ErrorCode::InvalidArgument,
             "the forest's modules or air do not have the layout of this field of {} texels",
             toString(layout_.size));
}

void FieldWriter::start(const ForestSim& sim) {
    const View state = view(sim);
    const auto [width, height, depth] = getFieldExtent(state.params, settings_.channels);
    Slot& slot = *slots_.at(updates_.getNextSlot());
    gpu::Commands& commands = slot.commands;
    commands.begin();
    commands.waitForReaders();
    commands.bind(*kernel_, std::array{buffer_.whole()}, {}, std::array{&std::as_const(texture_)},
                  getImpl(sim).storage().views());
    commands.push(*kernel_,
                  FieldConstants{.params = state.params,
                                 .width = width,
                                 .height = height,
                                 .channels = static_cast<uint>(settings_.channels),
                                 .hasTexture = settings_.form == VisualForm::Texture ? 1U : 0U});
    commands.dispatch(*kernel_, countBlocks(width, kFieldGroupWidth),
                      countBlocks(height, kFieldGroupHeight), depth);
    if (copy_) {
        commands.barrier();
        commands.copy(buffer_, slot.readback);
    }
    commands.submit();
    slot.storageInUse = state.storage;
    updates_.markStarted(sim.tickCount());
}

void FieldWriter::collect(bool shouldWait) {
    const std::optional<std::size_t> newest = updates_.collect([&](std::size_t index) {
        Slot& slot = *slots_.at(index);
        if (shouldWait)
            slot.commands.wait();
        if (!slot.commands.finished())
            return false;
        slot.storageInUse.reset();
        return true;
    });
    if (newest && copy_)
        copy_->absorbAll(slots_.at(*newest)->readback.mapped<const ForestTexel>());
}

void FieldWriter::advance(const ForestSim& sim) {
    collect(false);
    if (updates_.canStartRequest() && gpu::acceptsWork(*context_))
        start(sim);
}

FieldChanges<ForestTexel> FieldWriter::changes() {
    if (!copy_)
        refuseChanges();
    return copy_->takeChanges();
}

VulkanVisualField FieldWriter::getHandles() const {
    if (settings_.form != VisualForm::Texture)
        return {.buffer = buffer_.handle(), .bufferBytes = buffer_.size()};
    return {.image = texture_.handle(),
            .view = texture_.descriptor().imageView,
            .sampler = texture_.descriptor().sampler};
}

} // namespace wildfire::forest

namespace wildfire {

struct ForestField::Impl : forest::FieldWriter {
    using FieldWriter::FieldWriter;
    static const FieldWriter& get(const ForestField& field) { return *field.impl_; }
};

ForestField::ForestField(const ForestSim& forest, const ForestFieldSettings& settings)
    : impl_(std::make_unique<Impl>(forest::view(forest), settings)) {}

ForestField::~ForestField() = default;
ForestField::ForestField(ForestField&&) noexcept = default;
ForestField& ForestField::operator=(ForestField&&) noexcept = default;

const ForestFieldLayout& ForestField::layout() const {
    return impl_->layout();
}

std::uint64_t ForestField::update(const ForestSim& forest) {
    impl_->requireCompatible(forest);
    impl_->collect(true);
    impl_->start(forest);
    impl_->collect(true);
    impl_->updates().takeFinishedTick();
    return forest.tickCount();
}

void ForestField::request(const ForestSim& forest) {
    impl_->requireCompatible(forest);
    impl_->updates().request();
    impl_->advance(forest);
}

std::optional<std::uint64_t> ForestField::poll(const ForestSim& forest) {
    impl_->requireCompatible(forest);
    impl_->advance(forest);
    return impl_->updates().takeFinishedTick();
}

bool ForestField::pending() const {
    return impl_->updates().isPending();
}

std::vector<ForestTexel> ForestField::read() const {
    return impl_->read();
}

FieldChanges<ForestTexel> ForestField::changes() {
    return impl_->changes();
}

VulkanVisualField vulkanHandles(const ForestField& field) {
    return ForestField::Impl::get(field).getHandles();
}

} // namespace wildfire
