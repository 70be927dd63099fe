// GLFW's functions, looked up at run time: only the viewer needs the window system's libraries.
#pragma once

#include <vulkan/vulkan_core.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace wildfire::viewer {

#define WILDFIRE_GLFW_FUNCTIONS(X)                                                                 \
    X(glfwCreateWindow)                                                                            \
    X(glfwCreateWindowSurface)                                                                     \
    X(glfwGetClipboardString)                                                                      \
    X(glfwGetError)                                                                                \
    X(glfwGetFramebufferSize)                                                                      \
    X(glfwGetKeyName)                                                                              \
    X(glfwGetRequiredInstanceExtensions)                                                           \
    X(glfwGetWindowAttrib)                                                                         \
    X(glfwGetWindowContentScale)                                                                   \
    X(glfwGetWindowSize)                                                                           \
    X(glfwGetWindowUserPointer)                                                                    \
    X(glfwInit)                                                                                    \
    X(glfwSetCharCallback)                                                                         \
    X(glfwSetClipboardString)                                                                      \
    X(glfwSetCursorEnterCallback)                                                                  \
    X(glfwSetCursorPosCallback)                                                                    \
    X(glfwSetDropCallback)                                                                         \
    X(glfwSetKeyCallback)                                                                          \
    X(glfwSetMouseButtonCallback)                                                                  \
    X(glfwSetScrollCallback)                                                                       \
    X(glfwSetWindowRefreshCallback)                                                                \
    X(glfwSetWindowSizeLimits)                                                                     \
    X(glfwSetWindowTitle)                                                                          \
    X(glfwSetWindowUserPointer)                                                                    \
    X(glfwTerminate)                                                                               \
    X(glfwWaitEventsTimeout)                                                                       \
    X(glfwWindowHint)                                                                              \
    X(glfwWindowShouldClose)

struct Glfw {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name being declared.
#define WILDFIRE_DECLARE_GLFW(name) decltype(&::name) name = nullptr;
    WILDFIRE_GLFW_FUNCTIONS(WILDFIRE_DECLARE_GLFW)
#undef WILDFIRE_DECLARE_GLFW
};

/// Opens the library on first use. Throws if it is not installed.
const Glfw& glfw();

} // namespace wildfire::viewer
