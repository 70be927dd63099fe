#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/import.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire::formats {
class Value;
}

namespace wildfire::timberborn {

enum class EntityClass { Tree, Bush, Crop, Building, Path, Rock, Creature, Marker };
WILDFIRE_ENUM_NAMES(EntityClass, "tree", "bush", "crop", "building", "path", "rock", "creature",
                    "marker")

enum class Crown { Round, Cone };
WILDFIRE_ENUM_NAMES(Crown, "round", "cone")

/// The material and footprint of one template's entities.
struct Template {
    EntityClass entityClass = EntityClass::Marker;
    Size footprint = {};

    /// For a shape that is no box: the height of each column, row by row from the south-west.
    std::vector<int> heights = {};

    int mastHeight = 0; ///< The number of bottom layers in which only the centre column is filled.
    Crown crown = Crown::Round;
    Cell cell = {}; ///< Of a tree, the trunk's.
    MaterialKind kind = MaterialKind::Air;
};

/// The values that a catalogue entry of this class starts from.
Template makeDefaultTemplate(EntityClass entityClass);

class Catalogue {
public:
    /// The built-in templates, with those of the files over them.
    explicit Catalogue(std::span<const Source> files);

    /// Looks for the whole name, then for it without its faction: `Lodge` for `Lodge.Folktails`.
    /// Null if neither is listed.
    const Template* find(std::string_view name) const;

private:
    Catalogue(); ///< The built-in templates alone.

    void addFile(const Source& file);
    void addEntry(const std::string& name, formats::Value table);

    std::map<std::string, Template> templates_; ///< By folded name.
};

} // namespace wildfire::timberborn
