// A sand solver's whole state as plain data, and the validation of a host's input.
#pragma once

#include <wildfire/sand/effects.hpp>
#include <wildfire/schedule.hpp>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace wildfire::sand {

struct BodyState;

/// Saves and logs store these numbers, and the next one for a stroke with a filter.
enum class PaintKind : std::uint8_t { Stroke, MaterialWrite, WordWrite, WindowMove };

/// An input that applies in order with the strokes. A write is a box stroke with a value for each
/// cell.
struct Paint {
    SandStroke stroke;
    PaintKind kind = PaintKind::Stroke;
    std::shared_ptr<const SandWord[]> values = {}; ///< Of a write. Materials take a byte each.
    SandPoint worldOrigin = {};                    ///< Of a move.

    /// For a write only.
    SandRect getRect() const {
        const SandPoint to = stroke.to.value_or(stroke.from);
        return {stroke.from.x, stroke.from.y, to.x - stroke.from.x + 1, to.y - stroke.from.y + 1};
    }

    /// Each is empty for the other kinds.
    std::span<const SandId> getCells() const;
    std::span<const SandWord> getWords() const;
    std::span<const std::byte> getValueBytes() const;
};

/// Copies `valueBytes`, which holds a material or a word for each cell of `rect`.
Paint makeWritePaint(PaintKind kind, const SandRect& rect, std::span<const std::byte> valueBytes);

/// Shares `values`, which holds the same.
Paint makeWritePaint(PaintKind kind, const SandRect& rect,
                     std::shared_ptr<const SandWord[]> values);

inline Paint makeMovePaint(SandPoint worldOrigin) {
    return {.stroke = {}, .kind = PaintKind::WindowMove, .worldOrigin = worldOrigin};
}

inline SandWord packWord(std::uint32_t cell, std::uint32_t state) {
    return cell | (SandWord{state} << 32U);
}

inline std::uint16_t getCellWord(SandWord word) {
    return static_cast<std::uint16_t>(word);
}

inline std::uint32_t getStateWord(SandWord word) {
    return static_cast<std::uint32_t>(word >> 32U);
}

struct State {
    SandSettings settings;
    std::uint64_t tick = 0;
    std::vector<std::uint16_t> words = {};  ///< Row by row; see rule/cell.h.
    std::vector<std::uint32_t> states = {}; ///< Of rule/state.h; empty unless the set uses them.
    std::vector<std::pair<Paint, Schedule>> paints = {};
    std::vector<std::pair<SandMaterials, Schedule>> sets = {};
    std::vector<std::pair<SandEffect, Schedule>> effects = {};
    std::shared_ptr<BodyState> bodies = {}; ///< Null if the solver has never used SandBodies.

    void copyRow(int y, std::span<std::uint16_t> row, std::span<std::uint32_t> rowStates) const {
        std::copy_n(&words[y * row.size()], row.size(), row.begin());
        if (states.empty())
            std::ranges::fill(rowStates, 0);
        else
            std::copy_n(&states[y * row.size()], rowStates.size(), rowStates.begin());
    }
};

/// Throws if a side is out of range, or if there are too many cells.
std::uint32_t getCheckedCellCount(const SandSettings& settings);

/// `rect` has no negative side.
inline std::size_t getCellCount(const SandRect& rect) {
    return static_cast<std::size_t>(rect.width) * rect.height;
}

void validateStroke(const SandStroke& stroke, std::size_t materialCount);

void validateEffect(const SandEffect& effect);

/// The stroke that covers the cells of `effect`, with its kind as the material.
SandStroke getEffectStroke(const SandEffect& effect);

/// Throws unless `rect` lies inside a grid of `width` by `height` cells.
void validateRect(const SandRect& rect, int width, int height);

/// Throws if an element of `cells`, which covers `rect`, is not below `materialCount`.
void validateMaterials(const SandRect& rect, std::span<const SandId> cells,
                       std::size_t materialCount);

/// Whether a cell of a set of `materialCount` materials can have `word`.
bool isValidWord(SandWord word, std::size_t materialCount);

/// Throws for an element of `words`, which covers `rect`, that is not valid.
void validateWords(const SandRect& rect, std::span<const SandWord> words,
                   std::size_t materialCount);

/// Appends a SandWord for each of `cells`. `states` is empty if they are all 0.
void appendWords(std::vector<SandWord>& words, std::span<const std::uint16_t> cells,
                 std::span<const std::uint32_t> states);

/// Appends the material of each of `words`.
void appendMaterials(std::vector<SandId>& cells, std::span<const std::uint16_t> words);

} // namespace wildfire::sand
