#include "rigid/state.hpp"

#include "base/text.hpp"
#include "runtime/archive.hpp"

#include <algorithm>

namespace wildfire::rigid {

// clang-format off
WILDFIRE_FIELDS(Drop,
    WILDFIRE_FIELD(shape), WILDFIRE_FIELD(size), WILDFIRE_FIELD(motion), WILDFIRE_FIELD(density),
    WILDFIRE_FIELD(colour), WILDFIRE_FIELD(tick))
// clang-format on

void serialize(Archive& archive, State& state) {
    // The engines do not use FloaterForce::submerged, so it is not stored.
    const auto transferForce = [&](FloaterForce& force) {
        archive(force.floater, force.force, force.torque);
    };
    archive(state.gravity, state.bodies, state.solidContacts, state.motions, state.checkpoint);
    archive.transferList(state.steps,
                         [&](auto& step) { archive.transferList(step, transferForce); });
    archive(state.drops);
}

namespace {

constexpr std::string_view kSignature = "wildfire rigid bodies";
constexpr std::uint64_t kStateVersion = 1;
constexpr ArchiveEncoding kEncoding = {.requireFinite = true};

void validateState(const State& state, const WaterContent& content) {
    const std::size_t count = content.floaters.size();
    if (state.bodies.size() != count || state.motions.size() != count ||
        state.checkpoint.size() != count || state.solidContacts.size() != content.solids.size())
        binary::failDamaged("the rigid body counts differ from the water's floaters and solids");
    if (state.steps.size() > kStepsBetweenCheckpoints ||
        !std::ranges::is_sorted(state.drops, {}, &Drop::tick))
        binary::failDamaged("the rigid bodies have too many steps, or unsorted drops");
    for (std::size_t index = 0; index < count; ++index) {
        validateFields(state.bodies[index], "rigidBody");
        validate(Floater{.motion = state.motions[index]});
        validate(Floater{.motion = state.checkpoint[index]});
    }
    for (const Contact& contact : state.solidContacts)
        validateFields(contact, "solidContact");
    for (const Drop& drop : state.drops)
        validate(drop.floater({}));
}

} // namespace

Floater Drop::floater(FloaterId id) const {
    // On every layer, it would be ignored by any water that ignores one. A save does not store its
    // drag, so that must not follow a default.
    return {.id = id,
            .hulls = {{shape, size}},
            .density = density,
            .motion = motion,
            .collision = {.layers = 1},
            .colour = colour,
            .drag = Vector3{1, 1, 1}};
}

State makeInitialState(const WaterScene& scene, float gravity) {
    State state = {gravity, scene.rigidBodies, scene.solidContacts};
    state.solidContacts.resize(scene.content.solids.size());
    state.bodies.resize(scene.content.floaters.size());
    for (const Floater& floater : scene.content.floaters) {
        std::string& name = state.bodies[state.motions.size()].name;
        if (name.empty())
            name = formatText("Floater{}", static_cast<std::uint32_t>(floater.id));
        state.motions.push_back(floater.motion);
    }
    state.checkpoint = state.motions;
    return state;
}

std::vector<std::byte> encodeState(const State& state) {
    binary::Writer writer;
    writer.raw(std::as_bytes(std::span(kSignature)));
    Archive(writer, kEncoding).write(kStateVersion, state);
    return std::move(writer).bytes();
}

std::optional<State> decodeState(std::span<const std::byte> bytes, const WaterContent& content) {
    if (!asText(bytes).starts_with(kSignature))
        return std::nullopt;
    binary::Reader reader(bytes.subspan(kSignature.size()));
    if (const std::uint64_t version = reader.number(); version != kStateVersion)
        binary::failNewer(formatText("version {} of the rigid bodies", version));
    auto state = Archive(reader, kEncoding).read<State>();
    reader.requireEnd();
    rethrowAsBadFile([&] { validateState(state, content); });
    return state;
}

} // namespace wildfire::rigid
