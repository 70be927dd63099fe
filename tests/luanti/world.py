"""A temporary Minetest Game world with the mod, and its server and client on loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

SOURCE_DIRECTORY = Path(__file__).resolve().parent
DEFAULT_MOD = SOURCE_DIRECTORY.parent.parent / "build/release/luanti/wildfire"
MOD = Path(os.environ.get("WILDFIRE_LUANTI_MOD", DEFAULT_MOD))
MINETEST = os.environ.get("WILDFIRE_MINETEST", "/usr/games/minetest")

# It only turns a hang into a failure.
TIMEOUT_SECONDS = 280

Settings = Mapping[str, str | int]

SERVER_SETTINGS: Settings = {
    "bind_address": "127.0.0.1",
    "ipv6_server": "false",
    "server_announce": "false",
    "secure.trusted_mods": "wildfire",
    "fixed_map_seed": 3,  # With mapgen v7, a pine forest surrounds the origin.
    "mg_name": "singlenode",
    "enable_tnt": "true",
    "max_forceloaded_blocks": 1000,
    "sqlite_synchronous": 0,
    "time_speed": 0,
}

ACCELERATED: Settings = {
    "dedicated_server_step": "0.01",
    "wildfire.tick_rate": 1000,
    "wildfire.range": 2,
    "wildfire.step_budget": 1000000,
    "abm_interval": "0.05",
    "active_block_mgmt_interval": "0.05",
    "nodetimer_interval": "0.05",
    "liquid_update": "0.05",
}


def find_free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def start_process(command: list[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class World(ExitStack):
    """Closing it stops its processes and removes its directory."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.settings = {**SERVER_SETTINGS, **settings}
        self.port = find_free_port()
        self.log_path = self.directory / "server.log"
        self.result_path = self.directory / "world/result.json"
        self.mod_directory = self.directory / "world/worldmods/wildfire"
        shutil.copytree(MOD, self.mod_directory)
        shutil.copytree(SOURCE_DIRECTORY / "driver", self.mod_directory.with_name("driver"))

    def start_minetest(
        self, role: str, settings: Settings, arguments: list[str], **variables: str
    ) -> subprocess.Popen[str]:
        config_path = self.directory / f"{role}.conf"
        config_path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))
        log = self.enter_context((self.directory / f"{role}.log").open("w"))
        command = [MINETEST, "--config", str(config_path), "--port", str(self.port), *arguments]
        home = str(self.directory)
        environment = {**os.environ, "HOME": home, "XDG_CACHE_HOME": home, **variables}
        return self.enter_context(start_process(command, env=environment, stdout=log, stderr=log))

    def start_server(self, scenario: str) -> subprocess.Popen[str]:
        """Starts driver/scenarios/SCENARIO.lua, at whose end the server stops."""
        self.result_path.unlink(missing_ok=True)
        arguments = ["--server", "--gameid", "minetest", "--world", str(self.directory / "world")]
        return self.start_minetest("server", {**self.settings, "scenario": scenario}, arguments)

    def start_client(self, width: int, height: int, settings: Settings) -> str:
        """Connects a client on a new virtual display, and returns the display's name."""
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0"]
        xvfb = self.enter_context(
            start_process([*command, f"{width}x{height}x24"], stdout=subprocess.PIPE)
        )
        assert xvfb.stdout
        display = f":{xvfb.stdout.readline().strip()}"
        settings = {"screen_w": width, "screen_h": height, "enable_sound": "false", **settings}
        arguments = ["--go", "--address", "127.0.0.1", "--name", "player"]
        self.start_minetest("client", settings, arguments, DISPLAY=display)
        return display

    def wait_for_result(self, server: subprocess.Popen[str]) -> Any:
        """Returns the scenario's result, or raises the server's log."""
        if server.wait(TIMEOUT_SECONDS) != 0 or not self.result_path.exists():
            raise AssertionError(f"the scenario failed:\n{self.log_path.read_text()}")
        return json.loads(self.result_path.read_text())

    def run_scenario(self, scenario: str) -> Any:
        return self.wait_for_result(self.start_server(scenario))
