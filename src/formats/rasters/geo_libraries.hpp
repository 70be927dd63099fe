// libtiff, libgeotiff and PROJ, loaded on first use. Linking them would add over forty shared
// libraries to the start of every program, and to what a game must ship.
#pragma once

#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <geovalues.h>
#include <proj_experimental.h>
#include <tiffio.h>

namespace wildfire::formats {

#define WILDFIRE_TIFF_FUNCTIONS(X)                                                                 \
    X(TIFFCleanup)                                                                                 \
    X(TIFFClientOpenExt)                                                                           \
    X(TIFFFieldDataType)                                                                           \
    X(TIFFFieldPassCount)                                                                          \
    X(TIFFFieldReadCount)                                                                          \
    X(TIFFFindField)                                                                               \
    X(TIFFFlush)                                                                                   \
    X(TIFFGetField)                                                                                \
    X(TIFFGetFieldDefaulted)                                                                       \
    X(TIFFGetStrileByteCountWithErr)                                                               \
    X(TIFFIsTiled)                                                                                 \
    X(TIFFMergeFieldInfo)                                                                          \
    X(TIFFOpenOptionsAlloc)                                                                        \
    X(TIFFOpenOptionsFree)                                                                         \
    X(TIFFOpenOptionsSetErrorHandlerExtR)                                                          \
    X(TIFFOpenOptionsSetMaxSingleMemAlloc)                                                         \
    X(TIFFOpenOptionsSetWarningHandlerExtR)                                                        \
    X(TIFFReadDirectory)                                                                           \
    X(TIFFReadEncodedStrip)                                                                        \
    X(TIFFReadEncodedTile)                                                                         \
    X(TIFFSetField)                                                                                \
    X(TIFFWriteScanline)

#define WILDFIRE_GEOTIFF_FUNCTIONS(X)                                                              \
    X(GTIFAttachPROJContext)                                                                       \
    X(GTIFFree)                                                                                    \
    X(GTIFFreeMemory)                                                                              \
    X(GTIFGetDefn)                                                                                 \
    X(GTIFGetProj4Defn)                                                                            \
    X(GTIFNewWithMethodsEx)                                                                        \
    X(GTIFSetSimpleTagsMethods)                                                                    \
    X(ST_Create)                                                                                   \
    X(ST_Destroy)                                                                                  \
    X(ST_SetKey)

#define WILDFIRE_PROJ_FUNCTIONS(X)                                                                 \
    X(proj_as_wkt)                                                                                 \
    X(proj_context_create)                                                                         \
    X(proj_context_destroy)                                                                        \
    X(proj_context_set_enable_network)                                                             \
    X(proj_create)                                                                                 \
    X(proj_create_crs_to_crs)                                                                      \
    X(proj_crs_alter_geodetic_crs)                                                                 \
    X(proj_destroy)                                                                                \
    X(proj_log_func)                                                                               \
    X(proj_normalize_for_visualization)                                                            \
    X(proj_trans)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name being declared.
#define WILDFIRE_DECLARE_FUNCTION(name) decltype(&::name) name = nullptr;

struct TiffFunctions {
    WILDFIRE_TIFF_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

struct ProjectionFunctions {
    WILDFIRE_GEOTIFF_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
    WILDFIRE_PROJ_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

#undef WILDFIRE_DECLARE_FUNCTION

/// Each throws BadFile if its libraries are not installed.
const TiffFunctions& loadTiffFunctions();
const ProjectionFunctions& loadProjectionFunctions();

} // namespace wildfire::formats
