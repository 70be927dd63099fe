// The level importers.
#include "fire.hpp"

#include "formats/input_file.hpp"
#include "formats/names.hpp"
#include "scene/reader.hpp"

#include <deque>
#include <functional>

namespace wildfire::c {

/// The C form of a level. It points into the level.
class LevelView {
public:
    LevelView(const WorldFire& fire, const std::vector<std::string>& notices,
              const std::optional<Georeference>& georeference, const GridPlacement& placement);

    const WfLevelContent* getContent() const { return &content_; }

private:
    WfLevelEntity toCEntity(const Settlement::Entity& entity);
    const WfAmount* storeGoods(const Goods& goods);

    std::vector<WfLevelNotice> notices_;
    std::vector<WfLevelEntity> entities_;
    std::vector<WfLevelCreature> creatures_;
    std::deque<std::vector<WfAmount>> goodsLists_;
    WfLevelContent content_ = {};
};

struct LevelObject {
    WorldFire fire;
    std::vector<std::string> notices;
    std::optional<Georeference> georeference;
    GridPlacement placement;
    std::unique_ptr<LevelView> view = {}; ///< Created on request.
};

template <>
struct Kind<WfLevel> {
    using Object = LevelObject;
    static constexpr const char* kName = "WfLevel";
};

LevelView::LevelView(const WorldFire& fire, const std::vector<std::string>& notices,
                     const std::optional<Georeference>& georeference,
                     const GridPlacement& placement)
    : notices_(convertAll(notices,
                          [](const std::string& text) { return WfLevelNotice{text.c_str()}; })) {
    if (fire.settlement) {
        convertInto(entities_, fire.settlement->entities,
                    [&](const Settlement::Entity& entity) { return toCEntity(entity); });
        convertInto(creatures_, fire.settlement->creatures,
                    [](const Settlement::Creature& creature) {
                        return WfLevelCreature{creature.name.c_str(),
                                               toCPosition(creature.position), creature.isChild};
                    });
    }
    const Georeference origin = georeference.value_or(Georeference{0, 0, 0, 0});
    content_ = {.structSize = sizeof(WfLevelContent),
                .seed = fire.map.seed,
                .wind = {fire.map.wind.x, fire.map.wind.y},
                .values = toCBoxValues({{}, fire.map.grid.size()}, getFireContent(fire.map)),
                .notices = notices_.data(),
                .noticeCount = notices_.size(),
                .entities = entities_.data(),
                .entityCount = entities_.size(),
                .creatures = creatures_.data(),
                .creatureCount = creatures_.size(),
                .georeference = {origin.west, origin.south, origin.cellWidth, origin.cellHeight},
                .placement = {placement.cellSize, toCVector(placement.origin)}};
}

WfLevelEntity LevelView::toCEntity(const Settlement::Entity& entity) {
    return {.name = entity.name.c_str(),
            .kind = fromEnum<Settlement::Kind::Marker, WF_LEVEL_MARKER>(entity.kind),
            .position = toCPosition(entity.position),
            .quarterTurns = entity.quarterTurns,
            .cells = entity.cells.data(),
            .cellCount = entity.cells.size(),
            .goods = entity.goods ? storeGoods(*entity.goods) : nullptr,
            .goodsCount = entity.goods ? entity.goods->size() : 0,
            .stored = storeGoods(entity.stored),
            .storedCount = entity.stored.size(),
            .dead = entity.dead,
            .unfinished = entity.unfinished};
}

const WfAmount* LevelView::storeGoods(const Goods& goods) {
    // An empty list must not be NULL, which means the template's goods.
    static constexpr WfAmount kEmptyList = {};
    if (goods.empty())
        return &kEmptyList;
    return convertInto(goodsLists_.emplace_back(), goods, [](const Goods::value_type& good) {
        return WfAmount{good.first.c_str(), good.second};
    });
}

static LevelObject createLevel(const char* path, std::vector<std::byte> bytes,
                               const char* settings) {
    const std::string extension = formats::foldName(toPath(path).extension().string());
    SceneFile scene =
        scenefile::importLevel({std::move(bytes), path, extension},
                               {asBytes(settings != nullptr ? settings : ""), "settings"});
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): importLevel sets the fire.
    return {std::move(*scene.plan.fire), std::move(scene.notices), scene.georeference,
            scene.plan.settings.placement};
}

extern "C" {

WF_API WfResult wfFireMaterialsRead(const char* toml, WfFireMaterials* table) {
    return create(__func__, table,
                  [&] { return readFireMaterials({asBytes(toStringView(toml, "toml")), "toml"}); });
}

WF_API WfResult wfLevelRead(const char* path, const char* settings, WfLevel* level) {
    return create(__func__, level,
                  [&] { return createLevel(path, readInputFile(toPath(path)), settings); });
}

WF_API WfResult wfLevelDecode(const char* path, const uint8_t* bytes, size_t size,
                              const char* settings, WfLevel* level) {
    return create(__func__, level, [&] {
        const auto input = std::as_bytes(toSpan(bytes, size, "bytes"));
        return createLevel(path, {input.begin(), input.end()}, settings);
    });
}

WF_API WfResult wfLevelGetContent(WfLevel level, const WfLevelContent** content) {
    return guard(__func__, [&] {
        const auto object = find(level);
        required(content, "content");
        if (!object->view)
            object->view = std::make_unique<LevelView>(object->fire, object->notices,
                                                       object->georeference, object->placement);
        *content = object->view->getContent();
    });
}

WF_API WfResult wfLevelPlaceModel(WfLevel level, WfLevel model, const WfPosition* position,
                                  int32_t quarterTurns) {
    return guard(__func__, [&] {
        const auto object = find(level);
        const auto [x, y, z] = required(position, "position");
        scenefile::placeModelInFire(
            object->fire, find(model)->fire.map,
            {x, y, z != -1 ? std::optional(z) : std::nullopt, quarterTurns});
        object->view.reset();
    });
}

WF_API WfResult wfLevelFindKindling(WfLevel level, uint32_t* indices, size_t capacity,
                                    size_t* count) {
    return guard(__func__, [&] {
        fill(indices, capacity, count, findKindling(find(level)->fire.map), std::identity());
    });
}

WF_API WfResult wfLevelDestroy(WfLevel level) {
    return destroy(__func__, level);
}

WF_API WfResult wfFireCreateFromLevel(WfDevice device, WfLevel level,
                                      const WfFireSettings* settings, WfFire* fire) {
    return create(__func__, fire, [&] {
        const auto object = find(level);
        return createFireFromMap(device, object->fire.map, object->fire.rules, settings);
    });
}

} // extern "C"
} // namespace wildfire::c
