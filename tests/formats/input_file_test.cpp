#include "formats/input_file.hpp"
#include "support/expect_error.hpp"
#include "support/test_files.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

TEST(InputFile, ExtensionSelectsTheSizeLimit) {
    const ScratchDirectory directory;
    for (const auto& [name, limit] :
         {std::pair("a.toml", "4 MiB"), std::pair("a.SCN", "16 MiB"), std::pair("a.png", "256 MiB"),
          std::pair("a.json", "2 GiB")}) {
        const std::filesystem::path path = directory.write(name, "");
        std::filesystem::resize_file(path, 3072 * kMebibyte); // A sparse file.
        EXPECT_TRUE(failsWith(ErrorCode::BadFile, {name, limit}, [&] { readInputFile(path); }));
    }
}

} // namespace
} // namespace wildfire::test
