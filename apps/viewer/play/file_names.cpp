#include "viewer/play/file_names.hpp"

#include "base/format.hpp"

#include <cctype>

namespace wildfire::viewer {

Path findUnusedPath(const Path& path) {
    for (int number = 1;; ++number) {
        Path numbered = path;
        numbered.replace_filename(
            formatText("{}-{:03}{}", path.stem().string(), number, path.extension().string()));
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(numbered, ignored)))
            return numbered;
    }
}

Path makeOutputPath(std::string_view worldName, std::string_view suffix) {
    constexpr std::size_t kMaxLength = 60;
    std::string stem;
    for (const unsigned char letter : worldName.substr(0, kMaxLength)) {
        if (std::isalnum(letter) != 0)
            stem += static_cast<char>(letter);
        else if (!stem.empty() && !stem.ends_with('-'))
            stem += '-';
    }
    if (stem.ends_with('-'))
        stem.pop_back();
    return findUnusedPath(formatText("{}{}", stem.empty() ? "world" : stem, suffix));
}

} // namespace wildfire::viewer
