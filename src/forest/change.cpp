#include "base/fields.hpp"

#include <wildfire/forest/change.hpp>

namespace wildfire {

void validate(const ForestChange& change) {
    constexpr std::array kNames = {"ignition", "burner", "water", "felling", "wind", "weather"};
    static_assert(kNames.size() == std::variant_size_v<ForestChange>);
    std::visit([&](const auto& fields) { validateFields(fields, kNames[change.index()]); }, change);
}

} // namespace wildfire
