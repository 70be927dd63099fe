#include "cli/file_plan.hpp"

#include "base/checks.hpp"
#include "formats/input_file.hpp"
#include "platform/console.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

namespace fs = std::filesystem;

/// Returns a unique absolute path, whether or not the file exists.
fs::path canonicalize(const fs::path& path) {
    std::error_code error;
    fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error)
        return path;
    return canonical.has_filename() ? canonical : canonical.parent_path();
}

bool isSameFile(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    return canonicalize(first) == canonicalize(second) || fs::equivalent(first, second, ignored);
}

/// Such as /dev/null, which any number of outputs can share.
bool isDevice(const fs::path& path) {
    std::error_code ignored;
    return fs::is_character_file(path, ignored);
}

void prepareDirectory(const fs::path& directory, FilePlan::NameFilter isOutputName) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (error)
        fail(ErrorCode::WriteFailed, "{}: cannot create the directory: {}", directory.string(),
             error.message());
    try {
        platform::checkWritable(directory / "any-file");
    } catch (const Error& probeError) {
        const std::string_view message = probeError.what();
        fail(ErrorCode::WriteFailed, "{}: cannot write to the directory{}", directory.string(),
             message.substr(message.rfind(": ")));
    }
    for (const fs::path& file : listFiles(directory, isOutputName))
        platform::checkWritable(file);
}

} // namespace

std::vector<std::byte> FilePlan::read(const std::string& role, const Path& path) {
    entries_.push_back({role, path});
    std::vector<std::byte> bytes = readInputFile(path);
    if (bytes.empty())
        fail(ErrorCode::BadFile, "{}: it is empty", path.string());
    return bytes;
}

void FilePlan::addOutput(const std::string& role, const std::optional<Path>& path) {
    addUpdate(role, path, "");
}

void FilePlan::addUpdate(const std::string& role, const std::optional<Path>& path,
                         const std::string& inputRole) {
    if (path)
        entries_.push_back({role, *path, true, nullptr, inputRole});
}

void FilePlan::forbidUpdate(const std::string& inputRole, const std::string& loss) {
    for (Entry& entry : entries_) {
        if (entry.role == inputRole)
            entry.loss = loss;
    }
}

std::size_t FilePlan::countOutputs() const {
    return static_cast<std::size_t>(std::ranges::count_if(entries_, &Entry::isOutput));
}

void FilePlan::addOutputDirectory(const std::string& role, const Path& path,
                                  NameFilter isOutputName) {
    entries_.push_back({role, path, true, isOutputName});
}

bool FilePlan::Entry::overwrites(const Entry& other) const {
    if (!isOutput || isDevice(path) || (other.role == updatedRole && other.loss.empty()))
        return false;
    if (isSameFile(path, other.path))
        return true;
    if (isOutputName == nullptr)
        return false;

    const Path canonical = canonicalize(other.path);
    if (isSameFile(path, canonical.parent_path()) && isOutputName(canonical.filename().string()))
        return true;
    // A file that is already in the directory may be a link to the other one.
    return std::ranges::any_of(listFiles(path, isOutputName),
                               [&](const Path& file) { return isSameFile(file, canonical); });
}

void FilePlan::checkConflicts() const {
    for (const Entry& entry : entries_) {
        for (const Entry& other : entries_) {
            if (&entry == &other || !entry.overwrites(other))
                continue;
            const std::string advice =
                other.role == entry.updatedRole
                    ? formatText(", and {}; give {} another file", other.loss, entry.role)
                    : "";
            fail(ErrorCode::InvalidArgument, "{} {} would overwrite {} {}{}", entry.role,
                 entry.path.string(), other.role, other.path.string(), advice);
        }
        if (entry.isOutput && !isDevice(entry.path) && platform::isSameFile(stdout, entry.path))
            fail(ErrorCode::InvalidArgument, "{} {} is also where standard output goes", entry.role,
                 entry.path.string());
    }
}

void FilePlan::prepareOutputs() const {
    checkConflicts();
    // Directories come first, since another output may lie in one.
    for (const Entry& entry : entries_) {
        if (entry.isOutputName != nullptr)
            prepareDirectory(entry.path, entry.isOutputName);
    }
    for (const Entry& entry : entries_) {
        if (entry.isOutput && entry.isOutputName == nullptr)
            platform::checkWritable(entry.path);
    }
}

std::vector<fs::path> listFiles(const fs::path& directory, FilePlan::NameFilter filter) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, ignored)) {
        if (filter(entry.path().filename().string()))
            files.push_back(entry.path());
    }
    return files;
}

} // namespace wildfire::cli
