#include "fire/io/vox/chunks.hpp"

#include "base/checks.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <charconv>

namespace wildfire::vox {
namespace {

constexpr int kMaxModelSide = 256; ///< A voxel's coordinates are bytes.
constexpr int kMaxTranslation = 1 << 20;

using Dictionary = std::map<std::string_view, std::string_view>;

/// Reads a byte range of the file, and tracks the file offset for error messages.
class ChunkReader {
public:
    ChunkReader(std::span<const std::byte> bytes, std::size_t offset)
        : rest_(bytes), offset_(offset) {}

    bool atEnd() const { return rest_.empty(); }

    [[noreturn]] void failAtOffset(std::string_view cause) const {
        fail(ErrorCode::BadFile, "byte {}: {}", offset_, cause);
    }

    std::span<const std::byte> readBytes(std::uint64_t count) {
        if (count > rest_.size())
            failAtOffset(formatText("it is cut short: {} bytes are needed, and {} are left", count,
                                    rest_.size()));
        const std::span<const std::byte> taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        offset_ += count;
        return taken;
    }

    ChunkReader readSubrange(std::uint64_t count) {
        const std::size_t start = offset_;
        return {readBytes(count), start};
    }

    std::uint32_t readUint32() {
        std::uint32_t word = 0;
        const std::span<const std::byte> wordBytes = readBytes(4);
        for (std::size_t offset = 0; offset < wordBytes.size(); ++offset)
            word |= std::to_integer<std::uint32_t>(wordBytes[offset]) << (8 * offset);
        return word;
    }

    int readInt32() { return static_cast<std::int32_t>(readUint32()); }

    std::string_view readString(std::uint64_t length) {
        return {reinterpret_cast<const char*>(readBytes(length).data()),
                static_cast<std::size_t>(length)};
    }

    Dictionary readDictionary() {
        Dictionary pairs;
        for (std::uint32_t remainingCount = readUint32(); remainingCount > 0; --remainingCount) {
            const std::string_view key = readString(readUint32());
            pairs[key] = readString(readUint32());
        }
        return pairs;
    }

    /// The numbers of a dictionary's value, or zeros if it has none.
    template <std::size_t kCount>
    std::array<int, kCount> parseIntegers(const Dictionary& pairs, std::string_view key) const {
        std::array<int, kCount> numbers = {};
        const auto found = pairs.find(key);
        if (found == pairs.end())
            return numbers;
        const char* next = std::to_address(found->second.begin());
        const char* end = next + found->second.size();
        for (int& number : numbers) {
            next = std::find_if(next, end, [](char character) { return character != ' '; });
            const auto [stop, error] = std::from_chars(next, end, number);
            if (error != std::errc() || number < -kMaxTranslation || number > kMaxTranslation)
                failAtOffset(formatText("{} is \"{}\", but must be {} whole number{} within {}",
                                        key, formats::abbreviate(found->second), kCount,
                                        kCount > 1 ? "s" : "", kMaxTranslation));
            next = stop;
        }
        return numbers;
    }

private:
    std::span<const std::byte> rest_;
    std::size_t offset_;
};

bool hasValue(const Dictionary& pairs, std::string_view key, std::string_view value) {
    const auto found = pairs.find(key);
    return found != pairs.end() && found->second == value;
}

/// MagicaVoxel's default: a colour cube descending from white, without black, then four ramps.
std::array<PaletteEntry, kPaletteSize> makeDefaultPalette() {
    constexpr int kCubeStep = 0x33;
    constexpr int kCubeSize = 215;
    constexpr std::array kRampLevels = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    constexpr std::array kRampHues = {0x010000, 0x000100, 0x000001, 0x010101};

    std::array<PaletteEntry, kPaletteSize> palette = {};
    int index = 1;
    for (int offset = 0; offset < kCubeSize; ++offset, ++index) {
        const int darkness = (offset / 36) << 16 | (offset / 6 % 6) << 8 | offset % 6;
        palette[index] = {0xffffff - kCubeStep * darkness, index};
    }
    for (const int hue : kRampHues) {
        for (const int level : kRampLevels) {
            palette[index] = {hue * level, index};
            ++index;
        }
    }
    return palette;
}

Int64x3 readSize(ChunkReader chunk) {
    Int64x3 size = {};
    for (std::int64_t& side : size) {
        side = chunk.readInt32();
        if (side < 0 || side > kMaxModelSide)
            chunk.failAtOffset(formatText("a model's side is {}, and the format's limit is {}",
                                          side, kMaxModelSide));
    }
    return size;
}

Model readModel(ChunkReader chunk, const Int64x3& size) {
    const ChunkReader start = chunk;
    const Model model = {size, chunk.readBytes(chunk.readUint32() * std::uint64_t{kVoxelBytes})};
    for (std::size_t offset = 0; offset < model.voxels.size(); ++offset) {
        const std::size_t axis = offset % kVoxelBytes;
        if (axis < size.size() && std::to_integer<int>(model.voxels[offset]) >= size[axis])
            start.failAtOffset(formatText("voxel {} lies outside its model of {}x{}x{}",
                                          offset / kVoxelBytes, size[0], size[1], size[2]));
    }
    return model;
}

Transform parseTransform(const Dictionary& pairs, const ChunkReader& chunk) {
    Transform transform;
    std::ranges::copy(chunk.parseIntegers<3>(pairs, "_t"), transform.translation.begin());
    if (!pairs.contains("_r"))
        return transform;

    // Two bits give the axis of each of the first two rows, and three more the rows' signs.
    const int bits = chunk.parseIntegers<1>(pairs, "_r")[0];
    const int first = bits & 3;
    const int second = bits >> 2 & 3;
    if (first == second || first == 3 || second == 3)
        chunk.failAtOffset(formatText("_r is {}, which is no rotation", bits));
    transform.axes = {first, second, 3 - first - second};
    for (int row = 0; row < 3; ++row)
        transform.signs[row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    return transform;
}

void readNode(std::string_view tag, ChunkReader chunk, File& file) {
    const int number = chunk.readInt32();
    if (file.nodes.contains(number))
        chunk.failAtOffset(formatText("there are two nodes numbered {}", number));
    Node& node = file.nodes[number];
    node.isHidden = hasValue(chunk.readDictionary(), "_hidden", "1");
    if (tag == "nTRN") {
        node.children = {chunk.readInt32()};
        chunk.readInt32(); // Reserved.
        node.layer = chunk.readInt32();
    }
    for (std::uint32_t remainingCount = chunk.readUint32(); remainingCount > 0; --remainingCount) {
        if (tag == "nGRP") {
            node.children.push_back(chunk.readInt32());
            continue;
        }
        const std::optional<int> model =
            tag == "nSHP" ? std::optional(chunk.readInt32()) : std::nullopt;
        const Dictionary pairs = chunk.readDictionary();
        const int frame = chunk.parseIntegers<1>(pairs, "_f")[0];
        if (model)
            node.models.emplace(frame, *model);
        else
            node.transforms.emplace(frame, parseTransform(pairs, chunk));
    }
}

/// The first colour stored is that of index 1.
void readColours(ChunkReader chunk, File& file) {
    for (int index = 1; index < kPaletteSize; ++index) {
        const std::span<const std::byte> rgba = chunk.readBytes(4);
        file.palette[index].colour = std::to_integer<int>(rgba[0]) << 16 |
                                     std::to_integer<int>(rgba[1]) << 8 |
                                     std::to_integer<int>(rgba[2]);
    }
}

/// It only reorders the editor's view of the palette: no voxel changes its colour.
void readIndexMap(ChunkReader chunk, File& file) {
    int number = 1;
    for (const std::byte index : chunk.readBytes(kPaletteSize))
        file.palette[std::to_integer<int>(index)].number = number++;
}

void readChunk(std::string_view tag, ChunkReader chunk, std::optional<Int64x3>& size, File& file) {
    if (tag == "SIZE") {
        size = readSize(chunk);
    } else if (tag == "XYZI") {
        if (!size)
            chunk.failAtOffset("a model's voxels come without its SIZE");
        file.models.push_back(readModel(chunk, *size));
        size.reset();
    } else if (tag == "RGBA") {
        readColours(chunk, file);
    } else if (tag == "IMAP") {
        readIndexMap(chunk, file);
    } else if (tag == "nTRN" || tag == "nGRP" || tag == "nSHP") {
        readNode(tag, chunk, file);
    } else if (tag == "LAYR") {
        const int layer = chunk.readInt32();
        if (hasValue(chunk.readDictionary(), "_hidden", "1"))
            file.hiddenLayers.insert(layer);
    } else if (tag == "MATL") {
        PaletteEntry& entry = file.palette[chunk.readUint32() % kPaletteSize];
        entry.isGlass = hasValue(chunk.readDictionary(), "_type", "_glass");
    }
}

} // namespace

File readChunks(std::span<const std::byte> bytes) {
    if (bytes.empty())
        fail(ErrorCode::BadFile, "it is empty");
    ChunkReader reader(bytes, 0);
    if (bytes.size() < 4 || reader.readString(4) != "VOX ")
        fail(ErrorCode::BadFile, "it is not a MagicaVoxel file, which starts with \"VOX \"");
    reader.readUint32(); // Every version so far only adds chunks.
    if (reader.readString(4) != "MAIN")
        reader.failAtOffset("the first chunk must be MAIN");
    const std::uint32_t contentBytes = reader.readUint32();
    const std::uint32_t childBytes = reader.readUint32();
    reader.readBytes(contentBytes);

    File file = {.palette = makeDefaultPalette()};
    std::optional<Int64x3> size;
    for (ChunkReader rest = reader.readSubrange(childBytes); !rest.atEnd();) {
        const std::string_view tag = rest.readString(4);
        const std::uint32_t length = rest.readUint32();
        const std::uint32_t nestedBytes = rest.readUint32();
        readChunk(tag, rest.readSubrange(length), size, file);
        rest.readBytes(nestedBytes);
    }
    return file;
}

} // namespace wildfire::vox
