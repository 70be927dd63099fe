// Selecting a back end, and running where Vulkan is missing.
#include "files.hpp"

#include <filesystem>

namespace wildfire::test {
namespace {

class BackendOptions : public ProgramTest {
protected:
    /// Runs with a Vulkan loader that finds no driver.
    ProcessResult runWithoutDriver(const std::string& arguments) const {
        return wildfire(arguments,
                        {.environment = {"WILDFIRE_BACKEND=", "VK_DRIVER_FILES=/nonexistent",
                                         "VK_ICD_FILENAMES=/nonexistent"}});
    }

    const std::string smallFire = "--scenario single-ignition --ticks 10 ";
};

TEST_F(BackendOptions, DigestIsTheSameOnEveryDevice) {
    const JsonValues vulkan = json("run " + smallFire + "--backend vulkan --record run.wfr");
    EXPECT_EQ(vulkan.at("/backend"), "\"vulkan\"");
    for (const std::string count : {"1", "7"}) {
        const std::string options = "--backend cpu --threads " + count;
        const JsonValues cpu = json("run " + smallFire + options);
        EXPECT_EQ(cpu.at("/backend"), "\"cpu\"");
        EXPECT_TRUE(containsAll(cpu.at("/device"), {"CPU (", count + " thread"}));
        EXPECT_EQ(cpu.at("/digest"), vulkan.at("/digest"));
        EXPECT_EQ(json("replay run.wfr " + options).at("/agrees"), "true");
    }
}

TEST_F(BackendOptions, AForestReportsItsVulkanDevice) {
    const JsonValues run = json("run --scenario forest-fir --ticks 1 --backend cpu --record a.wfr");
    EXPECT_EQ(run.at("/backend"), "\"vulkan\"");
    EXPECT_EQ(json("replay a.wfr --backend cpu").at("/device"), run.at("/device"));
}

TEST_F(BackendOptions, BadValuesAreUsageErrors) {
    for (const std::string command : {"run a", "view", "replay a", "sweep a", "bench"}) {
        EXPECT_TRUE(failed(wildfire(command + " --backend metal"), 2, {"--backend", "vulkan"}));
        EXPECT_TRUE(failed(wildfire(command + " --threads 0"), 2, {"--threads", "256"}));
    }
    EXPECT_TRUE(failed(wildfire("run " + smallFire, {.environment = {"WILDFIRE_BACKEND=gpu"}}), 2,
                       {"WILDFIRE_BACKEND", "gpu"}));
}

TEST_F(BackendOptions, CpuSolversNeedNoVulkan) {
    for (const std::string& arguments :
         {std::string("run --scenario valley --ticks 5 --camera map --image map.png"),
          std::string("run --scenario volcano --ticks 5"),
          std::string("bench --workload steady-water --size 64x1x2"),
          "sweep " + smallFire + "--runs 2"}) {
        const ProcessResult result = runWithoutDriver(arguments);
        EXPECT_TRUE(succeeded(result));
        EXPECT_FALSE(containsAll(result.err, {"Vulkan"}));
    }
}

TEST_F(BackendOptions, MissingVulkanFailsBeforeTheFirstTick) {
    EXPECT_TRUE(failed(runWithoutDriver("run --scenario forest-small"), 1,
                       {"forests and rendering need Vulkan", "lavapipe"}));
    EXPECT_TRUE(failed(runWithoutDriver("run " + smallFire + "--image a.png --save a.wfs"), 1,
                       {"need Vulkan", "--camera map"}));
    EXPECT_FALSE(std::filesystem::exists(directory / "a.wfs"));
    EXPECT_TRUE(failed(runWithoutDriver("run " + smallFire + "--backend vulkan"), 1, {"driver"}));
}

TEST_F(BackendOptions, DevicesListsTheCpuBackendWithoutVulkan) {
    const ProcessResult result = runWithoutDriver("devices --json");
    ASSERT_TRUE(succeeded(result));
    EXPECT_TRUE(containsAll(result.err, {"need Vulkan"}));
    const JsonValues values = parseJsonValues(result.out);
    EXPECT_EQ(values.count("/devices/0/name"), 0U);
    EXPECT_EQ(values.at("/default"), values.at("/cpu"));
}

TEST_F(BackendOptions, TheCacheFileIsWrittenOnlyIfVulkanOpens) {
    const std::filesystem::path cache = directory / "cache";
    const LaunchOptions launch = {.environment = {"WILDFIRE_CACHE_DIR=" + cache.string()}};
    ASSERT_TRUE(succeeded(wildfire("run " + smallFire + "--backend cpu", launch)));
    EXPECT_FALSE(std::filesystem::exists(cache));
    ASSERT_TRUE(succeeded(wildfire("run --scenario volcano --ticks 1 --backend cpu --image a.png "
                                   "--resolution 32x32",
                                   launch)));
    EXPECT_FALSE(std::filesystem::is_empty(cache));
}

TEST_F(BackendOptions, FireBenchmarkRowsNeedNoVulkan) {
    // A row fails if the scalar active list ends with other cells than the solver.
    for (const std::string workload : {"front", "front-no-smoke", "front-natural", "front-from-c",
                                       "inferno", "burnt-out", "idle", "start-up", "steady-fire"}) {
        EXPECT_TRUE(succeeded(runWithoutDriver("bench --size 41x37x5 --workload " + workload)));
    }
    EXPECT_TRUE(succeeded(runWithoutDriver("bench --size 40x1x1 --workload inferno")));
    EXPECT_TRUE(
        failed(runWithoutDriver("bench --json --workload render --size 8x8"), 1, {"need Vulkan"}));
}

TEST_F(BackendOptions, TheProcessStartRowTimesAChildProcess) {
    const std::string row = "bench --backend cpu --size 32x32x8 --workload ";
    const JsonValues values = json(row + "process-start");
    EXPECT_GT(std::stod(values.at("/results/0/microseconds")),
              std::stod(values.at("/results/0/floorMicroseconds")));
    EXPECT_GT(std::stod(values.at("/results/0/memoryBytes")), 0);
    EXPECT_EQ(values.at("/results/0/digest"), json(row + "start-up").at("/results/0/digest"));
}

} // namespace
} // namespace wildfire::test
