#include "scene/shapes.hpp"

#include "base/format.hpp"
#include "formats/document.hpp"

#include <array>
#include <cmath>

namespace wildfire::scenefile {
namespace {

class GeoJsonParser {
public:
    Shape parse(formats::Value root) && {
        addObject(root);
        if (vertexCount_ == 0)
            root.failHere("the file has no point, line or polygon");
        return std::move(shape_);
    }

private:
    using Value = formats::Value;

    enum class Type {
        FeatureCollection,
        GeometryCollection,
        Feature,
        Point,
        MultiPoint,
        LineString,
        MultiLineString,
        Polygon,
        MultiPolygon
    };
    static constexpr auto kTypeNames = std::to_array<std::string_view>(
        {"FeatureCollection", "GeometryCollection", "Feature", "Point", "MultiPoint", "LineString",
         "MultiLineString", "Polygon", "MultiPolygon"});

    void addObject(Value object) {
        const auto type = static_cast<Type>(object.at("type").choice(kTypeNames));
        if (type == Type::Feature) {
            if (const std::optional<Value> geometry = object.find("geometry"))
                addObject(*geometry);
        } else if (type == Type::FeatureCollection || type == Type::GeometryCollection) {
            object.at(type == Type::FeatureCollection ? "features" : "geometries")
                .forEachItem([&](Value member) { addObject(member); });
        } else if (type == Type::Point || type == Type::LineString || type == Type::Polygon) {
            addPart(type, object.at("coordinates"));
        } else {
            const auto partType = static_cast<Type>(static_cast<int>(type) - 1);
            object.at("coordinates").forEachItem([&](Value part) { addPart(partType, part); });
        }
    }

    void addPart(Type type, Value coordinates) {
        Shape::Part part = {.isPolygon = type == Type::Polygon};
        const auto addPath = [&](Value positions) {
            std::vector<MapPoint> path;
            positions.forEachItem([&](Value position) { path.push_back(readPosition(position)); });
            if (!path.empty())
                part.paths.push_back(std::move(path));
        };
        if (type == Type::Point)
            part.paths.push_back({readPosition(coordinates)});
        else if (type == Type::LineString)
            addPath(coordinates);
        else
            coordinates.forEachItem(addPath);
        if (!part.paths.empty())
            shape_.parts.push_back(std::move(part));
    }

    /// An altitude is ignored.
    MapPoint readPosition(Value position) {
        constexpr double kMaxMagnitude = 1e12;
        if (++vertexCount_ > Shape::kMaxVertices)
            position.failHere(
                formatText("the file has more than the limit of {} vertices", Shape::kMaxVertices));
        std::vector<double> numbers;
        position.forEachItem([&](Value item) { numbers.push_back(item.number()); });
        if (numbers.size() < 2 || !(std::abs(numbers[0]) + std::abs(numbers[1]) < kMaxMagnitude))
            position.failExpecting("a position, [x, y]");
        return {numbers[0], numbers[1]};
    }

    Shape shape_ = {.isOnMap = true};
    std::size_t vertexCount_ = 0;
};

} // namespace

Shape readGeoJson(const Source& source) {
    constexpr std::size_t kMaxValuesPerVertex = 16;
    const formats::Document document =
        formats::parseJson(source, {.maxValues = kMaxValuesPerVertex * Shape::kMaxVertices});
    return GeoJsonParser().parse(document.root());
}

} // namespace wildfire::scenefile
