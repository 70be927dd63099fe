#include "base/system_internal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wildfire::system {
namespace {

/// Ignores failure: some file systems cannot sync a directory, and the rename has succeeded.
void syncParentDirectory(const fs::path& file) {
    const fs::path path = file.parent_path() / ".";
    const int directory = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0)
        return;
    fsync(directory);
    close(directory);
}

} // namespace

bool isOpenAs(int descriptor, const fs::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::FILE* openFile(const fs::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool flushToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

File createLocked(const fs::path& path) {
    File file(std::fopen(path.c_str(), "wbxe"));
    if (!file)
        return file;
    // On a file system without flock, removeIfUnlocked cannot take the lock either.
    flock(fileno(file.get()), LOCK_EX);
    if (isOpenAs(fileno(file.get()), path))
        return file;

    // Another process removed the file as stale between fopen and flock.
    file.reset();
    errno = EEXIST;
    return file;
}

std::error_code renameLocked(File file, const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (error)
        removeLocked(std::move(file), from);
    else
        syncParentDirectory(to);
    return error;
}

void removeLocked(File file, const fs::path& path) {
    unlink(path.c_str());
    file.reset();
}

bool removeIfUnlocked(const fs::path& path) {
    const int file = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool isRemoved =
        flock(file, LOCK_EX | LOCK_NB) == 0 && isOpenAs(file, path) && unlink(path.c_str()) == 0;
    close(file);
    return isRemoved;
}

std::optional<std::string> getEnvironmentVariable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0')
        return std::nullopt;
    return value;
}

int countAvailableProcessors() {
#ifdef __linux__
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof(processors), &processors) == 0)
        return CPU_COUNT(&processors);
#endif
    return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

bool mayHaveGpuDevice() {
#if defined(__linux__) && defined(__x86_64__) && !defined(__ANDROID__)
    // DRM, NVIDIA's driver, and WSL. Arm's vendors each have device files of their own.
    constexpr std::array kDeviceFiles = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg",
                                         "/proc/driver/nvidia"};
    return std::ranges::any_of(kDeviceFiles,
                               [](const char* path) { return access(path, F_OK) == 0; });
#else
    return true;
#endif
}

std::vector<std::string> getVulkanLoaderNames() {
#ifdef __APPLE__
    // dyld does not search the directories of the Vulkan SDK and Homebrew. An application that
    // bundles MoltenVK may have no loader, since MoltenVK has the same entry point.
    return {"libvulkan.1.dylib",
            "libvulkan.dylib",
            "/usr/local/lib/libvulkan.1.dylib",
            "/opt/homebrew/lib/libvulkan.1.dylib",
            "libMoltenVK.dylib",
            "MoltenVK.framework/MoltenVK"};
#else
    return {"libvulkan.so.1", "libvulkan.so"}; // Android's has no version suffix.
#endif
}

void* loadFunction(const std::string& library, const char* name, std::string& cause) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
    if (function == nullptr) {
        const char* reason = dlerror();
        cause = reason != nullptr ? reason : "no such function";
    }
    return function;
}

} // namespace wildfire::system
