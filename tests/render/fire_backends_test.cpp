// A solver on the CPU back end is drawn from a mirror of its state in device memory.
#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/renderer.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {
namespace {

/// Draws a fire at uneven intervals, on a grid that ends in partial tiles.
std::vector<Image> renderFireHistory(Backend backend) {
    const Device device({.backend = backend});
    const FireMap map = makeFireScenario("mixed-terrain", {.width = 53, .height = 29, .depth = 10});
    FireSim fire(device, map);
    Renderer renderer(device);
    std::vector<Image> images;
    for (const int tickCount : {0, 1, 1, 2, 25}) {
        if (tickCount > 0) {
            fire.queue({.cell = map.grid.index(50, 4 * tickCount % 29, 8),
                        .setCell = cells::kBare,
                        .setMaterial = Material({MaterialKind::Soil})});
            fire.submit(tickCount);
        }
        while (fire.ticksInFlight() > 0)
            fire.wait();
        for (const Overlay overlay : {Overlay::None, Overlay::ActiveTiles})
            images.push_back(renderer.draw(fire, {.resolution = {96, 64}, .overlay = overlay}));
    }
    return images;
}

TEST(FireBackends, RenderIdenticalImages) {
    const std::vector<Image> expected = renderFireHistory(Backend::Vulkan);
    const std::vector<Image> actual = renderFireHistory(Backend::Cpu);
    for (std::size_t index = 0; index < expected.size(); ++index)
        EXPECT_TRUE(std::ranges::equal(actual[index].pixels(), expected[index].pixels())) << index;
    EXPECT_FALSE(std::ranges::equal(expected.front().pixels(), expected[8].pixels()));
}

} // namespace
} // namespace wildfire::test
