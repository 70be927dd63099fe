// The contract of tick, submit, poll and wait, for every solver. docs/concepts.md describes it.
#pragma once

#include "base/checks.hpp"
#include "runtime/capacity.hpp"
#include "runtime/listeners.hpp"

#include <wildfire/checkpoint.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildfire {

struct TickPipelineSettings {
    int maxTicksInSubmission = 1;

    /// False if the host computes a tick's results, so that tick() need not wait for the device.
    bool tickWaitsForDevice = true;
};

/// A solver's ticks in flight, and its listeners.
///
/// `Inputs` holds the changes dequeued for one tick. A `Submission` is a batch of consecutive
/// ticks, with size() (its tick count) and getLoadBytes() (for ShrinkPolicy). Both are pooled, so
/// steady ticks allocate nothing, and the pools are freed when ShrinkPolicy reports that a burst
/// has ended.
///
/// A submission's destructor waits for the device, so declare the pipeline after every resource
/// that submissions use.
template <typename Tick, typename Inputs, typename Submission>
class TickPipeline {
public:
    using SubmissionPointer = std::unique_ptr<Submission>;

    /// The solver-specific stages. `tickIndex` counts from the submission's first tick.
    class Stages {
    public:
        virtual SubmissionPointer createSubmission() = 0;

        /// Dequeues the next tick's changes, overwriting `inputs`.
        virtual void takeInputs(Inputs& inputs) = 0;

        /// Undoes the last takeInputs.
        virtual void restoreInputs(Inputs& inputs) = 0;

        /// The heap bytes that `inputs` owns.
        virtual std::uint64_t getInputBytes(const Inputs& inputs) const = 0;

        /// Starts one tick for each element of `inputs`. If it throws, the solver and `inputs`
        /// must be unchanged; otherwise it may swap the elements' storage with its own.
        virtual void startTicks(Submission& submission, std::span<Inputs> inputs) = 0;

        /// Whether the oldest tick in flight has its result. Never blocks.
        virtual bool pollTick(Submission& submission, std::size_t tickIndex) = 0;

        /// Blocks until the tick has its result.
        virtual void waitForTick(Submission& submission, std::size_t tickIndex) = 0;

        /// Called once for each tick, in order, and again if it throws. The result's spans may
        /// point into `submission`.
        virtual Tick readTick(const Submission& submission, std::size_t tickIndex) = 0;

        /// Frees the queue and scratch storage that a past burst needed.
        virtual void shrinkToFit() = 0;

    protected:
        ~Stages() = default;
    };

    TickPipeline(Stages& stages, TickPipelineSettings settings)
        : stages_(stages), settings_(settings) {}

    Subscription subscribe(typename Listeners<Tick>::Listener listener) {
        if (!listener)
            fail(ErrorCode::InvalidArgument, "the listener is an empty function");
        return listeners_.add(std::move(listener));
    }

    Subscription subscribeToRestores(RestoreListener listener) {
        if (!listener)
            fail(ErrorCode::InvalidArgument, "the listener is an empty function");
        return restoreListeners_.add(std::move(listener));
    }

    /// Throws InvalidState unless the solver's state may be replaced now.
    void requireRestorable(const char* functionName) const {
        requireOutsideListener(functionName);
        requireNoTickInFlight(functionName);
    }

    void notifyRestored(const RestoreEvent& event) { restoreListeners_.notify(event); }

    /// If it throws after submitting, the next call resumes the same tick.
    Tick tick() {
        requireOutsideListener("tick");
        if (!isBlockingTickInFlight_) {
            requireNoTickInFlight("tick");
            releaseCollected();
            startSubmission(1, true);
        }
        return settings_.tickWaitsForDevice ? wait() : collect();
    }

    /// If it throws, no tick has started and the changes are still queued.
    void submit(int tickCount) {
        requireOutsideListener("submit");
        requireRange("the number of ticks", tickCount, 1, settings_.maxTicksInSubmission);
        startSubmission(tickCount, false);
    }

    std::optional<Tick> poll() {
        requireOutsideListener("poll");
        releaseCollected();
        if (active_.empty() || !stages_.pollTick(*active_.front(), collectedCount_))
            return std::nullopt;
        return collect();
    }

    Tick wait() {
        requireOutsideListener("wait");
        if (ticksInFlight_ == 0)
            fail(ErrorCode::InvalidState, "wait() was called with no tick in flight; submit() one");
        releaseCollected();
        stages_.waitForTick(*active_.front(), collectedCount_);
        return collect();
    }

    /// For Stages::startTicks: whether tick() called it, and is about to wait for the result.
    bool isStartingBlockingTick() const { return isStartingBlockingTick_; }

    int ticksInFlight() const { return ticksInFlight_; }

    /// Reports storage use outside submit, such as a tick's results or a query, to ShrinkPolicy.
    void recordLoad(std::uint64_t loadBytes) { shrinkPolicy_.recordLoad(loadBytes); }

    /// Oldest first. The first may be fully collected. Excludes the one in Stages::startTicks.
    std::span<const SubmissionPointer> activeSubmissions() const { return active_; }

    /// Calls `visit(submission, tickIndex)` for each tick in flight, oldest first. Does not wait.
    template <typename Visit>
    void forEachTickInFlight(const Visit& visit) const {
        std::size_t tickIndex = collectedCount_;
        for (const SubmissionPointer& submission : active_) {
            for (; tickIndex < submission->size(); ++tickIndex)
                visit(*submission, tickIndex);
            tickIndex = 0;
        }
    }

    /// The sum of a member function over the active and pooled submissions.
    std::uint64_t sumOverSubmissions(std::uint64_t (Submission::*getBytes)() const) const {
        std::uint64_t sum = 0;
        for (const auto* submissions : {&pool_, &active_}) {
            for (const SubmissionPointer& submission : *submissions)
                sum += (*submission.*getBytes)();
        }
        return sum;
    }

    /// The heap bytes of the pooled `Inputs`.
    std::uint64_t getInputBytes() const {
        std::uint64_t sum = getCapacityBytes(inputs_);
        for (const Inputs& inputs : inputs_)
            sum += stages_.getInputBytes(inputs);
        return sum;
    }

private:
    void requireOutsideListener(const char* functionName) const {
        if (listeners_.notifying() || restoreListeners_.notifying())
            fail(ErrorCode::InvalidState, "a listener called {}(); it may only read and queue",
                 functionName);
    }

    void requireNoTickInFlight(const char* functionName) const {
        if (ticksInFlight_ > 0)
            fail(ErrorCode::InvalidState,
                 "{}() was called with {} in flight; collect those ticks with poll() or wait() "
                 "first",
                 functionName, ticksInFlight_);
    }

    void startSubmission(int tickCount, bool isBlocking) {
        reserve(tickCount);
        isStartingBlockingTick_ = isBlocking;
        int takenCount = 0;
        try {
            for (; takenCount < tickCount; ++takenCount)
                stages_.takeInputs(inputs_[takenCount]);
            stages_.startTicks(*pool_.back(), std::span(inputs_).first(tickCount));
        } catch (...) {
            while (takenCount > 0)
                stages_.restoreInputs(inputs_[--takenCount]);
            throw;
        }
        active_.push_back(std::move(pool_.back()));
        pool_.pop_back();
        ticksInFlight_ += tickCount;
        isBlockingTickInFlight_ = isBlocking;
        recordLoad(active_.back()->getLoadBytes() + ticksInFlight_ * ShrinkPolicy::kBytesPerTick);
        if (shrinkPolicy_.advanceTicks(tickCount))
            shrinkToFit();
    }

    /// Allocates up front, so that nothing can throw once the device has the ticks.
    void reserve(int tickCount) {
        inputs_.resize(std::max<std::size_t>(inputs_.size(), tickCount));
        if (pool_.empty())
            pool_.push_back(stages_.createSubmission());
        active_.reserve(active_.size() + pool_.size());
        pool_.reserve(active_.size() + pool_.size());
    }

    void shrinkToFit() {
        stages_.shrinkToFit();
        releaseStorage(inputs_);
        pool_.clear();
        oversizedCount_ = active_.size();
    }

    /// The last collected tick's spans point into its submission, so the submission is released
    /// only when the host asks for another tick.
    void releaseCollected() {
        if (active_.empty() || collectedCount_ < active_.front()->size())
            return;
        if (oversizedCount_ > 0)
            --oversizedCount_;
        else
            pool_.push_back(std::move(active_.front()));
        active_.erase(active_.begin());
        collectedCount_ = 0;
    }

    Tick collect() {
        const Tick tick = stages_.readTick(*active_.front(), collectedCount_);
        ++collectedCount_;
        --ticksInFlight_;
        isBlockingTickInFlight_ = false;
        listeners_.notify(tick);
        return tick;
    }

    Stages& stages_;
    TickPipelineSettings settings_;
    Listeners<Tick> listeners_;
    Listeners<RestoreEvent> restoreListeners_;
    ShrinkPolicy shrinkPolicy_;
    std::vector<Inputs> inputs_;
    std::vector<SubmissionPointer> pool_;
    std::vector<SubmissionPointer> active_;
    std::size_t collectedCount_ = 0; ///< Ticks collected from `active_.front()`.
    std::size_t oversizedCount_ = 0; ///< This many of the oldest in `active_` are not pooled again.
    int ticksInFlight_ = 0;
    bool isStartingBlockingTick_ = false;
    bool isBlockingTickInFlight_ = false; ///< tick() submitted a tick and has not collected it.
};

} // namespace wildfire
