#include "sand/stroke_bins.hpp"

#include "sand/units.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace wildfire::sand {
namespace {

/// A thread loops over its tile's strokes, and lavapipe aborts a loop after 65,535 iterations.
constexpr std::size_t kMaxStrokesPerPass = 16384;

/// The tiles that a stroke's bounds reach along one axis.
struct TileSpan {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

TileSpan getTileSpan(int from, int to, int radius, std::uint32_t cells) {
    const int minimum = std::max(std::min(from, to) - radius, 0);
    const int maximum = std::min(std::max(from, to) + radius, static_cast<int>(cells) - 1);
    if (minimum > maximum)
        return {};
    return {minimum / kTileSide, (maximum / kTileSide) + 1};
}

std::uint32_t getEndOffset(const std::vector<std::uint32_t>& words) {
    return static_cast<std::uint32_t>(words.size());
}

/// Appends a write's values, with kNoMaterial for each whose material the set lacks.
template <typename Value>
void appendRectValues(std::span<const Value> values, std::uint32_t materialCount,
                      std::vector<std::uint32_t>& words) {
    const std::size_t first = words.size();
    words.resize(first + ((values.size_bytes() + 3) / 4));
    std::byte* target = std::as_writable_bytes(std::span(words).subspan(first)).data();
    for (const Value value : values) {
        const auto known = static_cast<Value>(
            getCellMaterial(getCellWord(value)) < materialCount ? value : kNoMaterial);
        std::memcpy(target, &known, sizeof known);
        target += sizeof known;
    }
}

/// The `value` of applyEffect.
std::uint32_t encodeEffectValue(const SandEffect& effect) {
    if (effect.kind == SandEffectKind::Temperature)
        return encodeTemperature(effect.temperature);
    if (effect.kind == SandEffectKind::Velocity)
        return encodeVelocity(effect.velocity);
    return getVelocityY(encodeVelocity({.y = effect.strength})) - kBiasY;
}

} // namespace

void StrokeBins::add(std::span<const PaintEntry> paints, SandPoint previousOrigin,
                     const SandParams& grid, std::uint32_t materialCount,
                     std::vector<std::uint32_t>& words, std::vector<PaintPass>& passes) {
    departingStrokes_.clear();
    SandPoint origin = previousOrigin;
    while (!paints.empty()) {
        const std::size_t count = std::min(paints.size(), kMaxStrokesPerPass);
        entries_.clear();
        for (const auto& [paint, key] : paints.first(count)) {
            if (paint.kind == PaintKind::WindowMove)
                origin = paint.worldOrigin;
            else if (paint.stroke.material < materialCount)
                addPaint(paint, origin, grid, words);
            if (paint.values) {
                appendRectValues(paint.getCells(), materialCount, words);
                appendRectValues(paint.getWords(), materialCount, words);
            }
        }
        if (!entries_.empty())
            passes.push_back(finishPass(grid, words));
        paints = paints.subspan(count);
    }
    std::ranges::sort(departingStrokes_);
}

void StrokeBins::addEffects(std::span<const ChangeQueue<SandEffect>::Entry> effects,
                            const SandParams& grid, std::vector<std::uint32_t>& words,
                            std::vector<PaintPass>& passes) {
    while (!effects.empty()) {
        const std::size_t count = std::min(effects.size(), kMaxStrokesPerPass);
        entries_.clear();
        for (const auto& [effect, key] : effects.first(count)) {
            addPaint({getEffectStroke(effect)}, getWorldOrigin(grid), grid, words);
            words.back() |= kStrokeIsEffect;
            words.push_back(encodeEffectValue(effect));
        }
        if (!entries_.empty())
            passes.push_back(finishPass(grid, words));
        effects = effects.subspan(count);
    }
}

void StrokeBins::addPaint(const Paint& paint, SandPoint origin, const SandParams& grid,
                          std::vector<std::uint32_t>& words) {
    const SandStroke& stroke = paint.stroke;
    const SandPoint to = stroke.to.value_or(stroke.from);
    const TileSpan columns = getTileSpan(stroke.from.x, to.x, stroke.radius, grid.width);
    const TileSpan rows = getTileSpan(stroke.from.y, to.y, stroke.radius, grid.height);
    for (std::uint32_t row = rows.first; row < rows.end; ++row) {
        for (std::uint32_t column = columns.first; column < columns.end; ++column) {
            const std::uint32_t worldX = (column * kTileSide) + origin.x;
            const std::uint32_t worldY = (row * kTileSide) + origin.y;
            const std::uint32_t x = worldX - grid.originX;
            const std::uint32_t y = worldY - grid.originY;
            if (x < grid.width && y < grid.height)
                entries_.emplace_back(packJobTile((x / kTileSide) + 1, (y / kTileSide) + 1),
                                      getEndOffset(words));
            else
                departingStrokes_.push_back(
                    {static_cast<int>(worldY), static_cast<int>(worldX), getEndOffset(words)});
        }
    }

    const auto toWord = [](int value) {
        return static_cast<std::uint32_t>(value);
    };
    const std::uint32_t fields = stroke.material | (stroke.percent << kStrokePercentShift) |
                                 (stroke.brush == SandBrush::Box ? kStrokeIsBox : 0) |
                                 (stroke.onlyEmpty ? kStrokeOnlyEmpty : 0) |
                                 (paint.kind == PaintKind::MaterialWrite ? kStrokeHasCells : 0) |
                                 (paint.kind == PaintKind::WordWrite ? kStrokeHasWords : 0);
    words.insert(words.end(),
                 {toWord(stroke.from.x + origin.x), toWord(stroke.from.y + origin.y),
                  toWord(to.x + origin.x), toWord(to.y + origin.y), toWord(stroke.radius), fields});
    if (!stroke.excluded.empty()) {
        words.back() |= kStrokeHasFilter;
        words.insert(words.end(), stroke.excluded.bits.begin(), stroke.excluded.bits.end());
    }
}

void StrokeBins::sortEntries(std::uint32_t shift, std::uint32_t bucketCount) {
    const auto getBucket = [&](const auto& entry) {
        return (entry.first >> shift) & 0xffffU;
    };
    bucketEnds_.assign(bucketCount, 0);
    for (const auto& entry : entries_)
        ++bucketEnds_[getBucket(entry)];
    std::exclusive_scan(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin(), 0U);
    sortedEntries_.resize(entries_.size());
    for (const auto& entry : entries_)
        sortedEntries_[bucketEnds_[getBucket(entry)]++] = entry;
    entries_.swap(sortedEntries_);
}

PaintPass StrokeBins::finishPass(const SandParams& grid, std::vector<std::uint32_t>& words) {
    sortEntries(0, tilesAlong(grid.width));
    sortEntries(16, tilesAlong(grid.height));
    const std::uint32_t listOffset = getEndOffset(words);
    for (const auto& [tile, stroke] : entries_)
        words.push_back(stroke);

    PaintPass pass = {.jobsOffset = getEndOffset(words)};
    for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
        const std::uint32_t tile = entries_[entry].first;
        if (entry == 0 || tile != entries_[entry - 1].first) {
            words.insert(words.end(), {tile, listOffset + entry, listOffset + entry});
            ++pass.jobCount;
        }
        ++words.back();
    }
    return pass;
}

} // namespace wildfire::sand
