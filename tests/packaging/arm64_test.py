"""Runs the cross build for 64-bit Arm under qemu-user."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from digests import BUILD, assert_digests

PROGRAM = BUILD.parent / "arm64/tests/digests/print_digests"


class UnderQemu(unittest.TestCase):
    def test_neon_and_portable_code_have_the_pinned_digests(self):
        query = ("aarch64-conda-linux-gnu-g++", "-print-sysroot")
        sysroot = subprocess.check_output(query, text=True).strip()
        with tempfile.TemporaryDirectory() as directory:

            def print_digests(*inputs):
                command = ("qemu-aarch64", "-L", sysroot, PROGRAM, *inputs)
                return subprocess.check_output(command, cwd=directory, text=True)

            assert_digests(self, Path(directory), print_digests, ("NEON", "portable"))
