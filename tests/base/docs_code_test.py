"""Compiles every C++ block in the docs, with declarations of the names that the blocks assume."""

import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```cpp\n(.*?)^```", re.DOTALL | re.MULTILINE)
INCLUDE = re.compile(r"^#include.*", re.MULTILINE)

GAME_METHODS = (
    "apply broadcast burntOut caughtFire close draw killTree queueInputs redraw setAsh spawn store "
    "updateEffects upload"
)

PREAMBLE = """
#include <wildfire/cadence.hpp>
#include <wildfire/water/height_field.hpp>
#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/visual_field.hpp>
#include <wildfire/vulkan_recorder.hpp>
#include <iostream>
#include <map>

namespace wildfire::docs {

extern struct Game { GAME } game;
extern struct Engine {
    Motion getMotion(FloaterId);
    void apply(FloaterId, Vector3, Vector3);
} engine;
extern struct Command { std::uint64_t tick, player, serial; } command;
extern Device device;
extern FireSim fire;
extern ForestSim forest;
extern SandSim sand;
extern WaterSim water;
extern Renderer renderer;
extern FireMap map;
extern FireChange change;
extern Size size;
extern float secondsSinceTick;
extern std::vector<Cell> land;
extern std::vector<FireChange> bucketOfWater;
extern std::vector<std::byte> bytes;
extern std::vector<std::uint32_t> cellsOfOak;

extern VkInstance instance;
extern VkPhysicalDevice physicalDevice;
extern VkDevice vulkanDevice;
extern VkQueue queue;
extern VkCommandBuffer commands;
extern VkSubmitInfo submitInfo;
extern VkFence fence;
extern std::uint32_t family;
extern std::mutex queueMutex;
void drawWorld(VkCommandBuffer);
"""

# Declarations that apply to one page only, by file name.
PAGE_DECLARATIONS = {
    "consequences.md": "extern Consequences world;",
    "integration.md": "extern VisualField field;",
    "landscapes.md": "extern std::vector<std::byte> elevationBytes, fuelBytes;",
    "meshes.md": (
        "extern std::vector<Vector3> positions; extern std::vector<std::uint32_t> indices;"
    ),
    "rendering.md": "extern World world;",
    "streaming.md": (
        "extern FireBox slab; extern FireCheckpoint checkpoint;"
        "extern std::vector<TileDigest> remoteTiles;"
    ),
}
MIN_BLOCK_COUNT = 21


def main() -> int:
    includes: list[str] = []
    blocks: list[str] = []
    for page in sorted((SOURCE / "docs").glob("*.md")):
        text = page.read_text(encoding="utf-8")
        declarations = PAGE_DECLARATIONS.get(page.name, "")
        for match in BLOCK.finditer(text):
            includes += INCLUDE.findall(match[1])
            line = text.count("\n", 0, match.start(1)) + 1
            code = f'\n#line {line} "{page}"\n{INCLUDE.sub("", match[1])}'
            if not re.search(r"^(void|int) \w+\(", code, re.MULTILINE):
                code = f"void run() {{{code}}}"
            blocks.append(f"namespace block{len(blocks)} {{ {declarations} {code} }}")
    assert len(blocks) >= MIN_BLOCK_COUNT, f"{len(blocks)} C++ blocks, expected {MIN_BLOCK_COUNT}"

    methods = " ".join(f"void {name}(const auto&...) {{}}" for name in GAME_METHODS.split())
    source = "\n".join([*includes, PREAMBLE.replace("GAME", methods), *blocks, "}"])
    command = [sys.argv[1], "-std=c++20", "-fsyntax-only", f"-I{SOURCE}/include", "-x", "c++", "-"]
    return subprocess.run(command, input=source, text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
