// TinyGLTF trusts lengths, offsets and nesting, and silently skips a value of an unexpected type,
// such as the index 3.0. It is therefore given JSON that has been checked and rewritten.
#include "fire/io/gltf/document.hpp"

#include "base/error_context.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "formats/document.hpp"
#include "formats/input_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace wildfire::gltf {
namespace {

constexpr std::size_t kMaxJsonValues = 1U << 22U;
constexpr std::size_t kGlbHeaderBytes = 12;
constexpr std::size_t kChunkHeaderBytes = 8;

struct Chunks {
    std::span<const std::byte> json;
    std::span<const std::byte> binary = {};
};

/// A .gltf file is all JSON.
Chunks splitChunks(std::span<const std::byte> bytes) {
    if (!asText(bytes).starts_with("glTF"))
        return {bytes};
    const auto requireBytes = [&](std::uint64_t count) {
        if (count > bytes.size())
            fail(ErrorCode::BadFile, "it is truncated: it has {} bytes, and needs {}", bytes.size(),
                 count);
    };
    const auto readWord = [&](std::uint64_t offset) {
        std::uint32_t word = 0;
        requireBytes(offset + sizeof word);
        std::memcpy(&word, &bytes[offset], sizeof word);
        return word;
    };
    if (readWord(4) != 2)
        fail(ErrorCode::BadFile, "it is glTF version {}; export it as glTF 2.0", readWord(4));
    const std::uint64_t length = readWord(8);
    requireBytes(length);
    std::uint64_t offset = kGlbHeaderBytes;
    const auto readChunk = [&] {
        const std::uint32_t size = readWord(offset);
        offset += kChunkHeaderBytes + size;
        requireBytes(offset);
        return bytes.subspan(offset - size, size);
    };
    Chunks chunks = {readChunk()};
    if (offset < length)
        chunks.binary = readChunk();
    return chunks;
}

void checkVersionAndExtensions(formats::Value root) {
    const formats::Value version = root.at("asset").at("version");
    if (!version.string().starts_with("2."))
        version.failExpecting("\"2.0\"");
    const std::optional<formats::Value> required = root.find("extensionsRequired");
    if (!required)
        return;
    required->forEachItem([](formats::Value extension) {
        const std::string_view name = extension.string();
        // These are either implemented or change no geometry.
        for (const char* prefix : {"EXT_mesh_gpu_instancing", "EXT_texture_", "KHR_lights_",
                                   "KHR_materials_", "KHR_mesh_quantization", "KHR_texture_"}) {
            if (name.starts_with(prefix))
                return;
        }
        extension.failHere(formatText("it requires the extension {}, which is not supported; "
                                      "export it without that, or without mesh compression",
                                      escapeUnprintable(name)));
    });
}

struct ExternalBuffer {
    std::string uri; ///< Empty for the binary chunk.
    std::size_t size = 0;
};

/// Checks the buffers and their views, and returns the buffers that are not data URIs.
std::vector<ExternalBuffer> checkBuffers(formats::Value root) {
    constexpr auto kMaxBytes = static_cast<std::int64_t>(kMaxInputFileBytes);
    std::vector<ExternalBuffer> externalBuffers;
    std::vector<std::int64_t> sizes;
    std::int64_t totalSize = 0;
    if (const std::optional<formats::Value> buffers = root.find("buffers")) {
        buffers->forEachItem([&](formats::Value buffer) {
            sizes.push_back(buffer.at("byteLength").integer(1, kMaxBytes));
            totalSize += sizes.back();
            if (totalSize > kMaxBytes)
                buffer.failHere(formatText("its buffers exceed {}", formatByteLimit(kMaxBytes)));
            const std::optional<formats::Value> member = buffer.find("uri");
            std::string uri(member ? member->string() : "");
            if (!tinygltf::IsDataURI(uri))
                externalBuffers.emplace_back(std::move(uri), sizes.back());
        });
    }
    if (const std::optional<formats::Value> views = root.find("bufferViews")) {
        views->forEachItem([&](formats::Value view) {
            const std::int64_t size = sizes[view.at("buffer").integer(0, std::ssize(sizes) - 1)];
            const std::optional<formats::Value> offset = view.find("byteOffset");
            view.at("byteLength").integer(0, size - (offset ? offset->integer(0, size - 1) : 0));
        });
    }
    return externalBuffers;
}

/// The properties of core glTF that hold a number or an array of them, and that the reader uses.
bool isNumericProperty(std::string_view key) {
    constexpr auto kKeys = std::to_array<std::string_view>(
        {"baseColorFactor", "buffer",        "bufferView", "byteLength", "byteOffset", "byteStride",
         "children",        "componentType", "count",      "index",      "indices",    "material",
         "matrix",          "mesh",          "mode",       "nodes",      "rotation",   "sampler",
         "scale",           "scene",         "source",     "texCoord",   "translation"});
    return std::ranges::contains(kKeys, key);
}

/// `key` is the property that holds `value`. `isCore` is false within extras and extensions.
void appendJson(std::string& json, formats::Value value, std::string_view key, bool isCore) {
    using enum formats::ValueKind;
    const formats::ValueKind kind = value.kind();
    const auto close = [&](char bracket) {
        json.resize(json.size() - (json.back() == ',' ? 1 : 0));
        json += bracket;
    };
    if (kind == Object) {
        json += '{';
        if (isCore && key == "buffers" && !value.find("uri"))
            json += R"("uri":"chunk",)"; // Makes TinyGLTF request it from the BufferLoader.
        value.forEachMember([&](formats::Value member) {
            const std::string_view name = member.key();
            if (isCore && (name == "animations" || name == "cameras" || name == "skins"))
                return;
            if (member.kind() == Null)
                return;
            json += formats::quoteJson(std::string(name)) + ':';
            appendJson(json, member, name, isCore && name != "extras" && name != "extensions");
            json += ',';
        });
        close('}');
    } else if (kind == List) {
        json += '[';
        value.forEachItem([&](formats::Value item) {
            appendJson(json, item, key, isCore);
            json += ',';
        });
        close(']');
    } else if (kind == Number || (isCore && isNumericProperty(key))) {
        const double number = value.number();
        const bool isInteger = std::abs(number) <= INT32_MAX && number == std::floor(number);
        json +=
            isInteger ? std::to_string(static_cast<int>(number)) : formatText("{:.17e}", number);
    } else if (kind == String) {
        json += formats::quoteJson(std::string(value.string()));
    } else {
        json += kind == Null ? "null" : value.boolean() ? "true" : "false";
    }
}

/// TinyGLTF's file system. It requests the external buffers in order. Their names come from the
/// JSON instead, because it would decode a plus sign as a space.
struct BufferLoader {
    const Source& source;
    const FileReader& readFile;
    std::span<const std::byte> binaryChunk;
    std::span<const ExternalBuffer> pending;

    std::vector<unsigned char> loadNext() {
        if (pending.empty())
            fail(ErrorCode::BadFile, "one of its buffers has a misspelt uri");
        const ExternalBuffer& buffer = pending.front();
        pending = pending.subspan(1);
        std::vector<std::byte> file;
        if (!buffer.uri.empty())
            file = readUri(buffer.uri, source, readFile);
        const std::span<const std::byte> bytes = buffer.uri.empty() ? binaryChunk : file;
        if (bytes.size() < buffer.size)
            fail(ErrorCode::BadFile, "its {} is truncated: it has {} bytes, and needs {}",
                 buffer.uri.empty() ? "binary chunk" : "buffer " + escapeUnprintable(buffer.uri),
                 bytes.size(), buffer.size);
        const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
        return {first, first + buffer.size};
    }

    tinygltf::FsCallbacks makeCallbacks() {
        return {
            [](const std::string&, void*) { return true; },
            [](const std::string& path, void*) { return path; },
            [](std::vector<unsigned char>* bytes, std::string*, const std::string&, void* self) {
                *bytes = static_cast<BufferLoader*>(self)->loadNext();
                return true;
            },
            nullptr, this};
    }
};

bool keepEncodedImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                      std::string* /*warning*/, int /*width*/, int /*height*/,
                      const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0)
        image->image.assign(bytes, bytes + size);
    return true;
}

tinygltf::Model runParser(const std::string& json, BufferLoader buffers) {
    constexpr std::size_t kMaxMessageLength = 200; // It may quote a whole data URI.
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(buffers.makeCallbacks());
    parser.SetImageLoader(keepEncodedImage, nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    checkFileSize("its JSON", json.size(), kMaxInputFileBytes);
    const bool isParsed = parser.LoadASCIIFromString(&model, &error, &warning, json.data(),
                                                     static_cast<unsigned>(json.size()), "");
    // It skips a primitive that it cannot parse, and only reports the error.
    if (!isParsed || error.contains("'attributes'"))
        fail(ErrorCode::BadFile, "it is not valid glTF: {}",
             escapeUnprintable(error.substr(0, std::min(error.find('\n'), kMaxMessageLength))));
    for (const tinygltf::BufferView& view : model.bufferViews) {
        const std::size_t bufferSize = getItem(model.buffers, view.buffer, "buffer").data.size();
        if (view.byteOffset > bufferSize || view.byteLength > bufferSize - view.byteOffset)
            fail(ErrorCode::BadFile, "a buffer view ends past buffer {}", view.buffer);
    }
    return model;
}

} // namespace

std::vector<std::byte> readUri(std::string_view uri, const Source& source,
                               const FileReader& readFile) {
    if (uri.starts_with("data:") || uri.contains("://"))
        fail(ErrorCode::BadFile, "the URI {}... is neither a file's path nor of a supported type",
             escapeUnprintable(uri.substr(0, uri.starts_with("data:") ? uri.find(',') : 40)));
    std::string name;
    for (std::size_t index = 0; index < uri.size(); ++index) {
        unsigned char character = uri[index];
        unsigned char decoded = 0;
        const char* digits = &uri[index] + 1;
        if (character == '%' && index + 2 < uri.size() &&
            std::from_chars(digits, digits + 2, decoded, 16).ptr == digits + 2) {
            character = decoded;
            index += 2;
        }
        name += character == '\\' ? '/' : static_cast<char>(character);
    }
    if (escapeUnprintable(name) != name)
        fail(ErrorCode::BadFile, "the URI {} has a control character or is not UTF-8",
             escapeUnprintable(uri));
    const std::filesystem::path path = pathFromUtf8(source.name).parent_path() / pathFromUtf8(name);
    return readFile ? readFile(path) : readInputFile(path);
}

tinygltf::Model parseDocument(const Source& source, const FileReader& readFile) {
    const Chunks chunks = callWithContext(source.name, [&] { return splitChunks(source.bytes); });
    std::vector<ExternalBuffer> externalBuffers;
    std::string json;
    {
        const formats::Document document =
            formats::parseJson({chunks.json, source.name}, {.maxValues = kMaxJsonValues});
        checkVersionAndExtensions(document.root());
        externalBuffers = checkBuffers(document.root());
        appendJson(json, document.root(), "", true);
    }
    return callWithContext(source.name, [&] {
        return runParser(json, {source, readFile, chunks.binary, externalBuffers});
    });
}

} // namespace wildfire::gltf
