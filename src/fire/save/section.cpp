#include "fire/save/section.hpp"

#include "fire/model/validation.hpp"
#include "fire/save/input_format.hpp"
#include "runtime/ticks.hpp"

#include <algorithm>

namespace wildfire::binary {
namespace {

constexpr ArchiveEncoding kFireEncoding = {IntEncoding::NonNegative};

constexpr std::uint64_t kBytesPerCell = sizeof(Cell) + sizeof(Material) + sizeof(Transport);

void requireFutureTick(Schedule when, std::uint64_t tick) {
    if (when.tick != 0 && when.tick <= tick)
        fail(ErrorCode::InvalidArgument, "a change is queued for tick {}, but tick {} is over",
             when.tick, tick);
}

template <typename Scheduled, typename... Context>
void validateQueue(const std::vector<Scheduled>& queue, std::uint64_t tick,
                   const Context&... context) {
    for (const auto& [input, when] : queue) {
        validate(input, context...);
        requireFutureTick(when, tick);
    }
}

void validateSnapshot(const FireSnapshot& state) {
    const Grid grid(state.settings.size);
    validateTick(state.tick);
    validate(state.settings.rules);
    validate(state.settings.wind);
    fire::validateContent({state.cells, state.materials, state.transport}, grid);
    validateQueue(state.changes, state.tick, grid);
    validateQueue(state.winds, state.tick);
    validateQueue(state.rules, state.tick);
    for (const ScheduledWindField& scheduled : state.windFields)
        requireFutureTick(scheduled.when, state.tick);
    if (state.settings.worldOrigin)
        fire::validateWorldOrigin(*state.settings.worldOrigin);
    fire::validateBulkOrder(state);
    for (const ScheduledBulkInput& scheduled : state.bulkInputs) {
        requireFutureTick(scheduled.when, state.tick);
        if (const auto* write = std::get_if<QueuedFireBox>(&scheduled.input))
            fire::validateBoxWrite(write->values.box, write->values.content(), grid,
                                   state.settings.transport);
        else
            fire::validateWindowMove(std::get<WindowMove>(scheduled.input).worldOrigin,
                                     state.settings.worldOrigin.has_value());
    }
}

/// The optional parts that follow the queues. A flag is written only if true, so a release without
/// that part opens every other save, and names the cause for this one.
struct OptionalParts {
    bool hasStreaming = false; ///< A world origin or bulk inputs.
    bool hasMaterials = false;
    bool hasWindFields = false;
};

OptionalParts findOptionalParts(const FireSnapshot& state) {
    const FireSettings& settings = state.settings;
    // The built-in materials are stored if they matter, so that a later release may retune them.
    const bool usesMaterials =
        settings.rules.materialSpread || std::ranges::any_of(state.rules, [](const auto& queued) {
            return queued.rules.materialSpread;
        });
    return {.hasStreaming = settings.worldOrigin || !state.bulkInputs.empty(),
            .hasMaterials = usesMaterials || settings.fireMaterials != FireMaterials(),
            .hasWindFields = settings.windField != WindField() || !state.windFields.empty()};
}

void transferSettings(Archive& archive, FireSettings& settings, OptionalParts& parts) {
    bool isFullDispatch = settings.dispatch == Dispatch::Full;
    archive.transferNamed("setting", [&](NamedValues& values) {
        values.transfer("", settings.size);
        values.transfer("fullDispatch", isFullDispatch);
        const auto transferFlag = [&](const char* name, bool& flag) {
            if (flag || archive.isReading())
                values.transfer(name, flag);
        };
        transferFlag("streaming", parts.hasStreaming);
        transferFlag("fireMaterials", parts.hasMaterials);
        transferFlag("windFields", parts.hasWindFields);
        forEachField(settings, [&]<typename Member>(const FieldInfo& field, Member& member) {
            if constexpr (std::is_arithmetic_v<Member>)
                values.transfer(field.name, member);
        });
    });
    if (archive.isReading())
        settings.dispatch = isFullDispatch ? Dispatch::Full : Dispatch::Frontier;
    archive(settings.rules, settings.wind);
}

/// Run-length encoded: most of a world is air or ground, which runs skip far faster than zlib.
template <typename Word>
void transferRuns(Archive& archive, std::vector<Word>& words, const char* name, const Grid& grid) {
    auto count = static_cast<std::uint32_t>(words.size());
    archive(count);
    if (count != 0)
        fire::requireOnePerCell(name, count, grid);
    if (!archive.isReading()) {
        for (auto start = words.begin(); start != words.end();) {
            const Word word = *start;
            const auto end =
                std::find_if(start, words.end(), [=](Word next) { return next != word; });
            archive.write(static_cast<std::uint32_t>(end - start), word);
            start = end;
        }
        return;
    }
    words.reserve(count);
    while (words.size() < count) {
        const auto length = archive.read<std::uint32_t>();
        if (length == 0 || length > count - words.size())
            failDamaged(formatText("a run of {} does not fit the grid", name));
        words.insert(words.end(), length, archive.read<Word>());
    }
}

template <typename Scheduled>
void transferQueue(Archive& archive, std::vector<Scheduled>& queue) {
    requireListFits(queue.size(), sizeof(Scheduled));
    archive.transferList(queue, [&](Scheduled& scheduled) {
        auto& [input, when] = scheduled;
        archive(when, input);
    });
}

void transferPosition(Archive& archive, Position& position) {
    for (int* coordinate : {&position.x, &position.y, &position.z}) {
        auto bits = static_cast<std::uint32_t>(*coordinate);
        archive(bits);
        if (archive.isReading())
            *coordinate = static_cast<int>(bits);
    }
}

/// `totalCellCount` counts the cells of all boxes so far, which a few bytes can decode to.
void transferBox(Archive& archive, QueuedFireBox& write, const Grid& grid,
                 std::uint64_t& totalCellCount) {
    auto& [box, cells, materials, transport] = write.values;
    transferPosition(archive, box.origin);
    archive(box.size.width, box.size.height, box.size.depth);
    archive.transferBounded(write.deltas, BoxDeltas::Report);
    const std::size_t cellCount = fire::countCellsInBox(box, grid);
    if (cellCount == 0)
        return;
    totalCellCount += cellCount;
    requireListFits(totalCellCount, kBytesPerCell);
    transferRuns(archive, cells, "cells", Grid(box.size));
    transferRuns(archive, materials, "materials", Grid(box.size));
    transferRuns(archive, transport, "transport", Grid(box.size));
}

void transferStreaming(Archive& archive, FireSnapshot& state, const Grid& grid) {
    std::optional<Position>& origin = state.settings.worldOrigin;
    bool hasWindow = origin.has_value();
    archive(hasWindow);
    if (hasWindow)
        transferPosition(archive, origin ? *origin : origin.emplace());

    std::uint64_t totalCellCount = 0;
    requireListFits(state.bulkInputs.size(), sizeof(ScheduledBulkInput));
    archive.transferList(state.bulkInputs, [&](ScheduledBulkInput& scheduled) {
        bool isMove = std::holds_alternative<WindowMove>(scheduled.input);
        archive(scheduled.when, scheduled.precedingChangeCount, isMove);
        if (isMove && archive.isReading())
            scheduled.input = WindowMove();
        if (isMove)
            transferPosition(archive, std::get<WindowMove>(scheduled.input).worldOrigin);
        else
            transferBox(archive, std::get<QueuedFireBox>(scheduled.input), grid, totalCellCount);
    });
}

void transferSnapshot(Archive archive, FireSnapshot& state) {
    archive(state.tick);
    OptionalParts parts = findOptionalParts(state);
    transferSettings(archive, state.settings, parts);
    const Grid grid(state.settings.size);
    transferRuns(archive, state.cells, "cells", grid);
    transferRuns(archive, state.materials, "materials", grid);
    transferRuns(archive, state.transport, "transport", grid);
    transferQueue(archive, state.changes);
    transferQueue(archive, state.winds);
    transferQueue(archive, state.rules);
    if (parts.hasStreaming)
        transferStreaming(archive, state, grid);
    if (parts.hasMaterials)
        archive(state.settings.fireMaterials);
    if (parts.hasWindFields) {
        archive(state.settings.windField);
        transferQueue(archive, state.windFields);
    }
}

} // namespace

Bytes encodeFire(const FireSnapshot& fire) {
    validateSnapshot(fire);
    Writer writer;
    // An Archive never modifies what it writes.
    transferSnapshot(Archive(writer, kFireEncoding), const_cast<FireSnapshot&>(fire));
    return std::move(writer).bytes();
}

FireSnapshot decodeFire(std::span<const std::byte> content) {
    Reader reader(content);
    FireSnapshot fire;
    transferSnapshot(Archive(reader, kFireEncoding), fire);
    reader.requireEnd();
    validateSnapshot(fire);
    return fire;
}

} // namespace wildfire::binary
