// The library's rigid bodies as a WebAssembly module, for src/sand_bodies.ts. One instance serves
// one grid, of which it holds a copy that the page fills before each update.
#include "protocol.hpp"

#include "runtime/archive.hpp"
#include "sand/bodies/body_world.hpp"

/// The page defines these. Each copies what it is given.
extern "C" {
void receiveBytes(const void* bytes, std::size_t byteCount);
void receiveWrite(int x, int y, int width, int height, const wildfire::SandWord* words);
}

namespace wildfire::web {
namespace {

class PageGrid : public sand::CellReader {
public:
    explicit PageGrid(const SandSettings& settings)
        : CellReader(settings),
          words_(std::size_t{params_.width} * params_.height),
          outside_(settings.materials.materials.size()) {}

    SandWord* data() { return words_.data(); }

    void readMixed(std::span<const SandRect> rects, std::size_t wordRectCount,
                   std::vector<SandWord>& words, std::vector<SandId>& materials) override {
        for (const SandRect& rect : rects.first(wordRectCount))
            appendCells(rect, words);
        for (const SandRect& rect : rects.subspan(wordRectCount))
            appendCells(rect, materials);
    }

private:
    /// The lowest byte of a word is its material.
    template <typename Cell>
    void appendCells(const SandRect& rect, std::vector<Cell>& cells) const {
        for (std::size_t y = rect.y; std::cmp_less(y, rect.y + rect.height); ++y) {
            for (std::size_t x = rect.x; std::cmp_less(x, rect.x + rect.width); ++x) {
                const bool isInside = x < params_.width && y < params_.height;
                cells.push_back(
                    static_cast<Cell>(isInside ? words_[(y * params_.width) + x] : outside_));
            }
        }
    }

    std::vector<SandWord> words_;
    SandWord outside_;
};

struct Instance {
    Instance(SandSettings gridSettings, std::span<const double> tableWords)
        : settings(std::move(gridSettings)),
          table(tableWords.begin(), tableWords.end()),
          grid(settings),
          bodies(grid, settings.materials) {}

    /// The page does not track which tiles change.
    void markAllTilesStale() {
        sand::forEachGridTile(grid.getParams(),
                              [&](std::uint32_t tile) { bodies.markStale(tile); });
    }

    SandSettings settings;
    std::vector<std::uint32_t> table;
    PageGrid grid;
    sand::BodyWorld bodies;
};

std::vector<double> arguments;
std::unique_ptr<Instance> instance;

} // namespace

#pragma GCC visibility push(default)
extern "C" {

/// Returns the storage for the list of numbers that the next call takes.
double* allocateArguments(std::size_t count) {
    arguments.resize(count);
    return arguments.data();
}

/// Takes the phase, density and flow of each material, and then the compiled table. Returns the
/// storage of the grid's words.
SandWord* createGrid(int width, int height, std::size_t materialCount) {
    SandMaterials set;
    set.materials.resize(materialCount);
    std::span<const double> numbers = arguments;
    for (SandMaterial& material : set.materials) {
        material.phase = static_cast<SandPhase>(numbers[0]);
        material.density = numbers[1];
        material.flow = numbers[2];
        numbers = numbers.subspan(3);
    }
    instance = std::make_unique<Instance>(
        SandSettings{.width = width, .height = height, .materials = std::move(set)}, numbers);
    return instance->grid.data();
}

void configureBodies() {
    instance->bodies.configure(decodeSettings(arguments));
}

SandBodyId addBody() {
    const SandShape shape = decodeShape(arguments);
    return instance->bodies.add({&shape, 1}, instance->table);
}

void removeBody(SandBodyId id) {
    instance->bodies.remove(id, false);
}

/// Calls receiveBytes with the result, and receiveWrite for each rectangle that has changed.
void updateBodies() {
    instance->markAllTilesStale();
    const std::string text = encodeUpdate(instance->bodies.update(decodeMotions(arguments)));
    receiveBytes(text.data(), text.size());
    const sand::WordWrites& writes = instance->bodies.writes();
    const SandWord* words = writes.words.data();
    for (const auto& [x, y, width, height] : writes.rects) {
        receiveWrite(x, y, width, height, words);
        words += std::ptrdiff_t{width} * height;
    }
    instance->bodies.finishSubmission(nullptr);
}

/// Calls receiveBytes. The state has a baseline of every tile, so a restore needs no grid.
void saveBodies() {
    instance->markAllTilesStale();
    sand::BodyState state;
    instance->bodies.copyState(state);
    binary::Writer writer;
    Archive archive(writer);
    sand::writeBodyState(archive, state);
    receiveBytes(writer.bytes().data(), writer.bytes().size());
}

/// Takes the bytes of saveBodies.
void restoreBodies() {
    const std::vector<std::uint8_t> bytes(arguments.begin(), arguments.end());
    binary::Reader reader(std::as_bytes(std::span(bytes)));
    Archive archive(reader);
    instance->bodies.restore(sand::readBodyState(archive, instance->settings), 0, true);
}

/// Calls receiveBytes with the message. The C++ library for WebAssembly cannot unwind, so the page
/// implements `throw`.
void describeError(const std::exception* error) {
    const std::string_view message = error->what();
    receiveBytes(message.data(), message.size());
}
}
#pragma GCC visibility pop

} // namespace wildfire::web
