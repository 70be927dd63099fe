// Derives a scenario's entities from its cells, so that they do not affect the cells.
#include <wildfire/fire/scenarios.hpp>

#include <algorithm>
#include <array>

namespace wildfire {
namespace {

using Entity = Settlement::Entity;
using Kind = Settlement::Kind;

constexpr int kCellsPerLog = 4;
constexpr int kCellsPerPlank = 10;
constexpr int kTreeCellsPerLog = 12;
constexpr int kLogsInWoodpile = 40;

struct BuildingType {
    const char* name;
    std::array<std::pair<const char*, int>, 2> stock;
    int adults;
    int children;
};

/// Assigned to the houses in rotation.
constexpr std::array<BuildingType, 5> kBuildingTypes = {{
    {"Lodge", {{{"Berries", 10}, {"Water", 10}}}, 3, 1},
    {"LargeWarehouse", {{{"Plank", 120}, {"Log", 200}}}, 2, 0},
    {"Lodge", {{{"Bread", 10}, {"Water", 10}}}, 3, 1},
    {"LargeTank", {{{"Water", 300}, {"Plank", 10}}}, 2, 0},
    {"Bakery", {{{"Bread", 40}, {"Log", 20}}}, 2, 0},
}};

int countGoods(const Entity& entity, int cellsPerGood) {
    return 1 + static_cast<int>(entity.cells.size()) / cellsPerGood;
}

class SettlementBuilder {
public:
    explicit SettlementBuilder(const FireMap& map) : map_(map) {}

    Settlement build() && {
        std::vector<std::vector<std::uint32_t>> props;
        for (std::uint32_t index = 0; index < map_.materials.size(); ++index) {
            const Material material = map_.materials[index];
            if (const auto owner = static_cast<std::size_t>(material.owner()); owner != 0) {
                props.resize(std::max(props.size(), owner));
                props[owner - 1].push_back(index);
            } else if (material.kind() == MaterialKind::Crop) {
                addCrop(index);
            }
        }
        for (std::vector<std::uint32_t>& cells : props) {
            if (!cells.empty())
                addProp(std::move(cells));
        }
        return std::move(settlement_);
    }

private:
    MaterialKind getKind(int x, int y, int z) const {
        return map_.grid.contains(x, y, z) ? map_.materials[map_.grid.index(x, y, z)].kind()
                                           : MaterialKind::Air;
    }

    /// Each column of a field is one plant.
    void addCrop(std::uint32_t cell) {
        const Position position = map_.grid.position(cell);
        if (getKind(position.x, position.y, position.z + 1) != MaterialKind::Crop)
            settlement_.entities.push_back({.name = "Wheat",
                                            .kind = Kind::Crop,
                                            .position = position,
                                            .cells = {cell},
                                            .goods = Goods{{"Wheat", 1}}});
    }

    void addProp(std::vector<std::uint32_t> cells) {
        const Position position = map_.grid.position(cells.front());
        const MaterialKind kind = getKind(position.x, position.y, position.z);
        Entity entity = {.position = position, .cells = std::move(cells)};
        if (kind == MaterialKind::Goods) {
            entity.name = "SmallPile";
            entity.goods = Goods{{"Log", 2}};
            entity.stored = {{"Log", kLogsInWoodpile}};
        } else if (kind != MaterialKind::Building) {
            entity.name = "Tree";
            entity.kind = Kind::Tree;
            entity.goods = Goods{{"Log", countGoods(entity, kTreeCellsPerLog)}};
        } else if (getKind(position.x, position.y, position.z - 1) == MaterialKind::Water) {
            entity.name = "Platform";
            entity.goods = Goods{{"Plank", countGoods(entity, 1)}};
        } else {
            assignBuildingType(entity);
        }
        settlement_.entities.push_back(std::move(entity));
    }

    void assignBuildingType(Entity& house) {
        const BuildingType& type = kBuildingTypes[houseCount_++ % kBuildingTypes.size()];
        house.name = type.name;
        house.goods = Goods{{"Log", countGoods(house, kCellsPerLog)},
                            {"Plank", countGoods(house, kCellsPerPlank)}};
        house.stored = Goods(type.stock.begin(), type.stock.end());

        // They stand in the yard, along the south wall.
        for (int resident = 0; resident < type.adults + type.children; ++resident) {
            const bool isChild = resident >= type.adults;
            const Position position = {std::min(house.position.x + resident, map_.grid.width() - 1),
                                       std::max(house.position.y - 2, 0), house.position.z};
            settlement_.creatures.push_back(
                {isChild ? "BeaverChild" : "BeaverAdult", position, isChild});
        }
    }

    const FireMap& map_;
    Settlement settlement_;
    std::size_t houseCount_ = 0;
};

} // namespace

std::optional<Settlement> settlementOf(const FireMap& scenario) {
    if (scenario.name != "valley" && scenario.name != "lakeside")
        return std::nullopt;
    return SettlementBuilder(scenario).build();
}

} // namespace wildfire
