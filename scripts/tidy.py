#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources, several to a translation unit.

Most of clang-tidy's time goes on headers and the templates that they instantiate, so the sources of
one module are joined, and pay for those once. A batch that fails is split until the fault is in one
file, which is then checked in place.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"

MINGW = "x86_64-w64-mingw32-g++"

# Small enough to keep every core busy to the end.
BATCH_BYTES = 400_000

# The static analyser's budget of steps for one function. A test's assertions branch without end,
# so each test uses all of it; with the default, 225,000, one file of tests takes most of a minute.
ANALYSER_BUDGET = ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000")

# Most of the standard library is templates that nothing instantiates. This leaves their bodies out.
SKIP_IDLE_TEMPLATES = ("-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20")

# RapidCheck uses std::aligned_storage. The compiler still rejects our own deprecated calls.
ALLOW_DEPRECATED = ("-Wno-deprecated-declarations",)

# The flags are the compiler's, and GCC has warnings that Clang lacks.
ALLOW_GCC_FLAGS = ("-Wno-unknown-warning-option",)

EXTRA_FLAGS = ANALYSER_BUDGET + SKIP_IDLE_TEMPLATES + ALLOW_DEPRECATED + ALLOW_GCC_FLAGS

SIMD_OPTIONS = (
    # Highway compiles its other targets inside a system header, where no diagnostic is reported.
    "--extra-arg=-DHWY_COMPILE_ONLY_STATIC",
    # A rule file that is included in a class defines member functions, and GLSL has no const ones.
    "--checks=-readability-make-member-function-const",
)


@dataclass(frozen=True)
class Command:
    """How a source is compiled, without its own name or its object file's."""

    directory: str
    flags: tuple[str, ...]
    unit: str  # Sources that share this have no private name in common.

    def merge(self, other: Command) -> Command:
        """Adds the other's include directories and definitions."""
        added = [flag for flag in other.flags if flag.startswith(("-I", "-isystem", "-D"))]
        return replace(self, flags=tuple(dict.fromkeys((*self.flags, *added))))


@dataclass(frozen=True)
class Batch:
    files: list[Path]
    command: Command

    def size(self) -> int:
        return sum(file.stat().st_size for file in self.files)


def read_commands(build_dir: Path) -> dict[Path, Command]:
    commands = {}
    for entry in json.loads((build_dir / "compile_commands.json").read_text(encoding="utf-8")):
        # GCC's precompiled header is no use to Clang, and would hide a missing include.
        text = re.sub(r"-include \S*cmake_pch\S*", "", entry["command"])
        words = shlex.split(text.replace("-isystem ", "-isystem"))
        flags = tuple(words[1 : words.index("-o")])
        for source in map(Path.resolve, expand_unity_sources(Path(entry["file"]))):
            commands[source] = Command(entry["directory"], flags, find_unit(source))
    return commands


def find_unit(file: Path) -> str:
    """Returns the file's module, or the file itself if it cannot be joined to others."""
    if not file.is_relative_to(ROOT) or not file.is_file():
        return str(file)
    if is_simd_source(file) or re.search(rb"^int main\(", file.read_bytes(), re.MULTILINE):
        return str(file)
    return "/".join(file.relative_to(ROOT).parent.parts[:2])


def is_simd_source(file: Path) -> bool:
    """Whether the file includes itself for each of Highway's targets, and so cannot be joined."""
    return b"HWY_TARGET_INCLUDE" in file.read_bytes()


def expand_unity_sources(compiled: Path) -> list[Path]:
    """The file itself, or those that a file of CMake's unity build includes."""
    if compiled.parent.name != "Unity":
        return [compiled]
    text = compiled.read_text(encoding="utf-8")
    return [Path(name) for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE)]


def make_windows_command() -> Command | None:
    """Returns None if MinGW is not installed."""
    if shutil.which(MINGW) is None:
        return None
    search = subprocess.run(
        [MINGW, "-E", "-v", "-x", "c++", "/dev/null"], capture_output=True, text=True, check=True
    )
    # GCC's own intrinsics do not compile with Clang, which has its own.
    directories = re.findall(r"^ (/\S+)$", search.stderr, re.MULTILINE)
    flags = ["--target=x86_64-w64-mingw32", "-std=c++23", "-Iinclude", "-Isrc", "-Iapps"]
    flags += [f"-isystem{path}" for path in directories if "/c++" in path]
    flags += [f"-idirafter{path}" for path in directories if "/c++" not in path]
    return Command(str(ROOT), tuple(flags), "windows")


def infer_command(file: Path, commands: dict[Path, Command]) -> Command:
    """For a file that only other build options compile: that of a file in the same directory."""
    for other, command in commands.items():
        if other.parent == file.parent and command.unit != "windows":
            return replace(command, unit=str(file))
    sys.exit(f"the build compiles neither {file} nor any source beside it")


def make_batches(files: list[Path], commands: dict[Path, Command]) -> list[Batch]:
    """Returns the largest first."""
    batches = []
    units: dict[str, dict[Path, Command]] = defaultdict(dict)
    for file in sorted(files):
        command = commands.get(file) or infer_command(file, commands)
        units[command.unit][file] = command
    for group in units.values():
        command = reduce(Command.merge, group.values())
        batches.append(Batch([], command))
        for file in group:
            if batches[-1].size() >= BATCH_BYTES:
                batches.append(Batch([], command))
            batches[-1].files.append(file)
    return sorted(batches, key=Batch.size, reverse=True)


@dataclass(frozen=True)
class Linter:
    program: str
    gcc_install_dir: Path

    def check(self, batch: Batch) -> bool:
        """Prints any diagnostics, and returns whether there were none."""
        if len(batch.files) == 1:
            return self.check_single_file(batch.files[0], batch.command)
        failing_files = self.find_failing_files(batch.files, batch.command)
        if not failing_files:
            return True
        others = [file for file in batch.files if file not in failing_files]
        parts = [failing_files, others] if others else [[file] for file in failing_files]
        results = [self.check(Batch(part, batch.command)) for part in parts]
        return all(results)

    def check_single_file(self, file: Path, command: Command) -> bool:
        options = SIMD_OPTIONS if is_simd_source(file) else ()
        flags = (*command.flags, "-working-directory", command.directory)
        result = self.run(*options, str(file), "--", *flags)
        if result.returncode != 0:
            print(result.stdout, end="", flush=True)
        return result.returncode == 0

    def find_failing_files(self, files: list[Path], command: Command) -> list[Path]:
        """Checks the files as one. Returns those with errors, or all if an error is elsewhere."""
        # Pasted and not included, because some checks look only at the main file.
        texts = [file.read_bytes() + b"\n" for file in files]
        file_of_line = [
            file for file, text in zip(files, texts, strict=True) for _ in range(text.count(b"\n"))
        ]
        with tempfile.TemporaryDirectory() as directory:
            joined = Path(directory) / "joined.cpp"
            joined.write_bytes(b"".join(texts))
            flags = [*command.flags, "-ferror-limit=0", "-working-directory", command.directory]
            # The joined file is elsewhere, so it would miss the headers beside its parts.
            flags += sorted({f"-iquote{file.parent}" for file in files})
            result = self.run(str(joined), "--", *flags)
        if result.returncode == 0:
            return []
        lines = re.findall(r"/joined\.cpp:(\d+):\d+: error:", result.stdout)
        return sorted({file_of_line[int(line) - 1] for line in lines}) or files

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        options = ["--quiet", f"--config-file={CONFIG}"]
        options += [f"--extra-arg={extra}" for extra in EXTRA_FLAGS]
        if "--target=x86_64-w64-mingw32" not in arguments:
            options += [f"--extra-arg=--gcc-install-dir={self.gcc_install_dir}"]
        return subprocess.run(
            [self.program, *options, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--build-dir", required=True, type=Path)
    parser.add_argument("--gcc-install-dir", required=True, type=Path)
    parser.add_argument("--jobs", required=True, type=int)
    parser.add_argument("files", nargs="*", type=Path, help="all but .cpp files are passed over")
    arguments = parser.parse_args()

    sources = [file.resolve() for file in arguments.files if file.suffix == ".cpp"]
    commands = read_commands(arguments.build_dir)
    for_windows = [file for file in sources if file.stem.endswith("windows")]
    if command := make_windows_command():
        commands |= dict.fromkeys(for_windows, command)
    else:
        sources = [file for file in sources if file not in for_windows]
        for file in for_windows:
            print(f"{file.name} is passed over: it needs MinGW, which ./dev test --all installs")
    batches = make_batches(sources, commands)
    linter = Linter(arguments.clang_tidy, arguments.gcc_install_dir)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(linter.check, batches))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
