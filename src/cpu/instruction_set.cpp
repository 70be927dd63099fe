#include <wildfire/device.hpp>

#if defined(_M_X64) && !defined(__GNUC__)
#include <isa_availability.h>
extern "C" int __isa_available; // Microsoft's runtime sets it at start-up.
#endif

namespace wildfire {

const char* toString(InstructionSet instructionSet) {
    switch (instructionSet) {
    case InstructionSet::Sse4:
        return "SSE4";
    case InstructionSet::Avx2:
        return "AVX2";
    case InstructionSet::Neon:
        return "NEON";
    default:
        return "portable";
    }
}

std::vector<InstructionSet> listInstructionSets() {
    std::vector<InstructionSet> supported;
#if defined(__x86_64__) && defined(__GNUC__)
    __builtin_cpu_init(); // A host may call this from a static constructor.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        supported.push_back(InstructionSet::Avx2);
    if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
        supported.push_back(InstructionSet::Sse4);
#elif defined(_M_X64)
    if (__isa_available >= __ISA_AVAILABLE_AVX2)
        supported.push_back(InstructionSet::Avx2);
    if (__isa_available >= __ISA_AVAILABLE_SSE42)
        supported.push_back(InstructionSet::Sse4);
#elif defined(__aarch64__)
    supported.push_back(InstructionSet::Neon);
#endif
    supported.push_back(InstructionSet::Portable);
    return supported;
}

} // namespace wildfire
