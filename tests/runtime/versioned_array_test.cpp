#include "runtime/versioned_array.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace wildfire {
namespace {

using TestArray = VersionedArray<std::uint32_t, 4, true>;

std::vector<std::uint32_t> copyElements(const TestArray& array) {
    std::vector<std::uint32_t> elements(array.size());
    for (std::size_t index = 0; index < elements.size(); ++index)
        elements[index] = array[index];
    return elements;
}

/// An array is either resized or rotated.
void compareWithVector(bool isRotated) {
    std::mt19937 random(1);
    TestArray array(37);
    std::vector<std::uint32_t> expected(37);
    std::map<std::uint64_t, std::vector<std::uint32_t>> versions;
    for (std::uint32_t step = 1; step <= 20'000; ++step) {
        const auto operation = random() % 10;
        const auto version = std::next(versions.begin(), random() % (versions.size() + 1));
        if (operation == 0 && versions.size() < 6) {
            array.createVersion(step);
            versions[step] = expected;
        } else if (operation == 1 && version != versions.end()) {
            array.releaseVersion(version->first);
            versions.erase(version);
            array.shrinkToFit();
        } else if (operation == 2 && version != versions.end()) {
            array.restoreVersion(version->first);
            expected = version->second;
        } else if (operation == 3 && isRotated) {
            const auto count = static_cast<int>(random() % 37);
            array.rotate(count - 74);
            std::ranges::rotate(expected, expected.begin() + count);
        } else if (operation == 3) {
            expected.resize(1 + random() % 50);
            array.resize(expected.size());
        } else {
            const std::size_t index = random() % expected.size();
            array.edit(index) = expected[index] = step;
        }
        ASSERT_EQ(copyElements(array), expected) << "step " << step;
    }
}

TEST(VersionedArray, RestoresResizedVersionsInAnyOrder) {
    compareWithVector(false);
}

TEST(VersionedArray, RestoresRotatedVersionsInAnyOrder) {
    compareWithVector(true);
}

} // namespace
} // namespace wildfire
