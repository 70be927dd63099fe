"""Checks a build of tests/digests against pinned digests and the Linux command's logs."""

import json
import os
import shutil
import subprocess
import unittest
from collections.abc import Callable
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ["WILDFIRE_BUILD"])

THREAD_COUNTS = ("1 thread", "2 threads", "7 threads")
PINNED_FIRE_DIGESTS = {"sparse-forest": "287fdb8fc3a34413", "valley": "8717096d59ee689d"}

# Release 0.1 wrote these, so they pin each tick's deltas, forces and digest.
VERSION_1_LOGS = (
    "snapshot/version1/woods.wfr",
    "consequences/version1/village.wfr",
    "sand/version1/play.wfr",
    "water/version1/pond.wfr",
)

# Larger than those logs, so that several threads share a tick.
SAND_SCENARIO = "volcano"
WATER_SCENARIOS = ("lake", "explosion")

# The command's digest of water includes its rigid bodies, which print_digests lacks. The replay
# still compares the water's own digest with the log on every tick.
ANY_DIGEST = "[0-9a-f]{16}"


def run_command(directory: Path, *arguments: str) -> str:
    """Returns the digest that the Linux command reports."""
    command = (BUILD / "wildfire", *arguments, "--json")
    result = subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, check=True)
    return str(json.loads(result.stdout)["digest"])


def write_inputs(directory: Path) -> dict[str, str]:
    """Returns the pattern of the expected digest for each argument of print_digests."""
    digests = dict(PINNED_FIRE_DIGESTS)
    for log in VERSION_1_LOGS:
        name = Path(shutil.copy(TESTS / log, directory)).name
        digests[name] = run_command(directory, "replay", name)
    for scenario in (SAND_SCENARIO, *WATER_SCENARIOS):
        name = f"{scenario}.wfr"
        options = ("--scenario", scenario, "--ticks", "60", "--record", name)
        digest = run_command(directory, "run", *options)
        digests[name] = ANY_DIGEST if scenario in WATER_SCENARIOS else digest
    return digests


def assert_digests(
    test: unittest.TestCase,
    directory: Path,
    print_digests: Callable[..., str],
    instruction_sets: tuple[str, ...],
) -> None:
    """`print_digests` runs that program in `directory`, and returns its standard output."""
    digests = write_inputs(directory)
    expected = [
        rf"^{name}\tCPU \({instruction_set}, {thread_count}\)\t{digest}$"
        for name, digest in digests.items()
        for instruction_set in instruction_sets
        for thread_count in THREAD_COUNTS
    ]
    for line, pattern in zip(print_digests(*digests).splitlines(), expected, strict=True):
        test.assertRegex(line, pattern)


def list_x86_instruction_sets() -> tuple[str, ...]:
    """Those of this processor, fastest first."""
    flags = Path("/proc/cpuinfo").read_text(encoding="utf-8").split()
    names = {"avx2": "AVX2", "sse4_2": "SSE4"}
    return (*(name for flag, name in names.items() if flag in flags), "portable")
