// Defines FIRE_KERNEL for the current target. Include this after hwy/highway.h.

// Inlines everything that a kernel calls. The portable code would take minutes to compile that way.
#undef FIRE_KERNEL
#if HWY_TARGET == HWY_EMU128
#define FIRE_KERNEL
#else
#define FIRE_KERNEL HWY_FLATTEN
#endif
