// The sand's rigid bodies.
#include "fields.hpp"
#include "sand.hpp"

namespace wildfire::c {
namespace {

WfSandBodyReport toCSandBodyReport(const SandBodyReport& report) {
    return {.id = report.id,
            .position = {report.position.x, report.position.y},
            .angle = report.angle,
            .force = {report.force.x, report.force.y},
            .torque = report.torque,
            .liquidContacts = report.liquidContacts,
            .powderContacts = report.powderContacts,
            .cellCount = report.cellCount,
            .boxes = reinterpretArray<WfSandRect>(report.boxes.data()),
            .boxCount = report.boxes.size(),
            .hasNewShape = report.hasNewShape};
}

WfSandOutline toCSandOutline(const SandOutline& outline) {
    return {{outline.tile.x, outline.tile.y},
            reinterpretArray<WfSandSegment>(outline.segments.data()),
            outline.segments.size()};
}

SandBodySettings toSandBodySettings(const WfSandBodySettings& inC) {
    auto settings = copyFromC<SandBodySettings>(inC);
    settings.anchors = toSandIdSet(inC.anchors);
    settings.ignored = toSandIdSet(inC.ignored);
    return settings;
}

WfSandBodySettings toCSandBodySettings(const SandBodySettings& settings) {
    auto inC = copyToC<WfSandBodySettings>(settings);
    inC.structSize = sizeof inC;
    inC.anchors = toCSandIdSet(settings.anchors);
    inC.ignored = toCSandIdSet(settings.ignored);
    return inC;
}

std::vector<SandShape> toSandShapes(std::span<const WfSandShape> shapes) {
    std::vector<SandShape> converted;
    convertInto(converted, shapes, [](const WfSandShape& shape) {
        const auto points =
            toSpan(reinterpretArray<SandVector>(shape.points), shape.pointCount, "points");
        return SandShape{shape.material, {points.begin(), points.end()}, shape.radius};
    });
    return converted;
}

} // namespace

const WfSandBodyUpdate* SandReport::convertBodyUpdate(const SandBodyUpdate& update) {
    const WfSandBodyReport* bodies = convertInto(bodies_, update.bodies, toCSandBodyReport);
    bodyUpdate_ = {.structSize = sizeof(WfSandBodyUpdate),
                   .replacesAllOutlines = update.replacesAllOutlines,
                   .bodies = bodies,
                   .bodyCount = update.bodies.size(),
                   .pieces = bodies + (update.bodies.size() - update.pieces.size()),
                   .pieceCount = update.pieces.size(),
                   .outlines = convertInto(outlines_, update.outlines, toCSandOutline),
                   .outlineCount = update.outlines.size()};
    return &bodyUpdate_;
}

extern "C" {

WF_API WfResult wfDefaultSandBodySettings(WfSandBodySettings* settings, size_t size) {
    return guard(__func__, [&] { writeDefault(settings, size, toCSandBodySettings({})); });
}

WF_API WfResult wfSandConfigureBodies(WfSand sand, const WfSandBodySettings* settings) {
    return guard(__func__, [&] {
        SandBodies(*find(sand)->sim)
            .configure(toSandBodySettings(requireSized(settings, "settings")));
    });
}

WF_API WfResult wfSandGetBodySettings(WfSand sand, WfSandBodySettings* settings) {
    return guard(__func__, [&] {
        requireSized(settings, "settings") =
            toCSandBodySettings(SandBodies(*find(sand)->sim).settings());
    });
}

WF_API WfResult wfSandAddBody(WfSand sand, const WfSandShape* shapes, size_t count, uint32_t* id) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        required(id, "id");
        *id = SandBodies(*object->sim).add(toSandShapes(toSpan(shapes, count, "shapes")));
    });
}

WF_API WfResult wfSandRemoveBody(WfSand sand, uint32_t id, bool keepsCells) {
    return guard(__func__, [&] { SandBodies(*find(sand)->sim).remove(id, keepsCells); });
}

WF_API WfResult wfSandUpdateBodies(WfSand sand, const WfSandBodyMotion* motions, size_t count,
                                   const WfSandBodyUpdate** update) {
    return guard(__func__, [&] {
        const auto object = find(sand);
        required(update, "update");
        *update = object->report.convertBodyUpdate(
            SandBodies(*object->sim)
                .update(toSpan(reinterpretArray<SandBodyMotion>(motions), count, "motions")));
    });
}

} // extern "C"
} // namespace wildfire::c
