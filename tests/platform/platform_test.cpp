#include "support/expect_error.hpp"
#include "support/file_size_limit.hpp"
#include "support/test_files.hpp"

#include "base/system.hpp"
#include "platform/files.hpp"
#include "platform/signals.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

using testing::ExitedWithCode;
using testing::KilledBySignal;

TEST(AppendToFile, FailedAppendLeavesFileUnchanged) {
    const ScratchDirectory directory;
    const fs::path table = directory.write("table.csv", "header\n");
    const auto append = [&] {
        platform::ignoreWriteSignals();
        limitFileSize(1000);
        const bool hasFailed = failsWith(ErrorCode::WriteFailed, {"table.csv"}, [&] {
            platform::appendToFile(table, std::vector<std::byte>(2000));
        });
        std::_Exit(hasFailed ? 0 : 1);
    };
    EXPECT_EXIT(append(), ExitedWithCode(0), "");
    EXPECT_EQ(readText(table), "header\n");
}

TEST(TemporaryDirectory, RemovesOnlyDirectoriesOfKilledProcesses) {
    const ScratchDirectory root;
    fs::create_directory(root / "wildfire-notes");
    const auto dieWithTwoDirectories = [&] {
        setenv("TMPDIR", root.path().c_str(), 1);
        const platform::TemporaryDirectory first;
        const platform::TemporaryDirectory second;
        system::writeText(first / "video.mp4", "partial");
        std::raise(SIGKILL);
    };
    for (int kill = 0; kill < 2; ++kill) {
        EXPECT_EXIT(dieWithTwoDirectories(), KilledBySignal(SIGKILL), "");
        EXPECT_EQ(std::ranges::distance(fs::directory_iterator(root.path())), 3);
    }
    EXPECT_TRUE(fs::exists(root / "wildfire-notes"));
}

TEST(InterruptHandler, DebouncesSignalsThenTerminatesOnLaterOne) {
    const auto interrupt = [] {
        platform::installInterruptHandler();
        std::raise(SIGTERM);
        std::raise(SIGTERM);
        if (platform::getInterruptSignal() != SIGTERM)
            std::_Exit(1);
        std::this_thread::sleep_for(std::chrono::milliseconds(600));
        std::raise(SIGINT);
    };
    EXPECT_EXIT(interrupt(), KilledBySignal(SIGINT), "");
}

} // namespace
} // namespace wildfire::test
