// The standard set, without what standard_physics.cpp adds. Densities are near real ones, in kg a
// cubic metre, but for lava's: at its own, it would burrow under every powder.
#include <wildfire/sand/materials.hpp>

#include <algorithm>

namespace wildfire {
namespace {

using enum SandPhase;

struct StandardLook {
    std::uint32_t colour;
    double grain;
    double glow = 0;
    double opacity = 1;
};

struct StandardMotion {
    SandPhase phase = Solid;
    double density = 1000;
    double speed = 0.9;
    double slide = 1;
    double flow = 1;
};

struct StandardLife {
    int ticks = 0;
    const char* becomes = "empty";
    std::uint32_t fade = 0;
};

struct StandardMaterial {
    const char* name;
    char32_t symbol;
    StandardLook look;
    StandardMotion motion = {};
    StandardLife life = {};
};

struct StandardReaction {
    std::array<const char*, 2> between;
    std::array<const char*, 2> into;
    double chance;
};

// clang-format off
constexpr StandardMaterial kStandardMaterials[] = {
    // name     symbol  colour   grain glow opacity  phase  density speed slide flow
    {"sand",      U's', {0xE2BE72, 0.3},             {Powder, 1600}},
    {"water",     U'w', {0x2F7FE0, 0.08, 0, 0.7},    {Liquid, 1000}},
    {"oil",       U'o', {0x6B4A1E, 0.08, 0, 0.9},    {Liquid, 800}},
    {"wood",      U'W', {0x8A5A33, 0.25}},
    {"fire",      U'f', {0xFFC43C, 0.3, 1, 0.9},     {Gas, 0.3, 0.6, 0.3, 0.3},
                        {32, "empty", 0xD8300C}},
    {"lava",      U'l', {0xFF5A14, 0.35, 0.8},       {Liquid, 1250, 0.7, 0.4, 0.3}},
    {"ice",       U'i', {0xA8DCF5, 0.1, 0, 0.85}},
    {"smoke",     U'~', {0x4A4A52, 0.2, 0, 0.6},     {Gas, 0.7, 0.4, 0.4, 0.6},
                        {400, "empty", 0x26262C}},
    {"steam",     U'^', {0xD5E2EC, 0.15, 0, 0.45},   {Gas, 0.5, 0.6, 0.6, 0.8},
                        {1200, "water", 0x9DB8D4}},
    {"stone",     U'S', {0x84827E, 0.3}},
    {"acid",      U'a', {0x8CF02C, 0.1, 0.3, 0.8},   {Liquid, 1150}},
    {"plant",     U'p', {0x3A9E3F, 0.4}},
    {"seed",      U'e', {0xC4A02E, 0.4},             {Powder, 1120, 0.7}},
    {"gunpowder", U'g', {0x45404F, 0.45},            {Powder, 1700}},
    {"salt",      U't', {0xF0E2DC, 0.15},            {Powder, 2100}},
    {"snow",      U'n', {0xF4FAFF, 0.08},            {Powder, 300, 0.35, 0.3}},
    {"gas",       U'G', {0xB98BD9, 0.15, 0, 0.35},   {Gas, 0.8, 0.3, 0.4, 0.9}},
    {"brine",     U'b', {0x2FB4C0, 0.08, 0, 0.7},    {Liquid, 1100}},
    {"soil",      U'd', {0x70492F, 0.35},            {Powder, 1300, 0.9, 0.5}},
    {"mud",       U'm', {0x45301F, 0.25},            {Powder, 1800, 0.9, 0.07}},
    {"gravel",    U'r', {0x9C9488, 0.55},            {Powder, 2700, 0.95, 0.3}},
    {"ash",       U'A', {0xB5B0AA, 0.25},            {Powder, 600, 0.5, 0.5}},
    {"ember",     U'E', {0xFF8A24, 0.5, 0.7},        {},
                        {280, "smoke", 0x6E1408}},
    {"coal",      U'c', {0x26262B, 0.5},             {Powder, 1500, 0.9, 0.4}},
    {"glass",     U'x', {0xBDEBDD, 0.06, 0, 0.35}},
    {"metal",     U'M', {0x93A3B8, 0.06}},
    {"rust",      U'R', {0xA84A22, 0.4},             {Powder, 3000, 0.9, 0.6}},
    {"fuse",      U'F', {0xB83A4A, 0.3}},
    {"spark",     U'k', {0xFFF2A8, 0.3, 1},          {},
                        {24, "smoke", 0xFF7A1E}},
    {"blast",     U'B', {0xFFFBE0, 0.1, 1},          {Gas, 0.2},
                        {11, "fire", 0xFFC850}},
    {"blaze",     U'z', {0xFF9E2C, 0.4, 0.9},        {Liquid, 700},
                        {90, "fire", 0xE0500E}},
    {"sprout",    U'v', {0x9BE564, 0.2},             {},
                        {420, "flower", 0xD8E878}},
    {"flower",    U'*', {0xF768B0, 0.5, 0.1}},
    {"honey",     U'h', {0xE89E14, 0.06, 0, 0.85},   {Liquid, 1240, 0.5, 0.13, 0.1}},
    {"mercury",   U'q', {0xC4CAD6, 0.2},             {Liquid, 13500, 0.95}},
    {"slag",      U'j', {0xC8401A, 0.4, 0.4},        {Powder, 2800, 0.9, 0.6},
                        {80, "stone", 0x84827E}},
    {"torch",     U'T', {0xC8641E, 0.15, 0.4}},
    {"spring",    U'U', {0x1E4E9C, 0.15}},
    {"hopper",    U'H', {0xA88A4A, 0.15}},
    {"vent",      U'V', {0x8E1E12, 0.15, 0.3}},
    {"cloud",     U'C', {0xC6CFDE, 0.12, 0, 0.8}},
    {"drain",     U'X', {0x2E1648, 0.3}},
};

constexpr StandardReaction kStandardReactions[] = {
    // Burning. Wood and coal smoulder as embers, and oil burns as it floats.
    {{"hot", "wood"},          {"hot", "ember"},       0.08},
    {{"hot", "coal"},          {"hot", "ember"},       0.03},
    {{"hot", "oil"},           {"hot", "blaze"},       0.25},
    {{"hot", "green"},         {"hot", "spark"},       0.2},
    {{"hot", "fuse"},          {"hot", "spark"},       1},
    {{"hot", "gunpowder"},     {"hot", "blast"},       1},
    {{"hot", "gas"},           {"hot", "blast"},       1},
    {{"hot", "honey"},         {"hot", "coal"},        0.02},
    {{"burning", "empty"},     {"burning", "fire"},    0.4},
    {{"fire", "empty"},        {"smoke", "empty"},     0.012},
    {{"fire", "ember"},        {"fire", "ash"},        0.006},
    {{"blast", "stone"},       {"fire", "gravel"},     0.2},
    {{"blast", "glass"},       {"fire", "sand"},       0.4},
    {{"blast", "ice"},         {"fire", "snow"},       0.4},

    // Heat and cold.
    {{"lava", "wet"},          {"slag", "steam"},      0.5},
    {{"lava", "frozen"},       {"slag", "water"},      0.3},
    {{"lava", "sand"},         {"lava", "glass"},      0.02},
    {{"lava", "metal"},        {"lava", "lava"},       0.004},
    {{"lava", "empty"},        {"lava", "fire"},       0.004},
    {{"fire", "water"},        {"empty", "steam"},     0.3},
    {{"ember", "wet"},         {"coal", "steam"},      0.8},
    {{"spark", "wet"},         {"ash", "steam"},       0.8},
    {{"hot", "brine"},         {"steam", "salt"},      0.1},
    {{"hot", "frozen"},        {"hot", "water"},       0.15},
    {{"hot", "mud"},           {"hot", "soil"},        0.05},
    {{"steam", "frozen"},      {"water", "frozen"},    0.3},
    {{"snow", "wet"},          {"water", "wet"},       0.01},

    // Dissolving.
    {{"salt", "water"},        {"empty", "brine"},     0.05},
    {{"salt", "frozen"},       {"brine", "water"},     0.05},
    {{"brine", "metal"},       {"water", "rust"},      0.01},
    {{"brine", "green"},       {"water", "ash"},       0.02},
    {{"acid", "metal"},        {"empty", "gas"},       0.06},
    {{"acid", "soluble"},      {"smoke", "empty"},     0.08},
    {{"acid", "water"},        {"water", "water"},     0.004},
    {{"mercury", "metal"},     {"mercury", "mercury"}, 0.004},

    // Growing.
    {{"soil", "water"},        {"mud", "empty"},       0.1},
    {{"ash", "water"},         {"mud", "empty"},       0.005},
    {{"seed", "mud"},          {"sprout", "mud"},      0.05},
    {{"plant", "water"},       {"plant", "plant"},     0.004},

    // Sources, and a sink.
    {{"spring", "empty"},      {"spring", "water"},    0.2},
    {{"hopper", "empty"},      {"hopper", "sand"},     0.15},
    {{"vent", "empty"},        {"vent", "lava"},       0.15},
    {{"cloud", "empty"},       {"cloud", "snow"},      0.004},
    {{"drain", "loose"},       {"drain", "empty"},     1},
};
// clang-format on

SandColour unpackColour(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

SandMaterial toMaterial(const StandardMaterial& row) {
    const bool fades = row.life.ticks > 0;
    return {.name = row.name,
            .symbol = row.symbol,
            .phase = row.motion.phase,
            .density = row.motion.density,
            .speed = row.motion.speed,
            .slide = row.motion.slide,
            .flow = row.motion.flow,
            .lifetime = row.life.ticks,
            .becomes = row.life.becomes,
            .look = {.colour = unpackColour(row.look.colour),
                     .fade = fades ? std::optional(unpackColour(row.life.fade)) : std::nullopt,
                     .grain = row.look.grain,
                     .glow = row.look.glow,
                     .opacity = row.look.opacity}};
}

std::vector<SandClass> makeStandardClasses(const std::vector<SandMaterial>& materials) {
    SandClass loose = {.name = "loose"};
    for (const SandMaterial& material : materials) {
        if (material.phase != Solid && material.name != "empty")
            loose.members.push_back(material.name);
    }
    return {{"burning", 0, {"ember", "spark", "blaze", "torch"}},
            {"hot", U'!', {"burning", "fire", "lava", "blast"}},
            {"wet", 0, {"water", "brine"}},
            {"frozen", 0, {"ice", "snow"}},
            {"green", 0, {"plant", "seed", "sprout", "flower"}},
            {"soluble",
             0,
             {"green", "frozen", "sand", "wood", "stone", "gunpowder", "salt", "soil", "mud",
              "gravel", "ash", "coal", "rust", "fuse"}},
            {"open", U'_', {"empty", "water"}},
            {"weak", U'%', {"empty", "smoke", "stone", "glass", "ice", "wood", "soil", "sand"}},
            {"cooling", U'J', {"slag"}},
            loose};
}

std::vector<SandPattern> makeStandardPatterns() {
    return {
        // A fireball swells and digs a crater. Each copy keeps its age, so that it soon stops.
        {"B% / %% > BB / BB"},
        {"%% / B% > BB / BB"},
        {"B% / ?? > BB / ??"},
        {"?? / B% > ?? / BB"},
        {"B? / %? > B? / B?"},
        {"%? / B? > B? / B?"},
        // Reactions cross only edges, and a thin fuse has corners.
        {"!? / ?F > !? / ?k"},
        {"F? / ?! > k? / ?!"},
        // Falling slag is recreated with age 0, so that it solidifies only after it has landed.
        {"J? / _? > _? / j?", 0.5},
        // A sprout leans, forks and climbs.
        {"v. / .. > pv / ..", 0.08},
        {"v. / p. > vv / p.", 0.012},
        {"_? / v? > v? / p?", 0.1},
    };
}

} // namespace

SandMaterials SandMaterials::standard1() {
    SandMaterials set = bare();
    for (const StandardMaterial& row : kStandardMaterials)
        set.materials.push_back(toMaterial(row));
    set.classes = makeStandardClasses(set.materials);
    for (const auto& [between, into, chance] : kStandardReactions)
        set.reactions.push_back({{between[0], between[1]}, {into[0], into[1]}, chance});
    set.patterns = makeStandardPatterns();
    return set;
}

} // namespace wildfire
