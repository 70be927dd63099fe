#include "cli/preview.hpp"

#include "base/checks.hpp"
#include "base/integers.hpp"
#include "cli/fire/exported_grid.hpp"
#include "cli/fire/sand_export.hpp"
#include "cli/solvers.hpp"

#include <wildfire/fire/fixture.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace wildfire::cli {
namespace {

/// Where a character covers several cells, it shows Burning if any is, and otherwise the most
/// frequent category; a tie goes to the later enumerator.
enum class CellCategory {
    Air,
    Ground,
    Burnt,
    Water,
    WetFuel,
    Grass,
    Brush,
    Tree,
    Building,
    Hot,
    Burning
};

/// In the order of CellCategory.
constexpr std::array<PreviewSymbol, 11> kSymbols = {{
    {".", "38;5;240", "air"},
    {"#", "38;5;137", "no fuel"},
    {"x", "38;5;244", "burnt"},
    {"~", "38;5;33", "water"},
    {",", "38;5;37", "wet fuel"},
    {"\"", "38;5;106", "grass"},
    {"%", "38;5;70", "brush or crop"},
    {"T", "38;5;28", "tree"},
    {"B", "38;5;173", "building"},
    {"+", "38;5;214", "hot"},
    {"*", "1;38;5;196", "burning"},
}};

const PreviewSymbol& getSymbol(CellCategory category) {
    return kSymbols[static_cast<std::size_t>(category)];
}

CellCategory classifyFuel(MaterialKind kind) {
    switch (kind) {
    case MaterialKind::Brush:
    case MaterialKind::Crop:
        return CellCategory::Brush;
    case MaterialKind::Trunk:
    case MaterialKind::Foliage:
        return CellCategory::Tree;
    case MaterialKind::Building:
    case MaterialKind::Goods:
    case MaterialKind::Path:
        return CellCategory::Building;
    default:
        return CellCategory::Grass;
    }
}

CellCategory classifyCell(const WorldFire& fire, int x, int y, int z) {
    const std::uint32_t index = fire.map.grid.index(x, y, z);
    const Cell cell = fire.map.cells[index];
    const MaterialKind kind = fire.map.materials[index].kind();
    if (fire.rules.isBurning(cell))
        return CellCategory::Burning;
    if (cell.heat() > 0)
        return CellCategory::Hot;
    if (cell.canBurn())
        return cell.water() > 0 ? CellCategory::WetFuel : classifyFuel(kind);
    if (kind == MaterialKind::Water)
        return CellCategory::Water;
    if (!cell.terrain())
        return CellCategory::Air;
    return cell.flammability() > 0 ? CellCategory::Burnt : CellCategory::Ground;
}

/// The category of the top cell that is not air, or Burning if any cell of the column is.
CellCategory classifyColumn(const WorldFire& fire, int x, int y) {
    CellCategory top = CellCategory::Air;
    for (int z = 0; z < fire.map.grid.depth() && top != CellCategory::Burning; ++z) {
        const CellCategory category = classifyCell(fire, x, y, z);
        if (category != CellCategory::Air)
            top = category;
    }
    return top;
}

/// The layer with the most burning cells, then the most burnable ones, then the lowest.
int findBusiestLayer(const WorldFire& fire) {
    const Grid& grid = fire.map.grid;
    const std::size_t layerCells = grid.cellCount() / grid.depth();
    const auto isBurning = [&](Cell cell) {
        return fire.rules.isBurning(cell);
    };

    std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> scores;
    for (int z = 0; z < grid.depth(); ++z) {
        const auto layer = std::span(fire.map.cells).subspan(z * layerCells, layerCells);
        scores.emplace_back(std::ranges::count_if(layer, isBurning),
                            std::ranges::count_if(layer, &Cell::canBurn));
    }
    return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
}

/// Which cells are drawn, and how large.
struct PreviewLayout {
    std::optional<int> layer; ///< Not set for the top view.
    int scale = 1;            ///< Cells along each side of a block.
    int blockWidth = 1;       ///< In characters; two make a block about square.
    int margin = 0;           ///< Characters before the first block, for the y labels.
};

PreviewLayout chooseLayout(const SolverOptions& options, const WorldFire& fire,
                           std::optional<int> columns) {
    const Grid& grid = fire.map.grid;
    if (options.fire.layer && *options.fire.layer >= grid.depth())
        fail(ErrorCode::InvalidArgument, "--layer {} is outside the {} grid: it must be 0 to {}",
             *options.fire.layer, toString(grid.size()), grid.depth() - 1);

    PreviewLayout layout;
    if (!options.fire.isTopView)
        layout.layer = options.fire.layer ? *options.fire.layer : findBusiestLayer(fire);
    layout.margin = static_cast<int>(std::to_string(grid.height() - 1).size()) + 1;
    layout.scale = options.previewScale.value_or(1);
    if (columns) {
        const int availableColumns = std::max(*columns - layout.margin, 2);
        if (!options.previewScale && grid.width() > availableColumns)
            layout.scale = divideRoundingUp(grid.width(), availableColumns / 2);
        layout.blockWidth =
            2 * divideRoundingUp(grid.width(), layout.scale) <= availableColumns ? 2 : 1;
    }
    return layout;
}

CellCategory classifyBlock(const WorldFire& fire, const PreviewLayout& layout, int west,
                           int south) {
    const Grid& grid = fire.map.grid;
    std::array<std::uint32_t, kSymbols.size()> counts{};
    std::pair<std::uint32_t, CellCategory> mostFrequent = {0, CellCategory::Air};
    for (int y = south; y < std::min(south + layout.scale, grid.height()); ++y) {
        for (int x = west; x < std::min(west + layout.scale, grid.width()); ++x) {
            const CellCategory category =
                layout.layer ? classifyCell(fire, x, y, *layout.layer) : classifyColumn(fire, x, y);
            if (category == CellCategory::Burning)
                return category;
            mostFrequent =
                std::max(mostFrequent, {++counts[static_cast<std::size_t>(category)], category});
        }
    }
    return mostFrequent.second;
}

std::string formatHeading(const WorldFire& fire, const PreviewLayout& layout) {
    std::string text =
        layout.layer ? formatText("Layer {} of 0 to {}", *layout.layer, fire.map.grid.depth() - 1)
                     : "From above";
    text += "; north (y) is up, east (x) is right";
    if (layout.scale > 1)
        text += formatText("; {0}x{0} cells a symbol", layout.scale);
    return text + "\n\n";
}

/// Each x starts under its column.
std::string formatRuler(const Grid& grid, const PreviewLayout& layout) {
    constexpr int kLabelCharacters = 10;
    const int cellsPerLabel = kLabelCharacters / layout.blockWidth * layout.scale;
    const std::size_t end =
        layout.margin + divideRoundingUp(grid.width(), layout.scale) * layout.blockWidth;

    std::string line;
    std::size_t column = layout.margin;
    for (int x = 0; x < grid.width(); x += cellsPerLabel, column += kLabelCharacters) {
        const std::string label = std::to_string(x);
        if (column + label.size() > end)
            break;
        line.resize(column, ' ');
        line += label;
    }
    return line;
}

void printGrid(const WorldFire& fire, const PreviewLayout& layout, Console& console) {
    const Grid& grid = fire.map.grid;
    console.print(formatHeading(fire, layout));

    std::set<CellCategory> seen;
    for (int row = divideRoundingUp(grid.height(), layout.scale) - 1; row >= 0; --row) {
        const int y = row * layout.scale;
        std::string line = console.styled(kFaint, formatText("{:>{}} ", y, layout.margin - 1));
        for (int x = 0; x < grid.width(); x += layout.scale) {
            const CellCategory category = classifyBlock(fire, layout, x, y);
            seen.insert(category);
            const PreviewSymbol& symbol = getSymbol(category);
            line +=
                console.styled(symbol.style, std::string(layout.blockWidth, symbol.character[0]));
        }
        console.print(line + "\n");
    }
    std::vector<PreviewSymbol> legend;
    std::ranges::transform(seen, std::back_inserter(legend), getSymbol);
    console.print(console.styled(kFaint, formatRuler(grid, layout)) + "\n" +
                  formatLegend(legend, console));
}

} // namespace

void previewGrid(Input& input, const std::string& title, const WorldFire& shown,
                 const WorldFire& exported, const Names& omittedParts) {
    Console& console = input.console;
    const PreviewLayout layout = chooseLayout(input.options, shown, console.width());
    const SandExport sandExport(input, exported.map.grid);
    writeExportFixture(input, [&] {
        return writeFixture(exported.map, exported.rules, layout.layer.value_or(0));
    });
    sandExport.write(exported.map, exported.rules);
    input.report.throwIfFailed();

    console.print(console.styled(kBold, title) + "\n");
    printGrid(shown, layout, console);
    reportExports(input, omittedParts);
}

void previewFire(Input& input, SceneDescription& scene) {
    Names omittedParts;
    if (scene.save && scene.save->fire) {
        if (const std::size_t laterCount = applyDueChanges(*scene.save->fire, scene.fire());
            laterCount > 0)
            omittedParts.push_back(formatCount(laterCount, "later change"));
    }
    if (scene.hasColony())
        omittedParts.emplace_back("the colony");
    previewGrid(input, describeScene(scene), scene.fire(), scene.fire(), omittedParts);
}

} // namespace wildfire::cli
