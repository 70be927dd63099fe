// Measures how load time and memory scale with the size of a forest.
#include "workload.hpp"

#include <wildfire/forest.hpp>
#include <wildfire/forest/files.hpp>
#include <wildfire/forest/growth.hpp>

namespace wildfire::bench {
namespace {

constexpr int kCopies = 10;
constexpr int kLoads = 3;

/// Tiles the stand along x. The ground's extent is derived from the trees.
Forest tileForest(const ForestPlan& stand, int copies) {
    ForestPlan row = {
        .ground = {stand.ground.width * static_cast<float>(copies), stand.ground.length}};
    for (int copy = 0; copy < copies; ++copy) {
        const auto firstTree = static_cast<std::uint32_t>(row.trees.size());
        const auto firstNode = static_cast<std::int32_t>(row.nodes.size());
        const float shift = stand.ground.width * static_cast<float>(2 * copy + 1 - copies) / 2;
        row.trees.insert(row.trees.end(), stand.trees.begin(), stand.trees.end());
        for (NodePlan node : stand.nodes) {
            node.tree += firstTree;
            node.parent += node.parent == -1 ? 0 : firstNode;
            node.position.x += shift;
            row.nodes.push_back(node);
        }
    }
    return Forest(row);
}

std::uint64_t measureHostBytes(const Forest& forest) {
    const ForestGround& ground = forest.ground();
    const std::size_t samples = ground.height.values.size() + ground.litter.values.size() +
                                ground.litterMoisture.values.size();
    return forest.trees().size_bytes() + forest.modules().size_bytes() +
           forest.nodes().size_bytes() + forest.edges().size_bytes() +
           forest.adjacency().size_bytes() + samples * sizeof(float);
}

/// From the text of a PLY file to a solver that is ready to tick.
class ForestLoad {
public:
    explicit ForestLoad(const Forest& forest) : text_(writePly(forest)) {}

    void run(const Device& device) {
        std::optional<ForestSim> sim;
        times.add(measureMicroseconds([&] {
            sim.emplace(device, readPly({std::as_bytes(std::span(text_)), "the forest"}));
        }));
        if (!sim)
            return;
        bytes = measureHostBytes(sim->forest()) + sim->memory().state;
        digest = sim->digest();
    }

    Samples times;
    std::uint64_t bytes = 0;
    Digest digest;

private:
    std::string text_;
};

/// The size is the plot of one stand, in metres. The floor is that stand, loaded in turn with ten.
Result timeTenfoldLoad(const Device& device, const Case& row, Pacing /*pacing*/) {
    const ForestPlan stand = growStand({.width = static_cast<float>(row.size.width),
                                        .length = static_cast<float>(row.size.height)});
    ForestLoad one(tileForest(stand, 1));
    ForestLoad tenfold(tileForest(stand, kCopies));
    const ForestSim warm(device,
                         Forest()); // Exclude kernel compilation, which would understate the ratio.
    for (int load = 0; load < kLoads; ++load) {
        one.run(device);
        tenfold.run(device);
    }
    const double microseconds = tenfold.times.median().value_or(0);
    return {.row = row,
            .microseconds = microseconds,
            .floorMicroseconds = one.times.median(),
            .hostMicroseconds = microseconds,
            .digest = tenfold.digest,
            .memoryBytes = tenfold.bytes,
            .floorMemoryBytes = one.bytes};
}

} // namespace

std::vector<Workload> forestLoadWorkloads() {
    return {{"forest", "load-x10", {{25, 25, 1}}, {{50, 50, 1}}, timeTenfoldLoad}};
}

} // namespace wildfire::bench
