#!/usr/bin/env python3
"""Captures a forest fire from the real client, on a virtual display."""

import argparse
import subprocess
import time

from world import Settings, World

SERVER_SETTINGS: Settings = {
    "mg_name": "v7",
    "wildfire.tick_rate": 16,
    "wildfire.step_budget": 30000,
    "give_initial_stuff": "true",
    "initial_stuff": "fire:flint_and_steel,default:torch,bucket:bucket_water",
}
CLIENT_SETTINGS: Settings = {
    "fps_max": 4,
    "fps_max_unfocused": 4,
    "viewing_range": 100,
    "fog_start": "0.55",
}


def capture_screenshot(output_path: str) -> None:
    with World(SERVER_SETTINGS) as world:
        server = world.start_server("screenshot")
        display = world.start_client(1280, 720, CLIENT_SETTINGS)
        while not (world.directory / "world/ready").exists():
            if server.poll() is not None:
                raise SystemExit(world.log_path.read_text())
            time.sleep(0.2)
        source = ["-f", "x11grab", "-draw_mouse", "0", "-i", display]
        command = ["ffmpeg", "-v", "error", "-y", *source, "-frames:v", "1", "-q:v", "4"]
        subprocess.run([*command, output_path], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_path", help="such as docs/media/luanti.jpg")
    capture_screenshot(parser.parse_args().output_path)
