// What stands and lives on a map, as importers and scenarios make it. Plain data, from which a host
// defines its entities and creatures; docs/consequences.md describes one such host.
#pragma once

#include <wildfire/consequences/settings.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wildfire {

struct Settlement {
    /// A marker, such as a tunnel or a spring, has a position and fills no cell.
    enum class Kind { Tree, Bush, Crop, Building, Marker };

    struct Entity {
        std::string name; ///< Of its template, as the file spells it.
        Kind kind = Kind::Building;
        Position position = {};
        int quarterTurns = 0; ///< Clockwise from above.

        /// The map's cells that it fills, by index. None if the ground or others took them all.
        std::vector<std::uint32_t> cells = {};

        std::optional<Goods> goods = {}; ///< Its yield or the goods invested, where they are known.
        Goods stored = {};
        bool dead = false;
        bool unfinished = false; ///< A construction site; `goods` are those delivered so far.

        bool operator==(const Entity&) const = default;
    };

    struct Creature {
        std::string name;       ///< Of its template.
        Position position = {}; ///< Inside the map, but perhaps indoors or in the air.
        bool isChild = false;

        bool operator==(const Creature&) const = default;
    };

    std::string faction = {}; ///< Such as "Folktails"; it may be empty.
    std::vector<Entity> entities = {};
    std::vector<Creature> creatures = {};

    bool operator==(const Settlement&) const = default;
};

} // namespace wildfire
