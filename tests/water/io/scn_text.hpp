// Builds the text of `.scn` nodes, and checks what is read from it.
#pragma once

#include "base/format.hpp"
#include "parse_scn.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace wildfire::test {

inline std::string formatNode(std::string_view key, std::string_view type, std::string_view fields,
                              std::string_view header = "") {
    return formatText("[{0}] {3} [{1}] {2} [/{1}] [/{0}]\n", key, type, fields, header);
}

inline WaterBody readWaterBody(std::string_view fields, std::string_view type = "WaterBody3D") {
    const ScnFile file = parseScn(formatNode("Water", type, fields));
    EXPECT_THAT(file.warnings, testing::IsEmpty()) << fields;
    return file.scene.content.bodies.at(0);
}

inline testing::AssertionResult isNear(Vector3 actual, Vector3 expected) {
    if (std::hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z) < 1e-4F)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z;
}

} // namespace wildfire::test
