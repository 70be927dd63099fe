#include <wildfire/fire/wind.hpp>

#include "base/checks.hpp"
#include "base/fields.hpp"

#include <algorithm>

namespace wildfire {

WindField::WindField(const WindFieldLayout& layout, std::span<const Wind> winds) : layout_(layout) {
    validateFields(layout);
    if (std::ssize(winds) != std::ptrdiff_t{layout.width} * layout.height)
        fail(ErrorCode::InvalidArgument, "winds has {} values, but the {}x{} field has {} samples",
             winds.size(), layout.width, layout.height, layout.width * layout.height);
    for (const Wind wind : winds)
        validate(wind);
    winds_ = std::make_shared<const std::vector<Wind>>(winds.begin(), winds.end());
}

bool WindField::operator==(const WindField& other) const {
    return layout_ == other.layout_ &&
           (winds_ == other.winds_ || std::ranges::equal(winds(), other.winds()));
}

} // namespace wildfire
