#include "base/checks.hpp"
#include "base/system_internal.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace wildfire::system {

std::wstring widen(const std::string& utf8) {
    const int length = static_cast<int>(utf8.size());
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), length, wide.data(), length));
    return wide;
}

std::string narrow(const std::wstring& wide) {
    constexpr int kMaxBytesPerCodeUnit = 3;
    const int length = static_cast<int>(wide.size());
    std::string utf8(wide.size() * kMaxBytesPerCodeUnit, '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, utf8.data(),
                                    length * kMaxBytesPerCodeUnit, nullptr, nullptr));
    return utf8;
}

std::string getLastSystemMessage() {
    return std::system_category().message(static_cast<int>(GetLastError()));
}

std::FILE* openFile(const fs::path& path, const char* mode) {
    return _wfopen(path.c_str(), widen(mode).c_str());
}

bool flushToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

File createLocked(const fs::path& path) {
    // The open handle is the lock: Windows does not delete an open file.
    constexpr int kFlags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    const int descriptor = _wopen(path.c_str(), kFlags, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

std::error_code renameLocked(File file, const fs::path& from, const fs::path& to) {
    file.reset();
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return {};
    const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
    removeIfUnlocked(from);
    return error;
}

void removeLocked(File file, const fs::path& path) {
    file.reset();
    removeIfUnlocked(path);
}

bool removeIfUnlocked(const fs::path& path) {
    _wchmod(path.c_str(), _S_IREAD | _S_IWRITE);
    return DeleteFileW(path.c_str());
}

std::optional<std::string> getEnvironmentVariable(const char* name) {
    const std::wstring key = widen(name);
    std::wstring value(GetEnvironmentVariableW(key.c_str(), nullptr, 0), L'\0');
    const auto capacity = static_cast<DWORD>(value.size());
    value.resize(std::min(GetEnvironmentVariableW(key.c_str(), value.data(), capacity), capacity));
    return value.empty() ? std::nullopt : std::optional(narrow(value));
}

int countAvailableProcessors() {
    DWORD_PTR processMask = 1;
    DWORD_PTR systemMask = 1;
    GetProcessAffinityMask(GetCurrentProcess(), &processMask, &systemMask);
    return std::popcount(processMask);
}

bool mayHaveGpuDevice() {
    return true;
}

std::vector<std::string> getVulkanLoaderNames() {
    return {"vulkan-1.dll"};
}

void* loadFunction(const std::string& library, const char* name, std::string& cause) {
    const HMODULE module = LoadLibraryW(widen(library).c_str());
    const FARPROC function = module != nullptr ? GetProcAddress(module, name) : nullptr;
    if (function == nullptr)
        cause = formatText("{}: {}", library, getLastSystemMessage());
    return reinterpret_cast<void*>(function);
}

} // namespace wildfire::system
