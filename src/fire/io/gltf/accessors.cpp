#include "base/error_context.hpp"
#include "fire/io/gltf/document.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace wildfire::gltf {
namespace {

/// An accessor without a buffer view is all zeros, so the file's size does not bound it.
constexpr std::size_t kMaxImplicitElementCount = 1U << 20U;

/// Elements in a buffer view.
struct ElementArray {
    std::span<const std::byte> bytes;
    std::size_t stride = 0;
    int componentType = 0;
};

ElementArray locateElements(const tinygltf::Model& model, int view, std::size_t offset,
                            std::size_t count, int componentType, int componentCount) {
    const int componentBytes = tinygltf::GetComponentSizeInBytes(componentType);
    if (componentBytes <= 0 || componentType == TINYGLTF_COMPONENT_TYPE_INT || componentBytes > 4)
        fail(ErrorCode::BadFile, "its componentType is {}, which glTF does not have",
             componentType);
    const std::span<const std::byte> bytes = getViewBytes(model, view);
    const std::size_t elementBytes = static_cast<std::size_t>(componentBytes) * componentCount;
    const std::size_t stride = std::max(model.bufferViews[view].byteStride, elementBytes);
    if (offset > bytes.size() || count > bytes.size() ||
        (count > 0 && (count - 1) * stride + elementBytes > bytes.size() - offset))
        fail(ErrorCode::BadFile, "its {} elements end past buffer view {}", count, view);
    return {bytes.subspan(offset), stride, componentType};
}

template <typename Stored, typename Value>
void convertElements(const ElementArray& array, std::size_t first, int componentCount,
                     bool isNormalised, std::span<Value> values) {
    std::size_t offset = first * array.stride;
    for (std::size_t index = 0; index < values.size(); offset += array.stride) {
        for (int component = 0; component < componentCount; ++component, ++index) {
            Stored stored = 0;
            std::memcpy(&stored, &array.bytes[offset + component * sizeof stored], sizeof stored);
            values[index] = static_cast<Value>(stored);
            if constexpr (std::floating_point<Value> && std::integral<Stored>) {
                constexpr auto kMax = static_cast<Value>(std::numeric_limits<Stored>::max());
                values[index] =
                    isNormalised ? std::max(values[index] / kMax, -1.0F) : values[index];
            }
        }
    }
}

/// Fills `values` with `componentCount` components of each element from `first`.
template <typename Value>
void readElements(const ElementArray& array, std::size_t first, int componentCount,
                  bool isNormalised, std::span<Value> values) {
    const auto convert = [&]<typename Stored>(std::type_identity<Stored>) {
        if constexpr (std::integral<Value> && !std::unsigned_integral<Stored>)
            fail(ErrorCode::BadFile, "its indices are not unsigned integers");
        else
            convertElements<Stored>(array, first, componentCount, isNormalised, values);
    };
    switch (array.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return convert(std::type_identity<std::int8_t>());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return convert(std::type_identity<std::uint8_t>());
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return convert(std::type_identity<std::int16_t>());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return convert(std::type_identity<std::uint16_t>());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return convert(std::type_identity<std::uint32_t>());
    default:
        return convert(std::type_identity<float>());
    }
}

template <typename Value>
void substituteSparseElements(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                              int componentCount, std::size_t first, std::span<Value> values) {
    const auto& [count, isSparse, indexLayout, valueLayout] = accessor.sparse;
    const ElementArray indexArray = locateElements(
        model, indexLayout.bufferView, indexLayout.byteOffset, count, indexLayout.componentType, 1);
    const ElementArray valueArray =
        locateElements(model, valueLayout.bufferView, valueLayout.byteOffset, count,
                       accessor.componentType, tinygltf::GetNumComponentsInType(accessor.type));
    std::vector<std::uint32_t> indices(count);
    readElements(indexArray, 0, 1, false, std::span(indices));
    for (std::size_t element = 0; element < indices.size(); ++element) {
        if (indices[element] >= first && indices[element] - first < values.size() / componentCount)
            readElements(
                valueArray, element, componentCount, accessor.normalized,
                values.subspan((indices[element] - first) * componentCount, componentCount));
    }
}

template <typename Value>
std::vector<Value> readAccessor(const tinygltf::Model& model, int index, int componentCount,
                                std::size_t first, std::size_t count) {
    const tinygltf::Accessor& accessor = getItem(model.accessors, index, "accessor");
    return callWithContext(formatText("accessor {}", index), [&] {
        const int storedCount = tinygltf::GetNumComponentsInType(accessor.type);
        if (storedCount < componentCount)
            fail(ErrorCode::BadFile, "its elements have {} components, but need {}", storedCount,
                 componentCount);
        if (first + count > accessor.count)
            fail(ErrorCode::BadFile, "it has {} elements, but element {} is used", accessor.count,
                 first + count - 1);
        std::vector<Value> values;
        if (accessor.bufferView >= 0) {
            const ElementArray array =
                locateElements(model, accessor.bufferView, accessor.byteOffset, accessor.count,
                               accessor.componentType, storedCount);
            values.resize(count * componentCount);
            readElements(array, first, componentCount, accessor.normalized, std::span(values));
        } else if (count <= kMaxImplicitElementCount) {
            values.resize(count * componentCount);
        } else {
            fail(ErrorCode::BadFile, "it has {} elements and no buffer view; the limit is {}",
                 count, kMaxImplicitElementCount);
        }
        if (accessor.sparse.isSparse)
            substituteSparseElements(model, accessor, componentCount, first, std::span(values));
        return values;
    });
}

} // namespace

std::span<const std::byte> getViewBytes(const tinygltf::Model& model, int view) {
    const tinygltf::BufferView& layout = getItem(model.bufferViews, view, "buffer view");
    return std::as_bytes(std::span(model.buffers[layout.buffer].data))
        .subspan(layout.byteOffset, layout.byteLength);
}

std::vector<float> readFloats(const tinygltf::Model& model, int accessor, int componentCount,
                              std::size_t first, std::size_t count) {
    std::vector<float> values = readAccessor<float>(model, accessor, componentCount, first, count);
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        fail(ErrorCode::BadFile, "accessor {}: it has a value that is not finite", accessor);
    return values;
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor) {
    return readAccessor<std::uint32_t>(model, accessor, 1, 0,
                                       getItem(model.accessors, accessor, "accessor").count);
}

} // namespace wildfire::gltf
