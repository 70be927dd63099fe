#include "sand/archive.hpp"

#include "runtime/archive.hpp"
#include "runtime/ticks.hpp"
#include "sand/bodies/state.hpp"
#include "sand/materials/compiler.hpp"
#include "sand/window.hpp"

#include <ranges>

namespace wildfire {

static bool hasPhysics(const SandMaterial& material) {
    return material.heat != SandHeat() || material.dynamics != SandDynamics();
}

/// A material without heat or dynamics has the bytes of release 0.1. A flag in its phase marks any
/// other, and those fields follow.
static void serialize(Archive& archive, SandMaterial& material) {
    constexpr std::uint32_t kHasPhysics = 4;
    std::uint32_t phase =
        std::to_underlying(material.phase) | (hasPhysics(material) ? kHasPhysics : 0);
    archive(material.name, material.symbol);
    archive.transferBounded(phase, (2 * kHasPhysics) - 1);
    if (archive.isReading())
        material.phase = static_cast<SandPhase>(phase % kHasPhysics);
    archive(material.density, material.speed, material.slide, material.flow, material.lifetime,
            material.becomes, material.look);
    if (phase >= kHasPhysics)
        archive(material.heat, material.dynamics);
}

} // namespace wildfire

namespace wildfire::sand {

/// The rest of a write, a move or a filtered stroke is stored apart, by writePaintValues.
static void serialize(Archive& archive, Paint& paint) {
    archive(paint.stroke);
}

namespace {

/// A state is stored in the first version that can hold it.
constexpr std::uint64_t kFirstVersion = 1;
constexpr std::uint64_t kRectWriteVersion = 2;
constexpr std::uint64_t kWindowVersion = 3;
constexpr std::uint64_t kStateVersion = 4; ///< Heat, pressure, momentum and effects.

/// The stored kind of a stroke whose `excluded` is not empty.
constexpr auto kFilteredStroke =
    static_cast<PaintKind>(std::to_underlying(PaintKind::WindowMove) + 1);

PaintKind getStoredKind(const Paint& paint) {
    return paint.stroke.excluded.empty() ? paint.kind : kFilteredStroke;
}

/// Without filters.
bool hasOnlyStrokes(const auto& paints) {
    return std::ranges::all_of(
        paints, [](const Paint& paint) { return getStoredKind(paint) == PaintKind::Stroke; });
}

/// For each paint, its kind, and then a stroke's filter, a move's origin or a write's values.
void writePaintValues(binary::Writer& writer, const auto& paints) {
    for (const Paint& paint : paints) {
        writer.number(static_cast<std::uint64_t>(getStoredKind(paint)));
        if (getStoredKind(paint) == kFilteredStroke)
            Archive(writer).write(paint.stroke.excluded.bits);
        if (paint.kind == PaintKind::WindowMove)
            Archive(writer).write(paint.worldOrigin);
        writer.raw(paint.getValueBytes());
    }
}

/// `paint` holds the validated stroke that gives its rectangle.
Paint readWritePaint(binary::Reader& reader, PaintKind kind, const Paint& paint) {
    const SandRect rect = paint.getRect();
    if (rect.width <= 0 || rect.height <= 0)
        fail(ErrorCode::InvalidArgument, "a rectangle write has {}x{} cells", rect.width,
             rect.height);
    const std::size_t valueBytes = kind == PaintKind::WordWrite ? sizeof(SandWord) : sizeof(SandId);
    Paint write = makeWritePaint(kind, rect, reader.raw(getCellCount(rect) * valueBytes));
    validateMaterials(rect, write.getCells(), SandMaterials::kMaxMaterials);
    validateWords(rect, write.getWords(), SandMaterials::kMaxMaterials);
    return write;
}

void readPaintValues(binary::Reader& reader, auto&& paints) {
    Archive archive(reader);
    for (Paint& paint : paints) {
        PaintKind kind = PaintKind::Stroke;
        archive.transferBounded(kind, kFilteredStroke);
        if (kind == kFilteredStroke)
            archive(paint.stroke.excluded.bits);
        else if (kind == PaintKind::WindowMove)
            paint = makeMovePaint(archive.read<SandPoint>());
        else if (kind != PaintKind::Stroke)
            paint = readWritePaint(reader, kind, paint);
    }
}

/// The tick's strokes, rectangle writes and moves, in the order applied.
std::vector<Paint> mergePaints(const SandTick& tick) {
    std::vector<Paint> paints;
    std::size_t strokeCount = 0;
    std::size_t writeCount = 0;
    const auto appendStrokesUpTo = [&](std::size_t end) {
        for (; strokeCount < end; ++strokeCount)
            paints.push_back({tick.strokes[strokeCount]});
    };
    const auto appendWritesUpTo = [&](std::size_t end) {
        for (; writeCount < end; ++writeCount) {
            const auto& [rect, cells, precedingStrokeCount, words] = tick.rectWrites[writeCount];
            appendStrokesUpTo(precedingStrokeCount);
            paints.push_back(
                words.empty() ? makeWritePaint(PaintKind::MaterialWrite, rect, std::as_bytes(cells))
                              : makeWritePaint(PaintKind::WordWrite, rect, std::as_bytes(words)));
        }
    };
    for (const SandWindowMove& move : tick.windowMoves) {
        appendWritesUpTo(move.precedingRectWriteCount);
        appendStrokesUpTo(move.precedingStrokeCount);
        paints.push_back(makeMovePaint(move.worldOrigin));
    }
    appendWritesUpTo(tick.rectWrites.size());
    appendStrokesUpTo(tick.strokes.size());
    return paints;
}

/// Stores all low bytes and then all higher ones, which compresses much better than whole words.
template <typename Value>
void writePlanes(binary::Writer& writer, const std::vector<Value>& values) {
    binary::Bytes plane(values.size());
    for (unsigned shift = 0; shift < 8 * sizeof(Value); shift += 8) {
        for (std::size_t index = 0; index < values.size(); ++index)
            plane[index] = static_cast<std::byte>(values[index] >> shift);
        writer.raw(plane);
    }
}

template <typename Value>
std::vector<Value> readPlanes(binary::Reader& reader, std::size_t count) {
    const std::span<const std::byte> planes = reader.raw(count * sizeof(Value));
    std::vector<Value> values(count);
    for (unsigned plane = 0; plane < sizeof(Value); ++plane) {
        for (std::size_t index = 0; index < count; ++index)
            values[index] |= static_cast<Value>(
                std::to_integer<unsigned>(planes[(plane * count) + index]) << (8 * plane));
    }
    return values;
}

void readGrid(binary::Reader& reader, State& state) {
    state.words = readPlanes<std::uint16_t>(reader, getCheckedCellCount(state.settings));
    for (std::size_t index = 0; index < state.words.size(); ++index) {
        if (!isValidWord(state.words[index], state.settings.materials.materials.size()))
            fail(ErrorCode::InvalidArgument, "cell {} is {:#06x}, which is not a valid cell word",
                 index, state.words[index]);
    }
    if (usesState(state.settings.materials))
        state.states = readPlanes<std::uint32_t>(reader, state.words.size());
}

void validateQueue(const State& state) {
    const auto requireFutureTick = [&](Schedule when) {
        if (when.tick <= state.tick)
            fail(ErrorCode::InvalidArgument, "a change is queued for tick {}, which has passed",
                 when.tick);
    };
    for (const auto& [paint, when] : state.paints) {
        validateStroke(paint.stroke, SandMaterials::kMaxMaterials);
        requireFutureTick(when);
    }
    for (const auto& [effect, when] : state.effects) {
        validateEffect(effect);
        requireFutureTick(when);
    }
    for (const auto& [set, when] : state.sets) {
        set.validate();
        requireFutureTick(when);
    }
}

} // namespace

SandSnapshot encodeState(const State& state) {
    binary::Writer writer;
    const auto paints = std::views::keys(state.paints);
    std::uint64_t version =
        hasOnlyStrokes(paints) && !state.bodies ? kFirstVersion : kRectWriteVersion;
    if (state.settings.worldOrigin)
        version = kWindowVersion;
    const auto hasAnyPhysics = [](const SandMaterials& set) {
        return std::ranges::any_of(set.materials, hasPhysics);
    };
    if (hasAnyPhysics(state.settings.materials) || !state.effects.empty() ||
        std::ranges::any_of(std::views::keys(state.sets), hasAnyPhysics))
        version = kStateVersion;
    Archive(writer).write(version, state.settings, state.tick, state.paints, state.sets);
    if (version >= kWindowVersion)
        Archive(writer).write(state.settings.worldOrigin);
    if (version >= kStateVersion)
        Archive(writer).write(state.effects);
    if (version >= kRectWriteVersion)
        writePaintValues(writer, paints);
    writePlanes(writer, state.words);
    writePlanes(writer, state.states);
    if (Archive archive(writer); state.bodies)
        writeBodyState(archive, *state.bodies);
    return {std::move(writer).bytes()};
}

State decodeState(const SandSnapshot& snapshot) {
    return rethrowAsBadFile([&] {
        binary::Reader reader(snapshot.bytes);
        Archive archive(reader);
        const std::uint64_t version = reader.number();
        if (version < kFirstVersion || version > kStateVersion)
            binary::failNewer(formatText("version {} of sand", version));
        State state;
        archive(state.settings, state.tick, state.paints, state.sets);
        if (version >= kWindowVersion)
            archive(state.settings.worldOrigin);
        if (version >= kStateVersion)
            archive(state.effects);
        validateWindow(state.settings);
        state.settings.materials.validate();
        validateTick(state.tick);
        validateQueue(state);
        if (version >= kRectWriteVersion)
            readPaintValues(reader, std::views::keys(state.paints));
        readGrid(reader, state);
        if (version > kFirstVersion && !reader.atEnd())
            state.bodies = std::make_shared<BodyState>(readBodyState(archive, state.settings));
        reader.requireEnd();
        for (const Paint& paint : std::views::keys(state.paints)) {
            if (paint.values)
                validateRect(paint.getRect(), state.settings.width, state.settings.height);
            if (paint.kind == PaintKind::WindowMove)
                validateWindowMove(paint.worldOrigin, state.settings.worldOrigin.has_value());
        }
        return state;
    });
}

binary::Bytes encodeCalls(const SandTick& tick) {
    const std::vector<Paint> paints = mergePaints(tick);
    if (tick.newMaterials == nullptr && paints.empty() && tick.effects.empty())
        return {};
    binary::Writer writer;
    Archive(writer).write(
        tick.newMaterials != nullptr ? std::optional(*tick.newMaterials) : std::nullopt, paints);
    if (!hasOnlyStrokes(paints) || !tick.effects.empty())
        writePaintValues(writer, paints);
    if (!tick.effects.empty())
        Archive(writer).write(std::vector(tick.effects.begin(), tick.effects.end()));
    return std::move(writer).bytes();
}

TickCalls decodeCalls(std::span<const std::byte> bytes) {
    if (bytes.empty())
        return {};
    return rethrowAsBadFile([&] {
        TickCalls calls;
        binary::Reader reader(bytes);
        Archive archive(reader);
        archive(calls.newMaterials, calls.paints);
        if (calls.newMaterials)
            calls.newMaterials->validate();
        for (const Paint& paint : calls.paints)
            validateStroke(paint.stroke, SandMaterials::kMaxMaterials);
        if (!reader.atEnd())
            readPaintValues(reader, calls.paints);
        if (!reader.atEnd())
            archive(calls.effects);
        std::ranges::for_each(calls.effects, validateEffect);
        reader.requireEnd();
        return calls;
    });
}

} // namespace wildfire::sand
