#include "base/format.hpp"

#include <wildfire/digest.hpp>

namespace wildfire {

std::string Digest::hex() const {
    return formatText("{:016x}", value);
}

} // namespace wildfire
