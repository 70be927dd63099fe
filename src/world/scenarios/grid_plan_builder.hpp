#pragma once

#include "fire/scenarios/land.hpp"

#include <wildfire/world/plan.hpp>

namespace wildfire::scene {

/// The two words of a cell.
struct Block {
    Cell cell = {};
    Material material = {};
};

inline constexpr Block kAirBlock;
inline constexpr Block kRockBlock = {cells::kBare, Material({.kind = MaterialKind::Rock})};
inline constexpr Block kSoilBlock = {cells::kBare, Material({.kind = MaterialKind::Soil})};
inline constexpr Block kPathBlock = {cells::kBare, Material({.kind = MaterialKind::Path})};
inline constexpr Block kWaterBlock = {cells::kWater, Material({.kind = MaterialKind::Water})};
/// Green grass, which has no fuel.
inline constexpr Block kLawnBlock = {cells::kBare, Material({.kind = MaterialKind::Grass})};

/// An unburnt cell of a built-in fire material.
Block getBlock(std::string_view materialName);

/// Cells, with both corners included. `first` has the lower coordinates.
struct CellRange {
    Position first;
    Position last;
};

/// Builds a world that has only a fire grid, under FireRules::natural(). Positions are relative to
/// the origin given to the constructor.
class GridPlanBuilder {
public:
    /// Throws unless each side of `size` is at least that of `minSize`.
    GridPlanBuilder(const char* name, Size size, Size minSize, std::uint32_t seed, Position origin);

    WorldPlan& plan() { return plan_; }
    WorldFire& fire() { return fire_; }

    void fill(CellRange range, Block block);

    /// Covers the whole map with soil under the origin's layer, topped by `cover`.
    void fillGround(Block cover);

    void scheduleFill(double seconds, CellRange range, Block block);
    void scheduleIgnition(double seconds, CellRange range);

    /// Sets the length of a run, and a camera that frames `subject`.
    void setPresentation(double seconds, Viewpoint viewpoint, CellRange subject);

    WorldPlan finish() &&;

private:
    std::vector<std::uint32_t> listCells(CellRange range) const;

    WorldFire fire_;
    WorldPlan plan_;
    Position origin_;
};

} // namespace wildfire::scene
