include(${wildfire_SOURCE_DIR}/cmake/Embed.cmake)

wildfire_add_library(consequences_import
    consequence_file.cpp
    timberborn/catalogue.cpp
    timberborn/entities.cpp
    timberborn/ground.cpp
    timberborn/inventories.cpp
    timberborn/land.cpp
    timberborn/settlement.cpp
    timberborn/shapes.cpp
    timberborn/timberborn.cpp)
wildfire_embed_file(wildfire_consequences_import consequences.toml)
wildfire_embed_file(wildfire_consequences_import timberborn/catalogue.toml)
target_link_libraries(wildfire_consequences_import
    PUBLIC wildfire::fire_import PRIVATE wildfire::consequences)
