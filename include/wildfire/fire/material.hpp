#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/cell.hpp>

#include <cstdint>
#include <optional>

namespace wildfire {

/// What a cell is made of. It stays when the fuel is gone, so burnt grass is still Grass.
enum class MaterialKind {
    Air = 0,
    Soil = 1,
    Rock = 2,
    Water = 3,
    Grass = 4,
    Brush = 5,
    Crop = 6,
    Trunk = 7,
    Foliage = 8,
    Building = 9,
    Goods = 10,
    Path = 11,
};

WILDFIRE_ENUM_NAMES(MaterialKind, "air", "soil", "rock", "water", "grass", "brush", "crop", "trunk",
                    "foliage", "building", "goods", "path")

/// The fields of a material word, unpacked.
struct MaterialFields {
    MaterialKind kind = MaterialKind::Air;
    int sourceContamination = 0; ///< Of the material itself, 0 to 7.
    int soilContamination = 0;   ///< Of the soil that it is or stands on, 0 to 7.
    int owner = 0;               ///< The host's entity, 1 to 2,097,151, or 0 for none.

    /// 0xRRGGBB, drawn instead of its kind's default look; each channel loses its lowest bit. It is
    /// stored in the owner's bits, so a material has a colour or an owner, not both.
    std::optional<int> colour = {};

    /// An index in FireSettings::fireMaterials. A material with one has a kind from Grass to Path,
    /// no contamination, an owner up to 262,143, and a colour of six bits a channel.
    std::optional<int> fireMaterial = {};
};

/// What a cell is made of, in 32 bits. Fire changes it only through FireMaterial::becomes.
class Material {
public:
    constexpr Material() = default;

    /// Throws if a field is out of range.
    constexpr explicit Material(const MaterialFields& fields) {
        using namespace shared;
        using detail::checkedField;
        bits_ = checkedField("kind", static_cast<int>(fields.kind), kFireMaterialMarker - 1)
                    << kKindShift |
                checkedField("sourceContamination", fields.sourceContamination, kContaminationMax)
                    << kSourceContaminationShift |
                checkedField("soilContamination", fields.soilContamination, kContaminationMax)
                    << kSoilContaminationShift |
                checkedField("owner", fields.owner, kOwnerMax) << kOwnerShift;
        if (fields.fireMaterial)
            packFireMaterial(fields);
        if (fields.colour)
            packColour(fields);
    }

    static constexpr Material fromBits(std::uint32_t bits) {
        Material material;
        material.bits_ = bits;
        return material;
    }

    constexpr std::uint32_t bits() const { return bits_; }

    constexpr MaterialKind kind() const {
        return static_cast<MaterialKind>(shared::getMaterialKind(bits_));
    }

    constexpr int sourceContamination() const {
        return getContamination(shared::kSourceContaminationShift);
    }

    constexpr int soilContamination() const {
        return getContamination(shared::kSoilContaminationShift);
    }

    constexpr int owner() const { return static_cast<int>(shared::getMaterialOwner(bits_)); }

    constexpr std::optional<int> colour() const {
        if (!shared::isPainted(bits_))
            return std::nullopt;
        return static_cast<int>(shared::getMaterialColour(bits_));
    }

    constexpr std::optional<int> fireMaterial() const {
        if (!shared::hasFireMaterial(bits_))
            return std::nullopt;
        return static_cast<int>(shared::getFireMaterialIndex(bits_));
    }

    constexpr MaterialFields fields() const {
        return {kind(),   sourceContamination(), soilContamination(), owner(),
                colour(), fireMaterial()};
    }

    bool operator==(const Material&) const = default;

private:
    constexpr void packFireMaterial(const MaterialFields& fields) {
        using namespace shared;
        using detail::checkedField;
        checkedField("the contamination of a material with a fireMaterial",
                     fields.sourceContamination + fields.soilContamination, 0);
        checkedField("the kind of a material with a fireMaterial, counted from Grass,",
                     static_cast<int>(fields.kind) - static_cast<int>(kShortKindBase),
                     kShortKindMax);
        bits_ = shared::packFireMaterial(
                    checkedField("fireMaterial", fields.fireMaterial.value_or(0), kFireMaterialMax),
                    static_cast<std::uint32_t>(fields.kind)) |
                checkedField("the owner of a material with a fireMaterial", fields.owner,
                             kShortOwnerMax)
                    << kShortOwnerShift;
    }

    constexpr void packColour(const MaterialFields& fields) {
        using namespace shared;
        detail::checkedField("the owner of a material with a colour", fields.owner, 0);
        const std::uint32_t colour =
            detail::checkedField("colour", fields.colour.value_or(0), 0xffffff);
        bits_ |= 1U << kPaintedShift;
        const unsigned levelBits = getPaintLevelBits(bits_);
        for (unsigned channel = 0; channel < 3; ++channel)
            bits_ |= getBitField(colour, 8 * channel, 255) >>
                     (8 - levelBits) << (getOwnerShift(bits_) + levelBits * channel);
    }

    constexpr int getContamination(unsigned shift) const {
        return static_cast<int>(shared::getMaterialContamination(bits_, shift));
    }

    std::uint32_t bits_ = 0;
};

/// In lower case, such as "grass".
const char* toString(MaterialKind kind);

/// The unburnt cell that importers use for `kind`.
Cell getDefaultCell(MaterialKind kind);

/// The likeliest kind for a cell that came without one.
MaterialKind guessKind(Cell cell);

} // namespace wildfire
