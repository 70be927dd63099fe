#include "water/body_set.hpp"

#include <cstring>
#include <utility>

namespace wildfire::water {
namespace {

WaterBody getTerrainInputs(const WaterBody& body) {
    return {.shape = body.shape,
            .size = body.size,
            .depth = body.depth,
            .transform = body.transform,
            .collision = body.collision,
            .link = body.link,
            .coastline = body.coastline};
}

/// Sets each body's group to the lowest index in its connected component of links.
void assignGroups(std::span<BodyGrid> grids) {
    for (std::uint32_t body = 0; body < grids.size(); ++body)
        grids[body].group = body;
    for (bool changed = true; std::exchange(changed, false);) {
        for (BodyGrid& grid : grids) {
            for (const std::uint32_t link : grid.links) {
                changed |= grids[link].group < grid.group;
                grid.group = std::min(grid.group, grids[link].group);
            }
        }
    }
}

/// Linked bodies read each other in every substep, so they need equal substep counts.
void equalizeSubsteps(std::span<BodyGrid> grids, std::span<const WaterBody> bodies, float gravity) {
    for (const BodyGrid& grid : grids)
        grids[grid.group].substeps = std::max(grids[grid.group].substeps, grid.substeps);
    for (std::size_t body = 0; body < grids.size(); ++body)
        setSubsteps(grids[body], bodies[body], gravity, grids[grids[body].group].substeps);
}

float getWaveAttenuation(const BodyHit& hit) {
    const BodyGrid& grid = *hit.grid;
    if (grid.shore.empty())
        return 1;
    return shelter(grid.getShoreDistance(hit.u, hit.v), grid.params.waveDamping,
                   grid.params.shelterWidth);
}

} // namespace

void BodySet::linkBodies(std::span<const WaterBody> bodies) {
    std::vector<float> widths(bodies.size(), std::numeric_limits<float>::max());
    for (std::uint32_t second = 0; second < bodies.size(); ++second) {
        for (std::uint32_t first = 0; first < second; ++first) {
            BodyGrid& firstGrid = grids_[first];
            BodyGrid& secondGrid = grids_[second];
            if (firstGrid.isRemoved() || secondGrid.isRemoved() ||
                firstGrid.planar != secondGrid.planar ||
                !intersect(firstGrid.bounds, secondGrid.bounds) ||
                !interact(bodies[first].link.filter, bodies[second].link.filter))
                continue;
            // A coarse grid may miss a narrow overlap, and a fine one measures it better.
            const bool isFirstFiner = firstGrid.u.cellSize * firstGrid.v.cellSize <=
                                      secondGrid.u.cellSize * secondGrid.v.cellSize;
            const float width = isFirstFiner ? getOverlapWidth(firstGrid, secondGrid)
                                             : getOverlapWidth(secondGrid, firstGrid);
            if (width == 0)
                continue;
            firstGrid.links.push_back(second);
            secondGrid.links.push_back(first);
            widths[first] = std::min(widths[first], width);
            widths[second] = std::min(widths[second], width);
        }
    }
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        const float requestedWidth = bodies[body].link.blendWidth;
        if (!grids_[body].links.empty())
            grids_[body].params.footprint.blendWidth =
                requestedWidth > 0 ? requestedWidth : widths[body];
    }
    assignGroups(grids_);
}

Upload BodySet::makeBodyUpload() {
    Upload upload = {.texels = std::vector<Texel>(grids_.size() * kBodyTexels)};
    params_.clear();
    for (BodyGrid& grid : grids_) {
        grid.params.firstLink = static_cast<std::uint32_t>(upload.texels.size());
        grid.params.linkCount = static_cast<std::uint32_t>(grid.links.size());
        for (const std::uint32_t link : grid.links)
            upload.texels.push_back({link});
        std::memcpy(&upload.texels[params_.size() * kBodyTexels], &grid.params, sizeof(BodyParams));
        params_.push_back(grid.params);
    }
    return upload;
}

/// Returns whether any of `changes` touches the body.
bool BodySet::updateSolids(std::uint32_t index, const WaterContent& content, bool hasMoved,
                           std::span<const SolidChange> changes) {
    const BodyGrid& grid = grids_[index];
    SolidRaster& raster = rasters_[index];
    const auto insert = [&](const WaterSolid& solid) {
        if (isPlanar(solid.hull.shape) == grid.planar &&
            interact(solid.collision, content.bodies[index].collision))
            raster.insert(grid, solid);
    };
    if (hasMoved) {
        raster = {};
        std::ranges::for_each(content.solids, insert);
        return true;
    }
    bool isTouched = false;
    for (const SolidChange& change : changes) {
        if (!intersect(change.bounds, grid.bounds))
            continue;
        isTouched = true;
        raster.erase(change.id);
        const auto solid = std::ranges::lower_bound(content.solids, change.id, {}, &WaterSolid::id);
        if (solid != content.solids.end() && solid->id == change.id)
            insert(*solid);
    }
    return isTouched;
}

std::vector<Upload> BodySet::rebuild(const WaterContent& content, float gravity,
                                     std::span<const SolidChange> changedSolids,
                                     std::span<const std::uint32_t> replacedBodies) {
    std::vector<BodyGrid> previous = std::exchange(grids_, {});
    previous.resize(content.bodies.size());
    std::vector<bool> hasMoved(previous.size(), terrainInputs_.empty());
    for (const std::uint32_t index : replacedBodies)
        hasMoved[index] = true;
    terrainInputs_.resize(previous.size());
    rasters_.resize(previous.size());
    borders_.resize(previous.size());
    std::uint32_t firstCell = 0;
    readbackRate_ = 0;
    for (const WaterBody& body : content.bodies) {
        const std::size_t index = grids_.size();
        if (std::exchange(terrainInputs_[index], getTerrainInputs(body)) != getTerrainInputs(body))
            hasMoved[index] = true;
        firstCell += grids_.emplace_back(makeBodyGrid(body, gravity, firstCell)).cellCount();
        const float rate = body.readbackRate.value_or(getWaterTier(body.quality).readbackRate);
        readbackRate_ = std::max(readbackRate_, body.removed ? 0 : rate);
    }
    linkBodies(content.bodies);
    equalizeSubsteps(grids_, content.bodies, gravity);
    lookupGrids_ = {BodyLookupGrid(grids_, false), BodyLookupGrid(grids_, true)};

    std::vector<Upload> uploads = {makeBodyUpload()};
    std::vector<bool> isGroupStale(grids_.size(), !replacedBodies.empty());
    for (std::uint32_t index = 0; index < grids_.size(); ++index) {
        BodyGrid& grid = grids_[index];
        if (grid.isRemoved()) {
            rasters_[index] = {};
            continue;
        }
        const bool hasNewSolids = updateSolids(index, content, hasMoved[index], changedSolids);
        if (hasMoved[index] || grid.links != previous[index].links ||
            std::ranges::any_of(grid.links,
                                [&](std::uint32_t link) { return bool{hasMoved[link]}; })) {
            borders_[index] = buildBorder(grids_, index, content.bodies[index]);
        } else if (!hasNewSolids) {
            grid.shore = std::move(previous[index].shore);
            continue;
        }
        Terrain terrain =
            buildTerrain(grid, content.bodies[index], borders_[index], rasters_[index]);
        grid.shore = std::move(terrain.shore);
        uploads.push_back(
            {Upload::Target::Terrain, grid.params.firstCell, std::move(terrain.texels)});
        isGroupStale[grid.group] = true;
    }
    for (std::uint32_t index = 0; index < grids_.size(); ++index) {
        const BodyGrid& grid = grids_[index];
        if (isGroupStale[grid.group] && !grid.links.empty())
            uploads.push_back(
                {Upload::Target::Links, grid.params.firstCell, buildLinkTexels(grids_, index)});
    }
    return uploads;
}

std::vector<std::uint32_t> BodySet::groups() const {
    std::vector<std::uint32_t> groups(grids_.size());
    std::ranges::transform(grids_, groups.begin(), &BodyGrid::group);
    return groups;
}

void BodySet::setTick(std::uint64_t tick) {
    for (BodyGrid& grid : grids_)
        grid.idle.setTick(grid.params, tick);
}

bool BodySet::locate(Vector3 position, float top, bool planar, LayerFilter filter,
                     SurfacePoint& surface) const {
    surface.hits.clear();
    bool found = false;
    for (const std::uint32_t body :
         lookupGrids_[planar ? 1 : 0].getCandidates(position.x, position.z)) {
        const BodyGrid& grid = grids_[body];
        const Footprint& footprint = grid.params.footprint;
        const float u = evaluateLinear(footprint.u, position.x, position.z);
        const float v = evaluateLinear(footprint.v, position.x, position.z);
        if (!containsUv(grid.isRound(), u, v) || !interact(filter, grid.collision))
            continue;
        const float rest = restHeight(footprint, position.x, position.z);
        const float bottom = grid.getBottomHeight(position.x, rest);
        if (top > bottom && (!found || rest > surface.hits[surface.main].rest)) {
            found = true;
            surface.main = surface.hits.size();
        }
        surface.hits.emplace_back() = {&grid, body, u, v, rest, bottom, 1};
    }
    return found;
}

void BodySet::computeWeights(SurfacePoint& surface) {
    const BodyHit& main = surface.hits[surface.main];
    float total = 0;
    for (BodyHit& hit : surface.hits) {
        const BodyGrid& grid = *hit.grid;
        const bool blends = &hit == &main || std::ranges::binary_search(grid.links, main.body);
        hit.weight = blends ? blendWeight(grid.params.footprint, grid.isRound(), hit.u, hit.v) : 0;
        total += hit.weight;
    }
    for (BodyHit& hit : surface.hits)
        hit.weight /= total;
}

void BodySet::blend(Vector3 position, float radius, SurfacePoint& surface,
                    const WaveSample* mainIdle) {
    if (surface.hits.size() > 1)
        computeWeights(surface);
    surface.rest = 0;
    surface.restSlope = {};
    surface.idle = {};
    surface.flow = {};
    surface.buoyancy = 0;
    surface.drag = 0;
    for (const BodyHit& hit : surface.hits) {
        const BodyGrid& grid = *hit.grid;
        const BodyParams& params = grid.params;
        const float weight = hit.weight;
        if (weight == 0)
            continue;
        const Vector2 slope = grid.getRestSlope(position.x, position.z);
        surface.rest += weight * hit.rest;
        surface.restSlope = {surface.restSlope.x + weight * slope.x,
                             surface.restSlope.y + weight * slope.y};
        const bool hasIdle = mainIdle != nullptr && &hit == &surface.hits[surface.main];
        addTo(surface.idle, hasIdle ? *mainIdle : grid.idle.at(position.x, position.z, radius),
              getTransferWeight(weight, params.waveTransfer) * getWaveAttenuation(hit));
        surface.flow += Vector3{params.flowX, params.flowY, params.flowZ} *
                        getTransferWeight(weight, params.flowTransfer);
        surface.buoyancy += weight * grid.buoyancy;
        surface.drag += weight * grid.drag;
    }
}

} // namespace wildfire::water
