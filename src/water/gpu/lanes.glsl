// The lane types of rule/ on a GPU, where a thread has one lane. cpu/lanes.hpp is its counterpart.
#ifndef WILDFIRE_WATER_LANES_GLSL
#define WILDFIRE_WATER_LANES_GLSL

#define IntLanes int
#define FloatLanes float
#define BoolLanes bool
#define selectLanes(condition, ifTrue, ifFalse) ((condition) ? (ifTrue) : (ifFalse))

bool isZeroInAllLanes(float value) {
    return value == 0.0;
}

bool isZeroInAllLanes(int value) {
    return value == 0;
}

int shiftRightUnsigned(int value, int bits) {
    return int(uint(value) >> bits);
}

int divideByPowerOfTwo(int value, int bits) {
    return value / (1 << bits);
}

int multiplyHighUnsigned(int a, int b) {
    uint high;
    uint low;
    umulExtended(uint(a), uint(b), high, low);
    return int(high);
}

int applySign(int magnitude, int signSource) {
    return signSource < 0 ? -magnitude : magnitude;
}

#endif
