#include "platform/files.hpp"

#include "platform/internal.hpp"

#include "base/checks.hpp"

#include <chrono>
#include <random>
#include <thread>

namespace wildfire::platform {
namespace {

constexpr std::string_view kTemporaryPrefix = "wildfire-";
constexpr const char* kLockFileName = "wildfire-claim";

std::error_code appendBytes(const fs::path& path, std::span<const std::byte> bytes) {
    const system::File file(system::openFile(path, "ab"));
    return file ? system::writeBytes(file.get(), bytes) : getLastError();
}

void removeStaleDirectories(const fs::path& root) {
    std::error_code error;
    for (fs::directory_iterator entry(root, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& directory = entry->path();
        if (directory.filename().string().starts_with(kTemporaryPrefix) &&
            isOwnedDirectory(directory) && system::removeIfUnlocked(directory / kLockFileName))
            fs::remove_all(directory, error);
    }
}

} // namespace

void appendToFile(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code ignored;
    const std::uintmax_t size = fs::exists(path, ignored) ? fs::file_size(path, ignored) : 0;
    const std::error_code error = appendBytes(path, bytes);
    if (error && fs::is_regular_file(path, ignored))
        fs::resize_file(path, size, ignored);
    checkWrite(path, error);
}

void checkWritable(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_directory(status))
        checkWrite(path, std::make_error_code(std::errc::is_a_directory));
    if (fs::exists(status) && !hasWritePermission(path))
        checkWrite(path, getLastError());
    // Opening a pipe would block until it has a reader, and closing it would send that reader EOF.
    if (!fs::is_other(status))
        const system::AtomicFileWriter probe(path);
}

TemporaryDirectory::TemporaryDirectory() {
    const fs::path root = getTemporaryRoot();
    removeStaleDirectories(root);
    std::random_device random;
    while (!lock_) {
        path_ = root / formatText("{}{:08x}", kTemporaryPrefix, random());
        if (createPrivateDirectory(path_))
            lock_ = system::createLocked(path_ / kLockFileName);
        if (!lock_ && errno != EEXIST)
            checkWrite(root, getLastError());
    }
}

TemporaryDirectory::~TemporaryDirectory() {
    lock_.reset();
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

FileLock::FileLock(fs::path path) : path_(std::move(path)) {
    constexpr std::chrono::milliseconds kRetryInterval(20);
    constexpr std::chrono::minutes kTimeout(5);
    const auto deadline = std::chrono::steady_clock::now() + kTimeout;
    while (true) {
        system::removeIfUnlocked(path_);
        file_ = system::createLocked(path_);
        if (file_)
            return;
        if (errno != EEXIST)
            checkWrite(path_, getLastError());
        if (std::chrono::steady_clock::now() > deadline)
            fail(ErrorCode::WriteFailed, "{}: another process has held this lock for {} minutes",
                 path_.string(), kTimeout.count());
        std::this_thread::sleep_for(kRetryInterval);
    }
}

FileLock::~FileLock() {
    system::removeLocked(std::move(file_), path_);
}

} // namespace wildfire::platform
