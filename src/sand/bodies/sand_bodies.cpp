// SandBodies, and the Solver's part in it.
#include "sand/bodies/body_world.hpp"
#include "sand/bodies/word_converter.hpp"
#include "sand/solver.hpp"

namespace wildfire {
namespace sand {

std::size_t BodyWorld::prependWrites(TickInputs& inputs, const RuleTable& rules) {
    const WordWrites& writes = state_.writes;
    if (writes.rects.empty())
        return 0;
    auto buffer = std::ranges::find_if(writeBuffers_,
                                       [](const auto& words) { return words.use_count() == 1; });
    if (buffer == writeBuffers_.end())
        buffer = writeBuffers_.insert(buffer, std::make_shared<std::vector<SandWord>>());
    std::vector<SandWord>& words = **buffer;
    words.reserve(writes.words.capacity());
    words.assign(writes.words.begin(), writes.words.end());
    if (!inputs.ruleTables.empty()) {
        const WordConverter converter(rules, *inputs.ruleTables.back().change);
        for (SandWord& word : words)
            word = converter.convert(word);
    }

    inputs.paints.insert(inputs.paints.begin(), writes.rects.size(), {});
    const SandWord* next = words.data();
    for (std::size_t index = 0; index < writes.rects.size(); ++index) {
        inputs.paints[index].change =
            makeWritePaint(PaintKind::WordWrite, writes.rects[index], {*buffer, next});
        next += getCellCount(writes.rects[index]);
    }
    return writes.rects.size();
}

BodyWorld& Solver::getBodies() {
    if (!bodies_)
        bodies_ = std::make_shared<BodyWorld>(*storage_, settings_.materials);
    return *bodies_;
}

void Solver::recordTicksInFlight() const {
    pipeline_.forEachTickInFlight([&](Submission& submission, std::size_t tickIndex) {
        submission.wait();
        bodies_->recordTick(submission.readTick(tickIndex));
    });
}

SandBodyUpdate Solver::updateBodies(std::span<const SandBodyMotion> motions) {
    BodyWorld& bodies = getBodies();
    recordTicksInFlight();
    const SandBodyUpdate update = bodies.update(motions);
    pipeline_.recordLoad(bodies.getLoadBytes());
    return update;
}

void Solver::copyBodies(std::shared_ptr<BodyState>& state) const {
    if (!bodies_) {
        state.reset();
        return;
    }
    if (bodies_->hasTerrain())
        recordTicksInFlight();
    if (!state)
        state = std::make_shared<BodyState>();
    bodies_->copyState(*state);
}

void Solver::restoreBodies(const BodyState* state,
                           std::optional<std::span<const SavedTile>> tiles) {
    if (state == nullptr) {
        bodies_.reset();
        return;
    }
    BodyWorld& bodies = getBodies();
    for (const SavedTile& saved : tiles.value_or(std::span<const SavedTile>()))
        bodies.markStale(saved.tile);
    bodies.restore(*state, tickCount_, !tiles);
}

} // namespace sand

SandBodies::SandBodies(SandSim& sim) : solver_(&getImpl(sim)) {}

void SandBodies::configure(const SandBodySettings& settings) {
    solver_->getBodies().configure(settings);
}

SandBodySettings SandBodies::settings() const {
    return solver_->getBodies().settings();
}

SandBodyId SandBodies::add(std::span<const SandShape> shapes) {
    return solver_->getBodies().add(shapes, solver_->rules().words());
}

void SandBodies::remove(SandBodyId id, bool keepsCells) {
    solver_->getBodies().remove(id, keepsCells);
}

SandBodyUpdate SandBodies::update(std::span<const SandBodyMotion> motions) {
    return solver_->updateBodies(motions);
}

} // namespace wildfire
