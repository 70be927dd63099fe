#pragma once

#include <wildfire/water/files.hpp>

namespace wildfire::test {

inline ScnFile parseScn(std::string_view text) {
    return readScn({std::as_bytes(std::span(text)), "test.scn"});
}

} // namespace wildfire::test
