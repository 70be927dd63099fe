#include "sand/cpu/paint.hpp"

#include "sand/state.hpp"
#include "sand/window.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace wildfire::sand {
namespace {

// The GLSL built-ins that rule/brush.glsl uses.

using std::abs;
using std::sqrt;

struct ivec2 { // NOLINT(readability-identifier-naming)
    int x = 0;
    int y = 0;
};

ivec2 operator-(ivec2 left, ivec2 right) {
    return {left.x - right.x, left.y - right.y};
}

ivec2 operator+(ivec2 vector, int scalar) {
    return {vector.x + scalar, vector.y + scalar};
}

ivec2 operator-(ivec2 vector, int scalar) {
    return vector + -scalar;
}

ivec2 min(ivec2 left, ivec2 right) {
    return {std::min(left.x, right.x), std::min(left.y, right.y)};
}

ivec2 max(ivec2 left, ivec2 right) {
    return {std::max(left.x, right.x), std::max(left.y, right.y)};
}

#include "sand/rule/brush.glsl"
#include "sand/unpack_stroke.glsl"

Stroke readStroke(std::span<const std::uint32_t> words) {
    const auto readInt = [&](std::size_t index) {
        return static_cast<int>(words[index]);
    };
    return unpackStroke({readInt(0), readInt(1)}, {readInt(2), readInt(3)}, readInt(4), words[5]);
}

/// The inclusive corners of one tile, in the world.
struct TileBounds {
    ivec2 min;
    ivec2 max;
};

/// Applies the stroke that `words` starts with. For each cell within its bounds, it calls
/// `update(local, paint)` with the position in the tile and a function of the cell's SandWord.
template <typename Update>
void applyStroke(const TileBounds& tile, const SandParams& params, const RuleTable& rules,
                 std::span<const std::uint32_t> words, const Update& update) {
    const Stroke stroke = readStroke(words);
    const uint tick = params.tick;
    const uint seed = params.seed;
    const auto replaceCells = [&](const auto& getNewWord) {
        const ivec2 first = max(getStrokeMin(stroke), tile.min);
        const ivec2 last = min(getStrokeMax(stroke), tile.max);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x)
                update(ivec2{x, y} - tile.min,
                       [&](SandWord word) -> SandWord { return getNewWord(word, ivec2{x, y}); });
        }
    };
    const auto paintWord = [&](SandWord word, ivec2 position, const Stroke& cellStroke) {
        const uint cell = paintCell(getCellWord(word), position, cellStroke, tick, seed);
        return cell == getCellWord(word) ? word
                                         : packWord(cell, rules.getNewState(cellStroke.material));
    };
    if ((words[5] & kStrokeIsEffect) != 0) {
        replaceCells([&](SandWord word, ivec2 position) {
            const uint physics = rules.words()[kPhysicsStart + getCellMaterial(getCellWord(word))];
            return packWord(getCellWord(word),
                            applyEffect(getStateWord(word), physics, position, stroke,
                                        words[kStrokeWords], tick, seed));
        });
    } else if ((words[5] & kStrokeHasWords) != 0) {
        replaceCells([&](SandWord word, ivec2 position) {
            const std::size_t index =
                kStrokeWords + (std::size_t{2} * getRectCellIndex(stroke, position));
            return getCellMaterial(words[index]) == kNoMaterial
                       ? word
                       : packWord(words[index], rules.usesState() ? words[index + 1] : 0);
        });
    } else if ((words[5] & kStrokeHasCells) != 0) {
        replaceCells([&](SandWord word, ivec2 position) {
            const uint index = getRectCellIndex(stroke, position);
            return paintWord(word, position,
                             getRectCellStroke(stroke, index, words[kStrokeWords + (index / 4)]));
        });
    } else {
        const bool hasFilter = (words[5] & kStrokeHasFilter) != 0;
        replaceCells([&](SandWord word, ivec2 position) {
            const uint cell = getCellWord(word);
            if (hasFilter && isExcluded(cell, words[getFilterWordOffset(cell)]))
                return word;
            return paintWord(word, position, stroke);
        });
    }
}

} // namespace

void paintDepartedTile(std::span<SandWord> cells, SandPoint corner, const SandParams& params,
                       const RuleTable& rules, std::span<const std::uint32_t> strokeWords) {
    const ivec2 tileMin = {corner.x, corner.y};
    applyStroke({tileMin, tileMin + (kTileSide - 1)}, params, rules, strokeWords,
                [&](ivec2 local, const auto& paint) {
                    SandWord& word = cells[(local.y * kTileSide) + local.x];
                    word = paint(word);
                });
}

[[gnu::flatten]] TileUpdate paintTile(const CellGrid& grid, const SandParams& params,
                                      const RuleTable& rules, std::span<const std::uint32_t> words,
                                      std::size_t jobOffset) {
    const auto job = words.subspan(jobOffset, kJobWords);
    TileUpdate update = {.tile = getJobTile(params, job[0])};
    const SandRect rect = grid.getTileRect(update.tile);
    const SandPoint origin = getWorldOrigin(params);
    const ivec2 tileMin = {origin.x + rect.x, origin.y + rect.y};
    const TileBounds bounds = {tileMin, {tileMin.x + rect.width - 1, tileMin.y + rect.height - 1}};
    std::uint16_t* const cells = grid.getCells({rect.x, rect.y});
    std::uint32_t* const states = grid.getStates(cells);

    // The XOR of each cell's initial and current words. Only those of paintedColumns are set.
    std::array<std::array<SandWord, kTileSide>, kTileSide> differences;
    std::array<std::uint32_t, kTileSide> paintedColumns = {};
    std::uint32_t paintedRows = 0;
    const auto updateCell = [&](ivec2 local, const auto& paint) {
        const std::size_t index = (local.y * grid.pitch()) + local.x;
        const SandWord before = packWord(cells[index], states != nullptr ? states[index] : 0);
        const SandWord after = paint(before);
        cells[index] = getCellWord(after);
        if (states != nullptr)
            states[index] = getStateWord(after);
        SandWord& difference = differences[local.y][local.x];
        const bool wasPainted = ((paintedColumns[local.y] >> local.x) & 1U) != 0;
        difference = (wasPainted ? difference : 0) ^ before ^ after;
        paintedColumns[local.y] |= 1U << local.x;
        paintedRows |= 1U << local.y;
    };
    for (const std::uint32_t strokeOffset : words.subspan(job[1], job[2] - job[1]))
        applyStroke(bounds, params, rules, words.subspan(strokeOffset), updateCell);

    for (; paintedRows != 0; paintedRows &= paintedRows - 1) {
        const int row = std::countr_zero(paintedRows);
        for (std::uint32_t columns = paintedColumns[row]; columns != 0; columns &= columns - 1) {
            const std::uint32_t column = std::countr_zero(columns);
            auto& rows = column % kStripWidth == 0 ? update.changes.seam : update.changes.interior;
            rows[column / kStripWidth] |= std::uint32_t{differences[row][column] != 0} << row;
        }
    }
    return update;
}

} // namespace wildfire::sand
