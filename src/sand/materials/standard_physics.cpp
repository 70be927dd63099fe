// The heat, pressure and momentum of the standard set.
#include <wildfire/sand/materials.hpp>

#include <algorithm>

namespace wildfire {
namespace {

struct StandardLimit {
    std::optional<double> temperature = {};
    const char* product = "empty";
};

struct StandardHeat {
    const char* name;
    double conductivity;
    int capacity;
    double cooling;
    StandardLimit hot = {};
    StandardLimit cold = {};
};

struct StandardTemperature {
    const char* name;
    double temperature;
    bool isSource = false;
};

// clang-format off
constexpr StandardHeat kStandardHeat[] = {
    // name  conductivity capacity cooling  above              below
    {"sand",      0.1,  2, 0.002,  {1100, "glass"}},
    {"water",     0.5,  4, 0.0005, {100, "steam"},   {-8, "ice"}},
    {"oil",       0.15, 2, 0.001,  {250, "blaze"}},
    {"wood",      0.02, 2, 0.004,  {300, "ember"}},
    {"fire",      0.3,  1, 0},
    {"lava",      0.5,  8, 0,      {},               {500, "slag"}},
    {"ice",       0.4,  4, 0,      {0, "water"}},
    {"smoke",     0.02, 1, 0.02},
    {"steam",     0.05, 4, 0.0002, {},               {50, "water"}},
    {"stone",     0.02, 2, 0.002,  {1400, "lava"}},
    {"acid",      0.4,  4, 0.001,  {300, "smoke"}},
    {"plant",     0.05, 2, 0.004,  {250, "spark"}},
    {"seed",      0.05, 2, 0.004,  {250, "spark"}},
    {"gunpowder", 0.1,  1, 0.004,  {200, "blast"}},
    {"salt",      0.1,  2, 0.002},
    {"snow",      0.02, 4, 0,      {0, "water"}},
    {"gas",       0.05, 1, 0.01,   {300, "blast"}},
    {"brine",     0.5,  4, 0.0005, {110, "steam"},   {-25, "ice"}},
    {"soil",      0.05, 2, 0.002},
    {"mud",       0.1,  4, 0.002,  {120, "soil"}},
    {"gravel",    0.05, 2, 0.002,  {1400, "lava"}},
    {"ash",       0.02, 1, 0.01},
    {"ember",     0.2,  2, 0},
    {"coal",      0.05, 2, 0.004,  {800, "ember"}},
    {"glass",     0.02, 2, 0.002,  {1500, "lava"}},
    {"metal",     1,    1, 0.0005, {1500, "lava"}},
    {"rust",      0.2,  2, 0.002},
    {"fuse",      0.05, 1, 0.004,  {200, "spark"}},
    {"spark",     0.1,  1, 0},
    {"blast",     0.3,  1, 0},
    {"blaze",     0.1,  1, 0},
    {"sprout",    0.05, 2, 0.004,  {250, "spark"}},
    {"flower",    0.05, 2, 0.004,  {250, "spark"}},
    {"honey",     0.1,  4, 0.001,  {250, "coal"}},
    {"mercury",   0.8,  1, 0.001},
    {"slag",      0.1,  8, 0.004},
    {"torch",     1,    8, 0},
    {"vent",      0.5,  8, 0},
};

constexpr StandardTemperature kStandardTemperatures[] = {
    {"ice", -30}, {"snow", -30}, {"steam", 110}, {"lava", 1200}, {"slag", 300},
    {"fire", 700, true}, {"ember", 600, true}, {"spark", 600, true}, {"blaze", 600, true},
    {"blast", 900, true}, {"torch", 900, true}, {"vent", 1200, true},
};

/// A solid's density changes no rule. A host can take the mass of a rigid body from it.
constexpr std::pair<const char*, double> kSolidDensities[] = {
    {"wood", 500}, {"ember", 400}, {"ice", 900}, {"stone", 2600}, {"glass", 2500},
    {"metal", 7800}, {"plant", 600},
};
// clang-format on

void addStandardHeat(SandMaterials& set) {
    for (const auto& [name, conductivity, capacity, cooling, hot, cold] : kStandardHeat)
        set.materials[set.id(name)].heat = {.conductivity = conductivity,
                                            .capacity = capacity,
                                            .cooling = cooling,
                                            .maxTemperature = hot.temperature,
                                            .hotProduct = hot.product,
                                            .minTemperature = cold.temperature,
                                            .coldProduct = cold.product};
    for (const auto& [name, temperature, isSource] : kStandardTemperatures) {
        SandHeat& heat = set.materials[set.id(name)].heat;
        heat.temperature = temperature;
        heat.heatSource = isSource;
    }
}

void addStandardDynamics(SandMaterials& set) {
    for (SandMaterial& material : set.materials) {
        // A viscous liquid splashes less.
        if (material.phase == SandPhase::Liquid)
            material.dynamics = {
                .pressure = true, .momentum = true, .bounce = 0.75 * material.flow};
        else if (material.phase == SandPhase::Powder)
            material.dynamics = {.momentum = true, .bounce = 0.125};
    }
    for (const auto& [name, density] : kSolidDensities)
        set.materials[set.id(name)].density = density;
    set.materials[set.id("blast")].dynamics.push = 1;
    // A blast throws these, and does not consume them.
    std::erase_if(std::ranges::find(set.classes, "weak", &SandClass::name)->members,
                  [](const std::string& name) { return name == "sand" || name == "soil"; });
}

} // namespace

SandMaterials SandMaterials::standard() {
    SandMaterials set = standard1();
    addStandardHeat(set);
    addStandardDynamics(set);
    return set;
}

} // namespace wildfire
