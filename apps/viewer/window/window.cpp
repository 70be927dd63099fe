#include "viewer/window/window.hpp"

#include "base/checks.hpp"
#include "viewer/ui/layout.hpp"

#include <algorithm>
#include <span>

namespace wildfire::viewer {
namespace {

std::string getLastGlfwError() {
    const char* description = nullptr;
    glfw().glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

[[noreturn]] void failWithoutDisplay(const std::string& cause) {
    fail(ErrorCode::NoDevice,
         "there is no display to open a window on ({}); 'wildfire run' needs none: try "
         "'wildfire run --scenario valley --image valley.png'",
         cause);
}

/// GLFW names keys by their position on a US keyboard, but shortcuts follow the printed letter.
int toLabelledKey(int key, int scancode) {
    const char* label = glfw().glfwGetKeyName(key, scancode);
    const bool isLetter = label != nullptr && label[0] >= 'a' && label[0] <= 'z';
    return isLetter ? GLFW_KEY_A + (label[0] - 'a') : key;
}

} // namespace

Window::Window(Resolution size) {
    const Glfw& library = glfw();
    if (library.glfwInit() == GLFW_FALSE)
        failWithoutDisplay(getLastGlfwError());
    library.glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    library.glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    handle_ = library.glfwCreateWindow(std::max(size.width, kMinWindowSize.width),
                                       std::max(size.height, kMinWindowSize.height), "Wildfire",
                                       nullptr, nullptr);
    if (handle_ == nullptr) {
        const std::string cause = getLastGlfwError();
        library.glfwTerminate();
        failWithoutDisplay(cause);
    }
    library.glfwSetWindowSizeLimits(handle_, kMinWindowSize.width, kMinWindowSize.height,
                                    GLFW_DONT_CARE, GLFW_DONT_CARE);
    library.glfwSetWindowUserPointer(handle_, this);
    installCallbacks();
}

Window& Window::fromHandle(GLFWwindow* handle) {
    return *static_cast<Window*>(glfw().glfwGetWindowUserPointer(handle));
}

void Window::installCallbacks() {
    using Kind = Event::Kind;
    const Glfw& library = glfw();
    library.glfwSetCursorPosCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { fromHandle(handle).addMove(x, y); });
    library.glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int hasEntered) {
        if (hasEntered == GLFW_FALSE)
            fromHandle(handle).events_.push_back({.kind = Kind::Leave});
    });
    library.glfwSetMouseButtonCallback(
        handle_, [](GLFWwindow* handle, int button, int action, int) {
            fromHandle(handle).events_.push_back(
                {.kind = Kind::Button, .code = button, .isDown = action == GLFW_PRESS});
        });
    library.glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        fromHandle(handle).events_.push_back(
            {Kind::Wheel, static_cast<float>(x), static_cast<float>(y)});
    });
    library.glfwSetKeyCallback(
        handle_, [](GLFWwindow* handle, int key, int scancode, int action, int) {
            if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT)
                fromHandle(handle).events_.push_back({.kind = Kind::Key,
                                                      .code = toLabelledKey(key, scancode),
                                                      .isDown = action == GLFW_PRESS});
        });
    library.glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned letter) {
        fromHandle(handle).events_.push_back(
            {.kind = Kind::Character, .code = static_cast<int>(letter)});
    });
    library.glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        for (const char* path : std::span(paths, count))
            fromHandle(handle).dropped_.emplace_back(reinterpret_cast<const char8_t*>(path));
    });
    library.glfwSetWindowRefreshCallback(
        handle_, [](GLFWwindow* handle) { fromHandle(handle).isDamaged_ = true; });
}

void Window::addMove(double x, double y) {
    // On some systems the pointer moves in units that are larger than pixels.
    int width = 0;
    glfw().glfwGetWindowSize(handle_, &width, nullptr);
    const double pixelsPerUnit = width > 0 ? static_cast<double>(size().width) / width : 1;
    events_.push_back({Event::Kind::Move, static_cast<float>(x * pixelsPerUnit),
                       static_cast<float>(y * pixelsPerUnit)});
}

window::SurfaceFactory Window::getSurfaceFactory() const {
    std::uint32_t count = 0;
    const char** names = glfw().glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr)
        fail(ErrorCode::NoDevice,
             "Vulkan cannot draw on this display ({}); install your GPU's driver, or lavapipe "
             "(mesa-vulkan-drivers on Debian)",
             getLastGlfwError());
    return {{names, names + count}, [handle = handle_](VkInstance instance, VkSurfaceKHR* surface) {
                return glfw().glfwCreateWindowSurface(instance, handle, nullptr, surface);
            }};
}

Resolution Window::size() const {
    Resolution size;
    glfw().glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

float Window::scale() const {
    float scale = 1;
    glfw().glfwGetWindowContentScale(handle_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

bool Window::isMinimised() const {
    const Resolution now = size();
    return now.width == 0 || now.height == 0 ||
           glfw().glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

} // namespace wildfire::viewer
