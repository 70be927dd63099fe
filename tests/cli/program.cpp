#include "program.hpp"

#include <sstream>

namespace wildfire::test {
namespace {

testing::AssertionResult makeFailure(const ProcessResult& result) {
    return testing::AssertionFailure() << result.command << " exited " << result.status << "\n"
                                       << result.out << result.err;
}

} // namespace

Arguments split(const std::string& text, char separator) {
    Arguments parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

testing::AssertionResult containsAll(const std::string& text, const Arguments& fragments) {
    for (const std::string& fragment : fragments) {
        if (text.find(fragment) == std::string::npos)
            return testing::AssertionFailure() << "no \"" << fragment << "\" in:\n" << text;
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult succeeded(const ProcessResult& result) {
    return result.status == 0 ? testing::AssertionSuccess() : makeFailure(result);
}

testing::AssertionResult failed(const ProcessResult& result, int status,
                                const Arguments& fragments) {
    const std::size_t error = result.err.find("error: ");
    if (result.status != status || !result.out.empty() || error == std::string::npos)
        return makeFailure(result);
    return containsAll(result.err.substr(error), fragments) << "from " << result.command;
}

Arguments makeCommand(const std::string& arguments) {
    Arguments command = split(arguments, ' ');
    command.insert(command.begin(), WILDFIRE_PROGRAM);
    return command;
}

ProcessResult ProgramTest::wildfire(const std::string& arguments,
                                    const LaunchOptions& launch) const {
    return Process(makeCommand(arguments), directory.path(), launch).wait();
}

} // namespace wildfire::test
