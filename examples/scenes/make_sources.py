#!/usr/bin/env python3
"""Remakes village.vox, cottage.vox and island.asc beside this file."""

import math
import random
import struct
from pathlib import Path

Position = tuple[int, int, int]
Voxels = dict[Position, int]

PALETTE: list[int] = [
    0x7A5636,
    0x78A83C,
    0x68983A,
    0xD2BC88,
    0x3C8CC8,
    0xEEE6D6,
    0xB44632,
    0x5A3C22,
    0x8C8C8C,
    0x3C7828,
    0x548C2C,
    0xE0B848,
    0x465A82,
]
(
    EARTH,
    GRASS,
    LUSH_GRASS,
    TRACK,
    POND,
    PLASTER,
    TILES,
    TIMBER,
    STONE,
    DARK_LEAVES,
    LEAVES,
    HAY,
    SLATE,
) = range(1, len(PALETTE) + 1)

SIDE = 80
GROUND = 1  # The layer of the grass.


def write_vox(path: Path, voxels: Voxels) -> None:
    def chunk(tag: bytes, content: bytes) -> bytes:
        return tag + struct.pack("<II", len(content), 0) + content

    size = [max(position[axis] for position in voxels) + 1 for axis in range(3)]
    listed = b"".join(bytes((*position, index)) for position, index in sorted(voxels.items()))
    colours = PALETTE + [0] * (256 - len(PALETTE))
    chunks = (
        chunk(b"SIZE", struct.pack("<3I", *size))
        + chunk(b"XYZI", struct.pack("<I", len(voxels)) + listed)
        + chunk(b"RGBA", b"".join(struct.pack(">I", colour << 8 | 0xFF) for colour in colours))
    )
    path.write_bytes(b"VOX " + struct.pack("<I4sII", 150, b"MAIN", 0, len(chunks)) + chunks)


def house(length: int, roof: int) -> Voxels:
    """Timber-framed, with its ridge along x and its door to the south."""
    width, eaves = 7, 4
    voxels: Voxels = {}
    for x in range(length + 2):
        for y in range(width + 2):
            top = eaves - 1 + min(y, width + 1 - y)
            voxels[x, y, top] = voxels[x, y, top + 1] = roof
            is_end, is_side = x in (1, length), y in (1, width)
            if not (1 <= x <= length and 1 <= y <= width and (is_end or is_side)):
                continue
            for z in range(top):
                is_beam = (is_end and is_side) or (is_end and z == eaves - 1)
                is_door = y == 1 and x == length // 2 and z < 2
                is_window = z == 1 and (x % 3 == 0 if is_side else y == 4)
                voxels[x, y, z] = TIMBER if is_beam or is_door else SLATE if is_window else PLASTER
    for z in range(eaves, eaves + 7):
        voxels[3, 5, z] = STONE
    return voxels


def tree(rng: random.Random) -> Voxels:
    radius = rng.uniform(2.4, 3.6)
    middle = round(radius) + 2
    voxels: Voxels = {}
    for x in range(-4, 5):
        for y in range(-4, 5):
            for z in range(2, 11):
                if math.hypot(x, y, (z - middle) * 0.9) < radius + rng.uniform(-0.4, 0.4):
                    voxels[x, y, z] = rng.choice((LEAVES, DARK_LEAVES))
    return voxels | {(0, 0, z): TIMBER for z in range(middle)}


def haystack() -> Voxels:
    return {
        (x, y, z): HAY
        for x in range(-2, 3)
        for y in range(-2, 3)
        for z in range(4)
        if math.hypot(x, y) < 2.6 - 0.25 * z * z
    }


def village() -> Voxels:
    rng = random.Random(3)
    voxels: Voxels = {}
    for x in range(SIDE):
        for y in range(SIDE):
            is_lane = abs(y - 38 - 3 * math.sin(x / 11)) < 1.3 and x > 30
            is_pond = math.hypot(x - 62, (y - 15) * 1.3) < 10 + 1.5 * math.sin(x / 3)
            is_lush = math.sin(x / 7) + math.cos(y / 5 + x / 13) + rng.uniform(-1, 1) > 0.3
            voxels[x, y, 0] = POND if is_pond else EARTH
            voxels[x, y, GROUND] = (
                POND if is_pond else TRACK if is_lane else LUSH_GRASS if is_lush else GRASS
            )

    def stand(model: Voxels, east: int, north: int, is_turned: bool = False) -> None:
        for (x, y, z), index in model.items():
            x, y = (y, x) if is_turned else (x, y)
            voxels[east + x, north + y, GROUND + 1 + z] = index

    stand(house(11, TILES), 20, 44)
    stand(house(9, SLATE), 37, 43)
    stand(house(13, TILES), 53, 41)
    stand(house(9, TILES), 24, 22, is_turned=True)
    stand(house(11, TILES), 36, 24)
    stand(house(11, SLATE), 45, 57, is_turned=True)
    for east, north in ((15, 33), (14, 39), (35, 58), (61, 56)):
        stand(haystack(), east, north)
    for east, north in (
        (7, 9),
        (16, 14),
        (6, 22),
        (27, 8),
        (41, 11),
        (7, 52),
        (13, 62),
        (6, 71),
        (23, 68),
        (35, 72),
        (62, 69),
        (72, 61),
        (73, 72),
        (72, 29),
    ):
        stand(tree(rng), east, north)
    return voxels


def island() -> str:
    side = 64

    def height(x: int, y: int) -> float:
        shore = 1 - math.hypot((x - 32) / 27, (y - 32) / 24) + 0.07 * math.sin(x / 4 + y / 6)
        hill = math.exp(-((math.hypot(x - 40, y - 40) / 9) ** 2))
        return 9 * math.tanh(3 * shore) + 16 * hill

    header = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 3\n"
    rows = (" ".join(str(round(height(x, y))) for x in range(side)) for y in reversed(range(side)))
    return header + "\n".join(rows) + "\n"


if __name__ == "__main__":
    directory = Path(__file__).parent
    write_vox(directory / "village.vox", village())
    write_vox(directory / "cottage.vox", house(7, TILES))
    (directory / "island.asc").write_text(island())
