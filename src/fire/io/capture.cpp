#include <wildfire/fire/capture.hpp>

#include "base/checks.hpp"
#include "base/format.hpp"
#include "fire/io/capture_stream.hpp"
#include "fire/io/grid_file.hpp"

#include <algorithm>

namespace wildfire {
namespace {

using namespace formats;

// Upper bounds in bytes, so that the text is allocated once.
constexpr std::size_t kBytesPerDelta = 72;
constexpr std::size_t kBytesPerTick = 128;
constexpr std::size_t kBytesPerCell = 6;
constexpr std::size_t kBytesPerRow = 8;

void validateCapture(const Capture& capture) {
    fire::requireOnePerCell("finalCells", capture.finalCells.size(), capture.grid);
    if (!capture.finalTransport.empty())
        fire::requireOnePerCell("finalTransport", capture.finalTransport.size(), capture.grid);
    for (const CaptureTick& tick : capture.ticks) {
        for (const CellDelta& delta : tick.cells)
            requireRange("a delta's cell index", delta.index, 0, capture.grid.cellCount() - 1);
        for (const TransportDelta& delta : tick.transport)
            requireRange("a delta's cell index", delta.index, 0, capture.grid.cellCount() - 1);
    }
}

std::size_t getMaxTextBytes(const Capture& capture) {
    const std::size_t words = capture.finalCells.size() + capture.finalTransport.size();
    std::size_t bytes = words * kBytesPerCell + words / capture.grid.width() * kBytesPerRow;
    for (const CaptureTick& tick : capture.ticks)
        bytes += kBytesPerTick + (tick.cells.size() + tick.transport.size()) * kBytesPerDelta;
    return bytes + kBytesPerTick;
}

template <typename Delta>
void appendDeltas(std::string& text, const std::vector<Delta>& deltas, DeltaKeys keys) {
    text += '[';
    std::string_view separator;
    for (const Delta& delta : deltas) {
        text.append(separator).append("\n      {\"cellIndex\":");
        appendNumber(text, delta.index);
        text.append(",\"").append(keys.before).append("\":");
        appendNumber(text, delta.before.bits());
        text.append(",\"").append(keys.after).append("\":");
        appendNumber(text, delta.after.bits());
        text += '}';
        separator = ",";
    }
    text += deltas.empty() ? "]" : "\n    ]";
}

void appendTick(std::string& text, const CaptureTick& tick, std::uint64_t number,
                bool hasTransport) {
    text += formatText("\n    {{\"tick\": {}, \"deltaCount\": {}, \"deltas\": ", number,
                       tick.cells.size());
    appendDeltas(text, tick.cells, kCellKeys);
    if (hasTransport || !tick.transport.empty()) {
        text += ", \"transportDeltas\": ";
        appendDeltas(text, tick.transport, kTransportKeys);
    }
    text += '}';
}

std::string writeCaptureHeader(const Capture& capture) {
    std::string text = writeGridHeader({capture.name, capture.seed, capture.grid});
    if (capture.firstTick != 1)
        text += formatText("  \"firstTick\": {},\n", capture.firstTick);
    return text;
}

/// The members that are known only after the last tick.
void appendFinalMembers(std::string& text, const Grid& grid, std::span<const Cell> cells,
                        std::span<const Transport> transport,
                        std::span<const std::size_t> deltaCounts) {
    text += formatText("  \"tickCount\": {},\n  \"finalPackedCells\": ", deltaCounts.size());
    appendCellList(text, grid, "  ", [&](std::uint32_t index) { return cells[index].bits(); });
    if (!transport.empty()) {
        text += ",\n  \"finalTransport\": ";
        appendCellList(text, grid, "  ",
                       [&](std::uint32_t index) { return transport[index].bits(); });
    }
    text += formatText(",\n  \"perTickDeltaCounts\": [{}]", formatJoined(deltaCounts, ","));
}

void sortDeltas(CaptureTick& tick) {
    std::ranges::sort(tick.cells, {}, &CellDelta::index);
    std::ranges::sort(tick.transport, {}, &TransportDelta::index);
}

} // namespace

void Capture::addTick(std::span<const CellDelta> deltas,
                      std::span<const TransportDelta> transport) {
    ticks.push_back({{deltas.begin(), deltas.end()}, {transport.begin(), transport.end()}});
    sortDeltas(ticks.back());
}

std::vector<Cell> Capture::inputCells() const {
    validateCapture(*this);
    std::vector<Cell> cells = finalCells;
    for (std::size_t tick = ticks.size(); tick > 0; --tick) {
        for (const CellDelta& delta : ticks[tick - 1].cells)
            cells[delta.index] = delta.before;
    }
    return cells;
}

std::string writeCapture(const Capture& capture) {
    validateCapture(capture);
    std::string text = writeCaptureHeader(capture);
    text.reserve(text.size() + getMaxTextBytes(capture));

    std::vector<std::size_t> deltaCounts(capture.ticks.size());
    std::ranges::transform(capture.ticks, deltaCounts.begin(),
                           [](const CaptureTick& tick) { return tick.cells.size(); });
    appendFinalMembers(text, capture.grid, capture.finalCells, capture.finalTransport, deltaCounts);

    text += ",\n  \"perTickDeltas\": [";
    for (std::size_t i = 0; i < capture.ticks.size(); ++i) {
        text += i > 0 ? "," : "";
        appendTick(text, capture.ticks[i], capture.firstTick + i, !capture.finalTransport.empty());
    }
    text += "\n  ]\n}\n";
    return text;
}

formats::CaptureWriter::CaptureWriter(const std::filesystem::path& path, const Capture& header,
                                      bool hasTransport)
    : draft_(path),
      grid_(header.grid),
      firstTick_(header.firstTick),
      hasTransport_(hasTransport),
      buffer_(writeCaptureHeader(header) + "  \"perTickDeltas\": [") {}

void formats::CaptureWriter::addTick(CaptureTick tick) {
    sortDeltas(tick);
    buffer_ += deltaCounts_.empty() ? "" : ",";
    appendTick(buffer_, tick, firstTick_ + deltaCounts_.size(), hasTransport_);
    deltaCounts_.push_back(tick.cells.size());
    if (buffer_.size() > kMebibyte)
        flush();
}

void formats::CaptureWriter::finish(std::span<const Cell> cells,
                                    std::span<const Transport> transport) {
    buffer_ += "\n  ],\n";
    appendFinalMembers(buffer_, grid_, cells, transport, deltaCounts_);
    buffer_ += "\n}\n";
    flush();
    draft_.commit();
}

void formats::CaptureWriter::flush() {
    draft_.append(std::as_bytes(std::span(buffer_)));
    buffer_.clear();
}

} // namespace wildfire
