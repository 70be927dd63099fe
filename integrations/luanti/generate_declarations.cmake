# Converts HEADER, which is wildfire.h, to OUTPUT for LuaJIT's ffi.cdef, which has no preprocessor.
file(READ ${HEADER} text)
string(REGEX REPLACE "#ifdef __cplusplus\n[^\n]*\n#endif" "" text "${text}")
string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
string(REPLACE "\nWF_API " "\n" text "${text}")
file(WRITE ${OUTPUT} "/* Generated from wildfire.h. */\n${text}")
