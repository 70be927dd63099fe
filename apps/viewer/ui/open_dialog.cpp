#include "viewer/ui/open_dialog.hpp"

#include "viewer/ui/widgets.hpp"

#include <algorithm>

namespace wildfire::viewer {

void OpenDialog::open() {
    isOpening_ = true;
    typed_ = {};
    enter(directory_);
}

void OpenDialog::enter(const Path& directory) {
    namespace fs = std::filesystem;
    std::error_code error;
    const Path canonicalPath = fs::canonical(directory, error);
    directory_ = error ? directory : canonicalPath;
    entries_.clear();
    for (fs::directory_iterator entry(directory_, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const bool isFile = !entry->is_directory(error);
        const bool isKnown =
            std::ranges::count(catalog_.extensions, getLowerCaseExtension(name)) > 0;
        if (!name.starts_with('.') && (!isFile || isKnown))
            entries_.push_back({isFile, name});
    }
    std::ranges::sort(entries_);
    entries_.insert(entries_.begin(), {.name = ".."});
}

std::optional<OpenRequest> OpenDialog::showScenarios() const {
    std::optional<OpenRequest> selected;
    showHeading("SCENARIOS");
    for (const Scenario& scenario : catalog_.scenarios) {
        if (ImGui::Selectable(scenario.name.c_str()))
            selected = scenario;
        showTooltip(scenario.description);
    }
    return selected;
}

std::optional<OpenRequest> OpenDialog::showFiles() {
    std::optional<Path> picked;
    showHeading("FILES");
    showHint(directory_.string());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colours::kInset);
    // A child window with a border is padded in every version of ImGui; this one's is transparent.
    ImGui::PushStyleColor(ImGuiCol_Border, ImU32{0});
    ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()}, true);
    for (const Entry& entry : entries_) {
        ImGui::PushID(&entry);
        if (ImGui::Selectable("##entry"))
            picked = directory_ / entry.name;
        ImGui::PopID();
        ImGui::SameLine();
        showText(entry.isFile ? entry.name : entry.name + "/",
                 entry.isFile ? colours::kText : colours::kDimText);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor(2);

    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (ImGui::InputTextWithHint("##path", "Or type a path and press Enter", typed_.data(),
                                 typed_.size(), ImGuiInputTextFlags_EnterReturnsTrue))
        picked = directory_ / typed_.data();

    std::error_code ignored;
    if (!picked || !std::filesystem::is_directory(*picked, ignored))
        return picked;
    typed_ = {};
    enter(*picked);
    return std::nullopt;
}

std::optional<OpenRequest> OpenDialog::show() {
    if (std::exchange(isOpening_, false))
        ImGui::OpenPopup("Open");
    if (!beginDialog("Open", px(680, 430)))
        return std::nullopt;

    const float footer = ImGui::GetFrameHeightWithSpacing() + px(4);
    ImGui::BeginChild("scenarios", {px(200), -footer});
    std::optional<OpenRequest> selected = showScenarios();
    ImGui::EndChild();
    ImGui::SameLine(0, px(16));
    ImGui::BeginChild("files", {0, -footer});
    if (std::optional<OpenRequest> file = showFiles())
        selected = std::move(file);
    ImGui::EndChild();

    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    showText("You can also drop a file on the window.", colours::kDimText, Font::Small);
    ImGui::SameLine();
    endDialog("Cancel", selected.has_value());
    return selected;
}

} // namespace wildfire::viewer
