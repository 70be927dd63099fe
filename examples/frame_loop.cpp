// A game's frame loop: ticks at a fixed rate, no waiting for the GPU, and an effect to a region.
#include <wildfire/cadence.hpp>
#include <wildfire/fire.hpp>
#include <wildfire/fire/regions.hpp>

#include <chrono>
#include <iostream>
#include <map>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;

/// Stands in for a pool of particle emitters.
class Flames {
public:
    void follow(const wildfire::Regions& regions) {
        std::map<std::uint64_t, wildfire::Region> next;
        for (const wildfire::Region& region : regions.fire) {
            if (effects_.erase(region.id) == 0)
                std::cout << "tick " << regions.tick << ": start flames " << region.id << " at "
                          << region.centre.x << ", " << region.centre.y << '\n';
            next[region.id] = region;
        }
        for (const auto& [id, region] : effects_)
            std::cout << "tick " << regions.tick << ": stop flames " << id << '\n';
        effects_ = std::move(next);
    }

    std::size_t playing() const { return effects_.size(); }

private:
    std::map<std::uint64_t, wildfire::Region> effects_;
};

wildfire::FireMap makeMeadow() {
    wildfire::FireMap map({48, 24, 6});
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x)
            map.set({x, y, 0}, wildfire::cells::kGrass, {.kind = wildfire::MaterialKind::Grass});
    }
    return map;
}

void play() {
    const wildfire::Device device;
    wildfire::FireSim fire(device, makeMeadow());
    wildfire::RegionTracker tracker(fire, {.maxFire = 4});
    wildfire::Cadence cadence({.ticksPerSecond = 60}); // A game would take 1 to 10.
    Flames flames;

    fire.queue({.cell = fire.grid().index(8, 12, 0), .addHeat = 15});
    fire.queue({.cell = fire.grid().index(40, 12, 0), .addHeat = 15});

    std::size_t burntCells = 0;
    bool isOut = false;
    Clock::time_point lastFrame = Clock::now();
    while (!isOut || flames.playing() > 0) {
        const Clock::time_point now = Clock::now();
        const int ticks = cadence.advance(std::chrono::duration<double>(now - lastFrame).count());
        lastFrame = now;

        // A device that cannot keep up slows the fire down, and not the game.
        if (ticks > 0 && fire.ticksInFlight() < 8) {
            fire.submit(ticks);
            tracker.request(fire);
        }

        while (const auto tick = fire.poll()) {
            burntCells += wildfire::findBurntOutCells(*tick).size();
            isOut = tick->burningCells == 0;
        }
        if (const auto regions = tracker.poll(fire))
            flames.follow(*regions);

        // A game draws here, easing its effects along by cadence.fraction().
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
    }
    std::cout << "the fire is out; it burnt " << burntCells << " cells\n";
}

} // namespace

int main() {
    try {
        play();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
