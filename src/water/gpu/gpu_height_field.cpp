#include "water/gpu/gpu_height_field.hpp"

#include "gpu/context.hpp"
#include "gpu/host_frame.hpp"
#include "water/gpu/view.hpp"

namespace wildfire::water {
namespace {

constexpr std::uint32_t kHeightsCode[] = {
#include "heights.comp.inc"
};
constexpr std::uint32_t kCopyHeightsCode[] = {
#include "copy_heights.comp.inc"
};

constexpr gpu::KernelCode kHeightsKernel = {.name = "water heights",
                                            .words = kHeightsCode,
                                            .bufferCount = 1,
                                            .storedCount = 1,
                                            .texelViewCount = kViewTexelViews};
constexpr gpu::KernelCode kCopyHeightsKernel = {
    .name = "water copy heights", .words = kCopyHeightsCode, .bufferCount = 2, .storedCount = 1};

gpu::Texture makeHeightTexture(const gpu::Context& context, Size size) {
    const VkExtent3D extent = {static_cast<uint>(size.width), static_cast<uint>(size.height), 1};
    return {context,
            {.size = extent, .isVolume = false, .texel = gpu::TextureFormat::Rgba16f},
            "a height field"};
}

uint getHeightGroupCount(int texels) {
    return (static_cast<uint>(texels) + kHeightGroupSide - 1) / kHeightGroupSide;
}

} // namespace

GpuHeightField::GpuHeightField(std::shared_ptr<gpu::Context> context, std::uint32_t body, Size size,
                               VisualForm form, Source source)
    : context_(std::move(context)),
      body_(body),
      size_(size),
      form_(form),
      kernel_(context_->kernel(source == Source::Solver ? kHeightsKernel : kCopyHeightsKernel)),
      texture_(makeHeightTexture(*context_, form == VisualForm::Texture ? size : Size{})),
      buffer_(*context_, Grid(size).cellCount() * sizeof(HeightTexel), gpu::Memory::Device) {
    for (std::unique_ptr<Update>& update : updates_) {
        update = std::make_unique<Update>(*context_);
        if (source == Source::Upload)
            update->hostBuffer = gpu::Buffer(*context_, buffer_.size(), gpu::Memory::Upload);
        else if (form == VisualForm::Host)
            update->hostBuffer = gpu::Buffer(*context_, buffer_.size(), gpu::Memory::Readback);
    }
    gpu::Commands& commands = updates_.front()->commands;
    commands.begin();
    commands.clear(texture_);
    commands.fill(buffer_.whole(), 0);
    commands.submitAndWait();
}

bool GpuHeightField::acceptsWork() const {
    return gpu::acceptsWork(*context_);
}

void GpuHeightField::recordDispatch(gpu::Commands& commands,
                                    std::span<const gpu::BufferRange> buffers,
                                    std::span<const VkBufferView> texelViews, ViewParams params,
                                    float seconds) const {
    commands.waitForReaders();
    commands.bind(*kernel_, buffers, {}, std::array{&texture_}, texelViews);
    commands.push(*kernel_, HeightConstants{.params = params,
                                            .body = body_,
                                            .columns = static_cast<uint>(size_.width),
                                            .rows = static_cast<uint>(size_.height),
                                            .hasTexture = form_ == VisualForm::Texture ? 1U : 0U,
                                            .seconds = seconds});
    commands.dispatch(*kernel_, getHeightGroupCount(size_.width),
                      getHeightGroupCount(size_.height));
}

void GpuHeightField::start(std::size_t slot, const WaterSim& sim, float seconds) {
    const View state = view(sim);
    Update& update = *updates_.at(slot);
    update.commands.begin();
    recordDispatch(update.commands, std::array{buffer_.whole()}, state.texelViews, state.params,
                   seconds);
    if (form_ == VisualForm::Host) {
        update.commands.barrier();
        update.commands.copy(buffer_, update.hostBuffer);
    }
    update.commands.submit();
    update.storageInUse = state.storage;
}

void GpuHeightField::startUpload(std::size_t slot, std::span<const HeightTexel> texels) {
    Update& update = *updates_.at(slot);
    update.commands.begin();
    std::ranges::copy(texels, update.hostBuffer.mapped<HeightTexel>().begin());
    recordDispatch(update.commands, std::array{buffer_.whole(), update.hostBuffer.whole()}, {}, {},
                   0);
    update.commands.submit();
}

bool GpuHeightField::poll(std::size_t slot, bool shouldWait) {
    Update& update = *updates_.at(slot);
    if (shouldWait)
        update.commands.wait();
    if (!update.commands.finished())
        return false;
    update.storageInUse.reset();
    return true;
}

void GpuHeightField::updateCopy(std::size_t slot, HeightCopy& copy) {
    copy.absorbAll(updates_.at(slot)->hostBuffer.mapped<const HeightTexel>());
}

std::vector<HeightTexel> GpuHeightField::read() {
    return transfer_.download<HeightTexel>(buffer_);
}

VulkanVisualField GpuHeightField::getHandles() const {
    if (form_ != VisualForm::Texture)
        return {.buffer = buffer_.handle(), .bufferBytes = buffer_.size()};
    return {.image = texture_.handle(),
            .view = texture_.descriptor().imageView,
            .sampler = texture_.descriptor().sampler};
}

} // namespace wildfire::water
