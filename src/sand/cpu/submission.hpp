#pragma once

#include "sand/cpu/storage.hpp"
#include "sand/submission.hpp"

namespace wildfire::sand {

/// A batch of ticks as one job of a CpuStorage's queue, with their reports.
class CpuSubmission final : public Submission, private cpu::Job {
public:
    explicit CpuSubmission(CpuStorage& storage) : Submission(storage), storage_(storage) {}
    ~CpuSubmission() override { storage_.jobs().remove(*this); }

    bool finished() override { return storage_.jobs().poll(*this); }
    void wait() override { storage_.jobs().wait(*this); }
    std::span<const SavedTile> getSavedTiles() const override {
        return reservedSlots().first(savedTileCount_);
    }

private:
    struct Report {
        std::span<const std::uint32_t> changedBits;
        std::uint32_t awakeTiles = 0;
        std::optional<Digest> digest;
    };

    void launch() override;
    void readReport(std::size_t tickIndex, SandTick& tick) const override;
    std::uint64_t getBufferBytes() const override {
        return changedBits_.sizeBytes() + getCapacityBytes(reports_);
    }

    /// Throws only before it has changed anything.
    void run() override;

    CpuStorage& storage_;
    std::vector<Report> reports_;
    std::size_t savedTileCount_ = 0;

    /// A bitmap of zeros, which the ticks without changes share, and then one for each tick.
    cpu::ZeroedArray<std::uint32_t> changedBits_;
};

} // namespace wildfire::sand
