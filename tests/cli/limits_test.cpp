// Files that are missing, empty, cut or past a limit: each is rejected with its name, in little
// memory.
#include "base/format.hpp"
#include "cli/files.hpp"
#include "cli/program.hpp"

#include "runtime/checksum.hpp"
#include "runtime/container.hpp"

#include <zlib.h>

namespace wildfire::test {
namespace {

constexpr std::uint64_t kGibibyte = std::uint64_t{1} << 30U;

struct InputKind {
    const char* command; ///< The file's name ends it.
    const char* name;
    const char* limit;
    const char* seed;  ///< A sound file, among the fuzzer's seeds.
    std::size_t cutAt; ///< 0 if any start of such a file is sound too.
};

constexpr auto kInputKinds = std::to_array<InputKind>({
    {"run", "bad.json", "2 GiB", "json/fixture.json", 150},
    {"run", "bad.timber", "256 MiB", "timber/packed.timber", 200},
    {"run", "bad.vox", "256 MiB", "vox/model.vox", 60},
    {"run", "bad.png", "256 MiB", "raster/heights.png", 50},
    {"run", "bad.r16", "256 MiB", "raster/heights.r16", 10},
    {"run", "bad.raw", "256 MiB", "raster/heights.r16", 10},
    {"run", "bad.asc", "2 GiB", "raster/hill.asc", 100},
    {"run", "bad.ply", "2 GiB", "ply/tree.ply", 240},
    {"run", "bad.sand", "2 GiB", "sand/grid.sand", 0},
    {"run --as-sand", "bad.png", "256 MiB", "sand/picture.png", 50},
    {"run", "bad.scn", "16 MiB", "scn/harbour.scn", 200},
    {"run", "bad.toml", "4 MiB", "toml/sources.toml", 35},
    {"run", "bad.wfs", "2 GiB", "save/forest.wfs", 200},
    {"replay", "bad.wfr", "2 GiB", "save/forest.wfr", 200},
    {"sweep --merge", "bad.wfm", "2 GiB", "save/sweep.wfm", 50},
    {"run good.json --rules", "bad.toml", "4 MiB", "toml/rules.toml", 22},
    {"run good.json --changes", "bad.jsonl", "256 MiB", "json/changes.jsonl", 30},
    {"run good.timber --catalogue", "bad.toml", "4 MiB", "toml/catalogue.toml", 30},
    {"run good.timber --consequences", "bad.toml", "4 MiB", "toml/consequences.toml", 35},
    {"run hill.asc --fuels", "bad.asc", "2 GiB", "raster/fuels.asc", 90},
    {"run hill.asc --fuel-table", "bad.csv", "256 MiB", "raster/fuel-table.csv", 20},
    {"run tree.ply --changes", "bad.jsonl", "256 MiB", "json/forest.jsonl", 30},
    {"run tree.ply --plot a.svg --measured", "bad.csv", "256 MiB", "command/measured.csv", 49},
    {"run grid.sand --rules", "bad.toml", "4 MiB", "sand/wax.toml", 25},
    {"run grid.sand --changes", "bad.jsonl", "256 MiB", "json/strokes.jsonl", 30},
    {"rules", "bad.toml", "4 MiB", "toml/rules.toml", 22},
    {"materials", "bad.toml", "4 MiB", "sand/wax.toml", 25},
    {"consequences --consequences", "bad.toml", "4 MiB", "toml/consequences.toml", 35},
    {"doctor", "bad.json", "2 GiB", "json/capture.json", 150},
});

std::string fuzzSeed(const char* name) {
    return readText(std::filesystem::path(WILDFIRE_SOURCE) / "tests/fuzz/seeds" / name);
}

std::string repeated(std::string_view part, std::size_t times) {
    std::string text;
    while (times-- > 0)
        text += part;
    return text;
}

std::string withReplaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string littleEndianText(std::uint32_t number) {
    return asText(binary::littleEndian(number));
}

std::string bigEndianText(std::uint64_t number) {
    const std::string little = littleEndianText(static_cast<std::uint32_t>(number));
    return {little.rbegin(), little.rend()};
}

/// A zlib stream of `mebibytes` of zeros. It is unterminated, since no reader should reach its end.
std::string deflateZeros(std::size_t mebibytes) {
    constexpr std::size_t kHeaderBytes = 2;
    std::vector<Bytef> zeros(std::size_t{1} << 20U);
    std::string block(zeros.size(), '\0');
    z_stream stream = {.next_in = zeros.data(),
                       .avail_in = static_cast<uInt>(zeros.size()),
                       .next_out = reinterpret_cast<Bytef*>(block.data()),
                       .avail_out = static_cast<uInt>(block.size())};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    deflate(&stream, Z_FULL_FLUSH);
    block.resize(stream.total_out);
    deflateEnd(&stream);
    return block + repeated(block.substr(kHeaderBytes), mebibytes - 1);
}

std::string pngChunk(const std::string& tagAndData) {
    const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(tagAndData.data()),
                            static_cast<uInt>(tagAndData.size()));
    return bigEndianText(tagAndData.size() - 4) + tagAndData + bigEndianText(sum);
}

/// A square of one bit a pixel.
std::string makeSquarePng(std::uint32_t side, const std::string& chunks) {
    const std::string header =
        bigEndianText(side) + bigEndianText(side) + std::string("\1\0\0\0\0", 5);
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR" + header) + chunks + pngChunk("IEND");
}

/// Its checksum is right, whatever its sections are.
std::string makeSaveFromSections(const Arguments& tags, std::uint64_t statedSize,
                                 const std::string& stream) {
    constexpr std::size_t kMagicAndVersion = 12;
    binary::Writer body;
    for (const std::string& tag : tags) {
        body.text(tag);
        for (const std::uint64_t number : {std::uint64_t{1}, std::uint64_t{1}, statedSize})
            body.number(number);
        body.text(stream);
    }
    const binary::Bytes blank = binary::ContainerWriter(binary::FileKind::Save).finish();
    binary::Writer file;
    file.raw(std::span(blank).first(kMagicAndVersion));
    file.fixed(std::uint64_t{blank.size() + body.bytes().size()});
    file.raw(body.bytes());
    file.fixed(binary::checksum(file.bytes()));
    return asText(file.bytes());
}

class Limits : public ProgramTest {
protected:
    Limits() {
        saveFixture(directory / "good.json", parseMapRows({"*\""}));
        saveTimberborn(directory / "good.timber", {.entity = "Pine"});
        for (const char* seed : {"raster/hill.asc", "ply/tree.ply", "sand/grid.sand"})
            directory.write(std::filesystem::path(seed).filename().string(), fuzzSeed(seed));
    }

    void expectRejected(const std::string& command, const std::string& name,
                        Arguments fragments) const {
        constexpr std::uint64_t kMaxMemory = 500'000'000;
        const ProcessResult result = withoutVulkan(command + " " + name);
        fragments.push_back(name);
        EXPECT_TRUE(failed(result, 2, fragments));
        EXPECT_LT(result.peakMemory, kMaxMemory) << result.command;
    }

    void expectContentRejected(const std::string& name, const std::string& content,
                               const Arguments& fragments,
                               const std::string& command = "run") const {
        directory.write(name, content);
        expectRejected(command, name, fragments);
    }
};

TEST_F(Limits, UnreadableInputsOfEveryKindAreRejected) {
    for (const auto& [command, name, limit, seed, cutAt] : kInputKinds) {
        expectRejected(command, name, {"No such file"});
        expectContentRejected(name, "", {"it is empty"}, command);
        if (cutAt > 0)
            expectContentRejected(name, fuzzSeed(seed).substr(0, cutAt), {}, command);
        std::filesystem::resize_file(directory / name, 3 * kGibibyte); // A sparse file.
        expectRejected(command, name, {formatText("the limit is {}", limit)});
        std::filesystem::remove(directory / name);
    }
}

TEST_F(Limits, AnEndlessFileIsNotReadToItsEnd) {
    std::filesystem::create_symlink("/dev/zero", directory / "endless.json");
    expectRejected("run", "endless.json", {"limit of 256 MiB"});
}

TEST_F(Limits, HalfAMillionOpenBracketsAreTooDeep) {
    constexpr std::size_t kCount = 500'000;
    const Arguments deep = {"more than 64 deep", "limit"};
    expectContentRejected("lists.json", repeated("[", kCount), deep);
    expectContentRejected("objects.json", repeated("{\"a\":", kCount), deep);
    expectContentRejected("lists.jsonl", repeated("[", kCount), deep, "run good.json --changes");
    expectContentRejected("lists.toml", "a = " + repeated("[", kCount), deep);
    expectContentRejected("tables.toml", repeated("a = {", kCount), deep);
    expectContentRejected("keys.toml", "[" + repeated("\"a\".", kCount), deep);
    const std::string dottedTable = "{" + repeated("a.", 400) + "a = [\n";
    expectContentRejected("both.toml", "a = " + repeated(dottedTable, 120), deep);
    expectContentRejected("lists.scn", "$a = " + repeated("[", kCount), deep);
    expectContentRejected("blocks.scn", repeated("[A]", kCount), deep);
}

TEST_F(Limits, AHeaderCannotClaimTwoMillionSquared) {
    const auto claiming = [](const char* seed, std::string_view from, std::string_view to) {
        return withReplaced(fuzzSeed(seed), from, to);
    };
    expectContentRejected(
        "a.json",
        claiming("json/fixture.json", R"(2, "height": 1)", R"(2000000, "height": 2000000)"),
        {"65536"});
    expectContentRejected(
        "a.asc", claiming("raster/hill.asc", "6\nnrows 5", "2000000\nnrows 2000000"), {"65536"});
    expectContentRejected("a.ply",
                          claiming("ply/notes.ply", "height 2 2", "height 2000000 2000000"),
                          {"2000000", "from 1 to"});
    expectContentRejected("a.toml", claiming("toml/scenarios.toml", "16, 16", "2000000, 2000000"),
                          {"65536"});
    expectContentRejected("a.vox",
                          claiming("vox/model.vox", repeated(littleEndianText(2), 2),
                                   repeated(littleEndianText(2'000'000), 2)),
                          {"limit is 256"});
    const std::string png = makeSquarePng(2'000'000, pngChunk("IDAT" + deflateZeros(100)));
    expectContentRejected("a.png", png, {"limit", "65536"});
    expectContentRejected("a.png", png, {"limit", "65536"}, "run --as-sand");

    binary::Writer fire;
    fire.number(0);
    binary::Table settings;
    settings.put("width", 2'000'000);
    settings.put("height", 2'000'000);
    settings.write(fire);
    fire.raw(std::array<std::byte, 9>{}); // No rules, and no wind.
    binary::ContainerWriter save(binary::FileKind::Save);
    save.add({"fire"}, fire.bytes());
    expectContentRejected("a.wfs", asText(save.finish()), {"65536"});
}

TEST_F(Limits, NothingUnpacksPastItsLimit) {
    constexpr std::size_t kSizeInDirectory = 24;
    std::string zip = fuzzSeed("timber/packed.timber");
    zip.replace(zip.find("PK\1\2") + kSizeInDirectory, 4, littleEndianText(3'000'000'000));
    expectContentRejected("a.timber", zip, {"3000000000", "the limit is 256 MiB"});

    const std::string zeros = deflateZeros(3072);
    // A comment is skipped, so the decoder reaches the damaged pixels within its memory limit.
    const std::string comment = pngChunk(std::string("zTXtComment\0\0", 13) + zeros);
    expectContentRejected("a.png", makeSquarePng(8, comment + pngChunk("IDAT" + deflateZeros(1))),
                          {"damaged PNG", "image data"});

    expectContentRejected("one.wfs", makeSaveFromSections({"sand"}, 3 * kGibibyte, zeros),
                          {"the limit is 2 GiB"});
    expectContentRejected("three.wfs",
                          makeSaveFromSections({"name", "sand", "host"}, kGibibyte, zeros),
                          {"the limit is 2 GiB"});
    expectContentRejected("modest.wfs", makeSaveFromSections({"sand"}, 1000, zeros),
                          {"stated size"});
}

TEST_F(Limits, AFalseSizeWithinTheLimitsTakesNoMemory) {
    const std::string noise(2'000'000, '?');
    expectContentRejected("a.wfs", makeSaveFromSections({"sand"}, kGibibyte, noise),
                          {"stated size"});
    expectContentRejected("a.png", makeSquarePng(16384, pngChunk("IDAT" + noise)), {"damaged"},
                          "run --as-sand");
}

TEST_F(Limits, AListInASaveCannotGrowWithoutBound) {
    constexpr std::size_t kCount = 50'000'000;
    binary::Writer length;
    length.number(kCount);
    binary::Bytes ticks = length.bytes();
    ticks.resize(ticks.size() + kCount);
    binary::ContainerWriter log(binary::FileKind::Log);
    log.add({"sand.ticks"}, ticks);
    expectContentRejected("a.wfr", asText(log.finish()), {"limit of 2 GiB"}, "replay");
}

TEST_F(Limits, SceneChangeCountIsBounded) {
    std::string scene = "[fire]\nsource = 'good.json'\n";
    for (int hour = 0; hour < 40; ++hour)
        scene += formatText("[[event]]\ntime = {}\nwind = [1, 0]\nover = 3600\n", 3600 * hour);
    expectContentRejected("winds.toml", scene, {"limit of 1200000 changes"});
}

TEST_F(Limits, MeasuredCaseCountIsBounded) {
    std::string table = "case,time_s,mass_loss_rate_kg_s\n";
    for (int number = 0; number < 2000; ++number)
        table += formatText("{},1,1\n", number);
    expectContentRejected("a.csv", table, {"limit of 1000 cases"},
                          "run tree.ply --plot a.svg --measured");
}

} // namespace
} // namespace wildfire::test
