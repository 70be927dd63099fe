#include "sand/bodies/state.hpp"

#include "runtime/archive.hpp"
#include "sand/bodies/units.hpp"
#include "sand/state.hpp"

namespace wildfire::sand {

static void serialize(Archive& archive, BodyCell& cell) {
    SandPoint position = {cell.x + SandShape::kMaxExtent, cell.y + SandShape::kMaxExtent};
    archive.transferBounded(position.x, (2 * SandShape::kMaxExtent) - 1);
    archive.transferBounded(position.y, (2 * SandShape::kMaxExtent) - 1);
    archive(cell.isPlaced, cell.word);
    if (archive.isReading()) {
        cell.x = static_cast<std::int16_t>(position.x - SandShape::kMaxExtent);
        cell.y = static_cast<std::int16_t>(position.y - SandShape::kMaxExtent);
    }
}

static void serialize(Archive& archive, BodyPose& pose) {
    archive(pose.position, pose.angleStep);
}

static void serialize(Archive& archive, Body& body) {
    archive(body.id, body.cells, body.pose, body.hasNewShape);
    archive.transferBounded(body.radius, 2 * SandShape::kMaxExtent);
    archive.transferBounded(body.removal, BodyRemoval::KeepsCells);
    archive.transferBounded(body.failedSearchCount, 255);
}

static void serialize(Archive& archive, TerrainBaseline& baseline) {
    archive(baseline.storedTile, baseline.masks.solid, baseline.masks.anchor);
}

static void serialize(Archive& archive, BodyState& state) {
    archive(state.settings, state.settings.anchors.bits, state.settings.ignored.bits, state.bodies,
            state.nextId, state.isAwaitingTick, state.writes.words, state.hasTerrain,
            state.baselines);
    archive.transferList(state.writes.rects,
                         [&](SandRect& rect) { archive(rect.x, rect.y, rect.width, rect.height); });
}

namespace {

void validateBody(const Body& body, std::size_t materialCount) {
    requireRange("a body's radius", body.radius, computeRadius(body.cells), body.radius);
    if (body.pose) {
        for (const int coordinate : {body.pose->position.x, body.pose->position.y})
            requireRange("a body's position", coordinate, -kMaxPoseCoordinate, kMaxPoseCoordinate);
        requireRange("a body's angle", body.pose->angleStep, 0,
                     (4 * body.getQuarterTurnSteps()) - 1);
    }
    const BodyCell* previous = nullptr;
    for (const BodyCell& cell : body.cells) {
        if (!isValidWord(cell.word, materialCount) || (cell.isPlaced && !body.pose) ||
            (previous != nullptr &&
             std::pair(cell.y, cell.x) <= std::pair(previous->y, previous->x)))
            fail(ErrorCode::InvalidArgument, "the cell at {},{} of body {} is invalid", cell.x,
                 cell.y, body.id);
        previous = &cell;
    }
}

void validateWrites(const WordWrites& writes, const SandSettings& settings) {
    std::span<const SandWord> words = writes.words;
    for (const SandRect& rect : writes.rects) {
        validateRect(rect, settings.width, settings.height);
        requireRange("the cell count of a body's write", static_cast<long long>(getCellCount(rect)),
                     1, std::ssize(words));
        validateWords(rect, words.first(getCellCount(rect)), settings.materials.materials.size());
        words = words.subspan(getCellCount(rect));
    }
    requireRange("the number of words outside the bodies' writes", std::ssize(words), 0, 0);
}

} // namespace

void writeBodyState(Archive& archive, const BodyState& state) {
    archive.write(state);
}

BodyState readBodyState(Archive& archive, const SandSettings& sandSettings) {
    auto state = archive.read<BodyState>();
    validateFields(state.settings, "bodies");
    SandBodyId previousId = 0;
    for (Body& body : state.bodies) {
        requireRange("a body's id", body.id, previousId + 1LL, state.nextId - 1LL);
        previousId = body.id;
        validateBody(body, sandSettings.materials.materials.size());
        computeBoxes(body);
    }
    validateWrites(state.writes, sandSettings);
    const SandParams grid = makeParams(sandSettings);
    for (const TerrainBaseline& baseline : state.baselines)
        requireRange("a baseline's tile", baseline.storedTile, 0,
                     (std::int64_t{tilesAlong(grid.width)} * tilesAlong(grid.height)) - 1);
    return state;
}

} // namespace wildfire::sand
