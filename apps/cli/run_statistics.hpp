#pragma once

#include "cli/fire/summary.hpp"
#include "cli/forest/mass_loss.hpp"
#include "cli/water/summary.hpp"
#include "session/session.hpp"

namespace wildfire::cli {

/// Accumulates the per-tick statistics of every solver in a session, and formats them.
class RunStatistics {
public:
    /// `session` must outlive it.
    explicit RunStatistics(Session& session);
    RunStatistics(const RunStatistics&) = delete;
    RunStatistics& operator=(const RunStatistics&) = delete;

    /// Empty without a forest.
    const TotalsHistory& forestHistory() const { return forest_; }

    /// The text beside the progress bar, such as "12 burning".
    std::string formatStatus() const;
    SceneSummary summarize() const;

private:
    void addFire(SceneSummary& summary) const;
    void addWorld(SceneSummary& summary) const;

    const Session& session_;
    FireStatistics fire_;
    TotalsHistory forest_;
    WaterStatistics water_;
    std::uint32_t awakeSandTiles_ = 0;
    std::vector<Subscription> subscriptions_;
};

} // namespace wildfire::cli
