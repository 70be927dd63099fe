// Damage statistics of a colony, as numbers and as text.
#pragma once

#include "colony/colony.hpp"

namespace wildfire::colony {

struct Report {
    Census census;
    Statistics statistics;
    ConsequenceCounters counters;
    std::map<std::string, std::uint64_t> goodsLost;
    SetCrews crews;
    std::uint64_t buildingsClosedNow = 0;
    std::uint64_t buildingsRuinedNow = 0; ///< With 100% damage.
    std::uint64_t creaturesHurtNow = 0;
    std::uint64_t plantsRegrowingNow = 0;
    std::uint64_t plantsRegrown = 0;
    std::vector<Alert> openAlerts;
};

Report makeColonyReport(const Colony& colony);

struct ReportLine {
    std::string label;
    std::string text;
};

/// One line for each subject that has nonzero counts.
std::vector<ReportLine> formatReport(const Report& report);

} // namespace wildfire::colony
