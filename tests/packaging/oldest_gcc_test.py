"""Compares the command with its build by GCC 13, whose flags ask for fused multiply-add."""

import json
import os
import subprocess
import unittest
from pathlib import Path

BUILD = Path(os.environ["WILDFIRE_BUILD"])


def get_digest(build_directory, scenario):
    command = (
        build_directory / "wildfire",
        "run",
        "--scenario",
        scenario,
        "--ticks",
        "60",
        "--json",
    )
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["digest"]


class OldestGcc(unittest.TestCase):
    def test_fire_sand_and_water_have_the_same_digests(self):
        for scenario in ("valley", "volcano", "lake"):
            with self.subTest(scenario):
                expected = get_digest(BUILD, scenario)
                self.assertEqual(get_digest(BUILD.parent / "gcc13", scenario), expected)
