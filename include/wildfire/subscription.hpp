#pragma once

#include <memory>
#include <utility>

namespace wildfire {

/// Keeps a listener subscribed until destruction or cancel(). It may outlive the solver, and a
/// listener may cancel its own subscription. cancel() does not wait for a call in progress on
/// another thread.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(std::shared_ptr<void> listener) : listener_(std::move(listener)) {}

    Subscription(Subscription&&) = default;
    Subscription& operator=(Subscription&&) = default;

    void cancel() { listener_.reset(); }

private:
    std::shared_ptr<void> listener_;
};

} // namespace wildfire
