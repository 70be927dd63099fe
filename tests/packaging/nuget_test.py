"""Packs the NuGet package, installs it from a local feed, and runs C# programs with it on .NET."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from package_test import BUILD, BURNT, SOURCE, run

GUIDE = (SOURCE / "docs" / "csharp.md").read_text(encoding="utf-8")

WINDOWS_DOTNET = SOURCE / ".cache/conda/dotnet-windows/dotnet/dotnet.exe"

# No other source is configured, and nothing is written to the user's package cache.
NUGET_CONFIG = """<configuration>
  <config><add key="globalPackagesFolder" value="packages" /></config>
  <packageSources><clear /></packageSources>
</configuration>
"""


class NuGetPackage(unittest.TestCase):
    directory: Path
    feed: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.directory = Path(scratch.name)
        cls.feed = cls.directory / "feed"
        builds = (f"-p:LinuxBuild={BUILD}", f"-p:WindowsBuild={BUILD.parent / 'windows'}")
        paths = ("--output", cls.feed, "--artifacts-path", cls.directory / "artifacts")
        options = ("--disable-build-servers", "-warnaserror", *builds, *paths)
        run("dotnet", "pack", SOURCE / "bindings/nuget", *options)

    def build_game(self, *sources: str) -> Path:
        """Installs the package with the guide's commands, and returns the program's assembly."""
        project = self.directory / self._testMethodName
        run("dotnet", "new", "console", "--no-restore", "--name", "Game", "--output", project)
        (project / "Program.cs").unlink()
        (project / "nuget.config").write_text(NUGET_CONFIG)
        for source in sources:
            shutil.copy(SOURCE / source, project)
        (script,) = re.findall(r"```sh\n([^`]*dotnet add package[^`]*)```", GUIDE)
        run("sh", "-ec", script.replace("DIR", str(self.feed)), cwd=project)
        run("dotnet", "build", "--disable-build-servers", "-c", "Release", "-o", "out", cwd=project)
        return project / "out/Game.dll"

    def test_the_package_has_the_native_libraries_and_the_project_version(self) -> None:
        (package,) = self.feed.iterdir()
        cache = (BUILD / "CMakeCache.txt").read_text()
        (version,) = re.findall(r"^CMAKE_PROJECT_VERSION:STATIC=(.*)", cache, re.MULTILINE)
        self.assertEqual(package.name, f"Wildfire.Simulation.{version}.nupkg")
        with zipfile.ZipFile(package) as archive:
            self.assertEqual(archive.read("runtimes/win-x64/native/wildfire.dll")[:2], b"MZ")
            self.assertRegex(" ".join(archive.namelist()), r"linux-\w+/native/libwildfire\.so")

    def test_the_first_example_runs(self) -> None:
        self.assertRegex(run("dotnet", self.build_game("examples/FirstFire.cs")), BURNT)

    def test_the_windows_library_loads_from_the_package_and_from_a_path(self) -> None:
        game = self.build_game("examples/FirstFire.cs", "tests/packaging/LoadFromEnvironment.cs")
        environment = os.environ | {
            "DISPLAY": "",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "LC_ALL": "C.UTF-8",
            "WILDFIRE_BACKEND": "cpu",
            "WINEDEBUG": "-all",
            "WINEPREFIX": str(self.directory / "wine"),
        }
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], env=environment)

        def run_under_wine(*command: str | Path, **variables: str) -> str:
            # A file, because Wine's services would hold a pipe open.
            with tempfile.TemporaryFile("w+") as output:
                options = {"env": environment | variables, "cwd": game.parent, "timeout": 300}
                subprocess.run(["wine", *command], stdout=output, check=True, **options)
                output.seek(0)
                return output.read()

        run_under_wine("wineboot", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
        self.assertRegex(run_under_wine(WINDOWS_DOTNET, game.name), BURNT)
        library = game.parent / "runtimes/win-x64/native/wildfire.dll"
        library.rename(game.parent / "forêt.native")
        output = run_under_wine(WINDOWS_DOTNET, game.name, WILDFIRE_LIBRARY="forêt.native")
        self.assertRegex(output, BURNT)

    def test_the_binding_tests_pass(self) -> None:
        tests = [str(path) for path in (SOURCE / "tests/bindings").glob("*.cs")]
        output = run("dotnet", self.build_game("examples/FireMod.cs", *tests), SOURCE)
        self.assertGreater(output.count("ok "), 30)
