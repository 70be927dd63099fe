// File I/O, on top of the system-specific calls of system_internal.hpp.
#include "base/system.hpp"

#include "base/checks.hpp"
#include "base/huge_pages.hpp"
#include "base/system_internal.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wildfire::system {
namespace {

/// Resolves symbolic links, so that a write replaces or creates the target and keeps the link.
fs::path resolveLinks(fs::path path) {
    constexpr int kMaxLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < kMaxLinks && fs::is_symlink(path, ignored); ++links)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

/// Hashes the target's name, which may be too long for a suffix. `number` distinguishes concurrent
/// writers of one target.
fs::path makeTemporaryPath(const fs::path& target, int number) {
    return target.parent_path() /
           formatText(".wildfire-{:x}-{}.tmp", fs::hash_value(target.filename()), number);
}

} // namespace

std::error_code writeBytes(std::FILE* file, std::span<const std::byte> bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size())
        return getLastError();
    return std::fflush(file) == 0 ? std::error_code() : getLastError();
}

void checkWrite(const fs::path& path, std::error_code error) {
    if (error)
        fail(ErrorCode::WriteFailed, "{}: cannot write it: {}", path.string(), error.message());
}

std::vector<std::byte> readFile(const fs::path& path, std::uint64_t maxBytes) {
    std::vector<std::byte> bytes;
    std::error_code sizeError;
    const std::uint64_t size = fs::file_size(path, sizeError);
    if (sizeError) {
        maxBytes = std::min(maxBytes, kDefaultMaxFileBytes);
    } else {
        checkFileSize(path.string(), size, maxBytes);
        reserveToFill(bytes, size);
    }

    const File file(openFile(path, "rb"));
    std::array<std::byte, 65536> block{};
    while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (bytes.size() + count > maxBytes)
            fail(ErrorCode::BadFile, "{}: it exceeds the limit of {}", path.string(),
                 formatByteLimit(maxBytes));
        bytes.insert(bytes.end(), block.data(), block.data() + count);
    }
    if (!file || std::ferror(file.get())) {
        const std::error_code error = getLastError();
        fail(ErrorCode::BadFile, "{}: cannot read it: {}", path.string(), error.message());
    }
    return bytes;
}

AtomicFileWriter::AtomicFileWriter(fs::path path)
    : path_(std::move(path)), target_(resolveLinks(path_)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (!fs::status_known(status))
        checkWrite(path_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        file_.reset(openFile(path_, "wb"));
        if (!file_)
            checkWrite(path_, getLastError());
        return;
    }

    for (int number = 0; !file_; ++number) {
        temporaryPath_ = makeTemporaryPath(target_, number);
        removeIfUnlocked(temporaryPath_);
        file_ = createLocked(temporaryPath_);
        if (!file_ && errno != EEXIST)
            checkWrite(path_, getLastError());
    }
    if (fs::exists(status))
        fs::permissions(temporaryPath_, status.permissions(), error);
}

AtomicFileWriter::~AtomicFileWriter() {
    if (file_ && !temporaryPath_.empty())
        removeLocked(std::move(file_), temporaryPath_);
}

void AtomicFileWriter::append(std::span<const std::byte> bytes) {
    checkWrite(path_, writeBytes(file_.get(), bytes));
}

void AtomicFileWriter::commit() {
    if (temporaryPath_.empty())
        return;
    if (!flushToDisk(file_.get()))
        checkWrite(path_, getLastError());
    checkWrite(path_, renameLocked(std::move(file_), temporaryPath_, target_));
}

void writeFile(const fs::path& path, std::span<const std::byte> bytes) {
    AtomicFileWriter writer(path);
    writer.append(bytes);
    writer.commit();
}

void writeText(const fs::path& path, std::string_view text) {
    writeFile(path, std::as_bytes(std::span(text)));
}

} // namespace wildfire::system
