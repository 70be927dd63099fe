#include "sand/bodies/body_world.hpp"

#include "base/fields.hpp"
#include "sand/bodies/units.hpp"
#include "sand/bodies/word_converter.hpp"

namespace wildfire::sand {
namespace {

/// How far around a body displaced cells may go, in cells. A search that finds no room is repeated
/// farther, and then only upwards. Those two recur after kSearchPeriod updates.
constexpr int kNearReach = kForceReach;
constexpr int kFarReach = 128;
constexpr int kUpwardReach = 1024;
constexpr int kSearchPeriod = 64;

SandRect computeReach(const Body& body, const BodyPose& pose) {
    const int attempt = body.failedSearchCount;
    const int around = attempt == 1 || attempt == 2 ? kFarReach : kNearReach;
    const int above = attempt == 2 ? kUpwardReach : around;
    const SandRect bounds = computeBounds(body, pose);
    return {bounds.x - around, bounds.y - above, bounds.width + (2 * around),
            bounds.height + above + around};
}

} // namespace

void BodyWorld::configure(const SandBodySettings& settings) {
    validateFields(settings, "settings");
    const auto getTerrainSettings = [](const SandBodySettings& all) {
        return std::tuple(all.outlines, all.maxPieceCells > 0, all.anchors, all.ignored);
    };
    if (getTerrainSettings(settings) != getTerrainSettings(state_.settings)) {
        terrain_.reset();
        state_.hasTerrain = false;
        replacesAllOutlines_ = true;
    }
    state_.settings = settings;
}

SandBodyId BodyWorld::add(std::span<const SandShape> shapes, std::span<const std::uint32_t> table) {
    // The first search is a far one, since a body may appear deep in a liquid.
    Body body = {.id = state_.nextId,
                 .cells =
                     rasteriseShapes(shapes, state_.settings.cellSize, set_, table, state_.nextId),
                 .failedSearchCount = 1};
    body.radius = computeRadius(body.cells);
    computeBoxes(body);
    state_.bodies.push_back(std::move(body));
    return state_.nextId++;
}

std::size_t BodyWorld::findBody(SandBodyId id) const {
    const auto body = std::ranges::lower_bound(state_.bodies, id, {}, &Body::id);
    if (body == state_.bodies.end() || body->id != id || body->removal != BodyRemoval::None)
        fail(ErrorCode::InvalidArgument, "there is no body with the id {}", id);
    return body - state_.bodies.begin();
}

void BodyWorld::remove(SandBodyId id, bool keepsCells) {
    state_.bodies[findBody(id)].removal =
        keepsCells ? BodyRemoval::KeepsCells : BodyRemoval::ErasesCells;
}

void BodyWorld::convertMotions(std::span<const SandBodyMotion> motions) {
    moves_.assign(state_.bodies.size(), {});
    for (const SandBodyMotion& motion : motions) {
        const std::size_t index = findBody(motion.id);
        if (moves_[index].motion != nullptr)
            fail(ErrorCode::InvalidArgument, "body {} has two motions", motion.id);
        moves_[index] = {&motion, toFixedMotion(motion, state_.bodies[index], state_.settings)};
    }
}

void BodyWorld::fetchTiles() {
    cache_.start(reader_.getParams(), set_);
    for (std::size_t index = 0; index < state_.bodies.size(); ++index) {
        const Body& body = state_.bodies[index];
        if (body.pose)
            cache_.requestWords(computeBounds(body, *body.pose));
        if (moves_[index].motion != nullptr)
            cache_.requestWords(computeReach(body, moves_[index].fixed.pose));
    }
    if (terrain_)
        terrain_->requestStaleTiles(cache_);
    cache_.fetch(reader_);
}

void BodyWorld::collectCells(Body& body, bool lifts) {
    const BodyTransform transform(body, body.pose.value_or(BodyPose()));
    const auto isLost = [&](const BodyCell& cell) {
        return cache_.getMaterial(static_cast<SandId>(cell.word)).phase != SandPhase::Solid;
    };
    for (BodyCell& cell : body.cells) {
        if (!cell.isPlaced)
            continue;
        // A cell that is outside the window has departed with its tile.
        const TileCache::Index index = cache_.find(transform.apply(cell));
        cell.word = TileCache::isFetched(index) ? cache_.getWord(index) : 0;
        if (lifts && !isLost(cell)) {
            cache_.setWord(index, 0);
            cell.isPlaced = false;
        }
    }
    if (std::erase_if(body.cells, isLost) > 0) {
        body.hasNewShape = true;
        computeBoxes(body);
    }
}

void BodyWorld::fillEmptyCells(Body& body, const BodyPose& pose) {
    const BodyTransform transform(body, pose);
    for (BodyCell& cell : body.cells) {
        if (cell.isPlaced)
            continue;
        const TileCache::Index index = cache_.find(transform.apply(cell));
        cell.isPlaced = cache_.getId(index) == kSandEmpty;
        if (cell.isPlaced)
            cache_.setWord(index, cell.word);
    }
}

void BodyWorld::moveBodies() {
    std::vector<Body>& bodies = state_.bodies;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const bool moves =
            moves_[index].motion != nullptr && moves_[index].fixed.pose != bodies[index].pose;
        collectCells(bodies[index], moves || bodies[index].removal == BodyRemoval::ErasesCells);
    }
    // Every body takes back what it still covers first, so that no search passes through one.
    const auto forEachMove = [&](const auto& visit) {
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if (moves_[index].motion != nullptr)
                visit(bodies[index], moves_[index].fixed.pose);
        }
    };
    forEachMove([&](Body& body, const BodyPose& pose) {
        body.pose = pose;
        fillEmptyCells(body, pose);
    });
    forEachMove([&](Body& body, const BodyPose& pose) {
        const bool isComplete =
            displacer_.displace(body, BodyTransform(body, pose), computeReach(body, pose), cache_);
        body.failedSearchCount = isComplete ? 0 : (body.failedSearchCount + 1) % kSearchPeriod;
    });
}

void BodyWorld::markOwnedCells() {
    for (const Body& body : state_.bodies) {
        if (!body.pose || body.removal == BodyRemoval::KeepsCells)
            continue;
        const BodyTransform transform(body, *body.pose);
        for (const BodyCell& cell : body.cells) {
            if (const auto index = cache_.find(transform.apply(cell));
                cell.isPlaced && TileCache::isFetched(index))
                cache_.setOwned(index);
        }
    }
}

SandBodyUpdate BodyWorld::update(std::span<const SandBodyMotion> motions) {
    if (state_.isAwaitingTick)
        fail(ErrorCode::InvalidState,
             "the bodies were already updated for the next tick; call tick() or submit() first");
    convertMotions(motions);
    const SandBodySettings& settings = state_.settings;
    std::vector<Body>& bodies = state_.bodies;
    if (!terrain_ && (settings.outlines || settings.maxPieceCells > 0))
        terrain_.emplace(reader_.getParams());
    for (const Body& body : bodies) {
        if (terrain_ && body.pose && body.removal == BodyRemoval::KeepsCells)
            terrain_->markStale(reader_.getParams(), computeBounds(body, *body.pose));
    }
    fetchTiles();

    state_.isAwaitingTick = true;
    moveBodies();
    markOwnedCells();
    cache_.appendWrites(state_.writes);
    reports_.clear();
    const FixedSettings fixedSettings = toFixedSettings(settings);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        Body& body = bodies[index];
        if (body.removal != BodyRemoval::None)
            continue;
        reports_.push_back(makeBodyReport(body, settings));
        body.hasNewShape = false;
        if (const auto& [motion, fixed] = moves_[index]; motion != nullptr)
            setForces(reports_.back(), forceSolver_.solve(body, fixed, fixedSettings, cache_),
                      *motion, settings);
    }
    // Moving a body leaves the storage of its boxes where it is.
    std::erase_if(bodies, [](const Body& body) { return body.removal != BodyRemoval::None; });

    const std::size_t firstPiece = bodies.size();
    updateTerrain();
    return {.bodies = reports_,
            .pieces = std::span(reports_).subspan(firstPiece),
            .outlines = terrain_ && settings.outlines ? terrain_->traceOutlines()
                                                      : std::span<const SandOutline>(),
            .replacesAllOutlines = std::exchange(replacesAllOutlines_, false)};
}

void BodyWorld::updateTerrain() {
    if (!terrain_)
        return;
    state_.hasTerrain = true;
    terrain_->scan(cache_, state_.settings, set_.materials.size());
    const std::size_t firstPiece = state_.bodies.size();
    if (state_.settings.maxPieceCells > 0)
        terrain_->extractPieces(state_.settings, state_.bodies);
    for (Body& piece : std::span(state_.bodies).subspan(firstPiece)) {
        piece.id = state_.nextId++;
        reports_.push_back(makeBodyReport(piece, state_.settings));
        piece.hasNewShape = false;
    }
    // Until the next tick, these tiles of the grid hold the bodies at their previous poses.
    for (const SandRect& rect : state_.writes.rects)
        terrain_->markStale(getStoredTileOfCell(cache_.grid(), rect.x, rect.y));
}

void BodyWorld::finishSubmission(const WordConverter* converter) {
    state_.isAwaitingTick = false;
    state_.writes.rects.clear();
    state_.writes.words.clear();
    if (converter == nullptr)
        return;
    for (Body& body : state_.bodies) {
        for (BodyCell& cell : body.cells)
            cell.word = converter->convert(cell.word);
    }
}

void BodyWorld::recordTick(const SandTick& tick) {
    if (tick.tick <= recordedTick_)
        return;
    recordedTick_ = tick.tick;
    if (terrain_)
        terrain_->recordTick(reader_.getParams(), tick);
}

void BodyWorld::copyState(BodyState& state) const {
    state = state_;
    if (terrain_)
        terrain_->copyBaselines(state.baselines);
}

void BodyWorld::markBodyTilesStale() {
    for (const Body& body : state_.bodies) {
        if (terrain_ && body.pose)
            terrain_->markStale(reader_.getParams(), computeBounds(body, *body.pose));
    }
}

void BodyWorld::markStale(std::uint32_t storedTile) {
    if (terrain_)
        terrain_->markStale(storedTile);
}

void BodyWorld::restore(const BodyState& state, std::uint64_t tick, bool replacesAllTiles) {
    recordedTick_ = tick;
    configure(state.settings);
    if (replacesAllTiles || !state.hasTerrain) {
        terrain_.reset();
        replacesAllOutlines_ = true;
    }
    // A piece becomes a body, and a body becomes terrain, without any change to the grid.
    markBodyTilesStale();
    state_ = state;
    state_.baselines.clear();
    if (!state.hasTerrain)
        return;
    markBodyTilesStale();
    Terrain& terrain = terrain_ ? *terrain_ : terrain_.emplace(reader_.getParams());
    moves_.assign(state_.bodies.size(), {});
    fetchTiles();
    markOwnedCells();
    terrain.scan(cache_, state_.settings, set_.materials.size());
    terrain.setBaselines(state.baselines);
}

void BodyWorld::shrinkToFit() {
    cache_ = {};
    displacer_ = {};
    writeBuffers_.clear();
}

std::uint64_t BodyWorld::getHeapBytes() const {
    std::uint64_t bytes = cache_.getHeapBytes() + displacer_.getHeapBytes() +
                          forceSolver_.getHeapBytes() + (terrain_ ? terrain_->getHeapBytes() : 0) +
                          getCapacityBytes(state_.bodies, state_.writes.words, moves_, reports_);
    for (const Body& body : state_.bodies)
        bytes += getCapacityBytes(body.cells, body.boxes);
    for (const auto& words : writeBuffers_)
        bytes += getCapacityBytes(*words);
    return bytes;
}

} // namespace wildfire::sand
