#pragma once

#include "consequences/burn_through.hpp"
#include "runtime/versioned_array.hpp"
#include "world/ground.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::world {

/// A host copy of the grid, updated from its deltas so that the links never wait for a readback.
class GridMirror {
public:
    /// Materials and transport may be empty, for all zeros.
    GridMirror(const Grid& grid, const FireContent& content);

    /// `tick` with the deltas that its box writes omitted, as if each had been BoxDeltas::Report.
    /// Call it before applyTick. The result is valid until the next call.
    FireTick addOmittedDeltas(const FireTick& tick);

    /// `tick` must come from addOmittedDeltas.
    void applyTick(const FireTick& tick, const FireMaterials& fireMaterials);

    /// Copies a mirror of the same grid, and keeps its own versions.
    void assign(const GridMirror& other);

    /// The fuel ceilings are upper bounds for every earlier state, so a restore leaves them alone.
    template <typename Visit>
    void forEachArray(const Visit& visit) {
        visit(cells_);
        visit(cellInfo_);
        visit(isObstacle_);
    }

    Cell cell(std::uint32_t index) const { return cells_[index]; }
    MaterialKind kind(std::uint32_t index) const { return cellInfo_[index].kind(); }
    int ash(std::uint32_t index) const { return cellInfo_[index].ash; }

    /// Whether a cell blocks a line of sight: it is solid, and neither foliage nor a burnt-out
    /// structure.
    bool isObstacle(std::uint32_t index) const { return isObstacle_.test(index); }

    /// Whether a cell holds back flowing water: it is an obstacle, and not an entity's plant.
    bool isBarrier(std::uint32_t index) const {
        return isObstacle(index) && cellInfo_[index].isOwnedPlant == 0;
    }

    /// The layer on whose lower face water rests, if it starts at `layer` of a column: it rises
    /// out of barriers, or else falls to the next one.
    int findFloor(std::uint32_t column, int layer) const;

    /// A building, goods or a trunk that can burn, or once could.
    bool isFlammableStructure(std::uint32_t index) const;

    /// No cell of a column can burn from this layer up. It never falls.
    int fuelCeiling(std::uint32_t column) const { return fuelCeilings_[column]; }

    /// The highest cell of a column for which `predicate(cell)` holds.
    template <typename Predicate>
    std::optional<std::uint32_t> findTopCell(std::uint32_t column,
                                             const Predicate& predicate) const {
        for (std::size_t above = cells_.size(); above > 0; above -= columnCount_) {
            const auto index = static_cast<std::uint32_t>(above - columnCount_ + column);
            if (std::invoke(predicate, cells_[index]))
                return index;
        }
        return std::nullopt;
    }

private:
    struct CellInfo {
        static constexpr unsigned kMaterialMask = (1U << shared::kShortOwnerShift) - 1;

        /// The low bits of the material word, which hold its kind and its fireMaterial.
        std::uint16_t materialBits : shared::kShortOwnerShift = 0;
        std::uint16_t ash : 2 = 0;
        std::uint16_t isOwnedPlant : 1 = 0;

        void setMaterial(Material material) {
            using enum MaterialKind;
            const MaterialKind kind = material.kind();
            materialBits = material.bits() & kMaterialMask;
            isOwnedPlant =
                material.owner() != 0 && (kind == Brush || kind == Crop || kind == Trunk);
        }
        void setAsh(Transport word) { ash = static_cast<unsigned>(word.ash()) & shared::kAshMax; }
        Material material() const { return Material::fromBits(materialBits); }
        MaterialKind kind() const { return material().kind(); }
    };

    void raiseFuelCeiling(std::size_t index);
    void updateObstacle(std::uint32_t index);

    void setKind(std::uint32_t index, Material material);

    Grid grid_;
    std::size_t columnCount_;
    VersionedArray<Cell, 32> cells_;
    VersionedArray<CellInfo, 64> cellInfo_;
    std::vector<int> fuelCeilings_;
    VersionedBits isObstacle_;

    // The results of addOmittedDeltas.
    std::vector<CellDelta> cellDeltas_;
    std::vector<TransportDelta> transportDeltas_;

    std::vector<BurntThroughCell> burntThroughCells_; ///< Scratch for applyTick.
};

} // namespace wildfire::world
