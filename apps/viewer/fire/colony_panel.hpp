// The colony's tools, its tab and its alerts.
#pragma once

#include "viewer/adapter.hpp"

namespace wildfire::viewer {

class ColonyPanel {
public:
    static std::span<const Tool> tools();

    /// `event.tool` indexes tools(), and `from` is the stroke's previous cell. Returns whether the
    /// colony changed.
    bool applyTool(Session& session, const ToolEvent& event, Position from, Notifier& notifier);

    void show(Session& session);

private:
    bool dragFan(Session& session, const ToolEvent& event, Notifier& notifier);
    void showCrews(Session& session);

    CrewRole role_ = CrewRole::Bucket;          ///< The role that the Crew tool enlists.
    std::optional<colony::Column> fanPosition_; ///< The start of a drag that has built no fan yet.
};

/// Draws an icon over each open alert, and a count of each kind in a corner.
void drawAlertMarks(const colony::Colony& colony, const ViewportState& view);

} // namespace wildfire::viewer
