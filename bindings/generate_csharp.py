#!/usr/bin/env python3
"""Writes the C# binding's structs, enums and imports from wildfire.h."""

import argparse
import os
import sys
from pathlib import Path

import header
from header import Enum, Function, Struct, Variable

OUTPUT = Path(__file__).resolve().parent / "csharp" / "Runtime" / "Native.g.cs"

PLAIN_TYPES = {
    "bool": "byte",
    "char": "byte",
    "double": "double",
    "float": "float",
    "int32_t": "int",
    "int64_t": "long",
    "size_t": "UIntPtr",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "void": "void",
}

# Names that UnityEngine or System has, or that the fire's contract fixes.
RENAMED = {
    "WfBox": "GridBox",
    "WfDelta": "CellDelta",
    "WfImage": "RenderedImage",
    "WfMotion": "BodyMotion",
    "WfPosition": "GridPosition",
    "WfQuaternion": "Orientation",
    "WfResult": "ErrorCode",
    "WfSize": "GridSize",
    "WfTask": "CrewTask",
    "WfTransform": "Placement",
    "WfVector2": "Float2",
    "WfVector3": "Float3",
}
HAND_WRITTEN = {"WfDelta"}

# A hand-written type wraps each of these.
INTERNAL = {"WfCellFields", "WfDeviceSettings", "WfEntityDefinition", "WfHull", "WfVulkanHandles"}
INTERNAL |= {"WfConsequenceSettings", "WfRenderSubject", "WfSandShape"}

FLAGS = {"WfFireSet", "WfParts"}
KEYWORDS = {"base", "event", "fixed", "lock", "object", "out", "params", "ref", "string"}


def capitalise(name: str) -> str:
    return name[0].upper() + name[1:]


def escape_keyword(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def is_handle(struct: Struct) -> bool:
    return [(field.type, field.name) for field in struct.fields] == [("uint64_t", "id")]


def write_enum(enum: Enum) -> list[str]:
    prefix = os.path.commonprefix(list(enum.values))
    start = prefix.rindex("_") + 1
    members = [
        f"    {''.join(word.title() for word in name[start:].split('_'))} = {value},"
        for name, value in enum.values.items()
    ]
    flags = ["[Flags]"] if enum.name in FLAGS else []
    return [*flags, f"public enum {RENAMED.get(enum.name, enum.name[2:])}", "{", *members, "}", ""]


class Writer:
    def __init__(self, api: header.Header) -> None:
        self.api = api
        self.handles = {struct.name for struct in api.structs if is_handle(struct)}
        self.callbacks = {callback.name for callback in api.callbacks}
        self.wrapped_types = {"bool", "size_t", *self.handles}

    def to_csharp_type(self, c_type: str) -> str:
        base = c_type.removeprefix("const ").rstrip("*")
        if base in self.handles:
            name = "ulong"
        elif base in self.callbacks:
            name = "IntPtr"
        elif base in INTERNAL:
            name = base
        else:
            name = PLAIN_TYPES.get(base) or RENAMED.get(base, base[2:])
        return name + "*" * c_type.count("*")

    def write_field(self, field: Variable, following: Variable | None) -> list[str]:
        kind, name = self.to_csharp_type(field.type), capitalise(field.name)
        if field.length:
            return [f"public {kind} {name}{index};" for index in range(field.length)]
        is_plain = not field.type.endswith("*") and field.type not in self.wrapped_types
        if is_plain and field.name not in ("structSize", "reserved", "padding"):
            return [f"public {kind} {name};"]

        raw = f"_{field.name}"
        lines = [f"internal {kind} {raw};"]
        if field.type == "bool":
            accessors = f"get => {raw} != 0; set => {raw} = Native.Byte(value);"
            lines.append(f"public bool {name} {{ {accessors} }}")
        elif field.type == "const char*":
            lines.append(f"public string {name} => Native.String({raw});")
        elif following and following.type == "size_t" and not kind.startswith("Wf"):
            span = f"ReadOnlySpan<{kind[:-1]}>"
            lines.append(f"public {span} {name} => new {span}({raw}, (int)_{following.name});")
        return lines

    def write_struct(self, struct: Struct) -> list[str]:
        name = self.to_csharp_type(struct.name)
        access = "internal" if struct.name in INTERNAL else "public"
        members = []
        for field, following in zip(struct.fields, [*struct.fields[1:], None], strict=True):
            members += self.write_field(field, following)
        if struct.can_grow():
            sized = f"new {name} {{ _structSize = (uint)sizeof({name}) }}"
            members.append(f"internal static {name} Sized => {sized};")
        if self.has_default(struct):
            call = f"Native.wfDefault{struct.name[2:]}(&value, (UIntPtr)sizeof({name}))"
            members += [f"public static {name} Default()", "{", f"    {name} value;"]
            members += [f"    Native.Check({call});", "    return value;", "}"]
        opening = [
            "[StructLayout(LayoutKind.Sequential)]",
            f"{access} unsafe partial struct {name}",
        ]
        return [*opening, "{", *(f"    {member}" for member in members), "}", ""]

    def has_default(self, struct: Struct) -> bool:
        return any(
            function.name == f"wfDefault{struct.name[2:]}" and len(function.parameters) == 2
            for function in self.api.functions
        )

    def write_function(self, function: Function) -> list[str]:
        parameters = ", ".join(
            f"{self.to_csharp_type(each.type)} {escape_keyword(each.name)}"
            for each in function.parameters
        )
        name, result = function.name, self.to_csharp_type(function.result)
        arguments = ", ".join(escape_keyword(each.name) for each in function.parameters)
        # The first call binds a delegate, to the DllImport or to the library of Native.Load.
        bound = f'(_{name} ?? (_{name} = Bind<{name}Delegate>("{name}", {name}Import)))'
        return [
            f'    [DllImport(Library, EntryPoint = "{name}", CallingConvention = Cdecl)]',
            f"    private static extern {result} {name}Import({parameters});",
            "    [UnmanagedFunctionPointer(Cdecl)]",
            f"    private delegate {result} {name}Delegate({parameters});",
            f"    private static {name}Delegate _{name};",
            f"    internal static {result} {name}({parameters}) => {bound}({arguments});",
            "",
        ]

    def write(self) -> str:
        lines = [line for enum in self.api.enums for line in write_enum(enum)]
        for struct in self.api.structs:
            if struct.name not in self.handles | HAND_WRITTEN:
                lines += self.write_struct(struct)
        lines += ["public static unsafe partial class Native", "{"]
        lines += [line for function in self.api.functions for line in self.write_function(function)]
        body = "".join(f"    {line}\n" if line else "\n" for line in [*lines, "}"])
        return (
            "// <auto-generated> by bindings/generate_csharp.py, from wildfire.h, which documents\n"
            "// each of these. </auto-generated>\n"
            "using System;\nusing System.Runtime.InteropServices;\n\n"
            "#pragma warning disable CS0649 // The library fills these fields.\n\n"
            f"namespace Wildfire\n{{\n{body}}}\n"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    text = Writer(header.read_header()).write()
    if not parser.parse_args().check:
        OUTPUT.write_text(text, encoding="utf-8")
    elif OUTPUT.read_text(encoding="utf-8") != text:
        print(f"{OUTPUT} is out of date. Run {__file__}.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
