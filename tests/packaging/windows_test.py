"""Runs the cross-built programs under Wine, beside the Linux ones."""

import json
import os
import subprocess
import tempfile
import unittest
from functools import partial
from pathlib import Path

from digests import assert_digests, list_x86_instruction_sets

LINUX = Path(os.environ["WILDFIRE_BUILD"])
WINDOWS = LINUX.parent / "windows"
POND = """
[Pond] [WaterBody3D] shape = { type = box, size = (40, 5, 40) } [/WaterBody3D] [/Pond]
[Charge] [PhysicsForceEmitter3D] profile = explosion strength = 9 [/PhysicsForceEmitter3D] [/Charge]
"""


class UnderWine(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.directory = Path(scratch.name)

        # Wine offers Vulkan only with a display.
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
        display = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        cls.addClassCleanup(display.communicate)
        cls.addClassCleanup(display.terminate)
        cls.environment = os.environ | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "LC_ALL": "C.UTF-8",
            "WILDFIRE_VALIDATION": "",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": str(WINDOWS),
            "WINEPREFIX": str(WINDOWS / "wine"),
        }
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], env=cls.environment)

    def run_program(self, *command, status=0):
        # Files, because Wine's services would hold a pipe open.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            options = {"cwd": self.directory, "env": self.environment, "check": False}
            done = subprocess.run(command, stdout=out, stderr=errors, **options)
            out.seek(0)
            errors.seek(0)
            text, stderr_text = out.read().decode(), errors.read().decode()
        self.assertEqual(done.returncode, status, stderr_text)
        return text if status == 0 else stderr_text

    def windows(self, *arguments, status=0):
        return self.run_program("wine", WINDOWS / "wildfire.exe", *arguments, status=status)

    def linux(self, *arguments):
        return self.run_program(LINUX / "wildfire", *arguments)

    def digest(self, system, *arguments):
        return json.loads(system("run", *arguments, "--json"))["digest"]

    def assert_same(self, *arguments):
        self.assertEqual(self.digest(self.windows, *arguments), self.digest(self.linux, *arguments))

    def test_the_fire_has_its_pinned_digest(self):
        digest = self.digest(self.windows, "--scenario", "sparse-forest", "--ticks", "60")
        self.assertEqual(digest, "287fdb8fc3a34413")

    def test_the_build_without_vulkan_has_the_pinned_digests(self):
        program = LINUX.parent / "windows-no-vulkan/tests/digests/print_digests.exe"
        print_digests = partial(self.run_program, "wine", program)
        assert_digests(self, self.directory, print_digests, list_x86_instruction_sets())

    def test_consequences_sand_and_water_equal_linux(self):
        self.assert_same("--scenario", "valley", "--ticks", "40")
        self.assert_same("--scenario", "volcano", "--ticks", "100")
        (self.directory / "pond.scn").write_text(POND, encoding="utf-8")
        still = self.digest(self.linux, "pond.scn", "--ticks", "0")
        self.assertNotEqual(self.digest(self.linux, "pond.scn", "--ticks", "60"), still)
        self.assert_same("pond.scn", "--ticks", "60")

    def test_a_linux_forest_save_resumes(self):
        # A forest uses floats and the system's mathematics, so it has no pinned digest.
        self.linux("run", "--scenario", "forest-fir", "--ticks", "50", "--save", "fir.wfs")
        here, there = (
            json.loads(system("run", "fir.wfs", "--ticks", "50", "--json"))["forest"]["massBurnt"]
            for system in (self.linux, self.windows)
        )
        self.assertGreater(here, 0.01)
        self.assertAlmostEqual(there / here, 1, delta=0.01)

    def test_saves_and_fixtures_are_portable_with_non_ascii_paths(self):
        (self.directory / "forêt 森").mkdir()
        start = ("--scenario", "building-cluster")
        self.linux("run", *start, "--ticks", "10", "--save", "forêt 森/été.wfs")
        for _ in range(2):  # The second replaces the file.
            self.windows("run", "forêt 森/été.wfs", "--ticks", "10", "--save", "forêt 森/ü.wfs")
        resumed = self.digest(self.linux, "forêt 森/ü.wfs", "--ticks", "10")
        self.assertEqual(resumed, self.digest(self.linux, *start, "--ticks", "30"))

        self.windows("preview", *start, "--export-fixture", "forêt 森/grille.json")
        self.assert_same("forêt 森/grille.json", "--ticks", "10")
        (self.directory / "forêt 森/règles.toml").write_text('preset = "classic"')
        self.assert_same(*start, "--rules", "forêt 森/règles.toml", "--ticks", "5")
        scene = 'formatVersion = 1\n[fire]\nsource = "grille.json"\nrules = "règles.toml"\n'
        (self.directory / "forêt 森/scène.toml").write_text(scene, encoding="utf-8")
        self.assert_same("forêt 森/scène.toml", "--ticks", "5")
        self.assertIn("pâté.wfs", self.windows("run", "pâté.wfs", status=2))

    def test_unsupported_formats_are_reported(self):
        (self.directory / "map.timber").write_bytes(b"PK\3\4")
        (self.directory / "hill.tif").write_bytes(b"II*\0")
        lacks = {
            "WILDFIRE_WITH_GEOTIFF": ("run", "hill.tif"),
            "WILDFIRE_WITH_ZIP": ("run", "map.timber"),
            "WILDFIRE_WITH_PNG": ("run", "--scenario", "valley", "--image", "valley.png"),
            "WILDFIRE_BUILD_RIGID": ("run", "--scenario", "lake"),
            "WILDFIRE_BUILD_VIEWER": ("view",),
        }
        for option, arguments in lacks.items():
            self.assertIn(option, self.windows(*arguments, status=2))

    def test_the_c_example_runs_on_the_dll(self):
        burnt = self.run_program("wine", WINDOWS / "examples" / "first_fire_c.exe")
        self.assertEqual(burnt.split(), self.run_program(LINUX / "examples/first_fire_c").split())
