#include "viewer/window/glfw.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"

namespace wildfire::viewer {
namespace {

template <typename Function>
void load(Function& target, const char* name) {
    std::string cause;
    void* function = system::loadFunction(WILDFIRE_GLFW_FILE, name, cause);
    if (function == nullptr)
        fail(ErrorCode::NoLoader,
             "cannot open GLFW ({}); install it (libglfw3 on Debian), or use 'wildfire run', which "
             "needs no window",
             cause);
    target = reinterpret_cast<Function>(function);
}

Glfw loadAll() {
    Glfw functions;
#define WILDFIRE_LOAD(name) load(functions.name, #name);
    WILDFIRE_GLFW_FUNCTIONS(WILDFIRE_LOAD)
#undef WILDFIRE_LOAD
    return functions;
}

} // namespace

const Glfw& glfw() {
    static const Glfw functions = loadAll();
    return functions;
}

} // namespace wildfire::viewer
