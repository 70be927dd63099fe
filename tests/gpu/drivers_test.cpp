// Runs every script with injected Vulkan failures, and with Vulkan's minimum limits.
#include "base/format.hpp"
#include "base/system.hpp"
#include "gpu/buffer.hpp"
#include "gpu/context.hpp"
#include "gpu/non_coherent_device.hpp"
#include "gpu/scripts.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/fire/visual_field.hpp>
#include <wildfire/renderer.hpp>
#include <wildfire/vulkan_recorder.hpp>

#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include <execinfo.h>

namespace wildfire::test {
namespace {

template <typename Sim, typename Subject>
Script pictureScript(std::string name, std::unique_ptr<Sim> ScriptState::* sim,
                     std::unique_ptr<Sim> (*start)(const Device&), Subject subject) {
    const auto draw = [=](Resolution resolution) {
        return [=](ScriptState& state) {
            const RenderOptions options = {.resolution = resolution, .quality = Quality::Draft};
            return hashValues(
                state.getHelper<Renderer>().draw(subject(*(state.*sim)), options).pixels());
        };
    };
    const auto tick = [=](ScriptState& state) {
        (state.*sim)->tick();
    };
    Script script = {std::move(name), {}};
    script.perform("create the solver",
                   [=](ScriptState& state) { state.*sim = start(state.device); });
    script.perform("first tick", tick);
    script.perform("create", [](ScriptState& state) {
        state.helper = std::make_shared<Renderer>(state.device);
    });
    script.measure("first picture", draw({32, 24}));
    script.perform("second tick", tick);
    script.measure("larger picture", draw({48, 32}));
    return script;
}

Script recorderScript() {
    Script script = {"Recorder", {}};
    script.perform("create", [](ScriptState& state) {
        state.fire = startFire(state.device);
        state.helper = std::make_shared<CommandRecorder>(state.device);
    });
    script.perform("begin", [](ScriptState& state) { state.getHelper<CommandRecorder>().begin(); });
    script.perform("submit", [](ScriptState& state) { state.fire->submit(); });
    script.measure("wait in the frame",
                   [](ScriptState& state) { return hashValues(state.fire->wait().cells); });
    script.perform("submit again", [](ScriptState& state) { state.fire->submit(); });
    script.perform("drop",
                   [](ScriptState& state) { state.getHelper<CommandRecorder>().dropped(); });
    script.measure("wait", [](ScriptState& state) { return hashValues(state.fire->wait().cells); });
    script.measure("keep the kernels", [](ScriptState& state) {
        EXPECT_TRUE(state.device.loadPipelineCache(state.device.savePipelineCache()));
        return state.fire->digest();
    });
    return script;
}

std::vector<Script> allScripts() {
    const auto itself = [](const auto& sim) -> const auto& {
        return sim;
    };
    const auto ensemble = [](const World& world) {
        return world.ensemble();
    };
    std::vector<Script> scripts = solverScripts();
    std::ranges::move(makeRollbackScripts(), std::back_inserter(scripts));
    scripts.push_back(recorderScript());
    scripts.push_back(pictureScript("SandPicture", &ScriptState::sand, startSand, itself));
    scripts.push_back(pictureScript("WorldPicture", &ScriptState::world, startWorld, ensemble));
    return scripts;
}

bool isWaitFunction(std::string_view function) {
    return function == "vkWaitForFences" || function == "vkGetFenceStatus" ||
           function == "vkGetQueryPoolResults";
}

/// Fails one Vulkan call per attempt at a step, until every call has failed once. Calls are
/// identified by their stack, since an attempt that keeps partial work shifts the later calls'
/// indices.
class FaultInjector {
public:
    explicit FaultInjector(VkResult error) : error_(error) {}

    void startAttempt() {
        visits_.clear();
        failedFunction_ = {};
    }

    VkResult decide(std::string_view function) {
        const bool canLose = function == "vkQueueSubmit" || isWaitFunction(function);
        if (!failedFunction_.empty() || (error_ == VK_ERROR_DEVICE_LOST && !canLose))
            return VK_SUCCESS;
        Stack stack = {};
        backtrace(stack.data(), static_cast<int>(stack.size()));
        // The number of fence polls depends on timing.
        const int visit = function == "vkGetFenceStatus" ? 0 : visits_[stack]++;
        if (!failed_.emplace(stack, visit).second)
            return VK_SUCCESS;
        failedFunction_ = function;
        return error_;
    }

    /// The function that failed in this attempt, if any.
    std::string_view failedFunction() const { return failedFunction_; }

private:
    using Stack = std::array<void*, 32>;

    VkResult error_;
    std::map<Stack, int> visits_;
    std::set<std::pair<Stack, int>> failed_;
    std::string_view failedFunction_;
};

class Drivers : public testing::TestWithParam<Script> {};

/// Runs a script like a host that retries a failed call, and reloads its save after a device loss.
class FaultRecoveryRun {
public:
    explicit FaultRecoveryRun(const Script& script)
        : script_(script),
          initialObjectCount_(faulty_.faults().liveObjects),
          expected_(script.play(faulty_.borrow())),
          state_(std::make_unique<ScriptState>(ScriptState{faulty_.borrow()})) {}

    void runStepWithFaults(VkResult error) {
        for (std::size_t step = 0; step < script_.steps.size(); ++step) {
            SCOPED_TRACE(script_.steps[step].name);
            FaultInjector injector(error);
            while (!attempt(step, injector) && !testing::Test::HasFailure()) {
            }
            if (testing::Test::HasFailure())
                return;
        }
        state_.reset();
        EXPECT_EQ(faulty_.faults().liveObjects, initialObjectCount_);
    }

    int failures = 0;
    int losses = 0;

private:
    bool attempt(std::size_t step, FaultInjector& injector) {
        injector.startAttempt();
        faulty_.faults().injectFault = [&](std::string_view name) {
            return injector.decide(name);
        };
        try {
            const Digest result = script_.steps[step].run(*state_);
            faulty_.faults().injectFault = {};
            EXPECT_EQ(result, expected_[step]);
            return true;
        } catch (const Error& error) {
            faulty_.faults().injectFault = {};
            SCOPED_TRACE(formatText("{} failed: {}", injector.failedFunction(), error.what()));
            EXPECT_FALSE(injector.failedFunction().empty());
            EXPECT_THAT(error.code(),
                        testing::AnyOf(ErrorCode::OutOfMemory, ErrorCode::DeviceLost));
            EXPECT_THAT(error.what(), testing::ContainsRegex("(out of memory|was lost) while "));
            // Only a failed wait, which leaves the work's outcome unknown, may lose the water.
            if (state_->water && std::string_view(error.what()).contains("out of memory")) {
                EXPECT_TRUE(error.code() == ErrorCode::OutOfMemory ||
                            isWaitFunction(injector.failedFunction()));
            }
            ++failures;
            if (error.code() == ErrorCode::DeviceLost) {
                ++losses;
                expectAllSolversLost();
                rewind(step);
            } else if (isolatesFailures_) {
                runWithoutFaults(step, script_.steps.size());
                rewind(step);
            }
            return false;
        }
    }

    /// After a device loss, a solver must neither tick nor produce a snapshot.
    void expectAllSolversLost() const {
        const auto expectLost = [](const auto& sim, const auto& call) {
            if (sim) {
                EXPECT_TRUE(failsWith(ErrorCode::DeviceLost, {}, [&] { call(*sim); }));
            }
        };
        const auto expectSolverLost = [&](const auto& sim) {
            expectLost(sim, [](auto& solver) { solver.snapshot(); });
            expectLost(sim, [](auto& solver) {
                solver.submit();
                while (solver.ticksInFlight() > 0)
                    solver.wait();
            });
        };
        expectSolverLost(state_->fire);
        expectSolverLost(state_->sand);
        expectSolverLost(state_->forest);
        expectSolverLost(state_->water);
        expectLost(state_->world, [](World& world) { world.save(); });
        expectLost(state_->world, [](World& world) { world.tick(); });
    }

    void runWithoutFaults(std::size_t first, std::size_t end) {
        for (std::size_t step = first; step < end; ++step)
            EXPECT_EQ(script_.steps[step].run(*state_), expected_[step])
                << script_.steps[step].name;
    }

    /// Restores the state before a step, on a new device, from the save if there is one.
    void rewind(std::size_t failedStep) {
        Save save = std::move(state_->save);
        state_.reset();
        EXPECT_EQ(faulty_.faults().liveObjects, initialObjectCount_);

        state_ = std::make_unique<ScriptState>(ScriptState{faulty_.borrow(), std::move(save)});
        std::size_t step = failedStep;
        while (step > 0 && script_.steps[step].name != kLoadStep)
            --step;
        runWithoutFaults(step, failedStep);
    }

    const Script& script_;

    /// If set, each failure gets its own run, so that a later failure cannot mask its effects.
    bool isolatesFailures_ = system::getEnvironmentVariable("WILDFIRE_FAILURES_ALONE").has_value();

    FaultyDevice faulty_;
    int initialObjectCount_;
    std::vector<Digest> expected_;
    std::unique_ptr<ScriptState> state_;
};

TEST_P(Drivers, EachCallMayRunOutOfMemory) {
    FaultRecoveryRun recovery(GetParam());
    recovery.runStepWithFaults(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    EXPECT_GT(recovery.failures, recovery.losses);
    RecordProperty("failures", recovery.failures);
    RecordProperty("losses", recovery.losses);
}

TEST_P(Drivers, EachSubmissionAndWaitMayLoseTheDevice) {
    FaultRecoveryRun recovery(GetParam());
    recovery.runStepWithFaults(VK_ERROR_DEVICE_LOST);
    EXPECT_GT(recovery.losses, 0);
    EXPECT_EQ(recovery.losses, recovery.failures);
    RecordProperty("losses", recovery.losses);
}

/// Validation takes the limits from minimum_limits.cpp, and ends the program at any use beyond
/// them.
Device createMinimumLimitsDevice() {
    // Older loaders stack layers in the order in which they find them.
    const std::string usual =
        system::getEnvironmentVariable("XDG_DATA_DIRS").value_or("/usr/local/share:/usr/share");
    if (!usual.ends_with(WILDFIRE_LAYERS))
        setenv("XDG_DATA_DIRS", (usual + ":" WILDFIRE_LAYERS).c_str(), 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation:VK_LAYER_WILDFIRE_minimum_limits", 1);
    Device device({.validation = true, .backend = Backend::Vulkan});
    unsetenv("VK_INSTANCE_LAYERS");
    return device;
}

TEST_P(Drivers, MinimumLimitsGiveTheSameResults) {
    const Device least = createMinimumLimitsDevice();
    ASSERT_EQ(gpu::getContext(least)->limits().maxComputeWorkGroupInvocations, 128U);
    EXPECT_EQ(GetParam().play(least), GetParam().play(createVulkanDevice()));
}

TEST_P(Drivers, NonCoherentMemoryGivesTheSameResults) {
    const NonCoherentDevice mock;
    EXPECT_EQ(GetParam().play(mock.device()), GetParam().play(createVulkanDevice()));
    EXPECT_GT(mock.getInvalidationCount(), 0);
}

INSTANTIATE_TEST_SUITE_P(, Drivers, testing::ValuesIn(allScripts()),
                         testing::PrintToStringParamName());

TEST(MinimumLimitsDeathTest, ValidationEnforcesThem) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto createOversizedView = [] {
        const Device device = createMinimumLimitsDevice();
        const gpu::Context& context = *gpu::getContext(device);
        const gpu::Buffer buffer(context, 1 << 20, gpu::Memory::Device);
        const VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                             .buffer = buffer.handle(),
                                             .format = VK_FORMAT_R32_UINT,
                                             .range = VK_WHOLE_SIZE};
        context.createObject(context.vk().vkCreateBufferView, info,
                             context.vk().vkDestroyBufferView, "");
    };
    EXPECT_DEATH(createOversizedView(), "Vulkan validation.*maxTexelBufferElements");
}

TEST(MinimumLimits, ExceedingOneNamesTheLimit) {
    const Device device = createMinimumLimitsDevice();
    const auto exceeds = [](const char* limit, const std::function<void()>& call) {
        return failsWith(ErrorCode::LimitExceeded, {limit}, call);
    };
    EXPECT_TRUE(exceeds("maxTexelBufferElements",
                        [&] { const FireSim fire(device, {.size = {256, 256, 32}}); }));
    EXPECT_TRUE(exceeds("maxImageDimension3D",
                        [&] { const VisualField field(FireSim(device, {.size = {300, 8, 4}})); }));
    EXPECT_TRUE(exceeds("maxPerStageDescriptorStorageBuffers", [&] {
        gpu::getContext(device)->kernel({.bufferCount = gpu::kMaxKernelBuffers + 1});
    }));

    std::vector<gpu::Buffer> buffers;
    const auto allocate = [&] {
        buffers.emplace_back(*gpu::getContext(device), 4, gpu::Memory::Device);
    };
    for (int count = 0; count < 4096; ++count)
        allocate();
    EXPECT_TRUE(exceeds("maxMemoryAllocationCount", allocate));
    buffers.pop_back();
    EXPECT_NO_THROW(allocate());
}

} // namespace
} // namespace wildfire::test
