#pragma once

#include "sand/gpu/rule_table.hpp"
#include "sand/gpu/storage.hpp"
#include "sand/submission.hpp"

namespace wildfire::sand {

/// A batch of ticks in one command buffer, with its input and report buffers.
class GpuSubmission final : public Submission {
public:
    explicit GpuSubmission(GpuStorage& storage);

    bool finished() override { return commands_.finished(); }
    void wait() override { commands_.wait(); }
    std::span<const SavedTile> getSavedTiles() const override;

private:
    void launch() override;
    void readReport(std::size_t tickIndex, SandTick& tick) const override;
    void readDepartedTiles(Range tiles) override;
    std::uint64_t getBufferBytes() const override {
        return inputs_.size() + reports_.size() + savedList_.buffer.size();
    }

    void fillBuffers();
    void recordTick(std::size_t tickIndex);
    void recordChanges(const TickPlan& tick, TickConstants params);

    /// Runs a paint kernel or a move kernel over the jobs of `pass`.
    void recordJobs(const TickPlan& tick, const gpu::Kernel& kernel, const PaintPass& pass,
                    TickConstants params);
    void recordPlan(TickConstants params, std::uint32_t plannedTick);
    void recordDigest(const TickConstants& params);

    /// The reports of the ticks come first, and then the departed tiles, aligned for a SandWord.
    std::size_t getDepartedOffset() const { return (size() * reportWords_ + 1) / 2 * 2; }
    std::size_t countReportWords() { return getDepartedOffset() + (2 * departedWords().size()); }

    /// Saves tiles for the checkpoints, if there are any, and binds the buffers of `tick` again.
    void recordSave(const TickPlan& tick, const SandParams& grid, std::uint32_t mode,
                    std::uint32_t count, std::uint32_t offset = 0);
    void bind(const GpuRuleTable& rules);

    GpuStorage& storage_;
    std::uint32_t planGroups_;
    std::uint32_t reportWords_; ///< Per tick: awake counts, changed bits and digest.

    KernelPointer renumber_; ///< Each is null until a tick has needed it.
    KernelPointer move_;
    gpu::Buffer inputs_;
    gpu::Buffer reports_;
    GpuTileList savedList_; ///< reservedSlots(), and then how many of them were used.
    gpu::Commands commands_;
};

} // namespace wildfire::sand
