#pragma once

#include "base/fields.hpp"

#include <stdexcept>

namespace wildfire {

/// The range of a field in the table of `Owner`. An unknown `name` does not compile.
template <HasFields Owner>
consteval FieldRange getFieldRange(std::string_view name) {
    std::optional<FieldRange> range;
    forEachField<Owner>([&](const FieldInfo& field) {
        if (name == field.name)
            range = field.range;
    });
    return range ? *range : throw std::invalid_argument("unknown field");
}

} // namespace wildfire
