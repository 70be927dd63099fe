#pragma once

#include "cli/option_table.hpp"
#include "cli/output_report.hpp"

#include "fire/io/capture_stream.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::cli {

/// A reader, if `path` is a regular .json file that holds a streamable capture.
std::optional<formats::CaptureReader> openCaptureFile(const Path& path);

/// The file of --capture for a fire grid. With no path, each call does nothing.
class CaptureOutput {
public:
    /// Without `hasTransport`, it holds the cells alone.
    CaptureOutput(std::optional<Path> path, bool hasTransport, OutputReport& report)
        : path_(std::move(path)), hasTransport_(hasTransport), report_(report) {}

    /// A resumed run keeps the file's ticks up to the fire's. Throws InvalidArgument if those do
    /// not end in the fire's cells.
    void start(const std::string& name, const FireSim& fire);

    void add(const FireTick& tick);

    /// Replaces the file; until then, any old one is intact.
    void finish(const FireSim& fire);

private:
    void keepEarlierTicks(const Path& path, Capture header, const FireSim& fire);

    std::optional<Path> path_;
    bool hasTransport_;
    OutputReport& report_;
    std::unique_ptr<formats::CaptureWriter> writer_; ///< Null once it has failed.
};

} // namespace wildfire::cli
