#include "base/device_impl.hpp"

namespace wildfire {

const char* toString(Backend backend) {
    switch (backend) {
    case Backend::Cpu:
        return "cpu";
    case Backend::Vulkan:
        return "vulkan";
    default:
        return "auto";
    }
}

const char* toString(DeviceKind kind) {
    switch (kind) {
    case DeviceKind::Discrete:
        return "discrete GPU";
    case DeviceKind::Integrated:
        return "integrated GPU";
    case DeviceKind::Virtual:
        return "virtual GPU";
    case DeviceKind::Cpu:
        return "CPU";
    default:
        return "other";
    }
}

const DeviceInfo& Device::info() const {
    return impl_->info;
}

} // namespace wildfire
