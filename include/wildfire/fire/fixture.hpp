// A fixture with the rules that it is to burn by. Link wildfire::import.
#pragma once

#include <wildfire/import.hpp>

namespace wildfire {

struct Fixture {
    FireMap map;
    FireRules rules = {}; ///< The default if the file has none.
};

/// As readFixture, which leaves out the rules.
Fixture readFixtureWithRules(const Source& source);

/// The key `rules` is written unless they are the default.
std::string writeFixture(const FireMap& map, const FireRules& rules, int selectedLayer = 0);

} // namespace wildfire
