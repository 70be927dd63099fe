#include <wildfire/consequences/settings.hpp>

#include "base/fields.hpp"
#include "consequences/world.hpp"

namespace wildfire {
namespace {

constexpr int kMaxTicksInFlight = 64;

void requireRuleOrder(const char* lowName, int low, const char* highName, int high) {
    if (low > high)
        fail(ErrorCode::InvalidArgument,
             "rules.{} is {}, but must not be above rules.{}, which is {}", lowName, low, highName,
             high);
}

void validateRules(const ConsequenceRules& rules) {
    validateFields(rules, "rules");
    requireRuleOrder("dangerHeat", rules.dangerHeat, "explosiveHeat", rules.explosiveHeat);
    requireRuleOrder("coughingDose", rules.coughingDose, "chokingDose", rules.chokingDose);
    requireRuleOrder("chokingDose", rules.chokingDose, "lethalDose", rules.lethalDose);
    requireRuleOrder("singedDose", rules.singedDose, "burnedDose", rules.burnedDose);
    requireRuleOrder("burnedDose", rules.burnedDose, "lethalDose", rules.lethalDose);
}

void validateTemplate(const std::string& path, const EntityTemplate& type,
                      const ConsequenceSettings& settings) {
    validateFields(type, path.c_str());
    std::int64_t capacity = 0;
    for (const auto& [good, amount] : type.goods) {
        if (!settings.goods.contains(good) && good != settings.ashGood &&
            good != settings.waterGood)
            fail(ErrorCode::InvalidArgument, "{} names \"{}\", which is not among the goods", path,
                 good);
        requireRange(formatText("{}.{}", path, good).c_str(), amount, 0, kMaxGoods);
        if (const auto listed = settings.goods.find(good); listed != settings.goods.end())
            capacity += std::int64_t{amount} * listed->second.fuel;
    }
    if (capacity > consequences::kMaxCapacity)
        fail(ErrorCode::InvalidArgument, "{}.goods have a fuel score of {}, but the maximum is {}",
             path, capacity, consequences::kMaxCapacity);
}

} // namespace

void validate(const ConsequenceSettings& settings) {
    requireRange("ticksInFlight", settings.ticksInFlight, 0, kMaxTicksInFlight);
    validateRules(settings.rules);
    for (const auto& [name, good] : settings.goods)
        validateFields(good, ("goods." + name).c_str());
    for (const auto& [name, type] : settings.templates)
        validateTemplate("templates." + name, type, settings);
}

} // namespace wildfire
