#include "files.hpp"

namespace wildfire::test {
namespace {

using ReferenceCommand = ProgramTest;

TEST_F(ReferenceCommand, CommittedPageIsCurrent) {
    const ProcessResult result = withoutVulkan("reference");
    ASSERT_TRUE(succeeded(result));
    EXPECT_EQ(readText(WILDFIRE_SOURCE "/docs/command-line-reference.md"), result.out)
        << "The page is stale. Regenerate it with:\n"
           "  build/release/wildfire reference > docs/command-line-reference.md";
}

TEST_F(ReferenceCommand, IsHiddenFromTheHelp) {
    EXPECT_FALSE(containsAll(withoutVulkan("--help").out, {"reference"}));
}

} // namespace
} // namespace wildfire::test
