#pragma once

#include "render/window/display.hpp"
#include "viewer/play/file_names.hpp"
#include "viewer/window/glfw.hpp"

#include <wildfire/image.hpp>

#include <deque>
#include <utility>
#include <vector>

namespace wildfire::viewer {

/// An input event.
struct Event {
    enum class Kind { Move, Leave, Button, Wheel, Key, Character };

    Kind kind = Kind::Move;
    float x = 0; ///< A position in pixels, or a scroll offset.
    float y = 0;
    int code = 0; ///< A GLFW button or key code, or a code point.
    bool isDown = false;
};

/// The only window of a process. Sizes and positions are in framebuffer pixels.
class Window {
public:
    /// Throws NoDevice, suggesting `wildfire run`, if there is no display.
    explicit Window(Resolution size);
    // NOLINTNEXTLINE(bugprone-exception-escape): glfw() throws only before a window exists.
    ~Window() { glfw().glfwTerminate(); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    window::SurfaceFactory getSurfaceFactory() const;

    /// Returns after an input event, or after `seconds`.
    void waitForEvents(double seconds) const { glfw().glfwWaitEventsTimeout(seconds); }

    std::deque<Event>& events() { return events_; }
    std::vector<Path> takeDroppedFiles() { return std::exchange(dropped_, {}); }

    /// Whether it has been uncovered or resized since the last call.
    bool takeDamage() { return std::exchange(isDamaged_, false); }

    Resolution size() const;
    float scale() const; ///< 2 on a display of doubled density.
    bool isMinimised() const;
    bool isClosing() const { return glfw().glfwWindowShouldClose(handle_) != 0; }
    void setTitle(const std::string& title) const {
        glfw().glfwSetWindowTitle(handle_, title.c_str());
    }

private:
    static Window& fromHandle(GLFWwindow* handle);
    void installCallbacks();
    void addMove(double x, double y);

    GLFWwindow* handle_ = nullptr;
    std::deque<Event> events_;
    std::vector<Path> dropped_;
    bool isDamaged_ = true;
};

} // namespace wildfire::viewer
