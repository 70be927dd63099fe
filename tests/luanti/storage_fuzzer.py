#!/usr/bin/env python3
"""Fuzzes the mod's storage reader in the real server, with mutations of the entries of a fire."""

import argparse
import base64
import itertools
import random
import sqlite3
import time
import zlib
from contextlib import closing

from world import ACCELERATED, World

RECORD_SIZE = 8
BLOCK_COORDINATES = range(-2, 3)  # Those that driver/scenarios/fuzz.lua loads.
NUMBERS = (b"0", b"50", b"100.5", b"-1", b"1e308", b"4294967296", b"nan", b"inf", b"north", b"\xff")


def mutate_bytes(data: bytes, generator: random.Random) -> bytes:
    """Replaces one range with random bytes, of the same length or of another."""
    start = generator.randrange(len(data))
    length = generator.choice((1, 2, RECORD_SIZE, len(data)))
    new_length = generator.choice((length, length, 0, 50_000))
    return data[:start] + generator.randbytes(new_length) + data[start + length :]


def randomize_cells(records: bytes, generator: random.Random) -> bytes:
    """Keeps each record's material and a valid index, so that its cell reaches the library."""
    return b"".join(
        generator.randrange(4096).to_bytes(2, "little")
        + generator.randbytes(2)
        + records[offset + 4 : offset + RECORD_SIZE]
        for offset in range(0, len(records), RECORD_SIZE)
    )


def mutate_entry(entry: bytes, generator: random.Random) -> bytes:
    """Mutates the text, the compressed bytes or the records."""
    compressed = base64.b64decode(entry + b"==")
    records = zlib.decompress(compressed)
    match generator.randrange(4):
        case 0:
            return mutate_bytes(entry, generator)
        case 1:
            compressed = mutate_bytes(compressed, generator)
        case 2:
            compressed = zlib.compress(mutate_bytes(records, generator))
        case _:
            compressed = zlib.compress(randomize_cells(records, generator))
    return base64.b64encode(compressed)


def fuzz_storage(seed: int) -> tuple[int, int]:
    """Returns the counts of entries written and ignored. Raises if the server fails."""
    generator = random.Random(seed)
    with World({**ACCELERATED, "wildfire.tick_rate": 200}) as world:
        world.run_scenario("before_restart")
        with closing(sqlite3.connect(world.directory / "world/mod_storage.sqlite")) as database:
            rows = database.execute("SELECT key, value FROM entries ORDER BY key")
            originals = [value for key, value in rows if key.startswith(b"block")]
            entries = {
                b"block(%d,%d,%d)" % position: mutate_entry(generator.choice(originals), generator)
                for position in itertools.product(BLOCK_COORDINATES, repeat=3)
            }
            for key in (b"wind_speed", b"wind_bearing", b"rain"):
                entries[key] = generator.choice(NUMBERS)
            database.executemany("REPLACE INTO entries VALUES ('wildfire', ?, ?)", entries.items())
            database.commit()
        world.run_scenario("fuzz")
        return len(entries), world.log_path.read_bytes().count(b"corrupt mod storage entry")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    deadline = time.monotonic() + parser.parse_args().seconds
    while time.monotonic() < deadline:
        seed = random.getrandbits(32)
        print(f"seed {seed}: ", end="", flush=True)
        entry_count, ignored_count = fuzz_storage(seed)
        print(f"{ignored_count} of {entry_count} entries were ignored")


if __name__ == "__main__":
    main()
