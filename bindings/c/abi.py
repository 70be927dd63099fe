#!/usr/bin/env python3
"""Checks the C API against abi.txt: its symbols, signatures, constants, sizes and offsets.

With --update it adds what is new to that list. It never drops or changes a line, but for the size
of a struct that carries it, and a field named `reserved`. Only a field named `padding`, which the
library never reads, may lie in the padding of an earlier release.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import header

LIST = Path(__file__).with_name("abi.txt")


def measure_types(api: header.Header, compiler: str) -> list[str]:
    """Asks the compiler, which also shows that the header is strict C99."""
    prints = []
    for struct in api.structs:
        prints.append(f'"size {struct.name} %zu\\n", sizeof({struct.name})')
        for field in struct.fields:
            kind = field.type + (f"[{field.length}]" if field.length else "")
            offset = f"offsetof({struct.name}, {field.name})"
            prints.append(f'"field {struct.name}.{field.name} %zu {kind}\\n", {offset}')
    for enum in api.enums:
        prints += [f'"constant {name} %d\\n", {name}' for name in enum.values]
    body = "".join(f"printf({arguments});\n" for arguments in prints)
    source = f'#include "{header.PATH}"\n#include <stdio.h>\nint main(void) {{\n{body}}}\n'

    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory) / "measure"
        strict = ["-std=c99", "-pedantic-errors", "-Wall", "-Werror"]
        command = [compiler, *strict, "-x", "c", "-", "-o", str(program)]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output([program], text=True).splitlines()


def list_functions(api: header.Header, library: Path) -> list[str]:
    table = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
    symbols = [line.split()[-1] for line in table.splitlines()]
    exported = {symbol for symbol in symbols if symbol.startswith("wf")}
    declared = {function.name for function in api.functions}
    if exported != declared:
        sys.exit(f"declared or exported, but not both: {sorted(exported ^ declared)}")

    lines = []
    for function in api.functions:
        if "Any thread" not in function.comment and "One thread" not in function.comment:
            sys.exit(f"the comment of {function.name} does not say which threads may call it")
        lines.append(f"function {format_signature(function)}")
    return lines + [f"callback {format_signature(callback)}" for callback in api.callbacks]


def format_signature(function: header.Function) -> str:
    types = ", ".join(parameter.type for parameter in function.parameters)
    return f"{function.name}({types}) {function.result}"


def has_grown(line: str, api: header.Header, current: list[str]) -> bool:
    """Whether the line is an earlier, smaller size of a struct that carries its size."""
    kind, name, size, *_ = line.split()
    if kind != "size" or name not in (struct.name for struct in api.structs if struct.can_grow()):
        return False
    now = next(other for other in current if other.startswith(f"size {name} "))
    return int(now.split()[2]) > int(size)


def is_reserved(line: str) -> bool:
    kind, name, *_ = line.split()
    return kind == "field" and name.endswith(".reserved")


def is_in_padding(line: str, listed: list[str]) -> bool:
    """Whether the line is a new field in bytes that earlier programs leave uninitialised."""
    kind, name, offset, *_ = line.split()
    if kind != "field" or name.endswith(".padding"):
        return False
    struct = name.partition(".")[0]
    padding_offsets = [
        int(other.split()[2])
        for other in listed
        if other.startswith((f"size {struct} ", f"field {struct}.reserved "))
    ]
    return int(offset) < min(padding_offsets, default=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="the shared library, with every part")
    parser.add_argument("--compiler", default="cc")
    parser.add_argument("--update", action="store_true")
    arguments = parser.parse_args()

    api = header.read_header()
    current = list_functions(api, arguments.library) + measure_types(api, arguments.compiler)
    listed = LIST.read_text(encoding="utf-8").splitlines()
    gone = [line for line in listed if line not in current and not is_reserved(line)]
    broken = [line for line in gone if not has_grown(line, api, current)]
    added = [line for line in current if line not in listed]
    misplaced = [line for line in added if is_in_padding(line, listed)]
    if broken:
        print("This breaks programs built against the C API, which rely on:", *broken, sep="\n  ")
        return 1
    if misplaced:
        print("These lie in padding, which earlier programs never set:", *misplaced, sep="\n  ")
        return 1
    if arguments.update:
        LIST.write_text("".join(f"{line}\n" for line in current), encoding="utf-8")
    elif added:
        print(f"These are new. Run {__file__} with --update:", *added, sep="\n  ")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
