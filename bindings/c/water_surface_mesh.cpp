// The surface mesh.
#include "fields.hpp"
#include "water.hpp"

#include <wildfire/water/surface_mesh.hpp>

namespace wildfire::c {

struct SurfaceMeshObject {
    SurfaceMesh mesh;
    WfSurfaceGeometry geometry = {};
};

template <>
struct Kind<WfSurfaceMesh> {
    using Object = SurfaceMeshObject;
    static constexpr const char* kName = "WfSurfaceMesh";
};

static_assert(offsetof(SurfaceVertex, uv) == offsetof(WfSurfaceVertex, uv));

extern "C" {

WF_API WfResult wfDefaultSurfaceMeshSettings(WfSurfaceMeshSettings* settings, size_t size) {
    return guard(__func__, [&] {
        writeDefault(settings, size, copyToC<WfSurfaceMeshSettings>(SurfaceMeshSettings()));
    });
}

WF_API WfResult wfSurfaceMeshCreate(WfSurfaceMesh* mesh) {
    return create(__func__, mesh, [] { return SurfaceMeshObject(); });
}

WF_API WfResult wfSurfaceMeshUpdate(WfSurfaceMesh mesh, WfWater water,
                                    const WfSurfaceMeshSettings* settings,
                                    const WfSurfaceGeometry** geometry) {
    return guard(__func__, [&] {
        const auto object = find(mesh);
        const WfSurfaceGeometry*& result = required(geometry, "geometry");
        const bool isRebuilt = object->mesh.update(
            *find(water)->sim, copyFromC<SurfaceMeshSettings>(requireSized(settings, "settings")));
        const std::span<const SurfaceVertex> vertices = object->mesh.vertices();
        object->geometry = {.structSize = sizeof(WfSurfaceGeometry),
                            .isRebuilt = isRebuilt,
                            .vertices = reinterpretArray<WfSurfaceVertex>(vertices.data()),
                            .vertexCount = vertices.size(),
                            .indices = object->mesh.indices().data(),
                            .indexCount = object->mesh.indices().size()};
        result = &object->geometry;
    });
}

WF_API WfResult wfSurfaceMeshDestroy(WfSurfaceMesh mesh) {
    return destroy(__func__, mesh);
}

} // extern "C"
} // namespace wildfire::c
