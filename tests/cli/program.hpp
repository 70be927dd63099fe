// Runs the built `wildfire` as a user's shell would, but without one.
#pragma once

#include "support/process.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>

namespace wildfire::test {

/// Splits at each separator; a trailing one adds no empty part.
Arguments split(const std::string& text, char separator);

/// Succeeds if the text holds each of the fragments.
testing::AssertionResult containsAll(const std::string& text, const Arguments& fragments);

testing::AssertionResult succeeded(const ProcessResult& result);

/// Succeeds on that exit status, no standard output, and an error with each of the fragments.
testing::AssertionResult failed(const ProcessResult& result, int status,
                                const Arguments& fragments);

/// The program and its arguments, split at spaces.
Arguments makeCommand(const std::string& arguments);

/// Each value of a JSON object as JSON text, by its pointer, such as "/fire/width".
using JsonValues = std::map<std::string, std::string>;

class ProgramTest : public testing::Test {
protected:
    /// Runs in `directory`. Spaces separate the arguments.
    ProcessResult wildfire(const std::string& arguments, const LaunchOptions& launch = {}) const;

    /// The same with a Vulkan back end that cannot open, which shows that something happens before
    /// the device is opened.
    ProcessResult withoutVulkan(const std::string& arguments) const {
        return wildfire(arguments, {.environment = {"WILDFIRE_BACKEND=vulkan",
                                                    "WILDFIRE_VULKAN_LOADER=/missing"}});
    }

    /// Runs with --json, and expects success.
    JsonValues json(const std::string& arguments) const;

    ScratchDirectory directory;
};

} // namespace wildfire::test
