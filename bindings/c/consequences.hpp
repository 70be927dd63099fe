#pragma once

#include "fire.hpp"

#include <wildfire/consequences.hpp>

#include <set>
#include <string>

namespace wildfire::c {

class ConsequenceReport {
public:
    const WfConsequenceTick* convertTick(const ConsequenceTick& tick);

    /// A null-terminated copy of `name`, valid for the lifetime of this report.
    const char* internName(std::string_view name);

private:
    std::set<std::string, std::less<>> names_;
    std::vector<WfEntityEvent> entities_;
    std::vector<WfGoodsLoss> losses_;
    std::vector<WfBlast> blasts_;
    std::vector<WfSpark> sparks_;
    std::vector<WfCreatureEvent> creatures_;
    std::vector<WfAshEvent> ash_;
    std::vector<WfAlert> alerts_;
    WfConsequenceTick tick_ = {};
};

struct ConsequencesObject {
    std::shared_ptr<FireObject> fire; ///< First, so that it is destroyed last.
    std::shared_ptr<Consequences> sim;
    Parent parent; ///< Its fire, or its world.
    ConsequenceReport report = {};
};

template <>
struct Kind<WfConsequences> {
    using Object = ConsequencesObject;
    static constexpr const char* kName = "WfConsequences";
};

inline EntityId toId(WfEntityId id) {
    return {id.index, id.generation};
}

inline CreatureId toId(WfCreatureId id) {
    return {id.index, id.generation};
}

inline WfEntityId toCEntityId(EntityId id) {
    return {id.index, id.generation};
}

inline WfCreatureId toCCreatureId(CreatureId id) {
    return {id.index, id.generation};
}

} // namespace wildfire::c
