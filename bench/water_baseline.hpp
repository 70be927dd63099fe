#pragma once

#include "water/floater_system.hpp"

namespace wildfire::bench {

/// The solver's own kernels and forces, driven in the plain way: each body has a submission of its
/// own, which ends by copying the whole grid back, and floaters read their ripples from the copy.
class WaterBaseline {
public:
    /// The floaters must be in the order of the bodies, `floatersPerBody` to a body but for the
    /// last.
    WaterBaseline(const Device& device, const WaterContent& content, std::size_t floatersPerBody);
    ~WaterBaseline();

    /// There is a move for each floater, in order.
    void tick(std::span<const FloaterMove> moves);

private:
    class Body;

    Device device_; ///< Owns the threads of `floaterSystem_`.
    std::vector<std::unique_ptr<Body>> bodies_;
    water::FloaterSystem floaterSystem_;
    std::uint64_t tick_ = 0;
};

} // namespace wildfire::bench
