// Captures one tick at a time, so that memory does not grow with the length of the run.
#pragma once

#include "base/system.hpp"
#include "formats/json_stream.hpp"

#include <wildfire/fire/capture.hpp>

namespace wildfire::formats {

/// The keys of a delta's two words.
struct DeltaKeys {
    std::string_view before;
    std::string_view after;
};

inline constexpr DeltaKeys kCellKeys = {"oldCell", "newCell"};
inline constexpr DeltaKeys kTransportKeys = {"old", "new"};

class CaptureReader {
public:
    /// `header` lacks only its ticks, and `number` is that of `tick`.
    using TickVisitor =
        std::function<void(const Capture& header, std::uint64_t number, CaptureTick tick)>;

    /// Scans the file once, and validates nothing yet.
    explicit CaptureReader(SeekableSource source);

    /// False for JSON of another kind, and for UTF-16 or UTF-32. read() then loads the whole file.
    bool isStreamable() const { return ticks_.has_value(); }

    /// Validates the file, and returns the capture without its ticks. Throws BadFile.
    Capture read(const TickVisitor& visit) const;

private:
    SeekableSource source_;
    std::optional<JsonArrayExtent> ticks_;
};

/// Writes the ticks first and the final grid after them. Each call throws WriteFailed.
class CaptureWriter {
public:
    /// It uses the name, seed, grid and first tick of `header`.
    CaptureWriter(const std::filesystem::path& path, const Capture& header, bool hasTransport);

    /// The deltas may come in any order.
    void addTick(CaptureTick tick);

    /// Replaces the file. The last call.
    void finish(std::span<const Cell> cells, std::span<const Transport> transport);

private:
    void flush();

    system::AtomicFileWriter draft_;
    Grid grid_;
    std::uint64_t firstTick_;
    bool hasTransport_;
    std::vector<std::size_t> deltaCounts_;
    std::string buffer_;
};

} // namespace wildfire::formats
