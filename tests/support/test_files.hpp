#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace wildfire::test {

/// A file of the real test data that WILDFIRE_TEST_DATA points to; nothing if that is not set.
std::optional<std::filesystem::path> dataFile(std::string_view name);

/// Declares `variable` as the path of a real test file, or skips the test.
#define DATA_FILE_OR_SKIP(variable, name)                                                          \
    const std::filesystem::path variable = ::wildfire::test::dataFile(name).value_or("");          \
    if ((variable).empty())                                                                        \
    GTEST_SKIP() << "WILDFIRE_TEST_DATA is not set"

std::string readText(const std::filesystem::path& path);

/// An empty directory that is removed, with its files, at the end of the test.
class ScratchDirectory {
public:
    ScratchDirectory();
    ~ScratchDirectory();
    ScratchDirectory(const ScratchDirectory&) = delete;
    ScratchDirectory& operator=(const ScratchDirectory&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Writes a file in the directory and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

} // namespace wildfire::test
