#include <wildfire/fire.hpp>

#include <iostream>

int main() {
    wildfire::Device device;
    const std::vector meadow(4096, wildfire::cells::kGrass);
    wildfire::FireSim fire(device, {.size = {64, 64, 1}, .wind = {0.5F, 0}}, meadow);

    fire.queue({.cell = fire.grid().index(16, 32, 0), .addHeat = 15});
    std::size_t burntOut = 0;
    while (fire.tickCount() < 60)
        burntOut += wildfire::findBurntOutCells(fire.tick()).size();
    std::cout << burntOut << " cells have burnt out\n";
}
