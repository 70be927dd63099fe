# Presents frames in a window. Internal, and independent of the window system and GUI library.
wildfire_add_library(window canvas.cpp display.cpp presenter.cpp swapchain.cpp)
wildfire_embed_shaders(wildfire_window window canvas.frag canvas.vert)
target_link_libraries(wildfire_window PUBLIC wildfire::render PRIVATE wildfire::gpu)
