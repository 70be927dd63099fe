#include "viewer/fire/colony_panel.hpp"

#include "colony/markers.hpp"
#include "colony/report.hpp"
#include "viewer/fire/brushes.hpp"
#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace wildfire::viewer {
namespace {

enum class ColonyTool { Berm, Fan, Crew, Crops, Forestry, Unmark };

/// In the order of ColonyTool.
constexpr std::array<Tool, 6> kColonyTools = {{
    {"Berm",
     "Drag to raise a wall of earth, one cell thick",
     Icon::Berm,
     {204, 150, 96},
     ToolMode::Drag},
    {"Fan",
     "Drag from its position in the direction to blow smoke",
     Icon::Wind,
     {150, 225, 240},
     ToolMode::Drag},
    {"Crew",
     "Click to muster a crew of the kind chosen under Colony",
     Icon::Bell,
     {255, 110, 100},
     ToolMode::Click},
    {"Crops", "Drag over crops to have them fertilised with ash", Icon::Wheat, {240, 208, 90}},
    {"Forestry",
     "Drag over trees and bushes to have them fertilised",
     Icon::Sapling,
     {96, 214, 150}},
    {"Unmark", "Drag to stop fertilising", Icon::Cross, {190, 194, 204}},
}};

constexpr int kMinFanDragCells = 3; ///< The shortest drag that sets a fan's direction.

struct AlertStyle {
    const char* title;
    Icon icon;
    ImU32 colour;
};

/// In the order of Alert::Kind.
constexpr std::array<AlertStyle, 5> kAlerts = {{
    {"Fire", Icon::Flame, colours::kAccent},
    {"Buildings closed", Icon::BrokenHouse, colours::kError},
    {"Plants and goods lost", Icon::DeadTree, IM_COL32(226, 186, 130, 255)},
    {"Creatures in danger", Icon::Beaver, IM_COL32(255, 222, 60, 255)},
    {"Ash", Icon::AshHeap, IM_COL32(190, 200, 210, 255)},
}};

const AlertStyle& getStyle(const Alert& alert) {
    return kAlerts[static_cast<std::size_t>(alert.kind)];
}

void drawBadge(const AlertStyle& style, ImVec2 centre, float radius) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius, withOpacity(colours::kBar, 0.9F));
    list.AddCircle(centre, radius, style.colour, 0, px(1.5F));
    drawIcon(style.icon, centre, 0.62F * radius, style.colour);
}

/// Reserves space at the start of a line, and returns its centre.
ImVec2 reserveBullet() {
    const ImVec2 size = {px(18), ImGui::GetTextLineHeight()};
    const ImVec2 centre = ImGui::GetCursorScreenPos() + size * 0.5F;
    ImGui::Dummy(size);
    ImGui::SameLine();
    return centre;
}

void showCounter(const char* label, std::uint64_t value) {
    showValueRow(label, formatWithCommas(value));
}

void showAlerts(const colony::Report& report, const Grid& grid) {
    showHeading("Alerts");
    if (report.openAlerts.empty())
        showHint("All is quiet.");
    for (const Alert& alert : report.openAlerts) {
        const AlertStyle& style = getStyle(alert);
        const Position position = grid.position(alert.cell);
        drawIcon(style.icon, reserveBullet(), px(8), style.colour);
        showText(style.title);
        showTooltip("At " + std::to_string(position.x) + ", " + std::to_string(position.y) +
                    ", since tick " + formatWithCommas(alert.firstTick));
        showTextAtRight(formatWithCommas(alert.count), colours::kDimText);
    }
}

void showDamage(const colony::Report& report) {
    showHeading("Damage");
    for (const colony::ReportLine& line : colony::formatReport(report)) {
        showText(line.label, colours::kText, Font::Small);
        ImGui::SameLine(px(74));
        showHint(line.text);
    }
}

void showFields(const ConsequenceCounters& counters) {
    showHeading("Fertilising");
    showCounter("Crop cells marked", counters.cropDesignations);
    showCounter("Forestry cells marked", counters.forestryDesignations);
    showCounter("Pending", counters.pendingCells);
    showCounter("Applied", counters.appliedCells);
    showCounter("Ash used", counters.consumedGoods);
    showCounter("Skipped: no ash in store", counters.skippedNoGoods);
    showCounter("Skipped: nothing to grow", counters.skippedNoGrowable);
    showCounter("Blocked by tainted ash", counters.contaminatedAshBlocked);
}

void showCreatureLegend() {
    showHeading("Creatures");
    for (const colony::AppearanceInfo& look : colony::listAppearances()) {
        ImGui::GetWindowDrawList()->AddCircleFilled(reserveBullet(), px(5),
                                                    packColour(look.colour));
        showText(look.name, colours::kDimText);
    }
}

void showRegrowth(Session& session) {
    constexpr int kMaxSliderTicks = 3000;
    showHeading("Regrowth");
    int ticks = session.colony()->state().regrowth.ticks;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (showSlider("Regrowth", ticks, 0, kMaxSliderTicks,
                   ticks > 0 ? formatWithCommas(ticks) + " ticks" : "Off"))
        session.queueCommand(colony::SetRegrowth{ticks});
    showTooltip("How long a burnt plant takes to grow again; ash shortens it");
}

} // namespace

std::span<const Tool> ColonyPanel::tools() {
    return kColonyTools;
}

bool ColonyPanel::applyTool(Session& session, const ToolEvent& event, Position from,
                            Notifier& notifier) {
    const colony::Column position = {event.cell.x, event.cell.y};
    const auto tool = static_cast<ColonyTool>(event.tool);
    if (tool == ColonyTool::Berm)
        return session.applyCommand(colony::RaiseBerm{{from.x, from.y}, position}) > 0;

    if (tool == ColonyTool::Fan)
        return dragFan(session, event, notifier);

    if (tool == ColonyTool::Crew) {
        const int enlisted = session.applyCommand(colony::FormSquad{role_, position});
        notifier.reportSuccess(enlisted > 0 ? "Enlisted a crew of " + formatWithCommas(enlisted)
                                            : "No adult is free; make another crew smaller first");
        return enlisted > 0;
    }

    Designation designation = Designation::None;
    if (tool != ColonyTool::Unmark)
        designation = tool == ColonyTool::Crops ? Designation::Crops : Designation::Forestry;
    const auto [corner, size] = getStrokeBox(
        {.from = from, .to = event.cell, .radius = event.radius}, session.fire()->grid());
    session.applyCommand(colony::Designate{{corner.x, corner.y},
                                           {corner.x + size.width - 1, corner.y + size.height - 1},
                                           designation});
    return true;
}

bool ColonyPanel::dragFan(Session& session, const ToolEvent& event, Notifier& notifier) {
    if (!event.continues)
        fanPosition_ = {event.cell.x, event.cell.y};
    if (!fanPosition_)
        return false;
    const colony::Column position = *fanPosition_;
    const int east = event.cell.x - position.x;
    const int north = event.cell.y - position.y;
    if (std::max(std::abs(east), std::abs(north)) < kMinFanDragCells)
        return false;

    using enum colony::Facing;
    colony::Facing facing = north > 0 ? North : South;
    if (std::abs(east) > std::abs(north))
        facing = east > 0 ? East : West;
    fanPosition_.reset();
    const bool isBuilt = session.applyCommand(colony::BuildFan{position, facing}) > 0;
    notifier.reportSuccess(isBuilt ? "Built a fan"
                                   : "There is no free, level ground for a fan there");
    return isBuilt;
}

void ColonyPanel::show(Session& session) {
    const colony::Report report = colony::makeColonyReport(*session.colony());
    showCrews(session);
    showAlerts(report, session.fire()->grid());
    showDamage(report);
    showFields(report.counters);
    showRegrowth(session);
    showCreatureLegend();
}

void ColonyPanel::showCrews(Session& session) {
    struct Kind {
        const char* name;
        CrewRole role;
        int colony::SetCrews::* size;
    };
    constexpr std::array<Kind, 3> kKinds = {{
        {"Wardens", CrewRole::Warden, &colony::SetCrews::wardens},
        {"Buckets", CrewRole::Bucket, &colony::SetCrews::buckets},
        {"Stampers", CrewRole::Stamper, &colony::SetCrews::stampers},
    }};

    showHeading("Crews");
    const auto adults = static_cast<int>(
        std::ranges::count(session.colony()->state().agents, false, &colony::Agent::isChild));
    if (adults == 0) {
        showHint("Nobody lives here.");
        return;
    }
    colony::SetCrews crews = session.colony()->crews();
    for (const Kind& kind : kKinds) {
        if (showChoiceButton(kind.name, role_ == kind.role, px(96)))
            role_ = kind.role;
        showTooltip("Have the Crew tool muster these");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        int desired = crews.*kind.size;
        const int maxSize = adults - crews.total() + desired;
        if (showSlider(kind.name, desired, 0, adults) &&
            std::min(desired, maxSize) != crews.*kind.size) {
            crews.*kind.size = std::min(desired, maxSize);
            session.queueCommand(crews);
        }
    }
}

void drawAlertMarks(const colony::Colony& colony, const ViewportState& view) {
    std::array<int, kAlerts.size()> counts = {};
    for (const Alert& alert : colony.world().alerts()) {
        const auto kind = static_cast<std::size_t>(alert.kind);
        ++counts[kind];
        const Vector3 top = getCellTop(colony.fire().grid().position(alert.cell));
        const std::optional<ScreenPoint> point = view.camera.project(top, view.area.resolution());
        if (!point)
            continue;
        // Each kind has its own offset, because several alerts are often raised at one cell.
        const ImVec2 foot = {view.area.left + point->x, view.area.top + point->y};
        const ImVec2 badge = foot + px(30 * (static_cast<float>(kind) - 2), -46);
        ImGui::GetWindowDrawList()->AddLine(foot, badge, getStyle(alert).colour, px(1));
        drawBadge(getStyle(alert), badge, px(14));
    }

    ImVec2 centre = {view.area.right() - px(28), view.area.top + px(28)};
    for (std::size_t kind = 0; kind < kAlerts.size(); ++kind) {
        if (counts[kind] == 0)
            continue;
        const std::string label =
            std::string(kAlerts[kind].title) +
            (counts[kind] > 1 ? " (" + formatWithCommas(counts[kind]) + ")" : "");
        ImGui::PushFont(getFont(Font::Small));
        const ImVec2 size = ImGui::CalcTextSize(label.c_str());
        const ImVec2 start = centre - ImVec2(size.x + px(22), size.y / 2);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(start - px(8, 5), {centre.x, start.y + size.y + px(5)},
                           withOpacity(colours::kBar, 0.8F), px(6));
        list.AddText(start, colours::kText, label.c_str());
        ImGui::PopFont();
        drawBadge(kAlerts[kind], centre, px(16));
        centre.y += px(38);
    }
}

} // namespace wildfire::viewer
