#include "heap.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <vector>

namespace wildfire::test {
namespace {

struct Segment {
    std::uintptr_t start = 0;
    std::uintptr_t size = 0;
};

std::vector<Segment> loadedSegments() {
    std::vector<Segment> segments;
    const auto addSegments = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        for (const auto& header : std::span(library->dlpi_phdr, library->dlpi_phnum))
            static_cast<std::vector<Segment>*>(list)->push_back(
                {library->dlpi_addr + header.p_vaddr, header.p_memsz});
        return 0;
    };
    dl_iterate_phdr(addSegments, &segments);
    return segments;
}

const std::vector<Segment> kSegmentsAtStart = loadedSegments();

bool wasLoadedAtStart(void* code) {
    return std::ranges::any_of(kSegmentsAtStart, [&](const Segment& segment) {
        return reinterpret_cast<std::uintptr_t>(code) - segment.start < segment.size;
    });
}

thread_local AllocationFaultInjector* armedInjector = nullptr;
std::atomic<bool> isCounting = false;
std::atomic<std::size_t> allocationCount = 0;
std::array<CallStack, 4> firstStacks;

void recordAllocation() {
    CallStack stack = {};
    const int depth = backtrace(stack.data(), static_cast<int>(stack.size()));
    if (!std::ranges::all_of(std::span(stack).first(depth), wasLoadedAtStart))
        return;
    if (const std::size_t number = allocationCount++; number < firstStacks.size())
        firstStacks[number] = stack;
}

void* allocateCounted(std::size_t bytes, std::size_t alignment) {
    if (isCounting)
        recordAllocation();
    if (armedInjector != nullptr)
        armedInjector->throwIfStackIsNew();
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes) != 0)
        throw std::bad_alloc();
    return memory;
}

std::string describe(const CallStack& stack) {
    constexpr std::size_t kMaxNameLength = 120;
    std::string text;
    for (void* code : stack) {
        Dl_info symbol = {};
        if (dladdr(code, &symbol) == 0 || symbol.dli_sname == nullptr)
            continue;
        const std::unique_ptr<char, void (*)(void*)> readable(
            abi::__cxa_demangle(symbol.dli_sname, nullptr, nullptr, nullptr), std::free);
        const std::string name = readable ? readable.get() : symbol.dli_sname;
        text += "\n    " + name.substr(0, kMaxNameLength);
    }
    return text;
}

} // namespace

void AllocationFaultInjector::arm() {
    previousFailureCount_ = failedStacks_.size();
    armedInjector = this;
}

void AllocationFaultInjector::disarm() {
    armedInjector = nullptr;
}

std::string AllocationFaultInjector::describeFailure() const {
    return hasFailed() ? describe(failedStacks_.back()) : "";
}

void AllocationFaultInjector::throwIfStackIsNew() {
    CallStack stack = {};
    backtrace(stack.data(), static_cast<int>(stack.size()));
    if (std::ranges::contains(failedStacks_, stack))
        return;
    disarm();
    failedStacks_.push_back(stack);
    throw std::bad_alloc();
}

testing::AssertionResult allocatesNothing(const std::function<void()>& work) {
    allocationCount = 0;
    isCounting = true;
    work();
    isCounting = false;
    const std::size_t count = allocationCount;
    if (count == 0)
        return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure() << "allocations: " << count;
    for (const CallStack& stack : std::span(firstStacks).first(std::min(count, firstStacks.size())))
        failure << "\n  one is from" << describe(stack);
    return failure;
}

} // namespace wildfire::test

// The standard library's other forms call these.

void* operator new(std::size_t bytes) {
    return wildfire::test::allocateCounted(bytes, alignof(std::max_align_t));
}

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return wildfire::test::allocateCounted(bytes, static_cast<std::size_t>(alignment));
}

// A sanitizer would bring its own, which the deletes below would not match.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept try {
    return operator new(bytes);
} catch (const std::bad_alloc&) {
    return nullptr;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
