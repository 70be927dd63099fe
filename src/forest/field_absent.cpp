// Replaces ForestField when WILDFIRE_WITH_VULKAN is off, so that the C API links.
#include "gpu/absent.hpp"

#include <wildfire/forest/field.hpp>

namespace wildfire {
namespace {

[[noreturn]] void failWithoutForestField() {
    gpu::failWithoutVulkan("a forest field");
}

} // namespace

struct ForestField::Impl {};

ForestField::ForestField(const ForestSim& /*forest*/, const ForestFieldSettings& /*settings*/) {
    failWithoutForestField();
}

ForestField::~ForestField() = default;
ForestField::ForestField(ForestField&&) noexcept = default;
ForestField& ForestField::operator=(ForestField&&) noexcept = default;

const ForestFieldLayout& ForestField::layout() const {
    failWithoutForestField();
}

std::uint64_t ForestField::update(const ForestSim& /*forest*/) {
    failWithoutForestField();
}

void ForestField::request(const ForestSim& /*forest*/) {
    failWithoutForestField();
}

std::optional<std::uint64_t> ForestField::poll(const ForestSim& /*forest*/) {
    failWithoutForestField();
}

bool ForestField::pending() const {
    failWithoutForestField();
}

std::vector<ForestTexel> ForestField::read() const {
    failWithoutForestField();
}

FieldChanges<ForestTexel> ForestField::changes() {
    failWithoutForestField();
}

} // namespace wildfire
