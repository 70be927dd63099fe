#include "forest/submission.hpp"

#include "forest/wind.hpp"

#include <algorithm>

namespace wildfire::forest {
namespace {

Edit makeAreaEdit(const ForestArea& area, std::uint32_t kind, float amount) {
    return {kind, area.x, 0, area.z, area.radius, area.sweepX, area.sweepZ, amount};
}

/// Turns each kind of change into an edit or into forcing.
struct ChangeVisitor {
    std::vector<Edit>& edits;
    Forcing& forcing;

    void operator()(const ForestIgnition& ignition) const {
        edits.push_back(makeAreaEdit(ignition.area, kIgnitionEdit, ignition.height));
    }

    void operator()(const ForestWater& water) const {
        edits.push_back(makeAreaEdit(water.area, kWaterEdit, water.litres));
    }

    void operator()(const ForestFelling& felling) const {
        edits.push_back(makeAreaEdit(felling.area, kFellingEdit, felling.clearsLitter ? 1 : 0));
    }

    void operator()(const ForestBurner& burner) const { forcing.burners.push_back({burner}); }
    void operator()(const ForestWind& wind) const { forcing.wind = wind; }

    void operator()(const ForestWeather& weather) const {
        forcing.weather = applyWeather(forcing.weather, weather);
    }
};

} // namespace

Submission::Submission(const SolverResources& resources)
    : resources_(resources),
      fromEven_(*resources.storage.context),
      fromOdd_(*resources.storage.context) {}

void Submission::clear() {
    plans_.clear();
    changes_.clear();
    changeEnds_.clear();
    edits_.clear();
}

void Submission::addBurners(std::vector<ActiveBurner>& burners) {
    const float timeStep = resources_.getSubstepSeconds();
    const auto getSecondsLeft = [&](const ActiveBurner& active) {
        const double seconds =
            std::max<double>(active.burner.seconds, getElapsedSeconds(1, timeStep));
        return static_cast<float>(seconds - getElapsedSeconds(active.substepsDone, timeStep));
    };
    for (ActiveBurner& active : burners) {
        const ForestPoint position = active.burner.position;
        edits_.push_back(
            {.kind = kBurnerEdit,
             .x = position.x,
             .y = position.y,
             .z = position.z,
             .amount = active.burner.watts * std::clamp(getSecondsLeft(active), 0.0F, timeStep)});
        ++active.substepsDone;
    }
    std::erase_if(burners, [&](const ActiveBurner& active) { return getSecondsLeft(active) <= 0; });
}

/// `index` counts the substeps of the tick `forcing.tick` from 0.
void Submission::addSubstep(std::span<const TickInputs::value_type> inputs, std::uint32_t index,
                            Forcing& forcing) {
    const auto countEdits = [&] {
        return static_cast<std::uint32_t>(edits_.size());
    };
    const std::uint32_t windEditIndex = countEdits();
    edits_.emplace_back();
    for (const auto& entry : inputs) {
        changes_.push_back(entry.change);
        std::visit(ChangeVisitor{edits_, forcing}, entry.change);
    }
    const std::uint32_t firstBurner = countEdits();
    addBurners(forcing.burners);
    const std::uint64_t substep = (forcing.tick - 1) * resources_.substepCount + index + 1;
    edits_[windEditIndex] =
        makeWindEdit(resources_.settings, forcing.wind, substep, resources_.getSubstepSeconds());
    plans_.push_back(
        {.reportIndex = static_cast<std::uint32_t>(size()),
         .endsTick = index + 1 == resources_.substepCount,
         .isOdd = substep % 2 == 1,
         .isAtStart = substep <= 2,
         .windEditIndex = windEditIndex,
         .editCount = firstBurner - windEditIndex - 1,
         .burnerCount = countEdits() - firstBurner,
         .weather = makeWeatherStep(forcing.weather, resources_.settings.ambientTemperature,
                                    resources_.getSubstepSeconds())});
}

void Submission::addTick(const TickInputs& inputs, Forcing& forcing) {
    ++forcing.tick;
    addSubstep(inputs, 0, forcing);
    for (std::uint32_t index = 1; index < resources_.substepCount; ++index)
        addSubstep({}, index, forcing);
    changeEnds_.push_back(changes_.size());
}

void Submission::fillBuffers(std::size_t reports) {
    const gpu::Context& context = *resources_.storage.context;
    gpu::requireBindable(context, edits_.size() * sizeof(Edit), "a submission's changes");
    gpu::reserve(context, editBuffer_, edits_.size() * sizeof(Edit), gpu::Memory::Upload);
    gpu::reserve(context, reports_, reports * kReportWords * sizeof(std::uint32_t),
                 gpu::Memory::Readback);
    std::ranges::copy(edits_, editBuffer_.mapped<Edit>().begin());
}

Passes Submission::beginRecording(gpu::Recording kind) {
    current_->stages = nullptr;
    current_->commands.begin(kind);
    return {current_->commands, resources_, editBuffer_, reports_};
}

void Submission::recordAndSubmit(const SubstepStages& stages) {
    Passes passes = beginRecording(gpu::Recording::Reusable);
    current_->plans = plans_;
    current_->commands.startTimer();
    for (std::size_t index = 0; index < plans_.size(); ++index) {
        if (index > 0)
            passes.barrier();
        passes.recordSubstep(plans_[index], stages);
    }
    current_->commands.stopTimer();
    current_->commands.submit();
    current_->stages = &stages;
    current_->version = stages.version();
}

void Submission::start(std::span<const TickInputs> inputs, Forcing& forcing,
                       const SubstepStages& stages) {
    clear();
    firstTick_ = forcing.tick + 1;
    for (const TickInputs& changes : inputs)
        addTick(changes, forcing);
    fillBuffers(size());

    current_ = plans_.front().isOdd ? &fromOdd_ : &fromEven_;
    const bool isCached = current_->stages == &stages && current_->version == stages.version() &&
                          current_->plans == plans_;
    if (!isCached || !current_->commands.resubmit())
        recordAndSubmit(stages);
}

void Submission::startCommands(const std::function<void(Passes&)>& record) {
    clear();
    fillBuffers(1);
    Passes passes = beginRecording(gpu::Recording::Once);
    record(passes);
    current_->commands.submit();
}

void Submission::runBlocking(const std::function<void(Passes&)>& record) {
    startCommands(record);
    wait();
}

std::span<const ForestChange> Submission::getChanges(std::size_t index) const {
    const std::size_t first = index > 0 ? changeEnds_[index - 1] : 0;
    return std::span(changes_).subspan(first, changeEnds_[index] - first);
}

std::span<const std::uint32_t> Submission::getReport(std::size_t index) const {
    return reports_.mapped<const std::uint32_t>().subspan(index * kReportWords, kReportWords);
}

std::optional<double> Submission::microsecondsPerTick() const {
    return current_->commands.gpuMicroseconds().transform(
        [&](double total) { return total / static_cast<double>(size()); });
}

} // namespace wildfire::forest
