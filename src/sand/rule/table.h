// The words of a compiled set of materials, for C++, Vulkan GLSL and GLSL ES 3.00 alike.
//
// With n materials, id n is the wall outside the grid and id n + 1 marks the end of a lifetime, so
// a row has n + 2 words. The table is a header, four words for each material, a row of reactions
// for each material, and the rows of the pattern tree.
#ifndef WILDFIRE_SAND_RULE_TABLE_H
#define WILDFIRE_SAND_RULE_TABLE_H

#ifdef __cplusplus
namespace wildfire::sand {
using uint = unsigned int;
#endif

// The table's first words.
struct TableHeader {
    uint outside;
    uint features;
    uint root;         // Of the pattern tree in which each pattern precedes its mirror image.
    uint mirroredRoot; // Of the tree with the opposite order. Usually equal to `root`.
};

const uint kTraitsStart = 4u;
const uint kPhysicsStart = kTraitsStart + 256u;
const uint kLimitsStart = kPhysicsStart + 256u;
const uint kProductsStart = kLimitsStart + 256u;
const uint kReactionsStart = kProductsStart + 256u;
const uint kReservedIds = 2u;

// The kinds of rule that a set has. The step kernel is specialised to skip the others.
const uint kHasMotion = 1u;
const uint kHasReactions = 2u; // Or lifetimes.
const uint kHasPatterns = 4u;
const uint kHasRandomPatterns = 8u; // A pattern has a chance, creates cells or overlaps its mirror.
const uint kUsesHeat = 16u;
const uint kUsesPressure = 32u;
const uint kUsesMomentum = 64u;
const uint kUsesState = kUsesHeat | kUsesPressure | kUsesMomentum;

// A rate is 0, or (8 + its low three bits) << (the rest).
const uint kRateMax = 127u;

// A material's traits. A field's maximum is also its mask, and means a chance of 1.
const uint kFluid = 1u;
const uint kFixed = 2u;
const uint kHasFatigue = 4u; // A liquid with no lifetime: it rests after a long sideways flow.
const uint kSpeedShift = 3u;
const uint kSpeedMax = 31u;
const uint kFlowShift = 8u;
const uint kFlowMax = 31u;
const uint kSlideShift = 13u;
const uint kSlideMax = 15u;
const uint kAgeingShift = 17u; // A rate.
const uint kAgeingChanceBits = 18u;
const uint kWeightShift = 24u; // Its density's rank.

// A material's physics word.
const uint kIsGas = 1u;
const uint kLevels = 2u; // A liquid with pressure.
const uint kHasMomentum = 4u;
const uint kIsHeatSource = 8u;
const uint kHasInitialHeat = 16u;
const uint kChangesAtAmbient = 32u; // A source, or the ambient is outside its limits.
const uint kCapacityShift = 6u;     // Two bits: the capacityShift of state.h.
const uint kCoolingShift = 8u;      // A rate.
const uint kCoolingBits = 16u;
const uint kBounceShift = 15u; // These two are sixteenths.
const uint kPushShift = 19u;
const uint kFractionBits = 4u;
const uint kFractionMax = 15u;
const uint kIsInertInBulk = 1u << 23u; // No lifetime, reaction or pattern changes a block of it.
const uint kConductivityShift = 24u;
const uint kConductivityMax = 255u;

// Its limits word has its minimum temperature in the low half, and kTemperatureMax minus its
// maximum in the high half. Its products word has what it becomes above and below them, a byte
// each, and the heat of a new cell in the high half.

// A reaction is the two products, a byte each, and a chance. It is 0 where nothing can happen.
const uint kUnchanged = 255u;
const uint kChanceShift = 16u;
const uint kChanceBits = 15u;

// The tree has one level per cell of a block. A row's word for a material is the start of a row of
// the next level or, in the last level, an action: 0 if no pattern matches, or else a chance and
// these fields. The following row holds the materials that the action creates, one byte per cell.
const uint kSourceBits = 2u;   // Per cell: its index XOR the index of its source.
const uint kCreatesShift = 8u; // A bit for each cell.
const uint kIdentityAction = 1u << (kChanceShift + kChanceBits); // Always fires; changes nothing.

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
