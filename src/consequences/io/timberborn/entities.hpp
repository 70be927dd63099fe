// The entities of a world.json, as plain data.
#pragma once

#include "consequences/io/timberborn/catalogue.hpp"
#include "formats/document.hpp"

#include <wildfire/timberborn.hpp>

#include <vector>

namespace wildfire::timberborn {

struct Entity {
    std::string name; ///< Of its template.
    Template type;
    int number = 0;       ///< Its 1-based index in the file's list.
    Position origin;      ///< The cell above the ground that it turns about.
    int quarterTurns = 0; ///< Clockwise, seen from above.
    bool flipped = false; ///< Mirrored east to west before it is turned.
    double growth = 1;    ///< 0 to 1.
    bool dead = false;
    bool stump = false;              ///< A tree that has been cut.
    bool unfinished = false;         ///< A construction site.
    std::optional<Goods> goods = {}; ///< Its yield, or the goods invested.
    Goods stored = {};
    float sourceStrength = 0; ///< Of a water source, in m^3/s.
};

struct Population {
    std::vector<Entity> entities; ///< Those that fill cells.
    std::vector<Entity> markers;  ///< Those that only have a position.
    std::vector<Settlement::Creature> creatures;
    int count = 0; ///< Of the file's whole list.
};

/// Older versions wrap a plain value in an object with one key.
formats::Value unwrapValue(formats::Value value, std::string_view key);

/// Reads those that stand inside `size`, and counts all of them in the report.
Population readEntities(formats::Value list, const Catalogue& catalogue, Size size,
                        TimberbornReport& report);

/// Sets the entity's yield or goods invested, and its stock.
void readGoods(formats::Value components, Entity& entity);

/// The sum of each good's amount times its fuel score in the built-in consequence data.
std::int64_t computeFuelScore(const Goods& goods);

} // namespace wildfire::timberborn
