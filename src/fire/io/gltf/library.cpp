// The implementation of TinyGLTF.
#include <fstream> // It needs this, but omits it under TINYGLTF_NO_FS.

#define TINYGLTF_IMPLEMENTATION
#include "fire/io/gltf/library.hpp"
