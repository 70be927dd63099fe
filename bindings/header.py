"""Reads the declarations of wildfire.h, which uses only a few simple forms."""

import re
from dataclasses import dataclass
from pathlib import Path

PATH = Path(__file__).resolve().parent.parent / "include" / "wildfire" / "wildfire.h"

COMMENT = r"/\*(?:(?!\*/).)*\*/"
VARIABLE = re.compile(r"(?P<type>.*[ *])(?P<name>\w+)(?:\[(?P<length>\d+)\])?")


@dataclass(frozen=True)
class Variable:
    type: str
    name: str
    length: int | None = None  # Of an array.


@dataclass(frozen=True)
class Enum:
    name: str
    values: dict[str, int]


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Variable]

    def can_grow(self) -> bool:
        return self.fields[0].name == "structSize"


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: list[Variable]
    comment: str


@dataclass(frozen=True)
class Header:
    enums: list[Enum]
    structs: list[Struct]
    functions: list[Function]
    callbacks: list[Function]  # Function pointer types.


def read_variables(text: str, separator: str) -> list[Variable]:
    variables = []
    for declaration in text.split(separator):
        match = VARIABLE.fullmatch(" ".join(declaration.split()))
        if match:
            length = int(match["length"]) if match["length"] else None
            variables.append(Variable(match["type"].strip(), match["name"], length))
        elif declaration.strip() not in ("", "void"):
            raise ValueError(f"{PATH}: cannot read the declaration {declaration.strip()!r}")
    return variables


def read_functions(text: str) -> list[Function]:
    form = rf"(?:({COMMENT})\n)?^WF_API ([\w* ]+) (\w+)\((.*?)\);"
    return [
        Function(name, result, read_variables(parameters, ","), " ".join(split_comment(comment)))
        for comment, result, name, parameters in re.findall(form, text, re.DOTALL | re.MULTILINE)
    ]


def split_comment(comment: str) -> list[str]:
    return [word for word in comment.split() if word not in ("/*", "*", "*/")]


def read_text() -> str:
    """Returns the headers that wildfire.h includes, joined in its order."""
    names = re.findall(r'^#include "(.*)"', PATH.read_text(encoding="utf-8"), re.MULTILINE)
    return "".join((PATH.parent / name).read_text(encoding="utf-8") for name in names)


def read_header() -> Header:
    text = read_text()
    code = re.sub(COMMENT, "", text, flags=re.DOTALL)
    enums = [
        Enum(name, {key: int(value) for key, value in re.findall(r"(\w+) = (\d+)", body)})
        for name, body in re.findall(r"typedef int32_t (\w+);\s*enum \{(.*?)\};", code, re.DOTALL)
    ]
    structs = [
        Struct(name, read_variables(body, ";"))
        for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.DOTALL)
    ]
    functions = read_functions(text)
    callbacks = [
        Function(name, result, read_variables(parameters, ","), "")
        for result, name, parameters in re.findall(r"typedef (\w+) \(\*(\w+)\)\(([^)]*)\);", code)
    ]
    type_count = len(enums) + len(structs) + len(callbacks)
    if len(functions) != code.count("\nWF_API") or type_count != code.count("\ntypedef"):
        raise ValueError(f"{PATH}: a declaration has a form that {__file__} does not know")
    return Header(enums, structs, functions, callbacks)
