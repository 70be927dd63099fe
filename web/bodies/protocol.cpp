#include "protocol.hpp"

#include "base/fields.hpp"

namespace wildfire::web {
namespace {

/// Removes the first of `numbers`, and returns it.
template <typename Type>
Type takeNumber(std::span<const double>& numbers) {
    if (numbers.empty())
        fail(ErrorCode::InvalidArgument, "the list of arguments is too short");
    const double number = numbers.front();
    numbers = numbers.subspan(1);
    return static_cast<Type>(number);
}

template <typename Owner>
Owner takeFields(std::span<const double>& numbers) {
    Owner owner;
    forEachLeafField(owner, [&]<typename Type>(const FieldInfo&, Type& member) {
        member = takeNumber<Type>(numbers);
    });
    return owner;
}

template <typename Item, typename Encode>
std::string encodeList(std::span<const Item> items, Encode encode) {
    std::string text = "[";
    for (const Item& item : items)
        text += (text.size() > 1 ? "," : "") + encode(item);
    return text + "]";
}

std::string encodeVector(SandVector vector) {
    return formatText(R"({{"x":{},"y":{}}})", vector.x, vector.y);
}

std::string encodeReport(const SandBodyReport& report) {
    const std::string boxes = encodeList(report.boxes, [](const SandRect& box) {
        return formatText("[{},{},{},{}]", box.x, box.y, box.width, box.height);
    });
    return formatText(R"({{"id":{},"position":{},"force":{},"torque":{},"cellCount":{},)"
                      R"("hasNewShape":{},"boxes":{}}})",
                      report.id, encodeVector(report.position), encodeVector(report.force),
                      report.torque, report.cellCount, report.hasNewShape, boxes);
}

std::string encodeOutline(const SandOutline& outline) {
    const std::string segments = encodeList(outline.segments, [](const SandSegment& segment) {
        return formatText("[{},{},{},{}]", segment.from.x, segment.from.y, segment.to.x,
                          segment.to.y);
    });
    return formatText(R"({{"tile":[{},{}],"segments":{}}})", outline.tile.x, outline.tile.y,
                      segments);
}

} // namespace

SandBodySettings decodeSettings(std::span<const double> numbers) {
    return takeFields<SandBodySettings>(numbers);
}

SandShape decodeShape(std::span<const double> numbers) {
    SandShape shape = {takeNumber<SandId>(numbers), {}, takeNumber<float>(numbers)};
    while (!numbers.empty())
        shape.points.push_back(takeFields<SandVector>(numbers));
    return shape;
}

std::vector<SandBodyMotion> decodeMotions(std::span<const double> numbers) {
    std::vector<SandBodyMotion> motions;
    while (!numbers.empty())
        motions.push_back(takeFields<SandBodyMotion>(numbers));
    return motions;
}

std::string encodeUpdate(const SandBodyUpdate& update) {
    return formatText(R"({{"bodies":{},"pieceCount":{},"outlines":{},"replacesAllOutlines":{}}})",
                      encodeList(update.bodies, encodeReport), update.pieces.size(),
                      encodeList(update.outlines, encodeOutline), update.replacesAllOutlines);
}

} // namespace wildfire::web
