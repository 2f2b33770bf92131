# Assimp's headers only: the library is opened at run time.
pkg_check_modules(ASSIMP REQUIRED assimp>=5.2)
string(REGEX MATCH "^([0-9]+)\\.[0-9]+" assimp_version "${ASSIMP_VERSION}")
set(assimp_library "libassimp.so.${CMAKE_MATCH_1}")

ogrecook_module(USES converters_model formats_archive
                LIBRARIES converters_geometry formats_3ds formats_gltf formats_image formats_milkshape formats_script)
target_include_directories(${MODULE} SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS})
target_compile_definitions(${MODULE} PRIVATE OGRECOOK_ASSIMP_VERSION="${assimp_version}"
                                             OGRECOOK_ASSIMP_LIBRARY="${assimp_library}")
