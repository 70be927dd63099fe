// The library's calls to the operating system, so that a port adds one source file.
#pragma once

#include "base/input_limits.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire::system {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, FileCloser>;

/// Returns nullopt if the variable is unset or empty.
std::optional<std::string> getEnvironmentVariable(const char* name);

/// Throws BadFile, with the path and the cause, if the file cannot be read or exceeds `maxBytes`.
std::vector<std::byte> readFile(const std::filesystem::path& path,
                                std::uint64_t maxBytes = kDefaultMaxFileBytes);

/// Replaces a file atomically: an error, a kill or a power failure leaves the old file intact. The
/// content goes to a hidden temporary file in the same directory, and the next writer of that path
/// removes one that a killed process left. A device or a pipe is written directly.
/// Every call throws WriteFailed, with the path and the cause.
class AtomicFileWriter {
public:
    explicit AtomicFileWriter(std::filesystem::path path);
    ~AtomicFileWriter();
    AtomicFileWriter(const AtomicFileWriter&) = delete;
    AtomicFileWriter& operator=(const AtomicFileWriter&) = delete;

    void append(std::span<const std::byte> bytes);

    /// Must be the last call. Returns once the file is durable.
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path target_;        ///< `path_` with symbolic links resolved.
    std::filesystem::path temporaryPath_; ///< Empty for a device or a pipe.
    File file_;
};

/// Both replace the file atomically.
void writeFile(const std::filesystem::path& path, std::span<const std::byte> bytes);
void writeText(const std::filesystem::path& path, std::string_view text);

/// The number of processors in the process's affinity mask.
int countAvailableProcessors();

/// Returns false if the kernel exposes no GPU. It is cheap, and true wherever that is unknown.
bool mayHaveGpuDevice();

/// The names under which a Vulkan loader may be installed, in the order to try them.
std::vector<std::string> getVulkanLoaderNames();

/// Loads `library` and never unloads it, because Vulkan drivers leave threads and exit handlers
/// behind. On failure, returns null and sets `cause`.
void* loadFunction(const std::string& library, const char* name, std::string& cause);

} // namespace wildfire::system
