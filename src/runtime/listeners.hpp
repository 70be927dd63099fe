#pragma once

#include <wildfire/subscription.hpp>

#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace wildfire {

/// The subscribers to a solver's ticks. Any thread may add one; one thread notifies.
template <typename Event>
class Listeners {
public:
    using Listener = std::function<void(const Event&)>;

    Subscription add(Listener listener) {
        auto owner = std::make_shared<Listener>(std::move(listener));
        const std::scoped_lock lock(mutex_);
        subscribed_.push_back(owner);
        return Subscription(std::move(owner));
    }

    bool notifying() const { return notifying_; }

    /// Calls every listener, even after one throws, and then rethrows the first exception.
    void notify(const Event& event) {
        {
            const std::scoped_lock lock(mutex_);
            std::erase_if(subscribed_, [](const auto& listener) { return listener.expired(); });
            notified_ = subscribed_;
        }
        std::exception_ptr firstFailure;
        notifying_ = true;
        for (const std::weak_ptr<Listener>& subscriber : notified_) {
            try {
                if (const std::shared_ptr<Listener> listener = subscriber.lock())
                    (*listener)(event);
            } catch (...) {
                if (!firstFailure)
                    firstFailure = std::current_exception();
            }
        }
        notifying_ = false;
        if (firstFailure)
            std::rethrow_exception(firstFailure);
    }

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<Listener>> subscribed_;
    std::vector<std::weak_ptr<Listener>> notified_; ///< A copy, so that listeners can subscribe.
    bool notifying_ = false;
};

} // namespace wildfire
