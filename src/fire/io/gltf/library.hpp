// TinyGLTF, configured to parse only: it opens no file and decodes no image.
#pragma once

#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE

// A game that links its own copy has the same symbols.
#define tinygltf wildfire_tinygltf

#include <tiny_gltf.h>
