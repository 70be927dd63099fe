// Coordinate systems, through libgeotiff and PROJ.
#include "formats/rasters/projection.hpp"

#include "base/checks.hpp"
#include "formats/rasters/geo_keys.hpp"
#include "formats/rasters/geo_libraries.hpp"

#include <cmath>
#include <memory>

namespace wildfire::formats {
namespace {

/// Takes ownership of an object of a C library.
template <typename Object, typename Destroy>
std::unique_ptr<Object, Destroy> adoptObject(Object* object, Destroy destroy) {
    return {object, destroy};
}

/// It neither prints nor downloads.
auto createProjContext(const ProjectionFunctions& api) {
    auto context = adoptObject(api.proj_context_create(), api.proj_context_destroy);
    api.proj_log_func(context.get(), nullptr, [](void*, int, const char*) {});
    api.proj_context_set_enable_network(context.get(), 0);
    return context;
}

/// Without a callback, libgeotiff prints to standard error.
void ignoreGeoTiffMessage(GTIF* /*parser*/, int /*level*/, const char* /*format*/, ...) {}

std::optional<GTIFDefn> normalizeGeoKeys(GeoKeys keys, PJ_CONTEXT* context) {
    const ProjectionFunctions& api = loadProjectionFunctions();
    const auto tags = adoptObject(api.ST_Create(), api.ST_Destroy);
    api.ST_SetKey(tags.get(), KeyDirectoryTag, static_cast<int>(keys.directory.size()), STT_SHORT,
                  keys.directory.data());
    if (!keys.doubles.empty())
        api.ST_SetKey(tags.get(), KeyDoublesTag, static_cast<int>(keys.doubles.size()), STT_DOUBLE,
                      keys.doubles.data());
    if (!keys.text.empty())
        api.ST_SetKey(tags.get(), KeyTextTag, 0, STT_ASCII, keys.text.data());
    TIFFMethod methods = {};
    api.GTIFSetSimpleTagsMethods(&methods);
    const auto parser =
        adoptObject(api.GTIFNewWithMethodsEx(tags.get(), &methods, ignoreGeoTiffMessage, nullptr),
                    api.GTIFFree);
    if (!parser)
        return std::nullopt;
    api.GTIFAttachPROJContext(parser.get(), context);
    GTIFDefn definition = {};
    return api.GTIFGetDefn(parser.get(), &definition) != 0 ? std::optional(definition)
                                                           : std::nullopt;
}

} // namespace

std::string convertGeoKeysToWkt(const GeoKeys& keys) {
    if (std::size_t start = keys.text.find(kEsriCitationPrefix); start != std::string::npos) {
        start += kEsriCitationPrefix.size();
        return keys.text.substr(start, keys.text.find('|', start) - start);
    }
    const ProjectionFunctions& api = loadProjectionFunctions();
    const auto context = createProjContext(api);
    std::optional<GTIFDefn> definition = normalizeGeoKeys(keys, context.get());
    if (!definition ||
        (definition->Model != ModelTypeProjected && definition->Model != ModelTypeGeographic))
        return {};

    const auto createSystem = [&](const std::string& text) {
        return adoptObject(api.proj_create(context.get(), text.c_str()), api.proj_destroy);
    };
    auto geodetic = createSystem(formatText("EPSG:{}", definition->GCS));
    auto system = createSystem(formatText(
        "EPSG:{}", definition->Model == ModelTypeProjected ? definition->PCS : definition->GCS));
    if (!system) {
        // A user-defined system. Its PROJ string has the parameters, but not the datum.
        const auto text = adoptObject(api.GTIFGetProj4Defn(&*definition), api.GTIFFreeMemory);
        system = createSystem(formatText("{} +type=crs", text ? text.get() : ""));
        if (system && geodetic)
            system.reset(
                api.proj_crs_alter_geodetic_crs(context.get(), system.get(), geodetic.get()));
    }
    const char* wkt =
        system ? api.proj_as_wkt(context.get(), system.get(), PJ_WKT1_ESRI, nullptr) : nullptr;
    return wkt != nullptr ? wkt : "";
}

void projectFromDegrees(std::span<MapPoint> points, const std::string& wkt) {
    const ProjectionFunctions& api = loadProjectionFunctions();
    const auto context = createProjContext(api);
    auto transform =
        adoptObject(api.proj_create_crs_to_crs(context.get(), "OGC:CRS84", wkt.c_str(), nullptr),
                    api.proj_destroy);
    if (transform)
        transform.reset(api.proj_normalize_for_visualization(context.get(), transform.get()));
    if (!transform)
        fail(ErrorCode::InvalidArgument,
             "PROJ cannot convert longitude and latitude to the level's coordinate system");
    for (MapPoint& point : points) {
        const PJ_COORD result =
            api.proj_trans(transform.get(), PJ_FWD, {{point.x, point.y, 0, HUGE_VAL}});
        if (!std::isfinite(result.v[0]) || !std::isfinite(result.v[1]))
            fail(ErrorCode::InvalidArgument,
                 "longitude {}, latitude {} is outside the level's coordinate system", point.x,
                 point.y);
        point = {result.v[0], result.v[1]};
    }
}

} // namespace wildfire::formats
