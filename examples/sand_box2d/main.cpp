// A and D walk, and W jumps. The left button digs towards the cursor, and the right one ignites.
#include "game.hpp"

#include <GLFW/glfw3.h>

#include <chrono>
#include <cstdio>
#include <thread>

namespace {

constexpr int kZoom = 4;

GameInput readInput(GLFWwindow* window) {
    const auto isDown = [&](int key) {
        return glfwGetKey(window, key) == GLFW_PRESS;
    };
    double x = 0;
    double y = 0;
    int width = 0;
    int height = 0;
    glfwGetCursorPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    return {.walk = int{isDown(GLFW_KEY_D)} - int{isDown(GLFW_KEY_A)},
            .jumps = isDown(GLFW_KEY_W),
            .digs = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS,
            .ignites = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS,
            .target = {static_cast<int>(x * Game::kWidth / std::max(width, 1)),
                       static_cast<int>(y * Game::kHeight / std::max(height, 1))}};
}

void drawPicture(GLFWwindow* window, const Game& game) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glRasterPos2f(-1, 1);
    glPixelZoom(static_cast<float>(width) / Game::kWidth,
                -static_cast<float>(height) / Game::kHeight);
    glDrawPixels(Game::kWidth, Game::kHeight, GL_RGB, GL_UNSIGNED_BYTE, game.pixels.data());
    glfwSwapBuffers(window);
}

} // namespace

int main() {
    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
    if (glfwInit() == GLFW_FALSE)
        return 1;
    GLFWwindow* window = glfwCreateWindow(Game::kWidth * kZoom, Game::kHeight * kZoom,
                                          "A, D, W: move. Left button: dig. Right button: ignite.",
                                          nullptr, nullptr);
    if (window == nullptr)
        return 1;
    glfwMakeContextCurrent(window);

    Game game;
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        const auto frameEnd = std::chrono::steady_clock::now() +
                              std::chrono::microseconds(1'000'000 / Game::kFramesPerSecond);
        glfwPollEvents();
        game.runFrame(readInput(window));
        drawPicture(window, game);
        std::this_thread::sleep_until(frameEnd);
    }
    glfwTerminate();
}
