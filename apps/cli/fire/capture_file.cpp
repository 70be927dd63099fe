#include "cli/fire/capture_file.hpp"

#include "base/text.hpp"
#include "cli/table_writer.hpp"

namespace wildfire::cli {
namespace {

std::optional<formats::CaptureReader> openStreamableCapture(const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return std::nullopt;
    formats::CaptureReader reader(formats::openSeekableFile(path));
    return reader.isStreamable() ? std::optional(std::move(reader)) : std::nullopt;
}

} // namespace

std::optional<formats::CaptureReader> openCaptureFile(const Path& path) {
    return getLowerCaseExtension(path) == ".json" ? openStreamableCapture(path) : std::nullopt;
}

void CaptureOutput::start(const std::string& name, const FireSim& fire) {
    if (!path_)
        return;
    const Capture header = {.name = name,
                            .seed = fire.settings().seed,
                            .grid = fire.grid(),
                            .firstTick = fire.tickCount() + 1};
    hasTransport_ = hasTransport_ && !fire.transport().empty();
    writer_ = std::make_unique<formats::CaptureWriter>(*path_, header, hasTransport_);
    if (fire.tickCount() > 0)
        report_.tryWrite("--capture", writer_,
                         [&] { keepEarlierTicks(path_.value_or(""), header, fire); });
}

void CaptureOutput::keepEarlierTicks(const Path& path, Capture header, const FireSim& fire) {
    const std::optional<formats::CaptureReader> reader = openStreamableCapture(path);
    if (!reader)
        return;
    // The deltas lead to the save if the last one of each cell gives that cell its saved value.
    const std::vector<Cell> savedCells = fire.cells();
    std::vector<Cell> cells = savedCells;
    std::uint64_t lastTick = 0;
    reader->read([&](const Capture& earlier, std::uint64_t number, CaptureTick tick) {
        if (number > fire.tickCount())
            return;
        if (earlier.grid != header.grid)
            failUnrelatedOutput("--capture", path);
        if (lastTick == 0) {
            header.firstTick = number;
            writer_ = std::make_unique<formats::CaptureWriter>(path, header, hasTransport_);
        }
        for (const CellDelta& delta : tick.cells)
            cells[delta.index] = delta.after;
        writer_->addTick(std::move(tick));
        lastTick = number;
    });
    if (lastTick > 0 && (lastTick != fire.tickCount() || cells != savedCells))
        failUnrelatedOutput("--capture", path);
}

void CaptureOutput::add(const FireTick& tick) {
    report_.tryWrite("--capture", writer_, [&] {
        CaptureTick deltas = {{tick.cells.begin(), tick.cells.end()}};
        if (hasTransport_)
            deltas.transport.assign(tick.transport.begin(), tick.transport.end());
        writer_->addTick(std::move(deltas));
    });
}

void CaptureOutput::finish(const FireSim& fire) {
    report_.tryWrite("--capture", writer_, [&] {
        writer_->finish(fire.cells(), hasTransport_ ? fire.transport() : std::vector<Transport>());
        report_.addLine({"Capture", path_.value_or("").string()});
    });
}

} // namespace wildfire::cli
