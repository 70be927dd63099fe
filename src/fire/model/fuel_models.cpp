// docs/landscapes.md gives the source of each table's rates.
#include "fire/model/fuel_models.hpp"

#include "base/format.hpp"

#include <array>

namespace wildfire::levels {
namespace {

struct FuelModelRow {
    const char* name;
    int code;
    double calmRate;
    double breezeRate;
};

// clang-format off
constexpr auto kAndersonModels = std::to_array<FuelModelRow>({
    {"FM1", 1, 1.4, 25},       {"FM2", 2, 0.87, 11},      {"FM3", 3, 1.5, 34},
    {"FM4", 4, 1.5, 24},       {"FM5", 5, 0.41, 7.6},     {"FM6", 6, 0.58, 9.9},
    {"FM7", 7, 0.47, 8.7},     {"FM8", 8, 0.08, 0.59},    {"FM9", 9, 0.28, 2.5},
    {"FM10", 10, 0.28, 2.6},   {"FM11", 11, 0.19, 1.8},   {"FM12", 12, 0.46, 4},
    {"FM13", 13, 0.62, 4.8}});

constexpr auto kScottBurganModels = std::to_array<FuelModelRow>({
    {"GR1", 101, 0.23, 4.7},   {"GR2", 102, 0.47, 10},    {"GR3", 103, 0.52, 14},
    {"GR4", 104, 0.95, 20},    {"GR5", 105, 0.92, 17},    {"GR6", 106, 1.3, 21},
    {"GR7", 107, 1.8, 30},     {"GR8", 108, 1.6, 31},     {"GR9", 109, 2.8, 49},
    {"GS1", 121, 0.23, 4.4},   {"GS2", 122, 0.36, 6.6},   {"GS3", 123, 0.5, 9.5},
    {"GS4", 124, 0.73, 8.7},   {"SH1", 141, 0.041, 0.73}, {"SH2", 142, 0.084, 0.89},
    {"SH3", 143, 0.08, 1.2},   {"SH4", 144, 0.42, 8.1},   {"SH5", 145, 0.73, 17},
    {"SH6", 146, 0.39, 7},     {"SH7", 147, 0.59, 11},    {"SH8", 148, 0.44, 6.7},
    {"SH9", 149, 0.81, 12},    {"TU1", 161, 0.075, 0.89}, {"TU2", 162, 0.27, 3.6},
    {"TU3", 163, 0.46, 7.7},   {"TU4", 164, 0.38, 3.5},   {"TU5", 165, 0.31, 2.8},
    {"TL1", 181, 0.041, 0.27}, {"TL2", 182, 0.059, 0.41}, {"TL3", 183, 0.064, 0.51},
    {"TL4", 184, 0.086, 0.73}, {"TL5", 185, 0.15, 1.3},   {"TL6", 186, 0.2, 1.7},
    {"TL7", 187, 0.12, 0.87},  {"TL8", 188, 0.25, 1.8},   {"TL9", 189, 0.36, 2.7},
    {"SB1", 201, 0.22, 1.9},   {"SB2", 202, 0.48, 4.4},   {"SB3", 203, 0.79, 8},
    {"SB4", 204, 1.2, 15}});

constexpr FuelModelRow kBorealSpruce = {"C-2", 2, 4.2, 11};
constexpr FuelModelRow kLeaflessAspen = {"D-1", 11, 0.69, 2};
constexpr FuelModelRow kGreenAspen = {"D-2", 12, 0.14, 0.41};
constexpr FuelModelRow kLeaflessDeadFir = {"", 0, 14, 33};
constexpr FuelModelRow kGreenDeadFir = {"", 0, 6.6, 17};

constexpr auto kFbpModels = std::to_array<FuelModelRow>({
    {"C-1", 1, 0.15, 2.2},     kBorealSpruce,             {"C-3", 3, 0.57, 3.8},
    {"C-4", 4, 4.5, 12},       {"C-5", 5, 0.13, 1.3},     {"C-6", 6, 0.73, 3.9},
    {"C-7", 7, 0.68, 2.5},     kLeaflessAspen,            kGreenAspen,
    {"D-1", 13, 0.69, 2},      {"S-1", 21, 4.7, 11},      {"S-2", 22, 2, 5.8},
    {"S-3", 23, 1.2, 6.8},     {"O-1a", 31, 6.2, 15},     {"O-1b", 32, 5.3, 16}});

constexpr auto kKitralModels = std::to_array<FuelModelRow>({
    {"PCH1", 1, 9.2, 37},      {"PCH2", 2, 7.8, 32},      {"PCH3", 3, 5, 20},
    {"PCH4", 4, 4.2, 17},      {"PCH5", 5, 0.49, 2},      {"MT01", 6, 3.7, 15},
    {"MT02", 7, 4, 16},        {"MT03", 8, 0.81, 3.3},    {"MT04", 9, 2.4, 9.7},
    {"MT05", 10, 5, 20},       {"MT06", 11, 4.5, 18},     {"MT07", 12, 0.87, 3.5},
    {"MT08", 13, 2.1, 8.6},    {"BN01", 14, 1.1, 4.4},    {"BN02", 15, 0.7, 2.8},
    {"BN03", 16, 0.48, 1.9},   {"BN04", 17, 0.76, 3.1},   {"BN05", 18, 1.1, 4.7},
    {"PL01", 19, 6.4, 26},     {"PL02", 20, 2.9, 12},     {"PL03", 21, 1.2, 4.9},
    {"PL04", 22, 1.3, 5.4},    {"PL05", 23, 3.2, 13},     {"PL06", 24, 1.6, 6.4},
    {"PL07", 25, 1.3, 5.1},    {"PL08", 26, 4.8, 19},     {"PL09", 27, 2.6, 11},
    {"PL10", 28, 1.8, 7.5},    {"PL11", 29, 0.64, 2.6},   {"DX01", 30, 1, 4.2},
    {"DX02", 31, 0.92, 3.8}});
// clang-format on

std::map<int, FuelModel> copyModelRows(std::span<const FuelModelRow> rows) {
    std::map<int, FuelModel> models;
    for (const FuelModelRow& row : rows)
        models[row.code] = {row.name, row.calmRate, row.breezeRate};
    return models;
}

/// A mixedwood spreads at the mean rate of a conifer and aspen, weighted by their shares.
struct Mixedwood {
    const char* name;
    int code; ///< Ten times this, plus the conifer's percentage, is also a code.
    int defaultPercent;
    FuelModelRow conifer;
    FuelModelRow aspen;
};

// The codes that leave the season open are leafless.
constexpr auto kMixedwoods =
    std::to_array<Mixedwood>({{"M-1", 40, 50, kBorealSpruce, kLeaflessAspen},
                              {"M-2", 50, 50, kBorealSpruce, kGreenAspen},
                              {"M-1", 60, 50, kBorealSpruce, kLeaflessAspen},
                              {"M-3", 70, 35, kLeaflessDeadFir, kLeaflessAspen},
                              {"M-4", 80, 35, kGreenDeadFir, kGreenAspen},
                              {"M-3", 90, 35, kLeaflessDeadFir, kLeaflessAspen}});

/// The percentage is rounded to a multiple of 5, so that all mixedwoods fit in FireMaterials.
FuelModel mixModels(const Mixedwood& wood, int percent) {
    const int rounded = (percent + 2) / 5 * 5;
    const auto mixRates = [&](double FuelModelRow::* rate) {
        return (wood.conifer.*rate * rounded + wood.aspen.*rate * (100 - rounded)) / 100;
    };
    return {formatText("{} {}%", wood.name, rounded), mixRates(&FuelModelRow::calmRate),
            mixRates(&FuelModelRow::breezeRate)};
}

} // namespace

std::map<int, FuelModel> listFuelModels(std::string_view table) {
    if (table == "anderson")
        return copyModelRows(kAndersonModels);
    if (table == "scott-burgan")
        return copyModelRows(kScottBurganModels);
    if (table == "kitral")
        return copyModelRows(kKitralModels);
    std::map<int, FuelModel> models = copyModelRows(kFbpModels);
    for (const Mixedwood& wood : kMixedwoods) {
        models[wood.code] = mixModels(wood, wood.defaultPercent);
        for (int percent = 0; percent < 100; ++percent)
            models[10 * wood.code + percent] = mixModels(wood, percent);
    }
    return models;
}

} // namespace wildfire::levels
