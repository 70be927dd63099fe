// Runs the scripts of tests/gpu on the CPU back end, with a failure of each host allocation.
#include "heap.hpp"

#include "gpu/scripts.hpp"

namespace wildfire::test {
namespace {

enum class StepOutcome { Completed, OutOfMemory, Lost };

class AllocationFailures : public testing::TestWithParam<Script> {
protected:
    /// Checks the step's result if it completes.
    StepOutcome runStep(std::size_t index, ScriptState& state) const {
        const Step& step = GetParam().steps[index];
        try {
            const Digest result = step.run(state);
            AllocationFaultInjector::disarm();
            EXPECT_EQ(result, expected[index]) << "step " << index << ", " << step.name;
            return StepOutcome::Completed;
        } catch (const std::bad_alloc&) {
            return StepOutcome::OutOfMemory;
        } catch (const Error& error) {
            if (error.code() == ErrorCode::OutOfMemory)
                return StepOutcome::OutOfMemory;
            EXPECT_EQ(error.code(), ErrorCode::DeviceLost) << step.name << ": " << error.what();
            return StepOutcome::Lost;
        }
    }

    /// Runs the script like a host that repeats a call after a failure, until the solver is lost.
    void runWithFault(std::size_t failingIndex, AllocationFaultInjector& injector) const {
        ScriptState state = {device};
        for (std::size_t index = 0; index < expected.size() && !HasFailure(); ++index) {
            if (index == failingIndex)
                injector.arm();
            StepOutcome outcome = runStep(index, state);
            AllocationFaultInjector::disarm();
            if (index == failingIndex && !injector.hasFailed())
                return;
            if (outcome == StepOutcome::OutOfMemory)
                outcome = runStep(index, state);
            if (outcome == StepOutcome::Lost)
                return expectLost(state);
            EXPECT_EQ(outcome, StepOutcome::Completed);
        }
    }

    static void expectLost(const ScriptState& state) {
        ASSERT_TRUE(state.water || state.world) << "only these may be lost";
        if (state.water)
            EXPECT_THROW(state.water->snapshot(), Error);
        else
            EXPECT_THROW(state.world->save(), Error);
    }

    const Device device{{.backend = Backend::Cpu, .threadCount = 1}};
    const std::vector<Digest> expected = GetParam().play(device);
};

TEST_P(AllocationFailures, ChangeNothingOrLoseTheSolver) {
    int failureCount = 0;
    for (std::size_t index = 0; index < expected.size() && !HasFailure(); ++index) {
        AllocationFaultInjector injector;
        do {
            runWithFault(index, injector);
            failureCount += injector.hasFailed() ? 1 : 0;
        } while (injector.hasFailed() && !HasFailure());
        EXPECT_FALSE(HasFailure()) << "in step " << index << ", " << GetParam().steps[index].name
                                   << ", the failure was at" << injector.describeFailure();
    }
    EXPECT_GT(failureCount, 0);
    RecordProperty("failures", failureCount);
}

INSTANTIATE_TEST_SUITE_P(, AllocationFailures, testing::ValuesIn(makeRollbackScripts()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace wildfire::test
