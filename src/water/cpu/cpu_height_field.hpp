#pragma once

#include "water/cpu/cpu_ripple_state.hpp"
#include "water/cpu/kernels.hpp"
#include "water/flow/height_texels.hpp"
#include "water/height_backend.hpp"

namespace wildfire::water {

class Simulation;

/// A height field in host memory, which jobs in the solver's queue evaluate. It needs no Vulkan.
/// Once a host may read it through Vulkan, each update runs at once and is uploaded to a mirror.
/// A field of flowing water is always one of these, and its updates run at once.
class CpuHeightField final : public HeightBackend {
public:
    CpuHeightField(const Device& device, std::uint32_t body, Size size, VisualForm form);

    bool acceptsWork() const override;
    void start(std::size_t slot, const WaterSim& sim, float seconds) override;
    bool poll(std::size_t slot, bool shouldWait) override;
    void updateCopy(std::size_t slot, HeightCopy& copy) override;
    std::vector<HeightTexel> read() override;
#if WILDFIRE_WITH_VULKAN
    GpuHeightField& getGpuField() override;
#endif

private:
    struct Update final : cpu::Job {
        Update() = default;
        ~Update() { wait(); }
        Update(const Update&) = delete;
        Update& operator=(const Update&) = delete;

        void run() override;
        void wait() const;

        std::shared_ptr<CpuRippleState> state; ///< Null unless the job may be pending.
        HeightSource source;
        flow::HeightTexels flowTexels;
        cpu::ZeroedArray<HeightTexel> texels;
    };

    void startJob(Update& update, Simulation& simulation, float seconds) const;

    Device device_;
    std::uint32_t body_;
    Size size_;
    [[maybe_unused]] VisualForm form_;
    std::array<Update, kMaxHeightUpdates> updates_;
    std::size_t newestSlot_ = 0;
    flow::HeightVersion copiedVersion_;     ///< Of the last update that updateCopy() gave.
    std::unique_ptr<HeightBackend> mirror_; ///< A GpuHeightField, or null.
};

} // namespace wildfire::water
