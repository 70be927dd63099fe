#include "base/fields.hpp"

namespace wildfire::detail {
namespace {

std::string formatFieldPath(const FieldPath& path) {
    const std::string parent = path.parent != nullptr ? formatFieldPath(*path.parent) : "";
    if (path.name == nullptr)
        return formatText("{}[{}]", parent, path.index);
    return parent.empty() ? path.name : parent + "." + path.name;
}

} // namespace

void failOutOfRange(FieldPath path, double value, FieldRange range, bool isFloat) {
    // Formatted as a double, 0.1F would be 0.10000000149011612.
    const auto format = [&](double number) {
        return isFloat ? formatText("{}", static_cast<float>(number)) : formatText("{}", number);
    };
    fail(ErrorCode::InvalidArgument, "{} is {}, but must be {} to {}", formatFieldPath(path),
         format(value), format(range.min), format(range.max));
}

} // namespace wildfire::detail
