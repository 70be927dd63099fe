// Saves and logs as bytes and files. Nothing here needs a device.
#include "fire/save/delta_digest.hpp"
#include "fire/save/input_format.hpp"
#include "fire/save/section.hpp"
#include "runtime/checksum.hpp"
#include "support/expect_error.hpp"
#include "support/test_files.hpp"

#include <wildfire/replay_log.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <random>

namespace wildfire::test {
namespace {

using namespace binary;
using Fragments = std::initializer_list<std::string_view>;

constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();

/// Every constant is at the top of its range, or else at the bottom.
FireRules makeExtremeRules(bool useMax) {
    FireRules rules = {.staysAlight = useMax, .burnRate = {1, 2, 3, 256}};
    for (const RuleField& field : ruleFields())
        rules.*field.member = useMax ? field.max : field.min;
    return rules;
}

std::vector<FireChange> changesOfEveryKind() {
    return {
        {},
        {.cell = 1, .setCell = cells::kAir, .setWater = 0, .setTerrain = false},
        {.cell = 2, .setFuel = 0, .setHeat = 0, .setFlammability = 0, .setHeatLoss = 0},
        {.cell = 3, .setMaterial = Material()},
        {29, Cell::fromBits(0xFFFF), 255, 254, 3, 15, 14, 2, 7, true, 253, 252, 6,
         Material::fromBits(0xFFFFFFFF)},
    };
}

/// A snapshot in which nothing has its default value.
FireSnapshot busySnapshot() {
    FireSnapshot fire = {
        .settings = {{5, 3, 2}, 0xFFFFFFFF, makeExtremeRules(true), {-0.25F, 0.1F}},
        .tick = (1ULL << 40U) + 1,
    };
    for (int index = 0; index < 30; ++index) {
        fire.cells.push_back(index < 9 ? cells::kBare : cells::kGrass.withHeat(index / 2));
        fire.materials.emplace_back(MaterialFields{MaterialKind::Crop, 7, 1, 2097151 - index / 4});
        fire.transport.emplace_back(TransportFields{index % 8, 1, 7, 3, index / 5, index > 20});
    }
    for (const FireChange& change : changesOfEveryKind())
        fire.changes.push_back({change, {fire.tick + 1 + change.cell, kLargest - change.cell}});
    fire.winds = {{{0.71F, -0.71F}, {0, 3}}, {{}, {kLargest, 0}}};
    fire.rules = {{makeExtremeRules(false), {fire.tick + 9, 1}}};
    return fire;
}

Save busySave() {
    return {.name = "Biberw\xc3\xa4ld", .fire = busySnapshot()};
}

ReplayLog busyLog() {
    return {busySave(), {{{1}, Digest{kLargest}}, {{kLargest}, std::nullopt}, {{0}, Digest{0}}}};
}

Bytes saveWith(const SectionType& type, const Bytes& content) {
    ContainerWriter container(FileKind::Save);
    container.add(type, content);
    return container.finish();
}

/// The same file with a checksum that is right again.
Bytes updateChecksum(const Bytes& file) {
    Writer writer;
    writer.raw(std::span(file).first(file.size() - sizeof(std::uint64_t)));
    writer.fixed(checksum(writer.bytes()));
    return writer.bytes();
}

testing::AssertionResult isRejectedFile(std::span<const std::byte> bytes, Fragments fragments) {
    return failsWith(ErrorCode::BadFile, fragments, [&] { decodeSave(bytes, "slot.wfs"); });
}

template <typename Input>
Input readBack(const Writer& writer) {
    Reader reader(writer.bytes());
    return Archive(reader).read<Input>();
}

TEST(SaveFormat, EveryFieldRoundTripsInMemory) {
    EXPECT_TRUE(decodeSave(encodeSave(busySave())) == busySave());
    EXPECT_TRUE(decodeLog(encodeLog(busyLog())) == busyLog());
}

TEST(SaveFormat, EveryFieldRoundTripsThroughAFile) {
    const ScratchDirectory directory;
    writeSave(directory / "slot.wfs", busySave());
    writeLog(directory / "run.wfr", busyLog());
    EXPECT_TRUE(readSave(directory / "slot.wfs") == busySave());
    EXPECT_TRUE(readFireSave(directory / "slot.wfs") == busySnapshot());
    EXPECT_TRUE(readLog(directory / "run.wfr") == busyLog());
}

TEST(SaveFormat, EachSettingSurvivesOnItsOwn) {
    const std::vector<FireSettings> variants = {
        {},
        {.transport = false},
        {.dispatch = Dispatch::Full},
        {.cellDeltas = false},
        {.allTransportDeltas = true},
        {.digests = true},
        {.timing = true},
    };
    for (const FireSettings& settings : variants) {
        const Save save = {.fire = FireSnapshot{settings}};
        EXPECT_TRUE(decodeSave(encodeSave(save)) == save);
    }
}

TEST(SaveFormat, NoRuleConstantIsLeftOut) {
    // Saves store the fields of ruleFields(), staysAlight (padded to an int) and burnRate.
    EXPECT_EQ(offsetof(FireRules, materialSpread), (ruleFields().size() + 1 + 4) * sizeof(int));
}

TEST(SaveFormat, LargeIncompressibleSaveRoundTrips) {
    std::mt19937 random(1);
    FireSnapshot fire = {.settings = {.size = {37, 19, 5}}};
    for (int index = 0; index < 37 * 19 * 5; ++index) {
        fire.cells.push_back(Cell::fromBits(static_cast<std::uint16_t>(random())));
        fire.materials.push_back(Material::fromBits(static_cast<std::uint32_t>(random())));
    }
    for (std::uint32_t key = 0; key < 1'000'000; ++key)
        fire.changes.push_back({{.cell = key % 3000, .addHeat = 1}, {1, key}});
    const Save save = {.fire = std::move(fire)};
    EXPECT_TRUE(decodeSave(encodeSave(save)) == save);
}

TEST(SaveFormat, SaveWithoutFireFailsOnlyAsAFireSave) {
    const ScratchDirectory directory;
    writeSave(directory / "slot.wfs", {});
    EXPECT_TRUE(readSave(directory / "slot.wfs") == Save());
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"slot.wfs", "no fire"},
                          [&] { readFireSave(directory / "slot.wfs"); }));
}

TEST(SaveFormat, DigestOfDeltasIgnoresOnlyTheirOrder) {
    const CellDelta first = {1, cells::kGrass, cells::kBare};
    const CellDelta second = {2, cells::kBrush, cells::kAir};
    const auto digest = [](const std::vector<CellDelta>& deltas) {
        return hashDeltas(deltas);
    };
    EXPECT_EQ(digest({first, second}), digest({second, first}));
    EXPECT_NE(digest({first, second}), digest({first}));
    EXPECT_NE(digest({first}), digest({{2, first.before, first.after}}));
    EXPECT_NE(digest({first}), digest({{1, first.after, first.before}}));
}

TEST(BadSave, EveryTruncationIsReported) {
    const Bytes file = encodeSave(busySave());
    EXPECT_TRUE(isRejectedFile({}, {"slot.wfs: it is empty"}));
    for (std::size_t size = 1; size < file.size(); ++size)
        EXPECT_TRUE(isRejectedFile(std::span(file).first(size), {"slot.wfs: it is cut short"}))
            << size;
}

TEST(BadSave, EveryFlippedBitIsFound) {
    const Bytes file = encodeSave(busySave());
    for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
        Bytes damaged = file;
        damaged[bit / 8] ^= std::byte{1} << (bit % 8);
        const bool isInHeader = bit / 8 < 20;
        EXPECT_TRUE(isRejectedFile(damaged, {isInHeader ? "slot.wfs: " : "checksum"})) << bit;
    }
}

TEST(BadSave, OtherFilesAreNamedForWhatTheyAre) {
    Bytes longer = encodeSave(busySave());
    longer.emplace_back();
    EXPECT_TRUE(isRejectedFile(longer, {"damaged", "should have"}));
    EXPECT_TRUE(isRejectedFile(std::as_bytes(std::span("{\"grid\": 1}")), {"not a Wildfire save"}));
    EXPECT_TRUE(isRejectedFile(encodeLog(busyLog()), {"a replay log, not a save"}));
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"the log: it is a save, not a replay log"},
                          [] { decodeLog(encodeSave({})); }));
    EXPECT_TRUE(
        failsWith(ErrorCode::BadFile, {"gone.wfs", "No such file"}, [] { readSave("gone.wfs"); }));
}

/// Damage that the checksum does not see, as from a faulty tool: what loads can be saved again.
TEST(BadSave, CorruptionBehindAValidChecksumIsRejectedOrValid) {
    const Bytes content = encodeFire(busySnapshot());
    const Bytes file = encodeSave(busySave());
    std::vector<Bytes> files;
    for (const std::byte value : {std::byte{0}, std::byte{0x7F}, std::byte{0xFF}}) {
        const auto corrupted = [=](Bytes bytes, std::size_t offset) {
            bytes[offset] = value;
            return bytes;
        };
        for (std::size_t offset = 0; offset < content.size(); ++offset)
            files.push_back(saveWith(kFireSection, corrupted(content, offset)));
        for (std::size_t offset = 0; offset < file.size(); ++offset)
            files.push_back(updateChecksum(corrupted(file, offset)));
    }

    std::size_t refused = 0;
    for (const Bytes& bytes : files) {
        if (isRejectedFile(bytes, {"slot.wfs: "}))
            ++refused;
        else
            EXPECT_NO_THROW(encodeSave(decodeSave(bytes)));
    }
    EXPECT_GT(refused, files.size() / 2);
}

TEST(BadSave, ASnapshotThatCouldNotBeLoadedIsNotWritten) {
    const auto isRejected = [](void (*corrupt)(FireSnapshot&), Fragments fragments) {
        FireSnapshot fire = busySnapshot();
        corrupt(fire);
        return failsWith(ErrorCode::InvalidArgument, fragments, [&] { encodeSave({"", fire}); });
    };
    using Fire = FireSnapshot;
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.cells.pop_back(); }, {"cells has 29", "5x3x2"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.settings.rules.keep = -1; }, {"keep"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.rules[0].rules.quench = 99; }, {"quench"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.winds[0].wind.x = 2; }, {"wind"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.changes[0].change.cell = 30; }, {"cell index"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.changes[0].when.tick = 5; }, {"tick 5"}));
    EXPECT_TRUE(isRejected([](Fire& fire) { fire.tick = kLargest; }, {"past the last"}));
    EXPECT_TRUE(isRejected(
        [](Fire& fire) { fire.transport[4] = Transport({.ashContamination = 1}); }, {"cell 4"}));
}

TEST(NewerSave, AnUnknownVersionOrEssentialSectionIsRejected) {
    Bytes file = encodeSave(busySave());
    file[8] = std::byte{2};
    EXPECT_TRUE(isRejectedFile(updateChecksum(file), {"newer release", "format version 2"}));
    EXPECT_TRUE(isRejectedFile(saveWith({"lava"}, {}), {"newer release", "\"lava\" section"}));
    EXPECT_TRUE(
        isRejectedFile(saveWith({"fire", 2}, {}), {"newer release", "version 2", "\"fire\""}));
}

TEST(NewerSave, SectionsThatAreNotEssentialAreSkipped) {
    ContainerWriter container(FileKind::Save);
    container.add({.tag = "thumbnail", .isEssential = false}, Bytes(100));
    container.add(kFireSection, encodeFire(busySnapshot()));
    container.add({.tag = "name", .version = 2, .isEssential = false}, Bytes(3));
    EXPECT_TRUE(decodeSave(container.finish()) == Save{.fire = busySnapshot()});
}

TEST(NewerSave, AnUnknownRuleOrPartOfAChangeIsRejected) {
    Table table;
    table.put("emberChance", 3);
    Writer rules;
    table.write(rules);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"newer release", "rule \"emberChance\""},
                          [&] { readBack<FireRules>(rules); }));

    Writer change;
    change.number(0);
    change.number(1ULL << 40U);
    EXPECT_TRUE(failsWith(ErrorCode::BadFile, {"newer release", "part 40 of a change"},
                          [&] { readBack<FireChange>(change); }));
}

TEST(OlderSave, ARuleThatItLacksIsSwitchedOff) {
    Table table;
    table.put("keep", 9);
    Writer writer;
    table.write(writer);

    const auto rules = readBack<FireRules>(writer);
    EXPECT_EQ(rules.keep, 9);
    EXPECT_EQ(rules.windEffect, 0);
    EXPECT_FALSE(rules.staysAlight);
}

/// Makes writes fail past a size, as on a disk that fills up.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit = {bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST(FailedWrite, LeavesTheDirectoryUnchanged) {
    const ScratchDirectory directory;
    writeSave(directory / "slot.wfs", {.name = "old"});
    EXPECT_TRUE(failsWith(ErrorCode::WriteFailed, {"slot.wfs", "too large"}, [&] {
        const FileSizeLimit limit(100);
        writeSave(directory / "slot.wfs", busySave());
    }));
    EXPECT_EQ(readSave(directory / "slot.wfs").name, "old");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory.path())), 1);
}

} // namespace
} // namespace wildfire::test
