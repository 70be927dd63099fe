#pragma once

#include <wildfire/error.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string_view>

namespace wildfire::test {

/// Succeeds if `call` throws an Error with the code, whose message holds each of the fragments.
inline testing::AssertionResult failsWith(ErrorCode code,
                                          std::initializer_list<std::string_view> fragments,
                                          const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        const std::string_view message = error.what();
        if (error.code() != code)
            return testing::AssertionFailure()
                   << "code " << static_cast<int>(error.code()) << ": " << message;
        for (const std::string_view fragment : fragments) {
            if (message.find(fragment) == std::string_view::npos)
                return testing::AssertionFailure() << "no \"" << fragment << "\" in: " << message;
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace wildfire::test
