// The targets for saves, logs and sweeps. Their inputs are real files, which the command can load.
#include "fuzz/targets.hpp"

#include "colony/command_log.hpp"
#include "consequences/state_format.hpp"
#include "forest/archive.hpp"
#include "runtime/checksum.hpp"
#include "runtime/container.hpp"
#include "sand/archive.hpp"
#include "session/replay.hpp"
#include "session/save_file.hpp"
#include "session/session.hpp"
#include "structures/object_state.hpp"
#include "water/state.hpp"

#include <wildfire/fire/sweep.hpp>
#include <wildfire/sand/bodies.hpp>

#include <zlib.h>

#include <algorithm>
#include <random>

namespace wildfire::fuzz {
namespace {

using binary::Bytes;
using binary::FileKind;

constexpr std::size_t kSizeOffset = 12;
constexpr std::size_t kHeaderSize = 20;
constexpr std::size_t kChecksumSize = 8;

/// Larger grids take longer to make, and run no other code.
constexpr std::uint64_t kMaxGridCells = 1U << 17U;
constexpr std::size_t kTicksToRun = 3;

FileKind detectFileKind(Input file) {
    const std::string_view text = toText(file);
    if (text.starts_with("\x89WFR"))
        return FileKind::Log;
    return text.starts_with("\x89WFM") ? FileKind::Sweep : FileKind::Save;
}

/// A section as it is stored.
struct Section {
    Input whole;
    std::string tag;
    std::uint32_t contentSize = 0;
    Input compressed;
};

/// None if the file's frame is broken.
std::vector<Section> parseSections(Input file) try {
    constexpr std::uint32_t kMaxContentBytes = 1U << 20U;
    std::vector<Section> sections;
    Input rest = file.subspan(kHeaderSize, file.size() - kHeaderSize - kChecksumSize);
    for (binary::Reader reader(rest); !reader.atEnd();) {
        Section section = {.tag = reader.text()};
        reader.number(); // Its version.
        reader.number(); // Whether it is essential.
        section.contentSize = std::min(reader.number<std::uint32_t>(), kMaxContentBytes);
        section.compressed = reader.raw(reader.number());
        section.whole = {rest.data(), section.compressed.data() + section.compressed.size()};
        rest = rest.subspan(section.whole.size());
        sections.push_back(section);
    }
    return sections;
} catch (const Error&) {
    return {};
}

std::size_t mutate(std::span<std::byte> room, std::size_t size) {
    return LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(room.data()), size, room.size());
}

/// The file, with its checksum still to be made.
Bytes withMutated(const Section& section, Input file) {
    constexpr std::size_t kGrowthMargin = 64;
    Bytes content(section.contentSize + kGrowthMargin);
    uLongf size = section.contentSize;
    uncompress(reinterpret_cast<Bytef*>(content.data()), &size,
               reinterpret_cast<const Bytef*>(section.compressed.data()),
               section.compressed.size());
    content.resize(mutate(content, size));

    binary::ContainerWriter writer(FileKind::Save);
    writer.add({section.tag}, content);
    const Bytes alone = writer.finish();
    Bytes changed(file.data(), section.whole.data());
    changed.insert(changed.end(), alone.begin() + kHeaderSize, alone.end() - kChecksumSize);
    changed.insert(changed.end(), section.whole.data() + section.whole.size(),
                   file.data() + file.size());
    return changed;
}

void seal(std::span<std::byte> file) {
    using binary::littleEndian;
    std::ranges::copy(littleEndian(std::uint64_t{file.size()}), file.begin() + kSizeOffset);
    const std::uint64_t sum = binary::checksum(file.first(file.size() - kChecksumSize));
    std::ranges::copy(littleEndian(sum), file.end() - kChecksumSize);
}

/// A save is taken as a log of no ticks.
ReplayLog decodeAsLog(Input file) {
    if (detectFileKind(file) == FileKind::Log)
        return decodeLog(file, kFileName);
    return {.start = decodeSave(file, kFileName)};
}

/// A few bytes can queue a flow of any size. One that is in the state has its cells in the file.
bool addsLargeFlow(const water::Change& change) {
    const auto* flowChange = std::get_if<flow::FlowChange>(&change);
    const auto* added = flowChange ? std::get_if<FlowingWater>(&flowChange->value) : nullptr;
    return added && std::int64_t{added->columns} * added->rows > std::int64_t{kMaxGridCells};
}

bool addsLargeFlow(const ReplayLog& log) {
    const auto hasLargeFlow = [](const auto& entries) {
        return std::ranges::any_of(entries,
                                   [](const auto& entry) { return addsLargeFlow(entry.change); });
    };
    return (log.start.water && hasLargeFlow(water::decodeState(*log.start.water).changes)) ||
           std::ranges::any_of(log.waterTicks, [&](const TickRecord& record) {
               return hasLargeFlow(water::decodeTickChanges(record.calls).changes);
           });
}

bool isTooLarge(const Save& save) {
    return save.fire && Grid(save.fire->settings.size).cellCount() > kMaxGridCells;
}

void decodeSolvers(const Save& save) {
    if (save.forest)
        inspect(*save.forest);
    if (save.sand)
        sand::decodeState(*save.sand);
    if (save.water)
        rigid::decodeState(save.host, inspect(*save.water).content);
    if (save.world)
        inspect(*save.world);
    if (save.flammableObjects)
        structures::decodeObjects(*save.flammableObjects);
    colony::decodeState(save.host);
    if (save.fire && save.consequences)
        consequences::decodeWorld(save.consequences->bytes, *save.fire);
}

void decodeCalls(const ReplayLog& log) {
    for (const TickRecord& record : log.forestTicks) {
        for (binary::Reader reader(record.calls); !reader.atEnd();)
            forest::readChange(reader);
    }
    for (const TickRecord& record : log.sandTicks)
        sand::decodeCalls(record.calls);
    for (const TickRecord& record : log.waterTicks)
        water::decodeTickChanges(record.calls);
    const std::optional<colony::CommandLog> journal = colony::decodeCommandLog(log);
    if (journal && log.start.fire)
        decodeSolvers({.fire = log.start.fire,
                       .consequences = journal->start.consequences,
                       .host = journal->start.host});
}

const Device& getDevice() {
    static const Device kDevice;
    return kDevice;
}

template <typename Sim>
void tickBriefly(Sim&& sim) {
    for (std::size_t tick = 0; tick < kTicksToRun; ++tick)
        sim.tick();
}

template <typename Sim>
void tickAndRestore(Sim&& sim) {
    const Digest startDigest = sim.digest();
    const auto checkpoint = sim.createCheckpoint();
    tickBriefly(sim);
    sim.restoreCheckpoint(checkpoint);
    expect(sim.digest() == startDigest, "a checkpoint restores the digest");
    sim.tick();
}

/// Moves each of the saved bodies down by one cell.
void resumeSand(const SandSnapshot& snapshot) {
    SandSim sand(getDevice(), snapshot);
    tickAndRestore(sand);
    SandBodies bodies(sand);
    std::vector<SandBodyMotion> motions;
    for (const SandBodyReport& body : bodies.update({}).bodies)
        motions.push_back(
            {.id = body.id,
             .position = {body.position.x, body.position.y + bodies.settings().cellSize},
             .angle = body.angle,
             .mass = 1,
             .inertia = 1});
    sand.tick();
    bodies.update(motions);
    sand.tick();
}

void resumeFire(FireSnapshot start, const std::optional<ConsequenceSnapshot>& saved) {
    start.settings = colony::withColonyDeltas(start.settings);
    FireSim fire(getDevice(), start);
    if (!saved)
        return tickAndRestore(fire);
    Consequences consequences(fire, *saved);
    for (std::size_t tick = 0; tick < kTicksToRun; ++tick)
        consequences.tick(fire.tick());
}

/// Runs the solvers with checkpoints, and then with their hosts, as the command does.
void resumeSave(Input file, const Save& save) {
    const Device& device = getDevice();
    if (save.world && !save.forest)
        tickAndRestore(World(device, save));
    else if (save.sand)
        resumeSand(*save.sand);
    else if (save.water)
        tickAndRestore(WaterSim(device, *save.water));
    else if (save.fire)
        resumeFire(*save.fire, save.consequences);
    tickBriefly(Session(device, session::decodeSaveFile(makeSource(file))));
}

} // namespace

void fuzzSave(Input input) {
    if (detectFileKind(input) == FileKind::Sweep) {
        const SweepResult result = decodeSweep(makeSource(input));
        burnProbability(result);
        meanArrival(result);
        return;
    }
    const ReplayLog log = decodeAsLog(input);
    if (isTooLarge(log.start))
        return;
    decodeSolvers(log.start);
    decodeCalls(log);
}

void fuzzResume(Input input) {
    const ReplayLog log = decodeAsLog(input);
    if (isTooLarge(log.start) || addsLargeFlow(log))
        return;
    // Create solvers only for input that decodes.
    decodeSolvers(log.start);
    decodeCalls(log);
    if (detectFileKind(input) == FileKind::Log)
        SessionReplay(log, kFileName).run(getDevice());
    else
        resumeSave(input, log.start);
}

std::size_t mutateSave(std::span<std::byte> room, std::size_t size, unsigned seed) {
    constexpr unsigned kContentsPerFrame = 30;
    if (size < kHeaderSize + kChecksumSize)
        return mutate(room, size);

    std::minstd_rand chance(seed);
    const std::vector<Section> sections = parseSections(room.first(size));
    if (sections.empty() || chance() % kContentsPerFrame == 0) {
        size = mutate(room, size);
    } else {
        const Bytes changed = withMutated(sections[chance() % sections.size()], room.first(size));
        if (changed.size() > room.size())
            return size;
        size = changed.size();
        std::ranges::copy(changed, room.begin());
    }
    if (size >= kHeaderSize + kChecksumSize)
        seal(room.first(size));
    return size;
}

} // namespace wildfire::fuzz
