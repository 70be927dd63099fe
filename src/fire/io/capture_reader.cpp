#include "base/format.hpp"
#include "fire/io/capture_stream.hpp"
#include "fire/io/grid_file.hpp"

#include <algorithm>

namespace wildfire {
namespace formats {
namespace {

void requireCount(Value count, std::uint64_t actual, std::string_view description) {
    if (count.number() != static_cast<double>(actual))
        count.failExpecting(formatText("{}, the number of {}", actual, description));
}

template <typename Delta>
std::vector<Delta> readDeltas(Value list, const Grid& grid, DeltaKeys keys,
                              decltype(Delta::before) (*readItem)(Value)) {
    std::vector<Delta> deltas;
    deltas.reserve(list.size());
    list.forEachItem([&](Value delta) {
        const std::int64_t index = delta.at("cellIndex").integer(0, grid.cellCount() - 1);
        deltas.push_back({static_cast<std::uint32_t>(index), readItem(delta.at(keys.before)),
                          readItem(delta.at(keys.after))});
    });
    std::ranges::sort(deltas, {}, &Delta::index);
    return deltas;
}

CaptureTick readCaptureTick(Value tick, std::uint64_t number, const Grid& grid) {
    requireCount(tick.at("tick"), number, "this tick in the list");
    const Value list = tick.at("deltas");
    if (const std::optional<Value> count = tick.find("deltaCount"))
        requireCount(*count, list.size(), "its deltas");

    std::vector<TransportDelta> transport;
    if (const std::optional<Value> words = tick.find("transportDeltas"))
        transport = readDeltas<TransportDelta>(*words, grid, kTransportKeys, readTransport);
    return {readDeltas<CellDelta>(list, grid, kCellKeys, readWord<Cell>), std::move(transport)};
}

Capture readCaptureHeader(Value root, const std::string& fileName) {
    const GridHeader header = readGridHeader(root, fileName);
    Capture capture{.name = header.name, .seed = header.seed, .grid = header.grid};
    capture.finalCells = readCellList<Cell>(root.at("finalPackedCells"), capture.grid);
    if (const std::optional<Value> words = root.find("finalTransport"))
        capture.finalTransport = readCellList(*words, capture.grid, readTransport);
    if (const std::optional<Value> first = root.find("firstTick"))
        capture.firstTick = first->integer(1, kMaxExactInteger);
    return capture;
}

Document parseWholeJson(const SeekableSource& source) {
    checkFileSize(source.name, source.size, kMaxInputFileBytes);
    const std::string text = source.read(0, source.size);
    return parseJson({std::as_bytes(std::span(text)), source.name});
}

} // namespace

CaptureReader::CaptureReader(SeekableSource source)
    : source_(std::move(source)),
      ticks_(findJsonArray(source_, "perTickDeltas", "packedCellValues")) {}

Capture CaptureReader::read(const TickVisitor& visit) const {
    const Document document =
        ticks_ ? parseJsonWithoutArray(source_, *ticks_) : parseWholeJson(source_);
    const Value root = document.root();
    Capture header = readCaptureHeader(root, source_.name);

    std::vector<std::size_t> deltaCounts;
    const Value::Visitor visitTick = [&](Value value) {
        const std::uint64_t number = header.firstTick + deltaCounts.size();
        CaptureTick tick = readCaptureTick(value, number, header.grid);
        deltaCounts.push_back(tick.cells.size());
        visit(header, number, std::move(tick));
    };
    root.at("perTickDeltas").forEachItem(visitTick);
    if (ticks_)
        streamJsonArray(source_, *ticks_, visitTick);

    if (const std::optional<Value> count = root.find("tickCount"))
        requireCount(*count, deltaCounts.size(), "ticks in perTickDeltas");
    if (const std::optional<Value> counts = root.find("perTickDeltaCounts")) {
        counts->requireSize(deltaCounts.size(), "one for each tick");
        auto actual = deltaCounts.begin();
        counts->forEachItem(
            [&](Value count) { requireCount(count, *actual++, "that tick's deltas"); });
    }
    return header;
}

} // namespace formats

Capture readCapture(const Source& source) {
    checkFileSize(source.name, source.bytes.size(), kMaxInputFileBytes);
    std::vector<CaptureTick> ticks;
    Capture capture = formats::CaptureReader(formats::makeSeekable(source))
                          .read([&](const Capture&, std::uint64_t, CaptureTick tick) {
                              ticks.push_back(std::move(tick));
                          });
    capture.ticks = std::move(ticks);
    return capture;
}

} // namespace wildfire
