"""Runs the mod in the real server. The assertions about the map are in driver/scenarios."""

import sqlite3
import unittest
from contextlib import closing

from storage_fuzzer import fuzz_storage

from world import ACCELERATED, Settings, World


class ModTest(unittest.TestCase):
    def create_world(self, settings: Settings | None = None) -> World:
        return self.enterContext(World({**ACCELERATED, **(settings or {})}))

    def assert_disabled(self, world: World, expected_cause: str) -> None:
        world.run_scenario("disabled")
        self.assertRegex(world.log_path.read_text(), f"Wildfire is disabled.*{expected_cause}")

    def test_forest_burns(self) -> None:
        self.create_world({"mg_name": "v7", "wildfire.spread_budget": 18}).run_scenario("forest")

    def test_river_stops_grass_fire(self) -> None:
        self.create_world({"wildfire.tick_rate": 300}).run_scenario("river")

    def test_house_collapses(self) -> None:
        self.create_world().run_scenario("house")

    def test_restart_continues_fire(self) -> None:
        world = self.create_world({"wildfire.tick_rate": 200})
        world.run_scenario("before_restart")
        with closing(sqlite3.connect(world.directory / "world/mod_storage.sqlite")) as database:
            entry = ("wildfire", b"block(0,1,0)", b"not a fire")
            database.execute("INSERT INTO entries VALUES (?, ?, ?)", entry)
            database.commit()
        world.settings.update(ACCELERATED)
        world.run_scenario("after_restart")
        self.assertIn("corrupt mod storage entry block(0,1,0)", world.log_path.read_text())

    def test_mutated_storage_is_loaded_or_ignored(self) -> None:
        entry_count, ignored_count = fuzz_storage(seed=1)
        self.assertGreater(ignored_count, entry_count // 10)
        self.assertLess(ignored_count, entry_count * 9 // 10)

    def test_fire_survives_unloading(self) -> None:
        settings: Settings = {"wildfire.tick_rate": 400, "server_unload_unused_data_timeout": 0}
        self.create_world(settings).run_scenario("unloading")

    def test_fire_crosses_between_windows(self) -> None:
        self.create_world({"wildfire.spread_budget": 0}).run_scenario("two_windows")

    def test_edits_protection_and_weather_limit_fire(self) -> None:
        self.create_world({"wildfire.tick_rate": 300}).run_scenario("limits")

    def test_torch_lava_and_tnt_ignite(self) -> None:
        self.create_world({"wildfire.tick_rate": 600}).run_scenario("ignition")

    def test_fire_hurts_connected_player(self) -> None:
        world = self.create_world({"wildfire.tick_rate": 20, "static_spawnpoint": "0,1,0"})
        server = world.start_server("player")
        world.start_client(160, 120, {"fps_max": 5, "enable_shaders": "false"})
        world.wait_for_result(server)

    def test_missing_library_leaves_world_untouched(self) -> None:
        world = self.create_world({"enable_fire": "true"})
        (world.mod_directory / "lib/libwildfire.so").unlink()
        self.assert_disabled(world, "libwildfire.so")

    def test_untrusted_mod_names_setting(self) -> None:
        world = self.create_world({"enable_fire": "true", "secure.trusted_mods": ""})
        self.assert_disabled(world, "secure.trusted_mods")
