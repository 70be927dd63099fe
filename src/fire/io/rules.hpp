#pragma once

#include "formats/document.hpp"

namespace wildfire::formats {

/// The rules in one table, which may be part of a larger file.
FireRules readRulesTable(Value table);

} // namespace wildfire::formats
