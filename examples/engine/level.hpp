// The game: an island on fire, in a lake that objects fall into. It knows nothing of Vulkan.
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/fire/visual_field.hpp>
#include <wildfire/water.hpp>
#include <wildfire/water/height_field.hpp>

namespace engine {

struct Level {
    explicit Level(const wildfire::Device& device);

    /// Collects what has finished, and starts a sixtieth of a second more. It never waits.
    void advance();

    wildfire::FireSim fire;
    wildfire::WaterSim water;
    wildfire::VisualField flames;
    wildfire::HeightField waves;
    int burntCells = 0;
};

} // namespace engine
