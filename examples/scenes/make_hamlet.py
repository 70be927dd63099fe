#!/usr/bin/env python3
"""Remakes hamlet.glb beside this file. Units are metres, with x east, y up and z south."""

import json
import math
import random
import struct
from collections.abc import Sequence
from pathlib import Path

Point = tuple[float, float, float]
Faces = list[Sequence[Point]]  # Convex, and anticlockwise from outside.
Json = dict[str, object]

COLOURS = {
    "Meadow": 0x6E9E3A,
    "Road": 0xC4AC7C,
    "Water": 0x3C8CC8,
    "Planks": 0xA87848,
    "Thatch": 0xD8B458,
    "Stone": 0x908C88,
    "Bark": 0x5A3C22,
    "Leaves": 0x3C7828,
    "Canvas": 0xC83C32,
}
HALF_WIDTH, HALF_DEPTH = 28, 22
POND = (17, 12)


def make_prism(lower: Sequence[Point], upper: Sequence[Point]) -> Faces:
    """A closed solid between two rings, each anticlockwise as seen from beyond `upper`."""
    sides: Faces = [(lower[i - 1], lower[i], upper[i], upper[i - 1]) for i in range(len(lower))]
    return [*sides, lower[::-1], upper]


def make_box(low: Point, high: Point) -> Faces:
    corners = [(low[0], low[2]), (low[0], high[2]), (high[0], high[2]), (high[0], low[2])]
    return make_prism(*([(x, y, z) for x, z in corners] for y in (low[1], high[1])))


def make_cone(bottom: float, top: float, radius: float, top_radius: float) -> Faces:
    angles = [-step * math.tau / 8 for step in range(8)]
    rings = ((bottom, radius), (top, top_radius))
    return make_prism(*([(r * math.cos(a), y, r * math.sin(a)) for a in angles] for y, r in rings))


def make_roof(length: float, width: float, eaves: float, ridge: float) -> Faces:
    """Two thin sheets."""
    return [
        [(-length, eaves, width), (length, eaves, width), (length, ridge, 0), (-length, ridge, 0)],
        [
            (length, eaves, -width),
            (-length, eaves, -width),
            (-length, ridge, 0),
            (length, ridge, 0),
        ],
    ]


def make_walls() -> Faces:
    """Thin, with gables, a doorway and a window."""
    faces: Faces = [
        [(x, -1, -2.4), (x, -1, 2.4), (x, 3, 2.4), (x, 5.4, 0), (x, 3, -2.4)] for x in (-3.4, 3.4)
    ]
    panels = [(-3.4, -0.8, -1, 3), (0.8, 3.4, -1, 3), (-0.8, 0.8, 2.2, 3)]
    for z, extra in ((2.4, []), (-2.4, [(-0.8, 0.8, -1, 1)])):
        faces += [
            [(west, low, z), (east, low, z), (east, high, z), (west, high, z)]
            for west, east, low, high in panels + extra
        ]
    return faces


def get_ground_height(x: float, z: float) -> float:
    hill = 3.5 * math.exp(-((x + 22) ** 2 + (z + 18) ** 2) / 120)
    basin = 2.2 * math.exp(-((x - POND[0]) ** 2 + (z - POND[1]) ** 2) / 22)
    return 0.2 + hill - basin


def make_ground(is_road: bool) -> Faces:
    return [
        [
            (u, get_ground_height(u, v), v)
            for u, v in ((x, z), (x, z + 2), (x + 2, z + 2), (x + 2, z))
        ]
        for x in range(-HALF_WIDTH, HALF_WIDTH, 2)
        for z in range(-HALF_DEPTH, HALF_DEPTH, 2)
        if is_road == (z == 0 and x >= 0)
    ]


def to_linear(colour: int) -> list[float]:
    return [round(((colour >> shift & 255) / 255) ** 2.2, 3) for shift in (16, 8, 0)]


class Scene:
    def __init__(self) -> None:
        self.buffer = b""
        self.accessors: list[Json] = []
        self.views: list[Json] = []
        self.meshes: list[Json] = []
        self.nodes: list[Json] = []

    def add_accessor(self, data: bytes, accessor: Json) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        self.accessors.append({"bufferView": len(self.accessors), **accessor})
        return len(self.accessors) - 1

    def add_primitive(self, material: str, faces: Faces) -> Json:
        numbers: dict[Point, int] = {}
        indices = [
            numbers.setdefault(point, len(numbers))
            for face in faces
            for last in range(2, len(face))
            for point in (face[0], face[last - 1], face[last])
        ]
        data = b"".join(struct.pack("<3f", *point) for point in numbers)
        axes = list(zip(*struct.iter_unpack("<3f", data), strict=True))
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        position = {"componentType": 5126, "type": "VEC3", "count": len(numbers), **bounds}
        scalar = {"componentType": 5123, "type": "SCALAR", "count": len(indices)}
        return {
            "attributes": {"POSITION": self.add_accessor(data, position)},
            "indices": self.add_accessor(struct.pack(f"<{len(indices)}H", *indices), scalar),
            "material": list(COLOURS).index(material),
        }

    def add_mesh(self, name: str, parts: dict[str, Faces]) -> int:
        primitives = [self.add_primitive(material, faces) for material, faces in parts.items()]
        self.meshes.append({"name": name, "primitives": primitives})
        return len(self.meshes) - 1

    def add_node(self, mesh: int, position: Point, degrees: float = 0, scale: float = 1) -> None:
        angle = math.radians(degrees) / 2
        self.nodes.append(
            {
                "name": f"{self.meshes[mesh]['name']}.{len(self.nodes):03}",
                "mesh": mesh,
                "translation": [round(value, 2) for value in position],
                "rotation": [0, round(math.sin(angle), 6), 0, round(math.cos(angle), 6)],
                "scale": [round(scale, 2)] * 3,
            }
        )

    def encode(self) -> bytes:
        materials = [
            {
                "name": name,
                "doubleSided": True,
                "pbrMetallicRoughness": {
                    "baseColorFactor": [*to_linear(colour), 1],
                    "metallicFactor": 0,
                },
            }
            for name, colour in COLOURS.items()
        ]
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self.nodes)))}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.buffer)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def make_hamlet() -> Scene:
    scene = Scene()
    ground = {"Meadow": make_ground(is_road=False), "Road": make_ground(is_road=True)}
    scene.add_node(scene.add_mesh("Ground", ground), (0, 0, 0))
    pond = scene.add_mesh("Pond", {"Water": [make_cone(-1, 0, 7, 7)[-1]]})
    scene.add_node(pond, (POND[0], -0.1, POND[1]))

    chimney = make_box((1.5, -1, -1.5), (2.5, 6.5, -0.5))
    parts = {"Planks": make_walls(), "Thatch": make_roof(4, 3, 2.5, 5.5), "Stone": chimney}
    house = scene.add_mesh("House", parts)
    houses = [(-9, -4, 20), (2, -6, 0), (13, -6, 0), (-10, 7, 110), (3, 8, 180), (-20, 1, 90)]
    for x, z, degrees in houses:
        scene.add_node(house, (x, 0.25, z), degrees)

    posts = [face for x in (-1.4, 1.4) for face in make_box((x - 0.05, 0, 0), (x + 0.05, 3, 0.1))]
    stall = scene.add_mesh("Stall", {"Planks": posts, "Canvas": make_roof(1.8, 1.4, 2.2, 3.1)})
    scene.add_node(stall, (-3, 0.2, 1), 90)
    haystack = scene.add_mesh("Haystack", {"Thatch": make_cone(0, 2.4, 1.5, 0.4)})
    for x, z in ((-4, 15), (0, 17), (22, -5)):
        scene.add_node(haystack, (x, 0.2, z))

    crown = make_cone(2, 5, 2.4, 0.9) + make_cone(4.5, 8, 1.7, 0.1)
    tree = scene.add_mesh("Tree", {"Bark": make_cone(-0.5, 3, 0.3, 0.25), "Leaves": crown})
    generator = random.Random(1)
    for x, z in [(x, -16) for x in range(-23, 24, 5)] + [
        (-23, -9),
        (-22, 12),
        (-17, 17),
        (-11, 17),
    ]:
        east, south = x + generator.uniform(-1, 1), z + generator.uniform(-2, 2)
        position = (east, get_ground_height(east, south), south)
        scene.add_node(tree, position, scale=generator.uniform(0.8, 1.15))
    return scene


if __name__ == "__main__":
    (Path(__file__).parent / "hamlet.glb").write_bytes(make_hamlet().encode())
