#include "fire/gpu/natural_tables.hpp"

#include "fire/model/fire_materials.hpp"

#include <algorithm>

namespace wildfire::fire {

NaturalTables::NaturalTables(const gpu::Context& context, const TickState& state)
    : materials_(state.fireMaterials), windField_(state.windField) {
    constexpr std::size_t kFuelBytes = FireMaterials::kMaxCount * sizeof(FuelProperties);
    const std::span<const Wind> winds = windField_.winds();
    const std::size_t bytes = kFuelBytes + (winds.size() + 1) * sizeof(uint);
    staging_ = gpu::Buffer(context, bytes, gpu::Memory::Upload);
    buffer_ = gpu::Buffer(context, bytes, gpu::Memory::Device);
    std::ranges::copy(materials_.getImpl().properties, staging_.mapped<FuelProperties>().begin());
    std::ranges::transform(
        winds, staging_.mapped<uint>().subspan(kFuelBytes / sizeof(uint)).begin(), packWind);
}

void NaturalTables::recordUpload(gpu::Commands& commands) const {
    if (staging_.size() == 0)
        return;
    commands.copy(staging_, buffer_);
    commands.barrier();
}

} // namespace wildfire::fire
