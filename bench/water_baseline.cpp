#include "water_baseline.hpp"

#include "cpu/context.hpp"
#include "water/ripple_solver.hpp"

#if WILDFIRE_WITH_VULKAN
#include "gpu/context.hpp"
#include "water/gpu/gpu_ripple_solver.hpp"
#endif

namespace wildfire::bench {

class WaterBaseline::Body {
public:
    Body(const Device& device, const WaterContent& content)
        : objects_(water::makeWaterObjects(content)),
          ripples_(water::createRippleSolver(device, content.bodies)) {
#if WILDFIRE_WITH_VULKAN
        if (device.info().backend == Backend::Vulkan)
            readback_ = {*gpu::getContext(device),
                         water::countCells(content.bodies) * sizeof(water::Texel),
                         gpu::Memory::Readback};
#endif
        frame_ = ripples_->createFrame();
        ripples_->start(*frame_, {.uploads = bodySet_.rebuild(content, kGravity, {})});
        frame_->wait();
    }

    /// Takes its floaters' moves from the front.
    void tick(std::uint64_t tick, std::span<const FloaterMove>& moves,
              water::FloaterSystem& floaterSystem) {
        for (Floater& floater : objects_.content.floaters) {
            floater.motion = moves.front().motion;
            moves = moves.subspan(1);
        }
        bodySet_.setTick(tick);
        constexpr std::array<char, 1> kUnsampled = {};
        std::array<char, 1> isStamped = {};
        const water::FloaterSystem::Counts counts =
            floaterSystem
                .run(objects_, {},
                     {.bodySet = bodySet_, .gravity = kGravity, .isSampled = kUnsampled}, isStamped)
                .counts;
        forces_.resize(counts.forces);
        overlaps_.resize(counts.overlaps);
        floaterSystem.gather({forces_, overlaps_, frame_->load({}, counts.stamps).stamps});

        const water::Step step = {&bodySet_.grids().front()};
        floaterSystem.wakeWorkers(objects_.content.floaters.size());
        sampleRipples(*step.grid, stepAndReadBack({.tick = tick, .steps = {&step, 1}}));
    }

private:
    static constexpr float kGravity = WaterSettings{}.gravity;

    std::span<const water::Texel> stepAndReadBack(const water::Work& work) {
        const water::CellSpan cells = water::getCellSpan(*work.steps.front().grid);
#if WILDFIRE_WITH_VULKAN
        if (readback_.size() > 0) {
            auto& solver = static_cast<water::GpuRippleSolver&>(*ripples_);
            gpu::Commands& commands = solver.record(*frame_, work);
            commands.barrier();
            solver.recordCellCopy(commands, cells, work.tick, readback_);
            commands.submitAndWait();
            return readback_.mapped<const water::Texel>();
        }
#endif
        ripples_->start(*frame_, work);
        cells_ = ripples_->readCells(cells, work.tick);
        return cells_;
    }

    void sampleRipples(const water::BodyGrid& grid, std::span<const water::Texel> cells) {
        const water::Footprint& footprint = grid.params.footprint;
        for (std::size_t index = 0; index < objects_.floaterRipples.size(); ++index) {
            const Vector3 position = objects_.content.floaters[index].motion.position;
            const Vector2 cell =
                grid.toCellCoordinates(evaluateLinear(footprint.u, position.x, position.z),
                                       evaluateLinear(footprint.v, position.x, position.z));
            const std::size_t texel = static_cast<std::size_t>(cell.y) * grid.params.columns +
                                      static_cast<std::size_t>(cell.x);
            const auto height = static_cast<std::int32_t>(cells[texel][water::kHeightWord]);
            objects_.floaterRipples[index].sampled.height =
                static_cast<float>(height) / water::kHeightUnitsPerMetre;
        }
    }

    water::WaterObjects objects_;
    water::BodySet bodySet_;
    std::vector<FloaterForce> forces_;
    std::vector<water::Overlap> overlaps_;
    std::unique_ptr<water::RippleSolver> ripples_;
    std::vector<water::Texel> cells_;
#if WILDFIRE_WITH_VULKAN
    gpu::Buffer readback_; ///< Empty on the CPU back end.
#endif
    std::unique_ptr<water::RippleFrame> frame_;
};

WaterBaseline::WaterBaseline(const Device& device, const WaterContent& content,
                             std::size_t floatersPerBody)
    : device_(device), floaterSystem_(*cpu::getContext(device), WaterSettings{}.threads) {
    std::span<const Floater> rest = content.floaters;
    for (const WaterBody& body : content.bodies) {
        const std::span<const Floater> own = rest.first(std::min(floatersPerBody, rest.size()));
        rest = rest.subspan(own.size());
        bodies_.push_back(std::make_unique<Body>(
            device, WaterContent{.bodies = {body}, .floaters = {own.begin(), own.end()}}));
    }
}

WaterBaseline::~WaterBaseline() = default;

void WaterBaseline::tick(std::span<const FloaterMove> moves) {
    ++tick_;
    for (const std::unique_ptr<Body>& body : bodies_)
        body->tick(tick_, moves, floaterSystem_);
}

} // namespace wildfire::bench
