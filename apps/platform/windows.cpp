#include "platform/console.hpp"
#include "platform/internal.hpp"
#include "platform/signals.hpp"
#include "platform/subprocess.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <direct.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>

namespace wildfire::platform {
namespace {

using system::getLastSystemMessage;
using system::narrow;
using system::widen;

/// Only the low 32 bits of a HANDLE are significant, so Subprocess also stores them in an int.
HANDLE getHandle(std::FILE* stream) {
    return LongToHandle(static_cast<long>(_get_osfhandle(_fileno(stream))));
}

/// Quotes `argument` so that CommandLineToArgvW parses it back unchanged.
std::wstring quoteArgument(std::wstring_view argument) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t character : argument) {
        if (character == L'"')
            text.append(backslashes + 1, L'\\');
        backslashes = character == L'\\' ? backslashes + 1 : 0;
        text += character;
    }
    return text.append(backslashes, L'\\') + L'"';
}

BOOL WINAPI onConsoleEvent(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return recordInterrupt(SIGINT);
    // The console is closing. Windows ends the process when this returns, or in a few seconds.
    recordInterrupt(SIGTERM);
    Sleep(INFINITE);
    return TRUE;
}

} // namespace

bool hasWritePermission(const fs::path& path) {
    constexpr int kWritePermission = 2;
    return _waccess(path.c_str(), kWritePermission) == 0;
}

fs::path getTemporaryRoot() {
    std::error_code error;
    fs::path root = fs::temp_directory_path(error);
    checkWrite("the temporary directory", error);
    return root;
}

// On Windows, the temporary directory is already private to the user.
bool createPrivateDirectory(const fs::path& path) {
    return _wmkdir(path.c_str()) == 0;
}

bool isOwnedDirectory(const fs::path& path) {
    constexpr DWORD kTypeMask = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
    return (GetFileAttributesW(path.c_str()) & kTypeMask) == FILE_ATTRIBUTE_DIRECTORY;
}

std::vector<std::string> getProgramArguments(int /*count*/, char** /*arguments*/) {
    // main's argv is in the ANSI code page, which loses characters.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index)
        arguments.push_back(narrow(wide[index]));
    LocalFree(static_cast<HLOCAL>(wide));
    return arguments;
}

bool isTerminal(std::FILE* stream) {
    // Callers write ANSI escape sequences to a terminal, so enable them.
    DWORD mode = 0;
    return GetConsoleMode(getHandle(stream), &mode) &&
           SetConsoleMode(getHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::optional<int> getTerminalWidth(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen = {};
    if (!GetConsoleScreenBufferInfo(getHandle(stream), &screen))
        return std::nullopt;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool isSameFile(std::FILE* stream, const fs::path& path) {
    constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file = CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION opened = {};
    BY_HANDLE_FILE_INFORMATION named = {};
    const bool hasInformation = GetFileInformationByHandle(getHandle(stream), &opened) &&
                                GetFileInformationByHandle(file, &named);
    CloseHandle(file);
    return hasInformation && opened.dwVolumeSerialNumber == named.dwVolumeSerialNumber &&
           opened.nFileIndexHigh == named.nFileIndexHigh &&
           opened.nFileIndexLow == named.nFileIndexLow;
}

void ignoreWriteSignals() {
    // Windows raises no signal on a failed write.
}

void useUtf8Console() {
    SetConsoleOutputCP(CP_UTF8);
}

void installInterruptHandler() {
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

std::optional<fs::path> findProgram(const char* name) {
    const std::wstring searchPath = widen(system::getEnvironmentVariable("PATH").value_or(""));
    std::wstring found(MAX_PATH, L'\0');
    const DWORD length = SearchPathW(searchPath.c_str(), widen(name).c_str(), L".exe", MAX_PATH,
                                     found.data(), nullptr);
    if (searchPath.empty() || length == 0 || length >= MAX_PATH)
        return std::nullopt;
    return found.substr(0, length);
}

fs::path getProgramPath() {
    constexpr DWORD kMaxPathLength = 32768;
    std::wstring path(kMaxPathLength, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kMaxPathLength));
    return path;
}

Subprocess::Subprocess(const fs::path& program, std::vector<std::string> arguments,
                       const fs::path& log) {
    arguments.insert(arguments.begin(), program.string());
    std::wstring line;
    for (const std::string& argument : arguments)
        line += quoteArgument(widen(argument)) + L' ';

    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdOutput = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited,
                                   CREATE_ALWAYS, 0, nullptr);
    start.hStdError = start.hStdOutput;
    // CREATE_NO_WINDOW gives the child its own console, which the parent's Ctrl-C does not reach.
    HANDLE input = nullptr;
    PROCESS_INFORMATION process = {};
    const bool hasStarted = start.hStdOutput != INVALID_HANDLE_VALUE &&
                            CreatePipe(&start.hStdInput, &input, &inherited, 0) &&
                            SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0) &&
                            CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                           CREATE_NO_WINDOW, nullptr, nullptr, &start, &process);
    const std::string cause = getLastSystemMessage();
    for (const HANDLE handle : {start.hStdInput, start.hStdOutput, process.hThread})
        CloseHandle(handle);
    if (!hasStarted) {
        CloseHandle(input);
        fail(ErrorCode::WriteFailed, "{}: cannot start it: {}", program.string(), cause);
    }
    id_ = HandleToLong(process.hProcess);
    input_ = HandleToLong(input);
}

Subprocess::~Subprocess() {
    if (id_ > 0)
        TerminateProcess(LongToHandle(id_), 1);
    finish();
}

bool Subprocess::write(std::span<const std::byte> bytes) const {
    constexpr std::size_t kMaxWriteSize = 1U << 20U;
    while (!bytes.empty()) {
        DWORD count = 0;
        const auto chunkSize = static_cast<DWORD>(std::min(bytes.size(), kMaxWriteSize));
        if (!WriteFile(LongToHandle(input_), bytes.data(), chunkSize, &count, nullptr))
            return false;
        bytes = bytes.subspan(count);
    }
    return true;
}

bool Subprocess::finish() {
    if (id_ <= 0)
        return false;
    CloseHandle(LongToHandle(std::exchange(input_, -1)));
    const HANDLE process = LongToHandle(std::exchange(id_, -1));
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status == 0;
}

} // namespace wildfire::platform
