#pragma once

#include "cpu/context.hpp"
#include "water/floater_pass.hpp"

namespace wildfire::water {

/// Runs FloaterPass over all floaters, in parallel jobs. No result depends on the thread count.
class FloaterSystem {
public:
    /// A `maxThreadCount` of 0 allows all the threads of `context`.
    FloaterSystem(cpu::Context& context, int maxThreadCount);

    /// The length of each result list.
    struct Counts {
        std::size_t forces = 0;
        std::size_t overlaps = 0;
        std::size_t events = 0;
        std::size_t stamps = 0;
        std::size_t probes = 0;
    };

    struct Result {
        Counts counts;
        std::uint32_t ignoredMoves = 0;
    };

    /// Wakes the workers ahead of a run over `floaters` floaters. Thread-safe.
    void wakeWorkers(std::size_t floaters);

    /// Writes an entry for each move, on the thread that is likely to apply it. Returns whether
    /// all are trivially valid. Thread-safe.
    bool copyMoves(std::span<const FloaterMove> moves, std::uint64_t key,
                   std::span<MoveQueue::Entry> entries) const;

    /// Applies `moves`, runs the pass, and sets `isStamped` for each body that gets a wake. A
    /// non-empty `backup` receives every floater's previous state.
    Result run(WaterObjects& objects, Moves moves, const FloaterInputs& inputs,
               std::span<char> isStamped, std::span<FloaterBackup> backup = {});

    /// Each span must have the length that the last run returned.
    struct OutputSpans {
        std::span<FloaterForce> forces;
        std::span<Overlap> overlaps;
        std::span<Stamp> stamps;
        std::span<Probe> probes;
        std::span<ProbeRequest> requests;
        std::span<WaterEvent> events;
    };

    void gather(const OutputSpans& outputs);
    void appendFlowWakes(std::vector<flow::FlowWake>& wakes) const;

private:
    /// Aligned to avoid false sharing.
    struct alignas(cpu::kCacheLineBytes) Job {
        FloaterResults results;
        std::uint32_t ignoredMoves = 0;
        Counts offsets;
    };

    std::size_t getThreadCount(std::size_t jobCount) const;

    /// Calls `body(jobIndex, passIndex)` for each job.
    template <typename Body>
    void forEachJob(std::size_t jobCount, const Body& body) const;

    /// Whether `isTrue(first, end)` holds for each job's part of the indices below `count`.
    template <typename Predicate>
    bool checkAllJobs(std::size_t count, const Predicate& isTrue) const;

    std::vector<Job> jobs_;
    cpu::ThreadPool& threadPool_;
    std::vector<FloaterPass> passes_; ///< One for each thread.
};

} // namespace wildfire::water
