"""Runs the C# binding on Mono, in a host that loads each mod's assemblies from their bytes."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "mod_host"
BUILD = Path(os.environ["WILDFIRE_BUILD"])
LIBRARY = BUILD / "redist/libwildfire.so"
PINNED_DIGEST = "287fdb8fc3a34413"


class ModHost(unittest.TestCase):
    directory: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.directory = Path(scratch.name)
        host, mod = cls.directory / "Host.exe", cls.directory / "compiled/Mod.dll"
        mod.parent.mkdir()
        subprocess.run(["mcs", f"-out:{host}", SOURCES / "Host.cs"], check=True)
        references = f"-r:{host},{BUILD / 'Wildfire.Managed.dll'}"
        command = ["mcs", "-t:library", references, f"-out:{mod}", str(SOURCES / "Starter.cs")]
        subprocess.run(command, check=True)

    def create_mod(self, *library_names: str) -> Path:
        mod = Path(tempfile.mkdtemp(prefix="feu de forêt ", dir=self.directory))
        (mod / "Scripts").mkdir()
        for assembly in (self.directory / "compiled/Mod.dll", BUILD / "Wildfire.Managed.dll"):
            shutil.copy(assembly, mod / "Scripts")
        for name in library_names:
            shutil.copy(LIBRARY, mod / name)
        return mod

    def run_host(self, mode: str, mod: Path) -> list[str]:
        command = ["mono", str(self.directory / "Host.exe"), mode, str(mod)]
        environment = os.environ | {"LC_ALL": "C.UTF-8", "LD_LIBRARY_PATH": ""}
        output = subprocess.check_output(command, env=environment, encoding="utf-8", timeout=60)
        return output.splitlines()

    def test_dllimport_does_not_find_the_library(self) -> None:
        (line,) = self.run_host("run", self.create_mod("libwildfire.so"))
        self.assertRegex(line, "^DllNotFoundException")

    def test_a_native_file_named_dll_stops_the_mod(self) -> None:
        (line,) = self.run_host("run", self.create_mod("wildfire.dll"))
        self.assertRegex(line, "^BadImageFormatException")

    def test_load_gives_the_pinned_digest(self) -> None:
        self.assertEqual(self.run_host("run", self.create_mod("wildfire.native")), [PINNED_DIGEST])

    def test_unloading_the_domain_destroys_every_handle(self) -> None:
        mod = self.create_mod("wildfire.native")
        (self.directory / "libprobe.so").symlink_to(mod / "wildfire.native")
        self.assertEqual(self.run_host("count", mod), [PINNED_DIGEST, "2 live handles"])
        self.assertEqual(self.run_host("reload", mod), [PINNED_DIGEST, "0 live handles"])

    def test_load_rejects_a_second_library(self) -> None:
        (line,) = self.run_host("run", self.create_mod("a.native", "b.native"))
        self.assertRegex(line, r"cannot load .*b\.native, since .* already uses .*a\.native")

    def test_load_reports_the_system_error(self) -> None:
        mod = self.create_mod()
        (mod / "wildfire.native").write_bytes(b"MZ" + bytes(100))
        (line,) = self.run_host("run", mod)
        self.assertRegex(line, r"^WildfireException: .*forêt.*wildfire\.native: invalid ELF header")

    def test_load_rejects_a_library_that_is_not_wildfire(self) -> None:
        mod = self.create_mod()
        command = ["cc", "-shared", "-x", "c", "/dev/null", "-o", str(mod / "other.native")]
        subprocess.run(command, check=True)
        (line,) = self.run_host("run", mod)
        self.assertRegex(line, r"other\.native is not Wildfire's native library")
