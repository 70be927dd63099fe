// Fixtures for the sand tests.
#pragma once

#include "sand/archive.hpp"
#include "support/cpu_variants.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/sand.hpp>

#include <random>

namespace wildfire::test {

/// Returns how many tiles are awake at the end.
inline std::uint32_t runSand(SandSim& sim, int ticks) {
    std::uint32_t awake = 0;
    for (; ticks > 0; ticks -= SandSim::kMaxTicksInSubmission) {
        sim.submit(std::min(ticks, SandSim::kMaxTicksInSubmission));
        while (sim.ticksInFlight() > 0)
            awake = sim.wait().awakeTiles;
    }
    return awake;
}

inline SandStroke makeBoxStroke(SandId material, SandRect rect) {
    return {.material = material,
            .from = {rect.x, rect.y},
            .to = SandPoint{rect.x + rect.width - 1, rect.y + rect.height - 1},
            .brush = SandBrush::Box};
}

/// Half of the cells are empty, and the rest are any material.
inline SandMap makeRandomSand(int width, int height, const SandMaterials& set) {
    SandMap map = {.settings = {.width = width, .height = height, .materials = set}};
    std::mt19937 random(width + height);
    for (int index = 0; index < width * height; ++index) {
        const bool isEmpty = random() % 2 == 0;
        map.cells.push_back(static_cast<SandId>(isEmpty ? 0 : random() % set.materials.size()));
    }
    return map;
}

/// The materials of `base`, without anything that turns one into another.
inline SandMaterials makeInertSet(const SandMaterials& base = SandMaterials::standard()) {
    SandMaterials set = {.materials = base.materials};
    for (SandMaterial& material : set.materials) {
        material.lifetime = 0;
        material.heat.minTemperature.reset();
        material.heat.maxTemperature.reset();
    }
    return set;
}

/// Queues strokes of many materials, now and later, and a change of set.
inline void queueMixedChanges(SandSim& sim) {
    const std::uint64_t now = sim.tickCount();
    const auto count = static_cast<int>(sim.materials().materials.size());
    for (int stroke = 0; stroke < 24; ++stroke)
        sim.queue({.material = static_cast<SandId>(stroke * 5 % count),
                   .from = {stroke * 37 % sim.width(), stroke * 23 % sim.height()},
                   .radius = 5},
                  {.tick = now + 1 + (std::uint64_t{9} * stroke)});
    for (int effect = 0; effect < 9; ++effect)
        sim.queueEffect({.kind = static_cast<SandEffectKind>(effect % 3),
                         .from = {effect * 29 % sim.width(), effect * 41 % sim.height()},
                         .radius = 9,
                         .temperature = 150.0F * static_cast<float>(effect),
                         .velocity = {0.5F, -0.7F}},
                        {.tick = now + 3 + (std::uint64_t{20} * effect)});
    SandMaterials set = sim.materials();
    std::swap(set.materials[2], set.materials[3]);
    sim.queueMaterials(set, {.tick = now + 100});
}

/// Every variant of the CPU back end, and Vulkan.
inline std::vector<Device> createAllBackends() {
    std::vector<Device> devices = createCpuVariants();
    devices.push_back(createVulkanDevice());
    return devices;
}

inline std::vector<SandWord> readCellWords(const SandSim& sim) {
    return sim.words({0, 0, sim.width(), sim.height()});
}

} // namespace wildfire::test
