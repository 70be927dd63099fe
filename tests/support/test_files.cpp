#include "support/test_files.hpp"

#include "base/system.hpp"

#include <random>

namespace wildfire::test {

namespace fs = std::filesystem;

std::optional<fs::path> dataFile(std::string_view name) {
    const std::optional<std::string> directory =
        system::getEnvironmentVariable("WILDFIRE_TEST_DATA");
    if (!directory)
        return std::nullopt;
    return fs::path(*directory) / name;
}

std::string readText(const fs::path& path) {
    const std::vector<std::byte> bytes = system::readFile(path);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

ScratchDirectory::ScratchDirectory() {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("wildfire-test-" + std::to_string(random()));
    } while (!fs::create_directory(path_));
}

ScratchDirectory::~ScratchDirectory() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchDirectory::write(std::string_view name, std::string_view content) const {
    system::writeFile(path_ / name, std::as_bytes(std::span(content)));
    return path_ / name;
}

} // namespace wildfire::test
