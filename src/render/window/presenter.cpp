#include "render/window/presenter.hpp"

#include "base/system.hpp"
#include "gpu/context.hpp"
#include "render/output.hpp"

#include <algorithm>

namespace wildfire::window {
namespace {

Device chooseSceneDevice(const Display& display, const DeviceSettings& settings) {
    const std::optional<std::string> overrideValue =
        system::getEnvironmentVariable("WILDFIRE_SHARE_DEVICE");
    const bool sharesDevice =
        overrideValue ? *overrideValue != "0" : display.context().info().kind != DeviceKind::Cpu;
    return sharesDevice && display.isChosenDevice() ? display.device() : Device(settings);
}

} // namespace

Presenter::Presenter(const DeviceSettings& settings, const SurfaceFactory& factory)
    : display_(settings, factory),
      sceneDevice_(chooseSceneDevice(display_, settings)),
      swapchain_(display_),
      canvas_(display_, swapchain_.renderPass()),
      drawCommands_(display_.context()) {}

void Presenter::upload(TextureId texture, const Image& image) {
    drawCommands_.wait();
    gpu::reserve(display_.context(), staging_, image.pixels().size_bytes(), gpu::Memory::Upload);
    std::ranges::copy(image.pixels(), staging_.mapped<Pixel>().begin());
    canvas_.fillTexture(texture, staging_, image.resolution());
}

void Presenter::captureFrame(Renderer& renderer) {
    if (gpu::getContext(sceneDevice_).get() != &display_.context()) {
        upload(TextureId::Image, renderer.read());
        return;
    }
    drawCommands_.wait();
    const render::Output frame = render::getOutput(renderer);
    canvas_.fillTexture(TextureId::Image, *frame.pixels, frame.resolution);
}

bool Presenter::present(const DrawList& drawList) {
    drawCommands_.wait();
    const std::optional<VkFramebuffer> target = swapchain_.acquire(drawList.size);
    if (!target)
        return false;

    drawCommands_.begin();
    canvas_.record(drawCommands_, drawList, *target, swapchain_.extent());
    drawCommands_.submit();
    swapchain_.present();
    return true;
}

} // namespace wildfire::window
