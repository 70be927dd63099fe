// A fire that is made and ticked through the C API.
#pragma once

#include "c_api.hpp"
#include "front.hpp"
#include "workload.hpp"

namespace wildfire::bench {

class CApiFire {
public:
    CApiFire(const Device& device, Size size, std::span<const Cell> land) {
        WfFireSettings settings = {};
        checkResult(wfDefaultFireSettings(&settings, sizeof settings));
        settings.seed = kFireSeed;
        fire_ = createCFire(device, settings, size, {.cells = land});
    }

    ~CApiFire() { wfFireDestroy(fire_); }
    CApiFire(const CApiFire&) = delete;
    CApiFire& operator=(const CApiFire&) = delete;

    /// Reads every delta.
    void tick() const {
        const WfFireTick* tick = nullptr;
        checkResult(wfFireTick(fire_, &tick));
        const auto getIndex = [](const WfDelta& delta) {
            return delta.index;
        };
        readAll(std::span(tick->cells, tick->cellCount), getIndex);
        readAll(std::span(tick->transport, tick->transportCount), getIndex);
    }

    Digest digest() const {
        Digest digest;
        checkResult(wfFireDigest(fire_, &digest.value));
        return digest;
    }

private:
    WfFire fire_ = {};
};

} // namespace wildfire::bench
