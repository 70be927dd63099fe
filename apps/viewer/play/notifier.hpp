#pragma once

#include <wildfire/error.hpp>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace wildfire::viewer {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Notification {
    enum class Kind { Working, Done, Failed };

    Kind kind = Kind::Done;
    std::string text;
    Clock::time_point time = Clock::now();
};

/// Status and error messages for the user.
class Notifier {
public:
    using Listener = std::function<void(const std::string& text, bool isFailure)>;

    explicit Notifier(Listener listener = {}) : listener_(std::move(listener)) {}

    /// Shown until the next notification.
    void showProgress(std::string text) { last_ = {Notification::Kind::Working, std::move(text)}; }
    void reportSuccess(std::string text) { notify({Notification::Kind::Done, std::move(text)}); }

    /// Runs `action`, and reports any Error as a notification. DeviceLost is rethrown.
    void runReportingErrors(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            if (error.code() == ErrorCode::DeviceLost)
                throw;
            notify({Notification::Kind::Failed, error.what()});
        } catch (const std::bad_alloc&) {
            notify({Notification::Kind::Failed, "out of memory"});
        }
    }

    const std::optional<Notification>& last() const { return last_; }

private:
    void notify(const Notification& notification) {
        last_ = notification;
        if (listener_)
            listener_(notification.text, notification.kind == Notification::Kind::Failed);
    }

    Listener listener_;
    std::optional<Notification> last_;
};

} // namespace wildfire::viewer
