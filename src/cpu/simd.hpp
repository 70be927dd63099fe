// Compiles a source once for each InstructionSet, with Highway. Such a source is added by
// wildfire_add_simd_sources, and has this form:
//
//     #include "cpu/simd.hpp"
//     #define HWY_TARGET_INCLUDE "fire/cpu/kernels.cpp"
//     #include <hwy/foreach_target.h> // Includes this source again for each other target.
//     #include <hwy/highway.h>
//
//     HWY_BEFORE_NAMESPACE();
//     namespace wildfire::fire::HWY_NAMESPACE {
//     void step() { ... }
//     }
//     HWY_AFTER_NAMESPACE();
//
//     #if HWY_ONCE
//     ... WILDFIRE_SELECT_SIMD(instructionSet, step) ...
//     #endif
//
// Include every other header before foreach_target.h. An inline function that is first defined
// between the two namespace macros, but outside HWY_NAMESPACE, would be linked with any target's
// instructions. Only Highway's headers are used, so cross builds need no library.
#pragma once

#include <wildfire/device.hpp>

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128))

namespace wildfire::cpu {

template <typename Pointer, typename Sse4, typename Avx2, typename Neon>
Pointer selectSimd(InstructionSet instructionSet, Pointer portable, Sse4 sse4, Avx2 avx2,
                   Neon neon) {
    switch (instructionSet) {
    case InstructionSet::Sse4:
        return sse4;
    case InstructionSet::Avx2:
        return avx2;
    case InstructionSet::Neon:
        return neon;
    default:
        return portable;
    }
}

} // namespace wildfire::cpu

/// The address of function or constant `name` of HWY_NAMESPACE, as compiled for `instructionSet`.
#define WILDFIRE_SELECT_SIMD(instructionSet, name)                                                 \
    ::wildfire::cpu::selectSimd(instructionSet, HWY_CHOOSE_FALLBACK(name), HWY_CHOOSE_SSE4(name),  \
                                HWY_CHOOSE_AVX2(name), HWY_CHOOSE_NEON(name))
