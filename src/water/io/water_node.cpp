#include "water/io/water_node.hpp"

#include "base/format.hpp"
#include "water/io/shapes.hpp"

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

constexpr std::string_view kRemovedFields =
    "resolution sim_resolution render_resolution mesh_resolution vertices_per_meter "
    "verts_per_meter vpm resolution_per_meter sim_vertices_per_meter sim_cells_per_meter "
    "simulation_cells_per_meter render_vertices_per_meter render_verts_per_meter "
    "mesh_vertices_per_meter lod_near_distance lod_near lod_mid_distance lod_mid lod_far_distance "
    "lod_far lod_min_resolution min_resolution";

WaterQuality readQuality(const Entry& entry) {
    using enum WaterQuality;
    return entry.choice<WaterQuality>({{"low", Low},
                                       {"medium", Medium},
                                       {"high", High},
                                       {"ultra", Ultra},
                                       {"fast", Low},
                                       {"lowest", Low},
                                       {"mid", Medium},
                                       {"med", Medium},
                                       {"max", Ultra},
                                       {"highest", Ultra}});
}

IdleMode readIdleMode(const Entry& entry) {
    using enum IdleMode;
    return entry.choice<IdleMode>({{"calm", Calm},
                                   {"sine", Sine},
                                   {"chop", Chop},
                                   {"choppy", Chop},
                                   {"storm", Storm},
                                   {"river", River}});
}

float readSkyBias(FieldReader& reader, const Entry& entry) {
    constexpr float kDefaultRatio = 0.35F;
    if (entry.is(TermKind::Name) || (entry.is(TermKind::String) && !parseNumber(entry.term().text)))
        return entry.choice<float>({{"none", 0.0F},
                                    {"off", 0.0F},
                                    {"false", 0.0F},
                                    {"active", kDefaultRatio},
                                    {"sky", kDefaultRatio},
                                    {"on", kDefaultRatio},
                                    {"true", kDefaultRatio}});
    float ratio = kDefaultRatio;
    bool isActive = true;
    const FieldRule ratioRule = reader.makeClampedRule("ratio strength amount", ratio);
    const auto readMode = [&](const Entry& mode) {
        isActive = isActive && !mode.isKeyword("none") && !mode.isKeyword("off");
    };
    if (entry.is(TermKind::Object))
        reader.apply(entry.members(),
                     {ratioRule, bindField("active", isActive), {"mode type", readMode}},
                     entry.name());
    else
        ratioRule.read(entry);
    return isActive ? ratio : 0;
}

FieldRules makeOpticsRules(FieldReader& reader, WaterLook& look) {
    return {
        bindField("deep_color deep_water_color deep", look.deepColour),
        bindField("shallow_color shallow_water_color shallow", look.shallowColour),
        bindField("shallow_depth shallow_cutoff shallowness shallowness_depth", look.shallowDepth),
        {"sky_bias sky_reflect sky_reflection",
         [&](const Entry& entry) { look.skyBias = readSkyBias(reader, entry); }}};
}

FieldRules makeMaterialRules(FieldReader& reader, WaterLook& look) {
    return {reader.makeClampedRule("transparency", look.transparency),
            reader.makeClampedRule("reflectivity reflection_strength", look.reflectivity),
            reader.makeClampedRule("roughness", look.roughness),
            bindField("fresnel_power", look.fresnelPower, kNonNegative),
            bindField("normal_strength", look.normalStrength, kNonNegative),
            bindField("ripple_scale", look.rippleScale, kNonNegative),
            bindField("foam_color", look.foamColour),
            bindField("foam_amount", look.foamAmount, kNonNegative),
            bindField("crest_foam_threshold", look.crestFoamThreshold, kNonNegative),
            bindField("caustic_strength", look.causticStrength, kNonNegative),
            bindField("refraction_strength", look.refractionStrength, kNonNegative),
            bindField("scattering_strength", look.scatteringStrength, kNonNegative),
            bindField("distance_fog_strength", look.distanceFogStrength, kNonNegative)};
}

FieldRules makeCoastlineRules(FieldReader& reader, Coastline& coast) {
    return {bindField("foam_color", coast.foamColour),
            bindField("foam_strength", coast.foamStrength, kNonNegative),
            bindField("foam_width", coast.foamWidth, kNonNegative),
            bindField("cutoff_softness", coast.cutoffSoftness, kNonNegative),
            reader.makeClampedRule("wave_reflection", coast.waveReflection),
            reader.makeClampedRule("wave_damping", coast.waveDamping),
            bindField("edge_noise", coast.edgeNoise, kNonNegative)};
}

FieldRules makeWaterRules(FieldReader& reader, WaterBody& body) {
    constexpr Range kZIndexRange = {-1e6F, 1e6F};
    // At most one sample is taken per tick.
    const auto readRate = [&](const Entry& entry) {
        body.readbackRate = std::min<float>(entry.number(kNonNegative), kWaterTicksPerSecond);
    };
    return {
        {"shape", [&](const Entry& entry) { readWaterShape(reader, entry, body); }},
        {"quality water_quality fidelity",
         [&](const Entry& entry) { body.quality = readQuality(entry); }},
        {"idle_mode idle", [&](const Entry& entry) { body.idleMode = readIdleMode(entry); }},
        {"damping",
         [&](const Entry& entry) { body.damping = std::clamp(entry.number(), 0.0F, 1.0F); }},
        {"sample_readback_rate readback_rate", readRate},
        {"z_index",
         [&, kZIndexRange](const Entry& entry) {
             body.look.zIndex = static_cast<int>(entry.number(kZIndexRange));
         }},
        bindField("depth", body.depth, kPositive),
        bindField("flow", body.flow),
        bindField("wind", body.wind),
        bindField("wave_speed", body.waveSpeed, kNonNegative),
        bindField("wave_scale", body.waveScale, kNonNegative),
        bindField("wave_length wavelength wave_size", body.waveLength, kPositive),
        bindField("buoyancy", body.buoyancy, kNonNegative),
        bindField("drag", body.drag, kNonNegative),
        bindField("wake_strength", body.wakeStrength, kNonNegative),
        bindField("foam_strength", body.foamStrength, kNonNegative),
        bindLayers("link_layers water_link_layers", body.link.filter.layers),
        bindLayers("link_mask water_link_mask", body.link.filter.mask),
        bindField("blend_width link_blend_width", body.link.blendWidth, kNonNegative),
        bindField("wave_transfer link_wave_transfer", body.link.waveTransfer, kNonNegative),
        bindField("flow_transfer link_flow_transfer", body.link.flowTransfer, kNonNegative),
        {"foam_transfer"},
        bindField("debug", body.look.debug),
        reader.group("optics water_colors colors", makeOpticsRules(reader, body.look)),
        reader.group("material visual water_material", makeMaterialRules(reader, body.look)),
        reader.group("coastline", makeCoastlineRules(reader, body.coastline)),
        {kRemovedFields, [&](const Entry& entry) { reader.reportRemoved(entry); }},
    };
}

} // namespace

WaterBody readWaterNode(FieldReader& reader, const Node& node,
                        const WorldTransform& worldTransform) {
    WaterBody body = isPlanarNode(node) ? WaterBody::planar() : WaterBody();
    FieldRules rules = makeWaterRules(reader, body);
    std::ranges::move(makeOpticsRules(reader, body.look), std::back_inserter(rules));
    std::ranges::move(makeMaterialRules(reader, body.look), std::back_inserter(rules));
    reader.apply(node, std::move(rules), &body.collision);

    body.name = node.key;
    body.transform = worldTransform.transform;
    body.look.visible = worldTransform.isVisible;
    if (worldTransform.isMirrored)
        body.flow.x = -body.flow.x;
    if (worldTransform.isSheared)
        reader.warn(node.offset, formatText("[{}] is rotated within an unevenly scaled parent; "
                                            "water keeps its right angles",
                                            node.key));
    reader.checkAt(node, [&] { validate(body); });
    return body;
}

} // namespace wildfire::formats::scn
