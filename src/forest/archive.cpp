#include "forest/archive.hpp"

#include "forest/released_physics.hpp"
#include "forest/substeps.hpp"
#include "runtime/archive.hpp"
#include "runtime/ticks.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace wildfire {
namespace forest {
namespace {

using binary::Reader;
using binary::Writer;

/// Version 2 adds the substep count, and version 3 firebrands, falls and weather.
constexpr std::uint64_t kSnapshotVersion = 3;

constexpr ArchiveEncoding kEncoding = {.ints = IntEncoding::NonNegative};

/// Most state words equal the word two texels earlier, so runs of those are stored as a count.
constexpr std::size_t kRepeatDistance = 8;

std::uint32_t predictWord(std::span<const std::uint32_t> words, std::size_t index) {
    return index < kRepeatDistance ? 0 : words[index - kRepeatDistance];
}

void writeWords(Writer& writer, std::span<const std::uint32_t> words) {
    for (std::size_t index = 0; index < words.size();) {
        const std::size_t start = index;
        while (index < words.size() && words[index] == predictWord(words, index))
            ++index;
        writer.number(index - start);
        if (index < words.size())
            writer.fixed(words[index++]);
    }
}

std::vector<std::uint32_t> readWords(Reader& reader, std::size_t count) {
    std::vector<std::uint32_t> words;
    while (words.size() < count) {
        std::uint64_t runLength = reader.number();
        if (runLength > count - words.size())
            binary::failDamaged(formatText("a run overflows an array of {} words", count));
        for (; runLength > 0; --runLength)
            words.push_back(predictWord(words, words.size()));
        if (words.size() < count)
            words.push_back(reader.fixed<std::uint32_t>());
    }
    return words;
}

void transferGround(Archive& archive, ForestGround& ground) {
    archive(ground.width, ground.length);
    for (GroundMap* map : {&ground.height, &ground.litter, &ground.litterMoisture}) {
        archive(map->columns, map->rows);
        // A map grows as it is read, so a damaged size cannot allocate memory.
        for (std::ptrdiff_t index = 0; index < std::ptrdiff_t{map->columns} * map->rows; ++index)
            archive(archive.isReading() ? map->values.emplace_back() : map->values[index]);
    }
}

/// The format's order differs from that of the field table.
void transferSettings(Archive& archive, ForestSettings& settings) {
    ForestAir& air = settings.air;
    archive(settings.timeStep, air.cellSize, settings.wind, settings.ambientTemperature, air.cellsX,
            air.cellsY, air.cellsZ, settings.seed, settings.digests);
    archive.transferNamed("constant of the forest", settings.physics);
}

void writeForest(Archive& archive, const Forest& forest) {
    archive.write(forest.trees().size());
    for (const ForestTree& tree : forest.trees()) {
        archive.write(tree.species, tree.moisture, tree.foliageMass, tree.modules.count);
        for (const ForestModule& module :
             forest.modules().subspan(tree.modules.first, tree.modules.count)) {
            archive.write(module.edges.count);
            for (const auto& node : forest.nodes().subspan(module.nodes.first, module.nodes.count))
                archive.write(node);
            for (const auto& edge : forest.edges().subspan(module.edges.first, module.edges.count))
                archive.write(2 * std::uint64_t{edge.to - edge.from} + (edge.leaves ? 1 : 0));
        }
    }
    ForestGround ground = forest.ground();
    transferGround(archive, ground);
}

void readModule(Archive& archive, std::uint32_t tree, std::uint32_t module,
                std::vector<NodePlan>& nodes) {
    const std::size_t root = nodes.size();
    const std::uint64_t edgeCount = archive.read<std::uint32_t>();
    while (nodes.size() - root <= edgeCount) {
        const auto [position, radius] = archive.read<ForestNode>();
        nodes.push_back({.tree = tree, .module = module, .position = position, .radius = radius});
    }
    for (std::size_t node = root + 1; node < nodes.size(); ++node) {
        const auto word = archive.read<std::uint64_t>();
        if (word / 2 > node - root)
            binary::failDamaged("a branch of the forest starts outside its module");
        nodes[node].parent = static_cast<std::int32_t>(node - word / 2);
        nodes[node].leaves = word % 2 == 1;
    }
}

Forest readForest(Archive& archive) {
    ForestPlan plan;
    const auto treeCount = archive.read<std::uint32_t>();
    for (std::uint32_t index = 0; index < treeCount; ++index) {
        TreePlan& tree = plan.trees.emplace_back();
        archive(tree.species, tree.moisture, tree.foliageMass.emplace());
        const auto moduleCount = archive.read<std::uint32_t>();
        for (std::uint32_t module = 0; module < moduleCount; ++module)
            readModule(archive, index, module, plan.nodes);
    }
    transferGround(archive, plan.ground);
    return Forest(plan);
}

void readInputs(Archive& archive, State& saved) {
    SavedForest& outline = saved.outline;
    archive(outline.tick, outline.queued, saved.burners);
    validateTick(outline.tick);
    for (const auto& [change, when] : outline.queued) {
        validate(change);
        if (when.tick <= outline.tick)
            binary::failDamaged("a change to the forest is queued for a tick that is past");
    }
    for (const ActiveBurner& active : saved.burners)
        validate(active.burner);
}

void readState(Archive& archive, State& saved, std::uint64_t version) {
    SavedForest& outline = saved.outline;
    const Dimensions dimensions(outline.forest, outline.settings);
    auto& [sums, watts] = saved.counters;
    for (std::uint64_t& sum : std::span(sums).first(kDigestCounter))
        archive(sum);
    archive(watts);
    if (std::max(sums[kRemovedCounter], sums[kBurningCounter]) > dimensions.params.moduleCount ||
        sums[kDeadTreeCounter] > dimensions.treeCount ||
        sums[kPatchCounter] > patchCount(dimensions.params) || !std::isfinite(watts))
        binary::failDamaged("the forest's totals exceed its size, or are not finite");
    outline.totals = saved.counters.computeTotals(
        outline.forest, getElapsedSeconds(outline.tick, outline.settings.timeStep));

    const std::uint64_t substep = outline.tick * saved.substepCount.value_or(1);
    for (const StateRegion& region : listStateRegions(dimensions, substep)) {
        const std::size_t wordCount = region.extent.size / sizeof(std::uint32_t);
        if (region.firstVersion > version) {
            saved.regions.emplace_back(wordCount);
            continue;
        }
        const auto& words = saved.regions.emplace_back(readWords(archive.getReader(), wordCount));
        for (std::size_t word = 0; word < words.size(); ++word) {
            if (const auto& range = region.ranges[word % region.ranges.size()])
                requireRange(region.name, std::bit_cast<float>(words[word]), range->min,
                             range->max);
        }
    }
}

} // namespace

std::vector<StateRegion> listStateRegions(const Dimensions& dimensions, std::uint64_t substep) {
    using Range = StateRegion::Range;
    constexpr Range kFraction = {0, 1};
    constexpr Range kTemperature = {-273, 2000};
    constexpr Range kAmount = {0, 1e4F};
    constexpr Range kPower = {0, 1e14F};
    constexpr Range kPosition = {-1e7F, 1e7F};
    constexpr Range kAngle = {-4, 4};
    const Range speed = {-kMaxSpeed, kMaxSpeed};
    constexpr std::nullopt_t kInteger = std::nullopt;
    const ForestParams& params = dimensions.params;
    const Level& finest = dimensions.levels.front();
    const auto last = static_cast<std::uint32_t>(substep);
    return {
        {"a module's state",
         StateBuffer::Modules,
         texels(0, 2ULL * params.moduleCount),
         {kFraction, kFraction, kTemperature, kTemperature, kAmount, kAmount, kAmount, kInteger}},
        {"the air's velocity", StateBuffer::Velocity, texels(0, cornerCount(params)), {speed}},
        {"the air's state",
         StateBuffer::Gas,
         texels(gasStart(params, last), cellCount(params)),
         {kAmount}},
        {"the air's heat",
         StateBuffer::Gas,
         texels(exposureStart(params, last), cellCount(params)),
         {kAmount, kPower, kAmount, kPower}},
        {"the litter's state",
         StateBuffer::Litter,
         texels(litterStart(params, last), patchCount(params)),
         {kAmount, kAmount, kPower, Range{kCleared, 1e7F}}},
        {"the air's pressure",
         StateBuffer::Pressure,
         texels(pressureStart(finest, 0), runCount(finest)),
         {Range{-kMaxPressure, kMaxPressure}}},
        {"the fuel's surface", StateBuffer::Deposits, texels(0, cellCount(params)), {kInteger}},
        {"the embers and crowns",
         StateBuffer::Work,
         {emberStart(params) * sizeof(std::uint32_t),
          (patchCount(params) + dimensions.treeCount) * sizeof(std::uint32_t)},
         {kInteger}},
        {"the litter's intensity",
         StateBuffer::Work,
         {intensityStart(params) * sizeof(float), patchCount(params) * sizeof(float)},
         {Range{0, std::numeric_limits<float>::max()}},
         3},
        {"a fallen module's state",
         StateBuffer::Modules,
         texels(fallStart(params), 2ULL * params.moduleCount),
         {kPosition, kPosition, kPosition, kAngle, kAngle, kAmount, kAmount,
          Range{0, static_cast<float>(params.moduleCount)}},
         3},
        {"a firebrand's state",
         StateBuffer::Litter,
         texels(firebrandStart(params), 2ULL * firebrandCount(params)),
         {kPosition, kPosition, kPosition, Range{0, 10}, speed, kAmount, kAmount, kAmount},
         3},
    };
}

ForestChange readChange(Reader& reader) {
    return rethrowAsBadFile([&] {
        const auto change = Archive(reader).read<ForestChange>();
        validate(change);
        return change;
    });
}

ForestSnapshot encode(const State& saved) {
    SavedForest outline = saved.outline;
    Writer writer;
    Archive archive(writer, kEncoding);
    archive.write(kSnapshotVersion);
    writeForest(archive, outline.forest);
    transferSettings(archive, outline.settings);
    archive.write(saved.substepCount.value_or(1), outline.tick, outline.queued, saved.burners);
    for (const std::uint64_t sum : std::span(saved.counters.sums).first(kDigestCounter))
        archive.write(sum);
    archive.write(saved.counters.watts);
    for (const std::vector<std::uint32_t>& words : saved.regions)
        writeWords(writer, words);
    archive.write(outline.weather);
    return {std::move(writer).bytes()};
}

State decode(const ForestSnapshot& snapshot) {
    return rethrowAsBadFile([&] {
        Reader reader(snapshot.bytes);
        Archive archive(reader, kEncoding);
        const std::uint64_t version = reader.number();
        if (version == 0 || version > kSnapshotVersion)
            binary::failNewer(formatText("a forest of version {}", version));
        State saved(readForest(archive), {});
        ForestSettings& settings = saved.outline.settings;
        if (version < 3)
            settings.physics = kReleasedPhysics;
        transferSettings(archive, settings);
        settings = resolve(settings, saved.outline.forest);
        saved.substepCount = version == 1 ? 1 : archive.read<std::uint32_t>();
        requireRange("the forest's substep count", *saved.substepCount, 1, countSubsteps(settings));
        readInputs(archive, saved);
        readState(archive, saved, version);
        if (version >= 3)
            archive(saved.outline.weather);
        validate(saved.outline.weather);
        reader.requireEnd();
        return saved;
    });
}

} // namespace forest

SavedForest inspect(const ForestSnapshot& snapshot) {
    return forest::decode(snapshot).outline;
}

} // namespace wildfire
