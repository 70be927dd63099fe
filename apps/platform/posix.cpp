#include "platform/console.hpp"
#include "platform/internal.hpp"
#include "platform/signals.hpp"
#include "platform/subprocess.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char** environ;
#endif

namespace wildfire::platform {
namespace {

void onInterrupt(int signal) {
    if (recordInterrupt(signal))
        return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

bool hasWritePermission(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

fs::path getTemporaryRoot() {
    return fs::absolute(system::getEnvironmentVariable("TMPDIR").value_or("/tmp"));
}

bool createPrivateDirectory(const fs::path& path) {
    return mkdir(path.c_str(), S_IRWXU) == 0;
}

bool isOwnedDirectory(const fs::path& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid();
}

std::vector<std::string> getProgramArguments(int count, char** arguments) {
    return {arguments + std::min(count, 1), arguments + count};
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::optional<int> getTerminalWidth(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return std::nullopt;
    return size.ws_col;
}

bool isSameFile(std::FILE* stream, const fs::path& path) {
    return system::isOpenAs(fileno(stream), path);
}

void ignoreWriteSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    // The next open() would reuse a closed stream's descriptor, so reserve it, read-only.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) == -1)
            open("/dev/null", O_RDONLY);
    }
}

void useUtf8Console() {
    // The user's locale sets a POSIX terminal's encoding.
}

void installInterruptHandler() {
    struct sigaction action{};
    action.sa_handler = onInterrupt;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);

    // Under nohup, SIGHUP stays ignored.
    struct sigaction hangUp{};
    if (sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, nullptr);
}

std::optional<fs::path> findProgram(const char* name) {
    const std::string searchPath = system::getEnvironmentVariable("PATH").value_or("");
    for (std::size_t start = 0; start < searchPath.size();) {
        const std::size_t end = std::min(searchPath.find(':', start), searchPath.size());
        fs::path program = fs::path(searchPath.substr(start, end - start)) / name;
        std::error_code ignored;
        if (end > start && fs::is_regular_file(program, ignored) &&
            access(program.c_str(), X_OK) == 0)
            return program;
        start = end + 1;
    }
    return std::nullopt;
}

fs::path getProgramPath() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return path.c_str();
#else
    return fs::read_symlink("/proc/self/exe");
#endif
}

Subprocess::Subprocess(const fs::path& program, std::vector<std::string> arguments,
                       const fs::path& log) {
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });

    std::array<int, 2> ends = {-1, -1};
    int error = pipe(ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        for (const int end : ends)
            fcntl(end, F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        // The terminal sends SIGINT to a whole process group, so the child gets its own.
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        error = posix_spawn(&id_, program.c_str(), &actions, &attributes, pointers.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
    }
    if (error != 0) {
        close(ends[1]);
        fail(ErrorCode::WriteFailed, "{}: cannot start it: {}", program.string(),
             std::generic_category().message(error));
    }
    input_ = ends[1];
}

Subprocess::~Subprocess() {
    if (id_ > 0)
        kill(id_, SIGKILL);
    finish();
}

bool Subprocess::write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(input_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            return false;
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
    return true;
}

bool Subprocess::finish() {
    if (id_ <= 0)
        return false;
    close(std::exchange(input_, -1));
    const pid_t id = std::exchange(id_, -1);
    int status = 0;
    while (waitpid(id, &status, 0) < 0) {
        if (errno != EINTR)
            return false;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

} // namespace wildfire::platform
