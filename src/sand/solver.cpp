#include "sand/solver.hpp"

#include "sand/bodies/body_world.hpp"
#include "sand/bodies/word_converter.hpp"
#include "sand/cpu/storage.hpp"

#if WILDFIRE_WITH_VULKAN
#include "gpu/context.hpp"
#include "sand/gpu/storage.hpp"
#endif

namespace wildfire::sand {
namespace {

std::shared_ptr<Storage> createStorage(const Device& device, const SandSettings& settings,
                                       [[maybe_unused]] std::uint64_t tick,
                                       const RowSource& source) {
#if WILDFIRE_WITH_VULKAN
    if (device.info().backend == Backend::Vulkan)
        return std::make_shared<GpuStorage>(gpu::getContext(device), settings, tick, source);
#endif
    return std::make_shared<CpuStorage>(cpu::getContext(device), settings, source);
}

} // namespace

Solver::Solver(const Device& device, SandSettings settings, std::uint64_t tick,
               const RowSource& source)
    : device_(device),
      settings_(std::move(settings)),
      hasWindow_(settings_.worldOrigin.has_value()),
      tickCount_(tick),
      storage_(createStorage(device, settings_, tick, source)),
      rules_(storage_->compileRules(settings_.materials)),
      paints_(tick + 1),
      ruleTables_(tick + 1),
      effects_(tick + 1),
      newestMaterialCount_(settings_.materials.materials.size()),
      currentMaterialCount_(settings_.materials.materials.size()),
      checkpoints_(*storage_, storage_->getStoredTileCount()),
      pipeline_(*this, {.maxTicksInSubmission = SandSim::kMaxTicksInSubmission}) {}

void Solver::queue(std::span<const SandStroke> strokes, Schedule when) {
    const std::size_t materialCount = getQueueableMaterialCount();
    for (const SandStroke& stroke : strokes)
        validateStroke(stroke, materialCount);
    paints_.push(strokes.size(), [&](std::size_t index) { return Paint{strokes[index]}; }, when);
}

void Solver::validateWrite(const SandRect& rect, std::size_t valueCount) const {
    validateRect(rect, settings_.width, settings_.height);
    if (valueCount != getCellCount(rect))
        fail(ErrorCode::InvalidArgument, "a rectangle of {}x{} needs {} cells, and {} were given",
             rect.width, rect.height, getCellCount(rect), valueCount);
}

void Solver::queueRect(const SandRect& rect, std::span<const SandId> cells, Schedule when) {
    validateWrite(rect, cells.size());
    validateMaterials(rect, cells, getQueueableMaterialCount());
    const Paint paint = makeWritePaint(PaintKind::MaterialWrite, rect, std::as_bytes(cells));
    paints_.push({&paint, cells.empty() ? 0U : 1U}, when);
}

void Solver::queueWords(const SandRect& rect, std::span<const SandWord> words, Schedule when) {
    validateWrite(rect, words.size());
    validateWords(rect, words, getQueueableMaterialCount());
    const Paint paint = makeWritePaint(PaintKind::WordWrite, rect, std::as_bytes(words));
    paints_.push({&paint, words.empty() ? 0U : 1U}, when);
}

void Solver::queueEffect(const SandEffect& effect, Schedule when) {
    validateEffect(effect);
    effects_.push({&effect, 1}, when);
}

void Solver::queueWindowMove(SandPoint worldOrigin, Schedule when) {
    validateWindowMove(worldOrigin, hasWindow_);
    const Paint paint = makeMovePaint(worldOrigin);
    paints_.push({&paint, 1}, when);
}

void Solver::queue(const SandMaterials& set, Schedule when) {
    const RuleTablePointer rules = storage_->compileRules(set);
    ruleTables_.push({&rules, 1}, when);
    newestMaterialCount_ = set.materials.size();
}

std::vector<SandId> Solver::readCells(const SandRect& rect) {
    const SandRect inside = clipReadRect(rect, storage_->getParams());
    if (const auto prefetched = prefetcher_.read(*storage_, rect); !prefetched.empty())
        return {prefetched.begin(), prefetched.end()};
    std::vector<SandId> cells;
    cells.reserve(getCellCount(rect));
    storage_->readMaterials({&inside, 1}, cells);
    cells.resize(getCellCount(rect));
    padWithWall<SandId>(rect, inside, cells.data(), cells.data());
    return cells;
}

std::vector<SandWord> Solver::readWords(const SandRect& rect) const {
    const SandRect inside = clipReadRect(rect, storage_->getParams());
    std::vector<SandWord> words;
    words.reserve(getCellCount(rect));
    storage_->read(inside, [&](auto row, auto states) { appendWords(words, row, states); });
    words.resize(getCellCount(rect));
    padWithWall<SandWord>(rect, inside, words.data(), words.data());
    return words;
}

std::span<const SandRectCells> Solver::readRects(std::span<const SandRect> rects) {
    const std::span<const SandRectCells> results = rectReader_.read(*storage_, rects);
    pipeline_.recordLoad(rectReader_.getLoadBytes());
    return results;
}

std::span<const SandRectCells> Solver::readTiles(const SandTiles& tiles) {
    if (tiles.width != settings_.width || tiles.height != settings_.height)
        fail(ErrorCode::InvalidArgument, "the tiles are of a {}x{} grid, but the solver has {}x{}",
             tiles.width, tiles.height, settings_.width, settings_.height);
    tileRects_.clear();
    appendTileRects(tiles, tileRects_);
    return readRects(tileRects_);
}

std::unique_ptr<Submission> Solver::createSubmission() {
    return storage_->createSubmission();
}

void Solver::takeInputs(TickInputs& inputs) {
    ruleTables_.take(inputs.ruleTables);
    paints_.take(inputs.paints);
    effects_.take(inputs.effects);
}

void Solver::restoreInputs(TickInputs& inputs) {
    ruleTables_.putBack(inputs.ruleTables);
    paints_.putBack(inputs.paints);
    effects_.putBack(inputs.effects);
}

void Solver::shrinkToFit() {
    ruleTables_.shrinkToFit();
    paints_.shrinkToFit();
    effects_.shrinkToFit();
    rectReader_ = {};
    if (bodies_)
        bodies_->shrinkToFit();
    releaseStorage(tileRects_);
}

std::uint64_t Solver::getInputBytes(const TickInputs& inputs) const {
    return getCapacityBytes(inputs.paints, inputs.ruleTables, inputs.effects);
}

void Solver::startTicks(Submission& submission, std::span<TickInputs> inputs) {
    RuleTablePointer newest;
    for (const TickInputs& changes : inputs) {
        if (!changes.ruleTables.empty())
            newest = changes.ruleTables.back().change;
        if (newest && newest->usesState())
            storage_->createStates();
    }
    // The copy can throw, so it precedes the submission.
    std::optional<SandMaterials> newSet;
    if (newest)
        newSet = *newest->materials();
    std::optional<WordConverter> converter;
    if (newest && bodies_)
        converter.emplace(*rules_, *newest);

    const Submission::Start start = {
        .tick = tickCount_ + 1,
        .grid = storage_->getParams(tickCount_),
        .hasWindow = hasWindow_,
        .rules = rules_,
        .isFirstSubmission = !hasSubmitted_,
        .isBlocking = pipeline_.isStartingBlockingTick(),
        .epoch = checkpoints_.prepareSubmission(inputs.size(), pipeline_.activeSubmissions()),
        .awakeTileCount = awakeTileCount_};
    auto& firstPaints = inputs.front().paints;
    const std::size_t bodyWriteCount =
        bodies_ ? bodies_->prependWrites(inputs.front(), *rules_) : 0;
    try {
        submission.start(start, inputs);
    } catch (...) {
        firstPaints.erase(firstPaints.begin(),
                          firstPaints.begin() + static_cast<std::ptrdiff_t>(bodyWriteCount));
        throw;
    }
    if (bodies_)
        bodies_->finishSubmission(converter ? &*converter : nullptr);
    tickCount_ += inputs.size();
    if (hasWindow_)
        storage_->setWorldOrigin(settings_.worldOrigin.emplace(submission.getLastWorldOrigin()));
    hasSubmitted_ = true;
    awakeTileCount_.reset();
    prefetcher_.invalidate();
    if (newSet) {
        rules_ = std::move(newest);
        settings_.materials = std::move(*newSet);
        currentMaterialCount_ = settings_.materials.materials.size();
    }
}

SandTick Solver::readTick(const Submission& submission, std::size_t tickIndex) {
    pipeline_.activeSubmissions().front()->finishDepartures(tickIndex);
    const SandTick tick = submission.readTick(tickIndex);
    if (bodies_)
        bodies_->recordTick(tick);
    if (tick.tick == tickCount_) {
        awakeTileCount_ = tick.awakeTiles;
        if (device_.info().backend == Backend::Vulkan)
            prefetcher_.setChangedTiles(tick.changed);
    }
    if (tickIndex + 1 == submission.size())
        checkpoints_.collect(*pipeline_.activeSubmissions().front());
    return tick;
}

State Solver::state() const {
    State state = {.settings = settings_, .tick = tickCount_};
    state.words.reserve(getCheckedCellCount(settings_));
    state.states.reserve(rules_->usesState() ? state.words.capacity() : 0);
    storage_->read({0, 0, settings_.width, settings_.height}, [&](auto row, auto states) {
        state.words.insert(state.words.end(), row.begin(), row.end());
        if (rules_->usesState())
            state.states.insert(state.states.end(), states.begin(), states.end());
    });
    effects_.copyTo(state.effects);
    paints_.copyTo(state.paints);
    copyBodies(state.bodies);
    ruleTables_.forEach([&](const RuleTablePointer& rules, Schedule when) {
        state.sets.emplace_back(*rules->materials(), when);
    });
    return state;
}

SandMemory Solver::memory() const {
    return {.state = storage().bytes(),
            .tables = rules_->bytes(),
            .transfers = pipeline_.sumOverSubmissions(&Submission::bytes) +
                         pipeline_.getInputBytes() + paints_.getHeapBytes() +
                         effects_.getHeapBytes() + getCapacityBytes(tileRects_) +
                         rectReader_.getHeapBytes() + prefetcher_.getHeapBytes() +
                         ruleTables_.getHeapBytes() + (bodies_ ? bodies_->getHeapBytes() : 0),
            .checkpoints = storage().getSlotBytes()};
}

} // namespace wildfire::sand
