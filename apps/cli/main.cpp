#include "cli/subcommand.hpp"

#include "platform/console.hpp"
#include "platform/signals.hpp"

#include <wildfire/error.hpp>

#include <new>

namespace wildfire::cli {
namespace {

enum class ExitStatus { Success = 0, Failure = 1, BadUsage = 2, Interrupted = 130 };

ExitStatus getExitStatus(ErrorCode code) {
    switch (code) {
    case ErrorCode::InvalidArgument:
    case ErrorCode::BadFile:
    case ErrorCode::LimitExceeded:
        return ExitStatus::BadUsage;
    default:
        return ExitStatus::Failure;
    }
}

ExitStatus runProgram(int count, char** arguments) {
    Console console;
    try {
        parseArguments(platform::getProgramArguments(count, arguments))(console);
        return ExitStatus::Success;
    } catch (const Interrupted&) {
        return ExitStatus::Interrupted;
    } catch (const Error& error) {
        console.error(error.what());
        return getExitStatus(error.code());
    } catch (const std::bad_alloc&) {
        console.error("out of memory; try a smaller grid or picture, or a shorter capture");
    } catch (const std::exception& error) {
        console.error(error.what());
    }
    return ExitStatus::Failure;
}

} // namespace
} // namespace wildfire::cli

int main(int argc, char** argv) {
    wildfire::platform::ignoreWriteSignals();
    wildfire::platform::useUtf8Console();
    return static_cast<int>(wildfire::cli::runProgram(argc, argv));
}
