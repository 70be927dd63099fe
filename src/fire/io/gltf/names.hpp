// What the names of materials and nodes say about their surfaces.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wildfire::gltf {

/// An object of several materials, which its colours tell apart.
enum class ObjectType { Unknown, Tree, Building, Fountain };

/// Either a material or an object type.
struct NameHint {
    std::string_view material = {};
    ObjectType object = ObjectType::Unknown;
    bool isStrong = true; ///< "stone" is, and "wall" is not.
};

/// The hint of the name's last strong word, or else of its last weak one.
std::optional<NameHint> findNameHint(std::string_view name);

/// Ignores ASCII case. In `pattern`, `*` matches any text.
bool matchesPattern(std::string_view name, std::string_view pattern);

/// A pattern for the copies that editors make: "Tree.012" gives "Tree*".
std::string makeCopyPattern(std::string_view name);

} // namespace wildfire::gltf
