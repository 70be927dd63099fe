// Debian compiles libpng.a for executables, so it addresses `stderr` relative to its own code,
// which a shared library cannot do for a symbol of libc. With --wrap=stderr it addresses this copy.
#include <cstdio>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker dictates the names.
extern "C" {
extern std::FILE* __real_stderr;
[[gnu::visibility("hidden")]] std::FILE* __wrap_stderr = __real_stderr;
}
// NOLINTEND(bugprone-reserved-identifier)
