// The C API's device settings: back end, threads, instruction set and task scheduler.
#include <wildfire/wildfire.h>

#include <gmock/gmock.h>

#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace wildfire::test {
namespace {

/// Holds its tasks until the test runs them.
struct DeferringScheduler {
    static void schedule(WfCallback run, void* taskContext, void* scheduler) {
        static_cast<DeferringScheduler*>(scheduler)->tasks.emplace_back(run, taskContext);
    }

    static void release(void* scheduler) {
        ++static_cast<DeferringScheduler*>(scheduler)->releaseCount;
    }

    std::vector<std::pair<WfCallback, void*>> tasks;
    int releaseCount = 0;
};

class CDevice : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(wfDefaultDeviceSettings(&settings, sizeof settings), WF_OK);
        settings.backend = WF_BACKEND_CPU;
    }

    void useScheduler() {
        settings.threadCount = 3;
        settings.scheduleTask = DeferringScheduler::schedule;
        settings.releaseScheduler = DeferringScheduler::release;
        settings.schedulerContext = &scheduler;
    }

    /// Returns the digest of a scenario's tick 60. The device's handle is destroyed first.
    std::uint64_t runScenario() const {
        WfDevice device = {};
        WfFire fire = {};
        EXPECT_EQ(wfDeviceCreate(&settings, &device), WF_OK) << wfLastError();
        EXPECT_EQ(wfFireCreateScenario(device, "sparse-forest", nullptr, nullptr, &fire), WF_OK);
        EXPECT_EQ(wfDeviceDestroy(device), WF_OK);
        EXPECT_EQ(wfFireSubmit(fire, 60), WF_OK);
        std::uint64_t digest = 0;
        EXPECT_EQ(wfFireDigest(fire, &digest), WF_OK) << wfLastError();
        EXPECT_EQ(scheduler.releaseCount, 0);
        EXPECT_EQ(wfFireDestroy(fire), WF_OK);
        return digest;
    }

    static constexpr std::uint64_t kPinnedDigest = 0x287fdb8fc3a34413;

    WfDeviceSettings settings = {};
    DeferringScheduler scheduler;
};

TEST_F(CDevice, InfoReportsTheSelectedBackend) {
    settings.threadCount = 5;
    settings.instructionSet = WF_INSTRUCTION_SET_PORTABLE;
    for (const WfBackend backend : {WF_BACKEND_CPU, WF_BACKEND_VULKAN}) {
        settings.backend = backend;
        WfDevice device = {};
        ASSERT_EQ(wfDeviceCreate(&settings, &device), WF_OK) << wfLastError();
        WfDeviceInfo info = {sizeof info};
        ASSERT_EQ(wfDeviceInfo(device, &info), WF_OK);
        EXPECT_EQ(info.backend, backend);
        EXPECT_EQ(std::string(info.name) == "CPU (portable, 5 threads)", backend == WF_BACKEND_CPU);
        EXPECT_EQ(wfDeviceDestroy(device), WF_OK);
    }
}

TEST_F(CDevice, AnAdapterIsSelectedByItsUuid) {
    settings.backend = WF_BACKEND_VULKAN;
    WfDevice first = {};
    ASSERT_EQ(wfDeviceCreate(&settings, &first), WF_OK) << wfLastError();
    WfDeviceInfo expected = {sizeof expected};
    ASSERT_EQ(wfDeviceInfo(first, &expected), WF_OK);

    settings.backend = WF_BACKEND_AUTO;
    settings.adapterId = expected.uuid;
    settings.adapterIdSize = 16;
    WfDevice second = {};
    ASSERT_EQ(wfDeviceCreate(&settings, &second), WF_OK) << wfLastError();
    WfDeviceInfo actual = {sizeof actual};
    ASSERT_EQ(wfDeviceInfo(second, &actual), WF_OK);
    EXPECT_STREQ(actual.name, expected.name);
    EXPECT_EQ(wfDeviceDestroy(first), WF_OK);
    EXPECT_EQ(wfDeviceDestroy(second), WF_OK);
}

TEST_F(CDevice, AnUnknownAdapterIsNamed) {
    const std::array<std::uint8_t, 8> luid = {0xde, 0xad, 0, 0, 0, 0, 0, 1};
    settings.backend = WF_BACKEND_AUTO;
    settings.adapterId = luid.data();
    settings.adapterIdSize = luid.size();
    WfDevice device = {};
    EXPECT_EQ(wfDeviceCreate(&settings, &device), WF_NO_DEVICE);
    EXPECT_NE(std::string(wfLastError()).find("dead000000000001"), std::string::npos)
        << wfLastError();
}

TEST_F(CDevice, EveryListedInstructionSetGivesThePinnedDigest) {
    std::array<WfInstructionSet, 4> instructionSets = {};
    std::size_t count = 0;
    ASSERT_EQ(wfListInstructionSets(instructionSets.data(), instructionSets.size(), &count), WF_OK);
    EXPECT_EQ(instructionSets.at(count - 1), WF_INSTRUCTION_SET_PORTABLE);
    for (std::size_t index = 0; index < count; ++index) {
        settings.instructionSet = instructionSets.at(index);
        EXPECT_EQ(runScenario(), kPinnedDigest);
    }
}

TEST_F(CDevice, SchedulerIsReleasedAfterItsLastUser) {
    useScheduler();
    EXPECT_EQ(runScenario(), kPinnedDigest);
    ASSERT_FALSE(scheduler.tasks.empty());
    for (const auto& [run, context] : scheduler.tasks) {
        EXPECT_EQ(scheduler.releaseCount, 0);
        run(context);
    }
    EXPECT_EQ(scheduler.releaseCount, 1);
}

TEST_F(CDevice, RejectedSettingsDoNotReleaseTheScheduler) {
    useScheduler();
    for (const auto& [field, name] :
         {std::pair(&WfDeviceSettings::backend, "backend"),
          std::pair(&WfDeviceSettings::threadCount, "threadCount"),
          std::pair(&WfDeviceSettings::instructionSet, "instructionSet")}) {
        WfDeviceSettings invalid = settings;
        invalid.*field = 1000;
        WfDevice device = {};
        EXPECT_EQ(wfDeviceCreate(&invalid, &device), WF_INVALID_ARGUMENT);
        EXPECT_THAT(wfLastError(), testing::HasSubstr(name));
    }
    EXPECT_EQ(scheduler.releaseCount, 0);
}

TEST_F(CDevice, StructsOfTheFirstReleaseAreAccessedOnlyWithinTheirSize) {
    constexpr std::uint32_t kSettingsSize = offsetof(WfDeviceSettings, scheduleTask);
    constexpr std::uint32_t kInfoSize = offsetof(WfDeviceInfo, backend);
    std::memset(&settings, 0xff, sizeof settings);
    ASSERT_EQ(wfDefaultDeviceSettings(&settings, kSettingsSize), WF_OK);
    EXPECT_EQ(settings.structSize, kSettingsSize);
    EXPECT_EQ(settings.backend, -1);

    WfDevice device = {};
    ASSERT_EQ(wfDeviceCreate(&settings, &device), WF_OK) << wfLastError();
    WfDeviceInfo info = {.structSize = kInfoSize, .backend = -1};
    ASSERT_EQ(wfDeviceInfo(device, &info), WF_OK);
    EXPECT_NE(info.name, nullptr);
    EXPECT_EQ(info.structSize, kInfoSize);
    EXPECT_EQ(info.backend, -1);
    EXPECT_EQ(wfDeviceDestroy(device), WF_OK);

    settings.structSize = kSettingsSize + 8;
    EXPECT_EQ(wfDeviceCreate(&settings, &device), WF_INVALID_ARGUMENT);
}

} // namespace
} // namespace wildfire::test
