#include "viewer/adapter.hpp"

#include "base/format.hpp"
#include "base/system.hpp"
#include "formats/input_file.hpp"
#include "viewer/play/file_watcher.hpp"
#include "viewer/ui/widgets.hpp"

#include <wildfire/sand/material_file.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::viewer {
namespace {

constexpr double kPollSeconds = 0.1;     ///< Between polls of the materials file and counts.
constexpr int kSandTicksPerSecond = 240; ///< A grain falls about one cell per tick.
constexpr int kSprayPercent = 40;
constexpr std::array kSandOverlays = {Overlay::Temperature};

Pixel getMaterialColour(const SandMaterial& material) {
    const auto [red, green, blue] = material.look.colour;
    return {red, green, blue};
}

Tool makeMaterialTool(const SandMaterial& material) {
    const char* hint = material.phase == SandPhase::Solid
                           ? "Drag to draw it"
                           : "Hold or drag to pour it into empty cells";
    return {material.name.c_str(), hint, Icon::Swatch, getMaterialColour(material)};
}

class SandAdapter : public ViewerAdapter {
public:
    SandAdapter(const LoadedScene& scene, const AdapterContext& context)
        : ViewerAdapter(scene, context), materialsFile_(scene.description->rulesFile) {
        listTools();
        setListeners({.sand = [this](const SandTick& tick) { awakeTiles_ = tick.awakeTiles; }});
    }

    Bounds extent() const override { return findAction(sim()); }
    Bounds getFocusBounds() const override { return extent(); }
    std::span<const Tool> tools() const override { return tools_; }
    std::span<const Overlay> overlays() const override { return kSandOverlays; }

    ViewTraits traits() const override {
        const int side = std::max(sim().width(), sim().height());
        return {.space = ViewSpace::Planar,
                .ticksPerSecond = kSandTicksPerSecond,
                .viewpoint = kFaceOn,
                .brush = {.initialRadius = side / 80,
                          .maxRadius = std::clamp(side / 12, 8, SandStroke::kMaxRadius)},
                .isCheapToDraw = true,
                .firstTool = kSandWall + 1};
    }

    void showTabs(const ViewportState& /*view*/) override {
        showTab("Sand", [&] {
            showField();
            showMaterialsFile();
            showCounts();
        });
    }

    void draw(Renderer& renderer, const RenderOptions& options) override {
        renderer.submit(sim(), options);
    }

    bool refresh() override {
        if (secondsSince(lastPollTime_) < kPollSeconds)
            return false;
        lastPollTime_ = Clock::now();
        if (std::exchange(areCountsVisible_, false) && countsTick_ != tickCount())
            updateCounts();
        if (materialsFile_ && materialsFile_->hasChanged())
            loadMaterials(materialsFile_->path());
        if (const std::function<void()> action = std::exchange(deferredAction_, nullptr))
            action();
        return false;
    }

    void inspect(Hit& hit) override {
        const auto [x, y] = toCell(hit.point);
        const bool isInGrid = x >= 0 && x < sim().width() && y >= 0 && y < sim().height();
        inspected_.clear();
        if (!isInGrid)
            return;
        const SandMaterial& material = sim().materials().materials[sim().cell(x, y)];
        inspected_ = formatText("{} at {}, {}", material.name, x, y);
        if (material.heat.conductivity > 0)
            inspected_ += formatText(", {:.0f} °C", sim().temperatures({x, y, 1, 1}).front());
    }

    bool importFile(const Path& path) override {
        if (getLowerCaseExtension(path) != ".toml")
            return false;
        loadMaterials(path);
        materialsFile_.emplace(path);
        return true;
    }

protected:
    /// Solids and the eraser overwrite cells. Other materials are sprayed into empty cells.
    std::optional<Mark> queueTool(const ToolEvent& event) override {
        const auto material = static_cast<SandId>(event.tool);
        const bool isLoose =
            material != kSandEmpty && materials_.materials[material].phase != SandPhase::Solid;
        // The pointer may be far outside the field, or have crossed much of a large one at once.
        const auto clampAround = [](SandPoint point, SandPoint centre, int radius) {
            return SandPoint{std::clamp(point.x, centre.x - radius, centre.x + radius),
                             std::clamp(point.y, centre.y - radius, centre.y + radius)};
        };
        const SandPoint to = clampAround(toCell(event.point), {}, Grid::kMaxSide);
        const SandPoint from = clampAround(toCell(event.from), {}, Grid::kMaxSide);
        heldStrokes_.push_back({.material = material,
                                .from = clampAround(from, to, SandStroke::kMaxRoundLength),
                                .to = to,
                                .radius = event.radius,
                                .percent = isLoose && event.radius > 0 ? kSprayPercent : 100,
                                .onlyEmpty = isLoose});
        return Mark{{std::floor(event.point.x) + 0.5F, std::floor(event.point.y) + 0.5F, 0},
                    static_cast<float>(event.radius) + 0.5F};
    }

    void queueEdits() override { session_.sand()->queueAll(std::exchange(heldStrokes_, {})); }

    void onReset() override {
        if (materials_ != getInitialMaterials())
            session_.sand()->queueMaterials(materials_);
        heldStrokes_.clear();
        awakeTiles_ = 0;
        countsTick_.reset();
    }

private:
    struct MaterialCount {
        std::string name;
        Pixel colour;
        std::uint64_t cells = 0;
    };

    const SandSim& sim() const { return *session_.sand(); }

    SandMaterials getInitialMaterials() const {
        const SceneDescription& scene = session_.scene();
        return scene.newSandMaterials.value_or(scene.sand().settings.materials);
    }

    SandPoint toCell(Vector3 point) const {
        return {static_cast<int>(std::floor(point.x)),
                sim().height() - 1 - static_cast<int>(std::floor(point.y))};
    }

    /// A tool's index is its material's ID.
    void listTools() {
        tools_.clear();
        for (const SandMaterial& material : materials_.materials)
            tools_.push_back(makeMaterialTool(material));
        tools_[kSandEmpty] = {"erase", "Drag to empty cells", Icon::Cross, {96, 100, 112}};
    }

    void loadMaterials(const Path& path) {
        const SandMaterialFile file = readSandMaterials({readInputFile(path), path.string()});
        session_.sand()->queueMaterials(file.materials);
        for (SandStroke& stroke : heldStrokes_)
            stroke.material = file.materials.find(materials_.materials[stroke.material].name)
                                  .value_or(kSandEmpty);
        materials_ = file.materials;
        listTools();
        warnings_ = file.warnings;
        notifier_.reportSuccess(formatText("The materials are now those of {}{}{}",
                                           path.filename().string(), warnings_.empty() ? "" : "; ",
                                           warnings_.empty() ? "" : warnings_.front()));
    }

    void exportMaterials() {
        const Path path = makeOutputPath(name() + "-materials", ".toml");
        system::writeText(path, writeSandMaterials(materials_));
        materialsFile_.emplace(path);
        notifier_.reportSuccess("Edit " + path.string() + "; it is reloaded whenever you save it");
    }

    void exportGrid() {
        const Path path = makeOutputPath(name(), ".sand");
        system::writeText(path, writeSand({sim().settings(), sim().cells()}));
        notifier_.reportSuccess("Saved as " + path.string());
    }

    void updateCounts() {
        const std::vector<std::uint64_t> cells = sim().counts();
        counts_.clear();
        for (std::size_t id = kSandWall; id < cells.size(); ++id) {
            const SandMaterial& material = sim().materials().materials[id];
            if (cells[id] > 0)
                counts_.push_back({material.name, getMaterialColour(material), cells[id]});
        }
        countsTick_ = tickCount();
    }

    void showField() {
        showHeading("FIELD");
        const float width = getItemWidth(2);
        if (ImGui::Button("Clear", {width, 0}))
            heldStrokes_.push_back(
                {.to = SandPoint{sim().width() - 1, sim().height() - 1}, .brush = SandBrush::Box});
        showTooltip("Empties every cell at the next tick");
        ImGui::SameLine();
        if (ImGui::Button("Export .sand", {width, 0}))
            deferredAction_ = [this] {
                exportGrid();
            };
        showText("Tiles awake", colours::kDimText);
        showTextAtRight(formatWithCommas(awakeTiles_));
        showText("Cell", colours::kDimText);
        showTextAtRight(inspected_);
    }

    void showMaterialsFile() {
        showHeading("MATERIALS");
        if (ImGui::Button("Export as TOML", {getItemWidth(1), 0}))
            deferredAction_ = [this] {
                exportMaterials();
            };
        showHint(materialsFile_ ? materialsFile_->path().filename().string() +
                                      " is reloaded whenever it changes."
                                : "Export them, and each edit of the file applies at once.");
        for (const std::string& warning : warnings_)
            showHint(warning);
    }

    void showCounts() {
        areCountsVisible_ = true;
        showHeading("CELLS");
        for (const MaterialCount& count : counts_) {
            drawIcon(Icon::Swatch, ImGui::GetCursorScreenPos() + px(6, 7), px(6),
                     packColour(count.colour));
            ImGui::SetCursorPosX(px(20));
            showText(count.name, colours::kText, Font::Small);
            showTextAtRight(formatWithCommas(count.cells), colours::kDimText, Font::Small);
        }
    }

    SandMaterials materials_ = getInitialMaterials(); ///< As of the next tick.
    std::optional<FileWatcher> materialsFile_;
    std::vector<Tool> tools_; ///< Their names point into `materials_`.
    /// Held back until the next submission, because new materials would change their IDs.
    std::vector<SandStroke> heldStrokes_;
    std::uint32_t awakeTiles_ = 0;
    std::vector<std::string> warnings_;
    std::string inspected_;
    std::vector<MaterialCount> counts_;
    std::optional<std::uint64_t> countsTick_;
    bool areCountsVisible_ = false;
    std::function<void()> deferredAction_; ///< A button's action, which waits for the idle phase.
    Clock::time_point lastPollTime_;
};

} // namespace

std::unique_ptr<ViewerAdapter> makeSandAdapter(const LoadedScene& scene,
                                               const AdapterContext& context) {
    return std::make_unique<SandAdapter>(scene, context);
}

} // namespace wildfire::viewer
