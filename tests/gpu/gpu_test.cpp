#include "base/device_impl.hpp"
#include "gpu/context.hpp"
#include "gpu/pipeline_cache.hpp"
#include "gpu/transfer.hpp"
#include "gpu/two_queue_device.hpp"
#include "support/expect_error.hpp"
#include "support/faulty_device.hpp"
#include "support/vulkan_device.hpp"

#include <wildfire/vulkan_recorder.hpp>

#include <array>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <utility>

#include <link.h>

namespace wildfire::test {
namespace {

constexpr std::uint32_t kScaleCode[] = {
#include "scale.comp.inc"
};

/// Scales the words on the device, and says how long that took there.
std::optional<double> scale(const Device& device, std::vector<std::uint32_t>& words,
                            std::uint32_t factor, std::uint32_t offset) {
    gpu::Context& context = *gpu::getContext(device);
    const auto kernel = context.kernel({"scale", kScaleCode, 1}, std::array{factor});
    const gpu::Buffer buffer(context, words.size() * sizeof(words[0]), gpu::Memory::Device);
    gpu::Transfer transfer(context);
    transfer.upload<std::uint32_t>(words, buffer);

    gpu::Commands commands(context);
    commands.begin();
    commands.startTimer();
    commands.bind(*kernel, std::array{buffer.whole()});
    commands.push(*kernel, offset);
    commands.dispatch(*kernel, static_cast<std::uint32_t>(words.size()));
    commands.stopTimer();
    commands.submitAndWait();
    words = transfer.download<std::uint32_t>(buffer);
    return commands.gpuMicroseconds();
}

TEST(Kernels, RunWithTheirConstantsAndAreTimed) {
    const Device device = createVulkanDevice();
    std::vector<std::uint32_t> words = {1, 2, 3};
    EXPECT_GT(scale(device, words, 10, 1).value_or(0), 0);
    scale(device, words, 2, 0);
    EXPECT_EQ(words, (std::vector<std::uint32_t>{22, 42, 62}));
}

using Submissions = std::vector<std::string>;

TEST(Queues, WorkUsesTheComputeOnlyQueueUntilTheHostAsksForTheHandles) {
    const Device device = createTwoQueueDevice();
    std::vector<std::uint32_t> words = {1, 2};
    scale(device, words, 3, 0);
    EXPECT_EQ(takeQueueSubmissions(), Submissions(3, "compute: commands"));

    EXPECT_EQ(vulkanHandles(device).queueFamily, 0U);
    EXPECT_EQ(takeQueueSubmissions(), (Submissions{"compute: signal", "main: wait"}));
    vulkanHandles(device);
    scale(device, words, 3, 0);
    EXPECT_EQ(takeQueueSubmissions(), Submissions(3, "main: commands"));
    EXPECT_EQ(words, (std::vector<std::uint32_t>{9, 18}));
}

TEST(Queues, ARecordingThatSpansTheSwitchStaysInOrder) {
    const Device device = createTwoQueueDevice();
    gpu::Context& context = *gpu::getContext(device);
    gpu::Commands commands(context);
    commands.begin(gpu::Recording::Reusable);
    context.useMainQueue();
    takeQueueSubmissions();
    commands.submit();
    EXPECT_EQ(takeQueueSubmissions(),
              (Submissions{"main: signal", "compute: wait", "compute: commands", "compute: signal",
                           "main: wait"}));
    EXPECT_FALSE(commands.resubmit());
    commands.begin();
    commands.submitAndWait();
    EXPECT_EQ(takeQueueSubmissions(), Submissions{"main: commands"});
}

TEST(Queues, AHostFrameUsesTheMainQueue) {
    const Device device = createTwoQueueDevice();
    gpu::Commands commands(*gpu::getContext(device));
    CommandRecorder recorder(device);
    recorder.begin();
    commands.begin();
    commands.submit();
    recorder.dropped();
    commands.wait();
    EXPECT_EQ(takeQueueSubmissions(),
              (Submissions{"compute: signal", "main: wait", "main: commands"}));
}

TEST(PipelineCaches, LoadOnAnotherDeviceWithTheSameResults) {
    const Device first = createVulkanDevice();
    std::vector<std::uint32_t> words = {4};
    scale(first, words, 3, 0);
    const Device second = createVulkanDevice();
    ASSERT_TRUE(second.loadPipelineCache(first.savePipelineCache()));
    scale(second, words, 3, 0);
    EXPECT_EQ(words[0], 36U);
}

TEST(PipelineCaches, CorruptDataIsRejected) {
    const Device device = createVulkanDevice();
    std::vector<std::uint32_t> words = {4};
    scale(device, words, 3, 0);
    const std::vector<std::byte> whole = device.savePipelineCache();
    for (std::size_t offset = 0; offset < whole.size(); offset += 1 + offset / 64) {
        std::vector<std::byte> damaged = whole;
        damaged[offset] ^= std::byte{1};
        EXPECT_FALSE(device.loadPipelineCache(damaged)) << offset;
        EXPECT_FALSE(device.loadPipelineCache(std::span(whole).first(offset))) << offset;
    }
    EXPECT_TRUE(device.loadPipelineCache(whole));
}

TEST(PipelineCaches, DataOfAnotherDriverOrDeviceIsRejected) {
    const Device device = createVulkanDevice();
    const gpu::Context& context = *gpu::getContext(device);
    const std::vector<std::byte> kept = gpu::PipelineCache(context, {}).save();
    EXPECT_TRUE(gpu::PipelineCache(context, {}).load(kept));
    EXPECT_FALSE(gpu::PipelineCache(context, {.driverVersion = 1}).load(kept));
    EXPECT_FALSE(gpu::PipelineCache(context, {.deviceID = 1}).load(kept));
    EXPECT_FALSE(gpu::PipelineCache(context, {.pipelineCacheUUID = {1}}).load(kept));
}

TEST(PipelineCaches, TheCpuBackendKeepsOneUntilVulkanOpens) {
    const Device vulkan = createVulkanDevice();
    std::vector<std::uint32_t> words = {4};
    scale(vulkan, words, 3, 0);
    std::vector<std::byte> cache = vulkan.savePipelineCache();

    const Device cpu({.backend = Backend::Cpu});
    EXPECT_TRUE(vulkan.loadPipelineCache(cpu.savePipelineCache()));
    EXPECT_TRUE(cpu.loadPipelineCache(cache));
    EXPECT_EQ(cpu.savePipelineCache(), cache);
    cache.back() ^= std::byte{1};
    EXPECT_FALSE(cpu.loadPipelineCache(cache));
    EXPECT_FALSE(cpu.loadPipelineCache({}));
    EXPECT_EQ(Device::Impl::get(cpu).gpuContext, nullptr);

    EXPECT_EQ(gpu::getContext(cpu)->pipelineCache().save().size(), cache.size());
}

/// Adds 1 to the first word of a buffer.
void recordCount(gpu::Commands& commands, const gpu::Kernel& kernel, const gpu::Buffer& buffer) {
    commands.begin(gpu::Recording::Reusable);
    commands.bind(kernel, std::array{buffer.whole()});
    commands.push(kernel, 1U);
    commands.dispatch(kernel, 1);
    commands.submitAndWait();
}

TEST(Recordings, ResubmitAndReuseDescriptorsUntilABufferIsReplaced) {
    const FaultyDevice faulty;
    gpu::Context& context = *gpu::getContext(faulty.device());
    const auto kernel = context.kernel({"scale", kScaleCode, 1}, std::array{1U});
    gpu::Buffer buffer;
    gpu::Commands commands(context);
    EXPECT_FALSE(commands.resubmit());
    for (int round = 0; round < 2; ++round) {
        buffer = {}; // The next is likely to get its handle.
        buffer = gpu::Buffer(context, 4, gpu::Memory::Readback);
        buffer.mapped<std::uint32_t>()[0] = 0;
        EXPECT_FALSE(commands.resubmit());
        recordCount(commands, *kernel, buffer);
        recordCount(commands, *kernel, buffer);

        faulty.faults().descriptorWrites = 0;
        recordCount(commands, *kernel, buffer);
        EXPECT_TRUE(commands.resubmit());
        commands.wait();
        EXPECT_EQ(faulty.faults().descriptorWrites, 0);
        EXPECT_EQ(buffer.mapped<std::uint32_t>()[0], 4U);
    }
    CommandRecorder recorder(faulty.device());
    recorder.begin();
    EXPECT_FALSE(commands.resubmit());
}

TEST(Transfers, LargerThanTheStagingBufferAreChunked) {
    const Device device = createVulkanDevice();
    std::vector<std::uint32_t> words(9'000'001);
    std::iota(words.begin(), words.end(), 7);
    const gpu::Buffer buffer(*gpu::getContext(device), words.size() * 4, gpu::Memory::Device);
    gpu::Transfer transfer(*gpu::getContext(device));
    transfer.upload<std::uint32_t>(words, buffer);
    EXPECT_TRUE(transfer.download<std::uint32_t>(buffer) == words);
    EXPECT_LT(transfer.stagingBytes(), buffer.size() / 2);
}

TEST(Devices, SelectionIsByKindUnlessAnIndexIsGiven) {
    const std::vector<DeviceInfo> devices = listDevices();
    const Device fastest = createVulkanDevice();
    for (const DeviceInfo& info : devices) {
        EXPECT_LE(fastest.info().kind, info.kind);
        EXPECT_EQ(Device({.index = info.index}).info().name, info.name);
    }
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"device index", "99"},
                          [] { const Device device({.index = 99}); }));
}

TEST(Devices, BorrowingLeavesOwnershipWithTheHost) {
    const Device host = createVulkanDevice();
    std::vector<std::uint32_t> words = {4};
    scale(borrowDevice(vulkanHandles(host)), words, 3, 0);
    scale(host, words, 1, 1);
    EXPECT_EQ(words[0], 13U);

    VulkanHandles partial = vulkanHandles(host);
    partial.queue = VK_NULL_HANDLE;
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"queue"}, [&] { borrowDevice(partial); }));
}

TEST(Devices, BorrowingAppliesTheSettings) {
    const Device host = createVulkanDevice();
    EXPECT_EQ(borrowDevice(vulkanHandles(host)).info().backend, Backend::Vulkan);
    const Device cpu =
        borrowDevice(vulkanHandles(host), {.backend = Backend::Cpu, .threadCount = 5});
    EXPECT_EQ(cpu.info().backend, Backend::Cpu);
    EXPECT_TRUE(cpu.info().name.ends_with("5 threads)"));
    EXPECT_EQ(vulkanHandles(cpu).device, vulkanHandles(host).device);
}

TEST(Devices, WithoutVulkanAutoSelectsTheCpuAndOnlyVulkanCallsFail) {
    unsetenv("WILDFIRE_BACKEND");
    const Device device({.loader = "libabsent.so"});
    EXPECT_EQ(device.info().backend, Backend::Cpu);
    EXPECT_TRUE(device.loadPipelineCache(device.savePipelineCache()));
    EXPECT_TRUE(failsWith(ErrorCode::NoLoader, {"forests and rendering", "libabsent.so", "install"},
                          [&] { vulkanHandles(device); }));
}

TEST(Devices, WithoutVulkanARecorderThrowsFromBeginAndNotFromItsDestructor) {
    CommandRecorder recorder(Device({.loader = "libabsent.so", .backend = Backend::Cpu}));
    EXPECT_TRUE(failsWith(ErrorCode::NoLoader, {"libabsent.so"}, [&] { recorder.begin(); }));
}

/// How many shared objects the process has loaded, including those unloaded since.
unsigned long long getLibraryLoadCount() {
    unsigned long long count = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t /*size*/, void* result) {
            *static_cast<unsigned long long*>(result) = info->dlpi_adds;
            return 1;
        },
        &count);
    return count;
}

TEST(Devices, ReopeningDoesNotReloadTheDriver) {
    setenv("WILDFIRE_VALIDATION", "0", 1); // Layers are loaded again for each instance.
    listDevices();
    const unsigned long long loadCount = getLibraryLoadCount();
    for (int count = 0; count < 3; ++count)
        const Device device = createVulkanDevice();
    EXPECT_EQ(getLibraryLoadCount(), loadCount);
}

TEST(Devices, NoLoaderIsAClearError) {
    EXPECT_TRUE(failsWith(ErrorCode::NoLoader, {"libabsent.so", "install"}, [] {
        const Device device({.loader = "libabsent.so", .backend = Backend::Vulkan});
    }));
}

[[noreturn]] void openWithoutDrivers() {
    setenv("VK_ICD_FILENAMES", "/absent.json", 1);
    setenv("VK_DRIVER_FILES", "/absent.json", 1);
    const auto open = [] {
        const Device device = createVulkanDevice();
    };
    std::_Exit(failsWith(ErrorCode::NoDevice, {"lavapipe"}, open) ? 0 : 1);
}

TEST(DevicesDeathTest, NoDriverIsAClearError) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(openWithoutDrivers(), testing::ExitedWithCode(0), "");
}

TEST(DevicesDeathTest, AnyValidationMessageEndsTheProgram) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto makeEmptyBuffer = [] {
        const Device device({.validation = true, .backend = Backend::Vulkan});
        const gpu::Buffer empty(*gpu::getContext(device), 0, gpu::Memory::Device);
    };
    EXPECT_DEATH(makeEmptyBuffer(), "Vulkan validation.*size");
}

PFN_vkGetInstanceProcAddr realGetProcAddr = nullptr;
PFN_vkGetPhysicalDeviceProperties2 realProperties = nullptr;

VKAPI_ATTR void VKAPI_CALL withLowFramebuffers(VkPhysicalDevice device,
                                               VkPhysicalDeviceProperties2* all) {
    realProperties(device, all);
    all->properties.limits.maxFramebufferHeight = 64;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getProcAddrWithSmallFramebuffers(VkInstance instance,
                                                                          const char* name) {
    const PFN_vkVoidFunction real = realGetProcAddr(instance, name);
    if (std::string_view(name) != "vkGetPhysicalDeviceProperties2")
        return real;
    realProperties = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(real);
    return reinterpret_cast<PFN_vkVoidFunction>(withLowFramebuffers);
}

TEST(Textures, PlanarSizeIsLimitedByTheFramebuffer) {
    const Device host = createVulkanDevice();
    VulkanHandles handles = vulkanHandles(host);
    realGetProcAddr = std::exchange(handles.getInstanceProcAddr, getProcAddrWithSmallFramebuffers);
    const Device device = borrowDevice(handles);
    const auto make = [&](std::uint32_t height, bool isVolume) {
        const gpu::Texture texture(*gpu::getContext(device),
                                   {.size = {1, height, 1}, .isVolume = isVolume}, "a test");
    };
    EXPECT_NO_THROW(make(64, false));
    EXPECT_NO_THROW(make(65, true));
    EXPECT_TRUE(
        failsWith(ErrorCode::LimitExceeded, {"maxFramebufferHeight"}, [&] { make(65, false); }));
}

TEST(Buffers, ExceedingDeviceMemoryThrowsOutOfMemory) {
    const Device device = createVulkanDevice();
    const VkMemoryRequirements petabyte = {.size = 1ULL << 50U, .memoryTypeBits = ~0U};
    EXPECT_TRUE(failsWith(ErrorCode::OutOfMemory, {"limit"}, [&] {
        const gpu::Allocation memory(*gpu::getContext(device), petabyte, gpu::Memory::Device);
    }));
}

} // namespace
} // namespace wildfire::test
