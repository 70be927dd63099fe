#include "consequences/io/timberborn/entities.hpp"

#include <wildfire/consequences/files.hpp>

#include <algorithm>
#include <array>

namespace wildfire::timberborn {
namespace {

using formats::Value;

/// Maps the name that an early game version has for a good to the current one.
std::string getCurrentGoodName(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kRenamedGoods = {
        {{"GolemChassis", "BotChassis"},
         {"GolemHead", "BotHead"},
         {"GolemLimb", "BotLimb"},
         {"Medicine", "Antidote"}}};
    for (const auto& [oldName, currentName] : kRenamedGoods) {
        if (name == oldName)
            return std::string(currentName);
    }
    return std::string(name);
}

void addAmount(Value item, Goods& goods) {
    const std::optional<Value> good = item.find("Good");
    const std::optional<Value> given = item.find("Amount");
    if (!good || !given)
        return;
    const std::string name = getCurrentGoodName(unwrapValue(*good, "Id").string());
    const std::int64_t amount =
        given->integer(-formats::kMaxExactInteger, formats::kMaxExactInteger);
    if (name.empty() || amount <= 0)
        return;
    int& total = goods[name];
    total = static_cast<int>(std::min<std::int64_t>(total + amount, kMaxGoods));
}

void addInventory(Value inventory, Goods& goods) {
    if (const std::optional<Value> list = inventory.follow({"Storage", "Goods"}))
        list->forEachItem([&](Value item) { addAmount(item, goods); });
}

} // namespace

void readGoods(Value components, Entity& entity) {
    const auto ownGoods = [&]() -> Goods& {
        return entity.goods ? *entity.goods : entity.goods.emplace();
    };
    components.forEachMember([&](Value component) {
        const std::string_view name = component.key();
        if (component.kind() != formats::ValueKind::Object)
            return;
        if (name == "Inventory:ConstructionSite") {
            addInventory(component, ownGoods());
        } else if (name.starts_with("Inventory:")) {
            addInventory(component, entity.stored);
        } else if (name.starts_with("Yielder:")) {
            if (const std::optional<Value> yield = component.find("Yield"))
                addAmount(*yield, ownGoods());
        }
    });
}

std::int64_t computeFuelScore(const Goods& goods) {
    static const auto kGoodTypes = defaultConsequences().goods;
    std::int64_t score = 0;
    for (const auto& [name, amount] : goods) {
        // An unknown good burns like planks, as it does in a colony.
        const GoodType& type = kGoodTypes.at(kGoodTypes.contains(name) ? name : "Plank");
        score += std::int64_t{amount} * type.fuel;
    }
    return score;
}

} // namespace wildfire::timberborn
