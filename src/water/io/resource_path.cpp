#include "water/io/resource_path.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"
#include "formats/names.hpp"

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

using Path = std::filesystem::path;

/// The nearest ancestor directory of `file` that satisfies `matches`, which gets absolute paths.
/// The result is relative if `file` is.
template <typename Predicate>
std::optional<Path> findAncestor(const Path& file, const Predicate& matches) {
    std::error_code ignored;
    Path absolute = std::filesystem::absolute(file, ignored).lexically_normal().parent_path();
    for (Path directory = file.parent_path(); absolute.has_relative_path(); directory /= "..") {
        if (matches(absolute))
            return directory;
        absolute = absolute.parent_path();
    }
    return std::nullopt;
}

/// The directory `dlcs/NAME` that contains `scene`.
std::optional<Path> findDlcDirectory(const Path& scene) {
    return findAncestor(scene,
                        [](const Path& path) { return path.parent_path().filename() == "dlcs"; });
}

/// A project has its scenes under `res` and `dlcs/NAME`. Outside both, `res://` is the directory
/// of `scene`.
Path getResourceDirectory(const Path& scene) {
    if (const auto directory =
            findAncestor(scene, [](const Path& path) { return path.filename() == "res"; }))
        return *directory;
    const std::optional<Path> dlcDirectory = findDlcDirectory(scene);
    return dlcDirectory ? *dlcDirectory / "../../res" : scene.parent_path();
}

} // namespace

Path resolveScenePath(std::string reference, const Path& mainScene, const Path& referrer) {
    constexpr std::size_t kMaxPathLength = 1024;
    if (reference.size() > kMaxPathLength)
        fail(ErrorCode::BadFile, "the path may have at most {} bytes", kMaxPathLength);
    std::ranges::replace(reference, '\\', '/');
    std::string_view relativePath = reference;
    const auto removePrefix = [&](std::string_view prefix) {
        const bool hasPrefix = relativePath.starts_with(prefix);
        relativePath.remove_prefix(hasPrefix ? prefix.size() : 0);
        return hasPrefix;
    };
    Path directory = referrer.parent_path();
    if (removePrefix("res://"))
        directory = getResourceDirectory(mainScene);
    else if (removePrefix("dlc://self/"))
        directory = findDlcDirectory(referrer).value_or(directory);
    else if (removePrefix("dlc://"))
        directory = getResourceDirectory(mainScene) / "../dlcs";

    const Path path = pathFromUtf8(relativePath);
    if (relativePath.contains(':') || path.has_root_path())
        fail(ErrorCode::BadFile, "the path must be relative, or start with res:// or dlc://");
    if (!namesMatch(path.extension().string(), ".scn"))
        fail(ErrorCode::BadFile, "the path must end in .scn");
    return (directory / path).lexically_normal();
}

} // namespace wildfire::formats::scn
