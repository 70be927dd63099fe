// libFuzzer's entry points. WILDFIRE_FUZZ_TARGET names the target; docs/contributing.md lists them.
#include "fuzz/targets.hpp"

#include "base/format.hpp"
#include "base/system.hpp"

#include <wildfire/error.hpp>

#include <array>
#include <cstdlib>
#include <iostream>

namespace wildfire::fuzz {
namespace {

struct Target {
    std::string_view name;
    void (*run)(Input);
    bool usesSaveMutator = false;
};

constexpr auto kTargets = std::to_array<Target>({
    {"json", fuzzJson},
    {"toml", fuzzToml},
    {"sand", fuzzSand},
    {"timber", fuzzTimber},
    {"raster", fuzzRaster},
    {"vox", fuzzVox},
    {"ply", fuzzPly},
    {"scn", fuzzScn},
    {"command", fuzzCommand},
    {"save", fuzzSave, true},
    {"resume", fuzzResume, true},
});

const Target& findTarget() {
    const std::string name = system::getEnvironmentVariable("WILDFIRE_FUZZ_TARGET").value_or("");
    for (const Target& target : kTargets) {
        if (target.name == name)
            return target;
    }
    std::cerr << formatText("WILDFIRE_FUZZ_TARGET names no target: \"{}\"\n", name);
    std::_Exit(2);
}

const Target& chosenTarget() {
    static const Target& target = findTarget();
    return target;
}

void run(Input input) {
    const Target& target = chosenTarget();
    try {
        target.run(input);
    } catch (const Error& error) {
        const ErrorCode code = error.code();
        expect(code == ErrorCode::BadFile || code == ErrorCode::InvalidArgument ||
                   code == ErrorCode::LimitExceeded,
               formatText("the command exits 2 on: {}", error.what()));
    }
}

} // namespace

void expect(bool holds, std::string_view invariant) {
    if (holds)
        return;
    std::cerr << formatText("broken invariant: {}\n", invariant);
    std::abort();
}

} // namespace wildfire::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    wildfire::fuzz::run(std::as_bytes(std::span(data, size)));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    using namespace wildfire::fuzz;
    if (chosenTarget().usesSaveMutator)
        return mutateSave(std::as_writable_bytes(std::span(data, room)), size, seed);
    return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming)
