#include "sand/state.hpp"

#include "base/fields.hpp"
#include "sand/cell.h"

#include <wildfire/grid.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace wildfire::sand {

std::span<const SandId> Paint::getCells() const {
    return {reinterpret_cast<const SandId*>(values.get()),
            kind == PaintKind::MaterialWrite ? getCellCount(getRect()) : 0};
}

std::span<const SandWord> Paint::getWords() const {
    return {values.get(), kind == PaintKind::WordWrite ? getCellCount(getRect()) : 0};
}

std::span<const std::byte> Paint::getValueBytes() const {
    return kind == PaintKind::WordWrite ? std::as_bytes(getWords()) : std::as_bytes(getCells());
}

Paint makeWritePaint(PaintKind kind, const SandRect& rect, std::span<const std::byte> valueBytes) {
    auto copy = std::make_shared_for_overwrite<SandWord[]>(
        (valueBytes.size() + sizeof(SandWord) - 1) / sizeof(SandWord));
    std::ranges::copy(valueBytes, reinterpret_cast<std::byte*>(copy.get()));
    return makeWritePaint(kind, rect, std::move(copy));
}

Paint makeWritePaint(PaintKind kind, const SandRect& rect,
                     std::shared_ptr<const SandWord[]> values) {
    return {{.from = {rect.x, rect.y},
             .to = SandPoint{rect.x + rect.width - 1, rect.y + rect.height - 1},
             .brush = SandBrush::Box},
            kind,
            std::move(values)};
}

std::uint32_t getCheckedCellCount(const SandSettings& settings) {
    return Grid({settings.width, settings.height, 1}).cellCount();
}

void validateStroke(const SandStroke& stroke, std::size_t materialCount) {
    validateFields(stroke, "stroke");
    requireRange("stroke.material", stroke.material, 0, static_cast<long long>(materialCount) - 1);
    const SandPoint to = stroke.to.value_or(stroke.from);
    if (stroke.brush == SandBrush::Round)
        requireRange("a round stroke's length",
                     std::max(std::abs(to.x - stroke.from.x), std::abs(to.y - stroke.from.y)), 0,
                     SandStroke::kMaxRoundLength);
}

SandStroke getEffectStroke(const SandEffect& effect) {
    return {.material = static_cast<SandId>(effect.kind),
            .from = effect.from,
            .to = effect.to,
            .radius = effect.radius,
            .brush = effect.brush};
}

void validateEffect(const SandEffect& effect) {
    validateFields(effect, "effect");
    validateStroke(getEffectStroke(effect), SandMaterials::kMaxMaterials);
}

void validateRect(const SandRect& rect, int width, int height) {
    if (std::min({rect.x, rect.y, rect.width, rect.height}) < 0 || rect.width > width - rect.x ||
        rect.height > height - rect.y)
        fail(ErrorCode::InvalidArgument, "the {}x{} cells at {},{} are not inside a grid of {}x{}",
             rect.width, rect.height, rect.x, rect.y, width, height);
}

void validateMaterials(const SandRect& rect, std::span<const SandId> cells,
                       std::size_t materialCount) {
    const auto invalid =
        std::ranges::find_if(cells, [&](SandId id) { return id >= materialCount; });
    if (invalid == cells.end())
        return;
    const std::ptrdiff_t index = invalid - cells.begin();
    fail(ErrorCode::InvalidArgument, "the cell at {},{} is material {}, in a set of {}",
         rect.x + (index % rect.width), rect.y + (index / rect.width), *invalid, materialCount);
}

bool isValidWord(SandWord word, std::size_t materialCount) {
    const auto cell = static_cast<std::uint32_t>(word);
    const unsigned material = getCellMaterial(cell);
    return material < materialCount && cell <= kCellBits && (material != kSandEmpty || cell == 0);
}

void validateWords(const SandRect& rect, std::span<const SandWord> words,
                   std::size_t materialCount) {
    const auto invalid = std::ranges::find_if_not(
        words, [&](SandWord word) { return isValidWord(word, materialCount); });
    if (invalid == words.end())
        return;
    const std::ptrdiff_t index = invalid - words.begin();
    fail(ErrorCode::InvalidArgument,
         "the cell at {},{} is {:#06x}, which is not a valid cell word in a set of {}",
         rect.x + (index % rect.width), rect.y + (index / rect.width), *invalid, materialCount);
}

void appendWords(std::vector<SandWord>& words, std::span<const std::uint16_t> cells,
                 std::span<const std::uint32_t> states) {
    words.insert(words.end(), cells.begin(), cells.end());
    const std::span<SandWord> appended = std::span(words).last(cells.size());
    for (std::size_t index = 0; index < states.size(); ++index)
        appended[index] |= packWord(0, states[index]);
}

void appendMaterials(std::vector<SandId>& cells, std::span<const std::uint16_t> words) {
    const auto getId = [](std::uint16_t word) {
        return static_cast<SandId>(getCellMaterial(word));
    };
    cells.resize(cells.size() + words.size());
    SandId* target = std::span(cells).last(words.size()).data();
    // A local block of constant size cannot alias `words`, so the compiler vectorises its loop.
    std::array<SandId, 16> block = {};
    for (; words.size() >= block.size(); words = words.subspan(block.size())) {
        for (std::size_t index = 0; index < block.size(); ++index)
            block[index] = getId(words[index]);
        std::memcpy(target, block.data(), block.size());
        target += block.size();
    }
    std::ranges::transform(words, target, getId);
}

} // namespace wildfire::sand
