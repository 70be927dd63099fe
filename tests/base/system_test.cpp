// Files under failure, and names as text.
#include "support/file_size_limit.hpp"
#include "support/test_files.hpp"

#include "base/system.hpp"
#include "base/text.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace wildfire::test {
namespace {

namespace fs = std::filesystem;

using testing::KilledBySignal;

std::ptrdiff_t countEntries(const ScratchDirectory& directory) {
    return std::ranges::distance(fs::directory_iterator(directory.path()));
}

std::span<const std::byte> toBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

TEST(Files, KillDuringWriteKeepsOldFileUntilNextWrite) {
    const ScratchDirectory directory;
    const fs::path slot = directory.write("slot.wfs", "old");
    const auto dieWriting = [&] {
        limitFileSize(1000);
        system::writeText(slot, std::string(5000, 'n'));
    };
    for (int kill = 0; kill < 3; ++kill) {
        EXPECT_EXIT(dieWriting(), KilledBySignal(SIGXFSZ), "");
        EXPECT_EQ(readText(slot), "old");
        EXPECT_EQ(countEntries(directory), 2);
    }
    system::writeText(slot, "new");
    EXPECT_EQ(readText(slot), "new");
    EXPECT_EQ(countEntries(directory), 1);
}

TEST(Files, ConcurrentWritersAreIsolatedUntilCommit) {
    const ScratchDirectory directory;
    const fs::path slot = directory.write("slot.wfs", "old");
    system::AtomicFileWriter first(slot);
    first.append(toBytes("fir"));
    {
        system::AtomicFileWriter dropped(slot);
        dropped.append(toBytes("dropped"));
    }
    EXPECT_EQ(readText(slot), "old");
    system::writeText(slot, "second");
    EXPECT_EQ(readText(slot), "second");
    first.append(toBytes("st"));
    first.commit();
    EXPECT_EQ(readText(slot), "first");
    EXPECT_EQ(countEntries(directory), 1);
}

TEST(Files, OverwritePreservesFileMetadata) {
    const ScratchDirectory directory;
    constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
    fs::create_symlink("target", directory / "link");
    system::writeText(directory / "link", "old");
    fs::permissions(directory / "target", kPrivate);
    system::writeText(directory / "link", "new");
    EXPECT_TRUE(fs::is_symlink(directory / "link"));
    EXPECT_EQ(readText(directory / "target"), "new");
    EXPECT_EQ(fs::status(directory / "target").permissions(), kPrivate);
}

TEST(Text, EscapesOnlyUnprintableBytes) {
    EXPECT_EQ(escapeUnprintable("Für 森 🔥 %s \\"), "Für 森 🔥 %s \\");
    EXPECT_EQ(escapeUnprintable("\x1b[2J\n\x7f"), R"(\x1b[2J\x0a\x7f)");
    EXPECT_EQ(escapeUnprintable("\xc2\x9b \xff \xc0\x9b \xed\xa0\x80 \xe2\x82"),
              R"(\xc2\x9b \xff \xc0\x9b \xed\xa0\x80 \xe2\x82)");
    EXPECT_EQ(escapeUnicode("é\x7f\xc2\x9b\xe2\x80\xa8\xff"), R"(é\u007f\u009b\u2028\ufffd)");
}

} // namespace
} // namespace wildfire::test
