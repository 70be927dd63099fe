// The version, scenario settings and saves.
#include "library.hpp"

#include "base/paths.hpp"

namespace wildfire::c {
namespace {

template <typename Number>
std::optional<Number> nonZeroOrNullopt(Number number) {
    return number != 0 ? std::optional(number) : std::nullopt;
}

} // namespace

void exportBytes(const std::vector<std::byte>& object, const std::uint8_t** bytes,
                 std::size_t* size) {
    required(size, "size");
    required(bytes, "bytes") = reinterpretArray<std::uint8_t>(object.data());
    *size = object.size();
}

WfParts getSavedParts(const Save& save) {
    return (save.fire ? WF_PART_FIRE : 0) | (save.consequences ? WF_PART_CONSEQUENCES : 0) |
           (save.forest ? WF_PART_FOREST : 0) | (save.sand ? WF_PART_SAND : 0) |
           (save.water ? WF_PART_WATER : 0) | (save.world ? WF_PART_WORLD : 0);
}

ScenarioSettings toScenarioSettings(const WfScenarioSettings* scenario) {
    if (scenario == nullptr)
        return {};
    const WfScenarioSettings& input = requireSized(scenario, "scenario");
    return {.width = nonZeroOrNullopt(input.width),
            .height = nonZeroOrNullopt(input.height),
            .depth = nonZeroOrNullopt(input.depth),
            .seed = nonZeroOrNullopt(input.seed)};
}

std::filesystem::path toPath(const char* path) {
    const std::string_view text = toStringView(path, "path");
    if (text.empty())
        fail(ErrorCode::InvalidArgument, "path is empty");
    return pathFromUtf8(text);
}

extern "C" {

WF_API const char* wfVersion() {
    return WILDFIRE_VERSION;
}

WF_API WfParts wfParts() {
    return WILDFIRE_PARTS;
}

WF_API WfResult wfDefaultScenarioSettings(WfScenarioSettings* settings, size_t size) {
    return guard(__func__, [&] { writeDefault(settings, size, {}); });
}

WF_API WfResult wfSaveCreate(WfSave* save) {
    return create(__func__, save, [] { return SaveObject{}; });
}

WF_API WfResult wfSaveRead(const char* path, WfSave* save) {
    return create(__func__, save, [&] { return SaveObject{readSave(toPath(path))}; });
}

WF_API WfResult wfSaveDecode(const uint8_t* bytes, size_t size, WfSave* save) {
    return create(__func__, save, [&] {
        return SaveObject{decodeSave(std::as_bytes(toSpan(bytes, size, "bytes")))};
    });
}

WF_API WfResult wfSaveWrite(WfSave save, const char* path) {
    return guard(__func__, [&] { writeSave(toPath(path), find(save)->save); });
}

WF_API WfResult wfSaveEncode(WfSave save, const uint8_t** bytes, size_t* size) {
    return guard(__func__, [&] {
        const auto object = find(save);
        required(bytes, "bytes");
        required(size, "size");
        object->encoded = encodeSave(object->save);
        exportBytes(object->encoded, bytes, size);
    });
}

WF_API WfResult wfSaveParts(WfSave save, WfParts* parts) {
    return guard(__func__, [&] { required(parts, "parts") = getSavedParts(find(save)->save); });
}

WF_API WfResult wfSaveSetHostBytes(WfSave save, const uint8_t* bytes, size_t size) {
    return guard(__func__, [&] {
        const auto input = std::as_bytes(toSpan(bytes, size, "bytes"));
        find(save)->save.host = std::vector(input.begin(), input.end());
    });
}

WF_API WfResult wfSaveHostBytes(WfSave save, const uint8_t** bytes, size_t* size) {
    return guard(__func__, [&] { exportBytes(find(save)->save.host, bytes, size); });
}

WF_API WfResult wfSaveDestroy(WfSave save) {
    return destroy(__func__, save);
}

} // extern "C"
} // namespace wildfire::c
