#!/usr/bin/env python3
"""Times the mod and the game's own fire on the same trees, with the default settings."""

import argparse
import statistics

from world import Settings, World

FIRES: dict[str, Settings] = {
    "wildfire": {"secure.trusted_mods": "wildfire,driver"},
    "game": {"secure.trusted_mods": "driver", "enable_fire": "true"},
}


def print_timings(name: str) -> None:
    with World(FIRES[name]) as world:
        result = world.run_scenario("benchmark")
    print(f"{name}: {len(result['steps'])} steps")
    for clock in ("wall", "cpu"):
        steps = [step[clock] / 1000 for step in result["steps"]]
        percentiles = statistics.quantiles(steps, n=100, method="inclusive")
        print(
            f"  {clock} time of a step: median {percentiles[49]:.2f} ms, "
            f"99th percentile {percentiles[98]:.2f} ms, maximum {max(steps):.2f} ms"
        )
    written_count = result["written_count"]
    print(
        f"  {written_count:.0f} nodes changed; for each, "
        f"{result['mod_microseconds'] / written_count:.1f} us in the mod's callbacks, and "
        f"{result['process_microseconds'] / written_count:.1f} us of process CPU time above idle"
    )
    if result["max_burning_count"]:
        print(
            f"  at most {result['max_burning_count']:.0f} nodes burning, and "
            f"{result['max_dirty_count']:.0f} waiting to be written"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fire", choices=FIRES, help="time only this one")
    fire = parser.parse_args().fire
    for name in [fire] if fire else FIRES:
        print_timings(name)
