// Material words, and the table of fire materials.
#include "fields.hpp"
#include "fire.hpp"

namespace wildfire::c {
namespace {

static_assert(kEnumNames<MaterialKind>.size() == WF_MATERIAL_PATH + 1);

/// `name`, `colour` and `becomes`.
constexpr int kManualFireMaterialFields = 3;

std::optional<int> toOptional(int value, bool isSet, const char* name, const char* flagName) {
    if (!isSet && value != 0)
        fail(ErrorCode::InvalidArgument, "{} is not 0, but {} is false", name, flagName);
    return isSet ? std::optional(value) : std::nullopt;
}

FireMaterial toFireMaterial(const WfFireMaterial& inC) {
    auto material =
        copyFromC<FireMaterial, kManualFireMaterialFields>(requireSized(&inC, "a material"));
    material.name = toStringView(inC.name, "a material's name");
    material.becomes = inC.becomes != nullptr ? inC.becomes : "";
    material.colour = inC.colour != -1 ? std::optional(inC.colour) : std::nullopt;
    return material;
}

/// The result points into `material`.
WfFireMaterial toCFireMaterial(const FireMaterial& material) {
    auto inC = copyToC<WfFireMaterial, kManualFireMaterialFields>(material);
    inC.structSize = sizeof(WfFireMaterial);
    inC.name = material.name.empty() ? nullptr : material.name.c_str();
    inC.becomes = material.becomes.empty() ? nullptr : material.becomes.c_str();
    inC.colour = material.colour.value_or(-1);
    return inC;
}

} // namespace

extern "C" {

WF_API WfResult wfMaterialPack(const WfMaterialFields* fields, uint32_t* material) {
    return guard(__func__, [&] {
        const WfMaterialFields& inC = required(fields, "fields");
        const Material packed(
            {.kind = toEnum<MaterialKind::Path, WF_MATERIAL_PATH>(inC.kind, "kind"),
             .sourceContamination = inC.sourceContamination,
             .soilContamination = inC.soilContamination,
             .owner = inC.owner,
             .colour = toOptional(inC.colour, inC.hasColour, "colour", "hasColour"),
             .fireMaterial = toOptional(inC.fireMaterial, inC.hasFireMaterial, "fireMaterial",
                                        "hasFireMaterial")});
        required(material, "material") = packed.bits();
    });
}

WF_API WfResult wfMaterialUnpack(uint32_t material, WfMaterialFields* fields) {
    return guard(__func__, [&] {
        const MaterialFields unpacked = Material::fromBits(material).fields();
        required(fields, "fields") = {.kind = static_cast<WfMaterialKind>(unpacked.kind),
                                      .sourceContamination = unpacked.sourceContamination,
                                      .soilContamination = unpacked.soilContamination,
                                      .owner = unpacked.owner,
                                      .colour = unpacked.colour.value_or(0),
                                      .fireMaterial = unpacked.fireMaterial.value_or(0),
                                      .hasColour = unpacked.colour.has_value(),
                                      .hasFireMaterial = unpacked.fireMaterial.has_value()};
    });
}

WF_API WfResult wfDefaultFireMaterial(WfFireMaterial* material, size_t size) {
    return guard(__func__, [&] { writeDefault(material, size, toCFireMaterial({})); });
}

WF_API WfResult wfFireMaterialsCreate(const WfFireMaterial* materials, size_t count,
                                      WfFireMaterials* table) {
    return create(__func__, table, [&] {
        return FireMaterials(convertAll(toSpan(materials, count, "materials"), toFireMaterial));
    });
}

WF_API WfResult wfFireGetFireMaterials(WfFire fire, WfFireMaterials* table) {
    return create(__func__, table, [&] { return find(fire)->sim->settings().fireMaterials; });
}

WF_API WfResult wfFireMaterialsGetCount(WfFireMaterials table, int32_t* count) {
    return guard(__func__, [&] { required(count, "count") = find(table)->size(); });
}

WF_API WfResult wfFireMaterialsFindIndex(WfFireMaterials table, const char* name, int32_t* index) {
    return guard(__func__, [&] {
        required(index, "index") = find(table)->findIndex(toStringView(name, "name")).value_or(-1);
    });
}

WF_API WfResult wfFireMaterialsGetEntry(WfFireMaterials table, int32_t index,
                                        WfFireMaterial* material) {
    return guard(__func__, [&] {
        requireSized(material, "material") = toCFireMaterial(find(table)->at(index));
    });
}

WF_API WfResult wfFireMaterialsGetWords(WfFireMaterials table, int32_t index, uint16_t* cell,
                                        uint32_t* material) {
    return guard(__func__, [&] {
        const auto object = find(table);
        required(material, "material");
        required(cell, "cell") = object->getCell(index).bits();
        *material = object->getMaterial(index).bits();
    });
}

WF_API WfResult wfFireMaterialsIdentify(WfFireMaterials table, uint16_t cell, uint32_t material,
                                        int32_t* index) {
    return guard(__func__, [&] {
        required(index, "index") =
            find(table)->identify(Cell::fromBits(cell), Material::fromBits(material));
    });
}

WF_API WfResult wfFireMaterialsGetProduct(WfFireMaterials table, uint16_t burntCell,
                                          uint32_t material, uint32_t* product) {
    return guard(__func__, [&] {
        required(product, "product") =
            find(table)->getProduct(Cell::fromBits(burntCell), Material::fromBits(material)).bits();
    });
}

WF_API WfResult wfFireMaterialsDestroy(WfFireMaterials table) {
    return destroy(__func__, table);
}

} // extern "C"
} // namespace wildfire::c
