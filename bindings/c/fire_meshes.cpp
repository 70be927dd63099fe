// The voxeliser, and the fire at a mesh's vertices.
#include "fire.hpp"

#include <wildfire/fire/mesh.hpp>

namespace wildfire::c {
namespace {

TriangleMesh toTriangleMesh(const WfTriangleMesh& mesh) {
    requireSized(&mesh, "mesh");
    return {toSpan(reinterpretArray<Vector3>(mesh.positions), mesh.positionCount, "positions"),
            toSpan(mesh.indices, mesh.indexCount, "indices"),
            {fromCVector<Vector3>(mesh.xAxis), fromCVector<Vector3>(mesh.yAxis),
             fromCVector<Vector3>(mesh.zAxis), fromCVector<Vector3>(mesh.translation)},
            Cell::fromBits(mesh.cell),
            Material::fromBits(mesh.material),
            mesh.isSolid};
}

std::vector<TriangleMesh> toTriangleMeshes(const WfTriangleMesh* meshes, std::size_t count) {
    return convertAll(toSpan(meshes, count, "meshes"), toTriangleMesh);
}

GridPlacement toGridPlacement(const WfGridPlacement* placement) {
    const WfGridPlacement& given = required(placement, "placement");
    return {given.cellSize, fromCVector<Vector3>(given.origin)};
}

std::span<const VertexBinding> toVertexBindings(const WfVertexBinding* bindings,
                                                std::size_t count) {
    return toSpan(reinterpretArray<VertexBinding>(bindings), count, "bindings");
}

std::span<VertexFire> toVertexValues(WfVertexFire* values, std::size_t count) {
    toSpan(reinterpretArray<VertexFire>(values), count, "values");
    return {reinterpret_cast<VertexFire*>(values), count};
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultTriangleMesh(WfTriangleMesh* mesh, size_t size) {
    return guard(__func__, [&] {
        const TriangleMesh defaults;
        writeDefault(mesh, size,
                     {.material = defaults.material.bits(),
                      .xAxis = toCVector(defaults.transform.xAxis),
                      .yAxis = toCVector(defaults.transform.yAxis),
                      .zAxis = toCVector(defaults.transform.zAxis),
                      .cell = defaults.cell.bits(),
                      .isSolid = defaults.isSolid});
    });
}

WF_API WfResult wfMeshFindCoveredBox(const WfTriangleMesh* meshes, size_t count,
                                     const WfGridPlacement* placement, WfBox* box) {
    return guard(__func__, [&] {
        const std::optional<Box> covered =
            findCoveredBox(toTriangleMeshes(meshes, count), toGridPlacement(placement));
        required(box, "box") = covered ? toCBox(*covered) : WfBox{};
    });
}

WF_API WfResult wfMeshVoxelise(const WfTriangleMesh* meshes, size_t count,
                               const WfGridPlacement* placement, const WfBox* box, uint16_t* cells,
                               uint32_t* materials, size_t cellCount) {
    return guard(__func__, [&] {
        const Box target = toBox(required(box, "box"));
        const std::uint32_t expectedCount = Grid(target.size).cellCount();
        requireRange("cellCount", static_cast<long long>(cellCount), expectedCount, expectedCount);
        const FireBox values =
            voxelise(toTriangleMeshes(meshes, count), toGridPlacement(placement),
                     {target, convertAll(toSpan(cells, cellCount, "cells"), Cell::fromBits),
                      convertAll(toSpan(materials, cellCount, "materials"), Material::fromBits)});
        std::ranges::transform(values.cells, cells, &Cell::bits);
        std::ranges::transform(values.materials, materials, &Material::bits);
    });
}

WF_API WfResult wfMeshBindVertices(const WfTriangleMesh* mesh, const WfGridPlacement* placement,
                                   const WfBox* box, const uint16_t* unburntCells, size_t cellCount,
                                   WfVertexBinding* bindings, size_t capacity) {
    return guard(__func__, [&] {
        fill(bindings, capacity, nullptr,
             bindVertices(toTriangleMesh(required(mesh, "mesh")), toGridPlacement(placement),
                          toBox(required(box, "box")),
                          toSpan(reinterpretArray<Cell>(unburntCells), cellCount, "unburntCells")),
             [](const VertexBinding& binding) {
                 return WfVertexBinding{toCPosition(binding.cell), binding.initialFuel};
             });
    });
}

WF_API WfResult wfMeshComputeVertexFire(const WfVertexBinding* bindings, const uint16_t* cells,
                                        size_t count, const WfFireRules* rules,
                                        WfVertexFire* values) {
    return guard(__func__, [&] {
        const FireRules converted = toFireRules(rules);
        std::ranges::transform(toVertexBindings(bindings, count), toSpan(cells, count, "cells"),
                               toVertexValues(values, count).begin(),
                               [&](const VertexBinding& binding, std::uint16_t cell) {
                                   return getVertexFire(binding, Cell::fromBits(cell), converted);
                               });
    });
}

WF_API WfResult wfFireSampleVertices(WfFire fire, const WfVertexBinding* bindings, size_t count,
                                     WfVertexFire* values) {
    return guard(__func__, [&] {
        const auto object = find(fire);
        sampleVertices(*object->sim, toVertexBindings(bindings, count),
                       toVertexValues(values, count));
    });
}

} // extern "C"
} // namespace wildfire::c
