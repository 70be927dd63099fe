// A batch of ticks in one command buffer, with its input and report buffers.
#pragma once

#include "forest/archive.hpp"
#include "forest/passes.hpp"
#include "runtime/change_queue.hpp"

#include <functional>

namespace wildfire::forest {

/// What the queue held for one tick.
using TickInputs = ChangeQueue<ForestChange>::Entries;

/// The tick count, and the external forcing that earlier changes left in effect.
struct Forcing {
    std::uint64_t tick = 0;
    ForestWind wind = {};
    std::vector<ActiveBurner> burners = {};
    ForestWeather weather = {};
};

/// Reused with its memory, so steady ticks allocate nothing.
class Submission {
public:
    explicit Submission(const SolverResources& resources);

    /// Submits one tick per element of `inputs`, and advances `forcing` past them.
    void start(std::span<const TickInputs> inputs, Forcing& forcing, const SubstepStages& stages);

    /// Records commands other than ticks, with one report, and submits them.
    void startCommands(const std::function<void(Passes&)>& record);

    /// As startCommands(), and waits.
    void runBlocking(const std::function<void(Passes&)>& record);

    bool finished() { return current_->commands.finished(); }
    void wait() { current_->commands.wait(); }

    std::size_t size() const { return changeEnds_.size(); }
    std::uint64_t getTickNumber(std::size_t index) const { return firstTick_ + index; }
    std::span<const ForestChange> getChanges(std::size_t index) const;

    /// Valid once finished() is true.
    std::span<const std::uint32_t> getReport(std::size_t index) const;
    std::optional<double> microsecondsPerTick() const;

    std::uint64_t bytes() const {
        return editBuffer_.size() + reports_.size() +
               getCapacityBytes(plans_, changes_, changeEnds_, edits_);
    }

    std::uint64_t getLoadBytes() const { return getSizeBytes(changes_, edits_); }

private:
    /// A command buffer and its cache key. A submission with an equal key resubmits it.
    struct Recording {
        explicit Recording(gpu::Context& context) : commands(context) {}

        std::vector<SubstepPlan> plans;
        const SubstepStages* stages = nullptr; ///< Null until recording has succeeded.
        long version = 0;
        gpu::Commands commands;
    };

    void clear();
    void addTick(const TickInputs& inputs, Forcing& forcing);
    void addSubstep(std::span<const TickInputs::value_type> inputs, std::uint32_t index,
                    Forcing& forcing);
    void addBurners(std::vector<ActiveBurner>& burners);
    void fillBuffers(std::size_t reports);
    Passes beginRecording(gpu::Recording kind);
    void recordAndSubmit(const SubstepStages& stages);

    SolverResources resources_;
    std::uint64_t firstTick_ = 0;
    std::vector<SubstepPlan> plans_;
    std::vector<ForestChange> changes_;
    std::vector<std::size_t> changeEnds_;
    std::vector<Edit> edits_;
    gpu::Buffer editBuffer_;
    gpu::Buffer reports_;
    Recording fromEven_; ///< Odd and even ticks swap their buffers.
    Recording fromOdd_;
    Recording* current_ = &fromEven_;
};

} // namespace wildfire::forest
