"""Runs scripts/check_includes.py on small source trees."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_includes.py"
HEADERS = ("src/base/checks.hpp", "src/fire/solver.hpp", "apps/platform/signals.hpp")


def check_source(name: str, include: str) -> tuple[int, str]:
    """Returns the exit status and the errors for a tree in which `name` has one include."""
    files = dict.fromkeys(HEADERS, "") | {name: f"#pragma once\n#include {include}\n"}
    with tempfile.TemporaryDirectory() as root:
        for relative_path, text in files.items():
            path = Path(root, relative_path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        result = subprocess.run(
            [sys.executable, SCRIPT, root], capture_output=True, text=True, check=False
        )
    return result.returncode, result.stderr.strip()


class CheckIncludes(unittest.TestCase):
    def test_include_of_a_lower_layer_is_accepted(self) -> None:
        self.assertEqual(check_source("src/fire/a.hpp", '"base/checks.hpp"'), (0, ""))

    def test_include_of_a_higher_layer_is_rejected(self) -> None:
        self.assertEqual(
            check_source("src/base/a.hpp", '"fire/solver.hpp"'),
            (1, "src/base/a.hpp:2: src/base may not include src/fire"),
        )

    def test_include_by_a_relative_path_is_rejected(self) -> None:
        self.assertEqual(
            check_source("src/fire/a.hpp", '"../../apps/platform/signals.hpp"'),
            (1, "src/fire/a.hpp:2: src/fire may not include apps/platform"),
        )

    def test_public_header_of_another_solver_is_rejected(self) -> None:
        self.assertEqual(
            check_source("src/sand/a.hpp", "<wildfire/water/files.hpp>"),
            (1, "src/sand/a.hpp:2: src/sand may not include src/water"),
        )

    def test_directory_without_a_layer_is_rejected(self) -> None:
        self.assertEqual(
            check_source("src/lava/a.hpp", "<vector>"),
            (1, "src/lava/a.hpp: its directory is not in the LAYERS of check_includes.py"),
        )
