#!/usr/bin/env python3
"""Fails if a source includes a header of a module that is not below its own."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up. A module may include those of earlier layers, and none beside it.
LAYERS = (
    ("src/base",),
    ("src/cpu",),
    ("src/gpu",),
    ("src/runtime", "src/formats"),
    ("src/fire", "src/forest", "src/sand", "src/water"),
    ("src/consequences", "src/snapshot", "src/structures"),
    ("src/world",),
    ("src/render", "src/scene"),
    ("apps/colony", "apps/rigid", "apps/platform", "bindings"),
    ("apps/session",),
    ("apps/viewer", "bench"),
    ("apps/cli", "web"),
)
LEVELS = {module: level for level, layer in enumerate(LAYERS) for module in layer}

# Public headers at the top of include/wildfire, by module. The others there are plain data or
# interfaces that every module may use. A subdirectory belongs to the module of its name.
PUBLIC_HEADERS = {
    "src/fire": ("fire", "level"),
    "src/forest": ("forest",),
    "src/sand": ("sand",),
    "src/water": ("water",),
    "src/consequences": ("consequences", "timberborn"),
    "src/structures": ("collapse", "flammable_objects"),
    "src/world": ("world",),
    "src/render": ("renderer",),
}

SUFFIXES = {".c", ".comp", ".cpp", ".frag", ".glsl", ".h", ".hpp", ".vert"}
INCLUDE = re.compile(r'^#\s*include\s+(?:"([^"]+)"|<wildfire/(\w+))', re.MULTILINE)


def find_module(root: Path, path: Path) -> str | None:
    return next((module for module in LEVELS if path.is_relative_to(root / module)), None)


def find_included_module(root: Path, source: Path, match: re.Match[str]) -> str | None:
    private_path, public_name = match.groups()
    if public_name:
        return next((key for key, names in PUBLIC_HEADERS.items() if public_name in names), None)
    for directory in (source.parent, root / "src", root / "apps", root / "bench", root):
        if (directory / private_path).is_file():
            return find_module(root, (directory / private_path).resolve())
    return None


def list_violations(root: Path) -> Iterator[str]:
    for directory in ("src", "apps", "bench", "bindings", "web"):
        for source in sorted((root / directory).rglob("*")):
            if source.suffix not in SUFFIXES or "node_modules" in source.parts:
                continue
            name = source.relative_to(root)
            module = find_module(root, source)
            if module is None:
                yield f"{name}: its directory is not in the LAYERS of {Path(__file__).name}"
                continue
            text = source.read_text(encoding="utf-8")
            for match in INCLUDE.finditer(text):
                included = find_included_module(root, source, match)
                if included and included != module and LEVELS[included] >= LEVELS[module]:
                    line = text.count("\n", 0, match.start()) + 1
                    yield f"{name}:{line}: {module} may not include {included}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    violations = list(list_violations(root.resolve()))
    for violation in violations:
        print(violation, file=sys.stderr)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
