#include "support/process.hpp"

#include "base/format.hpp"
#include "support/wait_until.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wildfire::test {
namespace {

int checked(int result, const char* call) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), call);
    return result;
}

/// A null-terminated array for posix_spawn. `arguments` must outlive the result.
std::vector<char*> makeArgv(Arguments& arguments) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    return pointers;
}

Arguments makeEnvironment(Arguments settings) {
    // The first setting of a name is the one that counts.
    settings.insert(settings.end(),
                    {"TERM=xterm", "NO_COLOR=", "WILDFIRE_CACHE_DIR=" WILDFIRE_TEST_CACHE});
    for (char** setting = environ; *setting != nullptr; ++setting)
        settings.emplace_back(*setting);
    return settings;
}

} // namespace

/// Both ends of one of the program's output streams.
class Process::Connection {
public:
    Connection(Stream kind, std::filesystem::path file, unsigned short terminalWidth)
        : kind_(kind), file_(std::move(file)) {
        constexpr int kFlags = O_WRONLY | O_CLOEXEC | O_NOCTTY;
        if (kind == Stream::File) {
            childEnd_ = checked(open(file_.c_str(), kFlags | O_CREAT, S_IRWXU), "open");
        } else if (kind == Stream::Full) {
            childEnd_ = checked(open("/dev/full", kFlags), "open");
        } else if (kind == Stream::BrokenPipe) {
            std::array<int, 2> ends{};
            checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
            close(ends[0]);
            childEnd_ = ends[1];
        } else if (kind == Stream::Terminal) {
            parentEnd_ = checked(posix_openpt(O_RDWR | O_CLOEXEC | O_NOCTTY), "posix_openpt");
            checked(grantpt(parentEnd_), "grantpt");
            checked(unlockpt(parentEnd_), "unlockpt");
            const winsize size{.ws_row = 24, .ws_col = terminalWidth};
            checked(ioctl(parentEnd_, TIOCSWINSZ, &size), "ioctl");
            childEnd_ = checked(open(ptsname(parentEnd_), kFlags), "open");
        }
    }

    ~Connection() {
        close(parentEnd_);
        close(childEnd_);
    }

    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void attach(posix_spawn_file_actions_t& actions, int descriptor) const {
        if (kind_ == Stream::Closed)
            posix_spawn_file_actions_addclose(&actions, descriptor);
        else
            posix_spawn_file_actions_adddup2(&actions, childEnd_, descriptor);
    }

    /// Reads a terminal until the program ends, since it would block on a full one.
    void drain() {
        close(std::exchange(childEnd_, -1));
        readTerminal(-1);
    }

    std::string text() {
        readTerminal(0);
        return kind_ == Stream::File ? readText(file_) : terminalOutput_;
    }

private:
    void readTerminal(int timeoutMilliseconds) {
        std::array<char, 4096> block{};
        pollfd terminal = {.fd = parentEnd_, .events = POLLIN};
        while (kind_ == Stream::Terminal && poll(&terminal, 1, timeoutMilliseconds) > 0) {
            const ssize_t count = read(parentEnd_, block.data(), block.size());
            if (count <= 0)
                break;
            terminalOutput_.append(block.data(), count);
        }
    }

    Stream kind_;
    std::filesystem::path file_;
    int parentEnd_ = -1;
    int childEnd_ = -1;
    std::string terminalOutput_;
};

Process::Process(Arguments command, const std::filesystem::path& directory,
                 const LaunchOptions& launch)
    : command_(formatJoined(command, " ")),
      hasProcessGroup_(launch.hasProcessGroup),
      out_(std::make_unique<Connection>(launch.out, streams_ / "out", launch.terminalWidth)),
      err_(std::make_unique<Connection>(launch.err, streams_ / "err", launch.terminalWidth)) {
    Arguments environment = makeEnvironment(launch.environment);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
    out_->attach(actions, STDOUT_FILENO);
    err_->attach(actions, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (hasProcessGroup_)
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&id_, command.front().c_str(), &actions, &attributes,
                                   makeArgv(command).data(), makeArgv(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::system_error(error, std::generic_category(), "cannot start " + command_);
}

Process::~Process() {
    if (hasExited())
        return;
    signal(SIGTERM);
    if (!waitUntil([this] { return hasExited(); }))
        signal(SIGKILL);
}

void Process::signal(int number) const {
    if (!status_)
        kill(hasProcessGroup_ ? -id_ : id_, number);
}

ProcessResult Process::wait() {
    out_->drain();
    err_->drain();
    waitUntil([this] { return hasExited(); });
    if (!status_)
        throw std::runtime_error(formatText("{} did not end:\n{}", command_, messages()));
    return {command_, *status_, out_->text(), err_->text(), peakMemory_};
}

void Process::requireRunning() {
    if (hasExited())
        throw std::runtime_error(
            formatText("{} ended with {}:\n{}", command_, wait().status, messages()));
}

std::string Process::messages() const {
    return err_->text();
}

bool Process::hasExited() {
    int status = 0;
    rusage usage = {};
    if (!status_ && wait4(id_, &status, WNOHANG, &usage) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        peakMemory_ = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
    }
    return status_.has_value();
}

} // namespace wildfire::test
