#include "fire/model/fire_materials.hpp"

#include "base/checks.hpp"
#include "base/fields.hpp"

#include <algorithm>

namespace wildfire {
namespace {

constexpr std::string_view kAirName = "air";
constexpr std::size_t kMaxMaterialNameLength = 64;

/// The first five are in the order of rule/natural/material.h.
std::vector<FireMaterial> listBuiltInMaterials() {
    using enum MaterialKind;
    // clang-format off
    return {
        // name       kind      colour   fuel ignition speed wind ticks heat smoke embers oxygen
        {"grass",     Grass,    {},        7,   8,    100, 100,   36,  11,   3,    0,   2},
        {"brush",     Brush,    {},        9,   9,     80, 100,   56,  12,   4,    8,   2},
        {"leaves",    Foliage,  {},       10,   9,    120,  80,   40,  13,   4,   24,   2, "air"},
        {"logs",      Trunk,    {},       12,  10,     40,  40,  200,  15,   4,   24,   2, "air", 35},
        {"planks",    Building, {},       15,  10,     50,  40,  160,  15,   4,   24,   2, "air", 25},
        {"thatch",    Building, 0xc9a85c, 10,   9,    140,  60,   60,  14,   6,   48,   2, "air"},
        {"cloth",     Goods,    0xb5483c,  6,   9,    120,  40,   40,  12,   5,    4,   2, "air"},
        {"coal",      Goods,    0x26262a, 15,  12,     12,  10, 1200,  13,   3,    0,   1},
        {"peat",      Path,     0x4a3524, 15,  12,      8,  10, 1500,  11,   6,    0,   1},
        {"oil",       Goods,    0x1c1812, 12,   7,    500,  20,  120,  15,   7,    0,   2, "air"},
        {"gunpowder", Goods,    0x45454d,  4,   6,   1000,   0,    8,  14,   7,   16,   0, "air"},
        {"fuse",      Goods,    0x9c8054,  4,  10,    250,   0,   20,  11,   2,    0,   0, "air"},
    };
    // clang-format on
}

std::optional<int> findEntry(std::span<const FireMaterial> entries, std::string_view name) {
    const auto entry = std::ranges::find(entries, name, &FireMaterial::name);
    return entry == entries.end() ? std::nullopt
                                  : std::optional(static_cast<int>(entry - entries.begin()));
}

int requireEntry(std::span<const FireMaterial> entries, std::string_view name) {
    const std::optional<int> index = findEntry(entries, name);
    if (!index)
        fail(ErrorCode::InvalidArgument, "there is no fire material named '{}'", name);
    return *index;
}

void validateEntry(const FireMaterial& material) {
    if (material.name.empty() || material.name == kAirName ||
        material.name.size() > kMaxMaterialNameLength)
        fail(ErrorCode::InvalidArgument, "its name must have 1 to {} bytes, and not be '{}'",
             kMaxMaterialNameLength, kAirName);
    validateFields(material);
    if (material.kind < MaterialKind::Grass || material.kind > MaterialKind::Path)
        fail(ErrorCode::InvalidArgument,
             "kind is {}, but must be grass, brush, crop, trunk, foliage, building, goods or path",
             toString(material.kind));
}

bool hasSolidProduct(const FireMaterial& material) {
    return !material.becomes.empty() && material.becomes != kAirName;
}

/// A cycle would let a fire burn for ever.
void validateProducts(std::span<const FireMaterial> entries, const FireMaterial& first) {
    const FireMaterial* material = &first;
    for (std::size_t stepCount = 0; hasSolidProduct(*material); ++stepCount) {
        if (stepCount == entries.size())
            fail(ErrorCode::InvalidArgument, "`becomes` leads to a cycle of materials");
        material = &entries[requireEntry(entries, material->becomes)];
    }
}

template <typename Validate>
void validateNamed(const FireMaterial& material, const Validate& validate) {
    try {
        validate(material);
    } catch (const Error& error) {
        fail(error.code(), "fire material '{}': {}", material.name, error.what());
    }
}

Cell makeCell(const FireMaterial& material) {
    return getDefaultCell(material.kind == MaterialKind::Path ? MaterialKind::Building
                                                              : material.kind)
        .withFuel(material.fuel);
}

Material makeMaterial(const FireMaterial& material, int index) {
    return Material({.kind = material.kind, .colour = material.colour, .fireMaterial = index});
}

fire::FuelProperties compileEntry(std::span<const FireMaterial> entries,
                                  const FireMaterial& material) {
    constexpr int kRateOne = fire::kRateOne;
    const auto toWord = [](int value) {
        return static_cast<std::uint32_t>(value);
    };
    const int burnTicks = std::max(material.burnTicks, 3000 / material.spreadSpeed);
    fire::FuelProperties properties = {
        .spreadRate = toWord(material.spreadSpeed * kRateOne / 1000),
        .burnRate = toWord(material.fuel * kRateOne / burnTicks),
        .windResponse = toWord(material.windResponse),
        .ignitionHeat = toWord(material.ignitionHeat),
        .heat = toWord(material.heat),
        .smoke = toWord(material.smoke),
        .embers = toWord(material.embers),
        .oxygen = toWord(material.oxygen),
        .burnThroughChance =
            material.becomes.empty() ? 0 : toWord((100 - material.residue) * 256 / 100)};
    if (hasSolidProduct(material)) {
        const int product = requireEntry(entries, material.becomes);
        properties.productCell = makeCell(entries[product]).bits();
        properties.productMaterial = makeMaterial(entries[product], product).bits();
    }
    return properties;
}

std::shared_ptr<const FireMaterials::Impl> compileTable(std::span<const FireMaterial> materials) {
    FireMaterials::Impl table = {.entries = listBuiltInMaterials(), .properties = {}};
    for (const FireMaterial& material : materials) {
        validateNamed(material, validateEntry);
        if (&materials[requireEntry(materials, material.name)] != &material)
            fail(ErrorCode::InvalidArgument, "fire material '{}' is defined twice", material.name);
        if (const std::optional<int> index = findEntry(table.entries, material.name))
            table.entries[*index] = material;
        else
            table.entries.push_back(material);
        if (table.entries.size() > FireMaterials::kMaxCount)
            fail(ErrorCode::LimitExceeded,
                 "there can be at most {} fire materials, including the built-in ones",
                 FireMaterials::kMaxCount);
    }
    for (const FireMaterial& material : table.entries) {
        validateNamed(material, [&](const auto& first) { validateProducts(table.entries, first); });
        table.properties.push_back(compileEntry(table.entries, material));
    }
    return std::make_shared<const FireMaterials::Impl>(std::move(table));
}

const std::shared_ptr<const FireMaterials::Impl>& getBuiltInTable() {
    static const auto table = compileTable({});
    return table;
}

} // namespace

FireMaterials::FireMaterials() = default;

FireMaterials::FireMaterials(std::span<const FireMaterial> materials)
    : impl_(compileTable(materials)) {}

const FireMaterials::Impl& FireMaterials::getImpl() const {
    return impl_ ? *impl_ : *getBuiltInTable();
}

std::span<const FireMaterial> FireMaterials::entries() const {
    return getImpl().entries;
}

const FireMaterial& FireMaterials::at(int index) const {
    requireRange("the index of a fire material", index, 0, size() - 1);
    return entries()[index];
}

int FireMaterials::getIndex(std::string_view name) const {
    return requireEntry(entries(), name);
}

std::optional<int> FireMaterials::findIndex(std::string_view name) const {
    return findEntry(entries(), name);
}

Cell FireMaterials::getCell(int index) const {
    return makeCell(at(index));
}

Material FireMaterials::getMaterial(int index) const {
    return makeMaterial(at(index), index);
}

int FireMaterials::identify(Cell cell, Material material) const {
    return static_cast<int>(fire::identifyFireMaterial(cell.bits(), material.bits(), size()));
}

Material FireMaterials::getProduct(Cell burntCell, Material material) const {
    return Material::fromBits(getImpl().properties[identify(burntCell, material)].productMaterial);
}

bool FireMaterials::operator==(const FireMaterials& other) const {
    return impl_ == other.impl_ || std::ranges::equal(entries(), other.entries());
}

} // namespace wildfire
