// The fuzz targets. Each accepts any bytes, and must return or throw Error; anything else is a
// finding.
#pragma once

#include <wildfire/import.hpp>

#include <cstdint>
#include <span>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace wildfire::fuzz {

using Input = std::span<const std::byte>;

/// The file name that every reader is given.
inline constexpr const char* kFileName = "fuzzed";

inline Source makeSource(Input input) {
    return {input, kFileName};
}

inline Input toInput(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string_view toText(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

/// Aborts with a finding unless `invariant` holds.
void expect(bool holds, std::string_view invariant);

// readers.cpp. Where several readers share a target, the start of the input chooses one.
void fuzzJson(Input input);
void fuzzToml(Input input);
void fuzzSand(Input input);
void fuzzTimber(Input input);
void fuzzRaster(Input input);
void fuzzVox(Input input);
void fuzzPly(Input input);
void fuzzScn(Input input);
void fuzzCommand(Input input);

// saves.cpp
/// Decodes every section of a save, a log or a sweep.
void fuzzSave(Input input);
/// Starts solvers and hosts from a save or a log, and ticks them. It alone opens a device.
void fuzzResume(Input input);

/// Changes what one section holds, and makes its compression, the length and the checksum right
/// again. Returns the new size.
std::size_t mutateSave(std::span<std::byte> room, std::size_t size, unsigned seed);

} // namespace wildfire::fuzz
