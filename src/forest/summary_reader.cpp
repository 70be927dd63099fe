#include "forest/summary_reader.hpp"

#include "forest/solver.hpp"
#include "gpu/context.hpp"
#include "wildfire_forest_spirv.hpp"

#include <algorithm>

namespace wildfire::forest {
namespace {

class GpuSummaryReader final : public SummaryReader {
public:
    explicit GpuSummaryReader(const Solver& solver)
        : solver_(solver),
          dimensions_(solver.storage().dimensions),
          columnCount_(dimensions_.params.cellsX * dimensions_.params.cellsZ),
          kernel_(solver.storage().context->kernel(makeTickCode(spirv::summary_comp, 1))),
          output_(*solver.storage().context,
                  columnCount_ * sizeof(float) + dimensions_.treeCount * sizeof(TreeSummary),
                  gpu::Memory::Coherent),
          submission_(solver.resources()) {}

    void request() override {
        if (requestedTick_ == solver_.tickCount())
            return;
        submission_.wait();
        std::ranges::fill(output_.mapped<std::uint32_t>(), 0);
        submission_.startCommands([this](Passes& passes) {
            passes.bind(*kernel_, &output_);
            passes.run(*kernel_, std::max(columnCount_, dimensions_.params.moduleCount),
                       SummaryConstants{solver_.view().params.tick});
        });
        requestedTick_ = solver_.tickCount();
    }

    Summary wait() override {
        submission_.wait();
        const std::span<const float> words = output_.mapped<const float>();
        const auto* trees = reinterpret_cast<const TreeSummary*>(words.data() + columnCount_);
        return {dimensions_.params, words.first(columnCount_), {trees, dimensions_.treeCount}};
    }

private:
    const Solver& solver_;
    const Dimensions& dimensions_;
    std::uint32_t columnCount_;
    std::shared_ptr<const gpu::Kernel> kernel_;
    gpu::Buffer output_;
    Submission submission_;
    std::optional<std::uint64_t> requestedTick_;
};

} // namespace

std::unique_ptr<SummaryReader> createSummaryReader(const ForestSim& sim) {
    return std::make_unique<GpuSummaryReader>(getImpl(sim));
}

} // namespace wildfire::forest
