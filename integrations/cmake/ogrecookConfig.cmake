# find_package(ogrecook) gives the program, ogrecook::ogrecook, and the functions of OgrecookFunctions.cmake.
# With `COMPONENTS libraries` it also gives ogrecook::pack and ogrecook::runtime, which need development packages.

include("${CMAKE_CURRENT_LIST_DIR}/ogrecookProgram.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/OgrecookFunctions.cmake")

foreach(ogrecook_component IN LISTS ogrecook_FIND_COMPONENTS)
    if(NOT ogrecook_component STREQUAL "libraries")
        set(ogrecook_FOUND FALSE)
        set(ogrecook_NOT_FOUND_MESSAGE "its only component is 'libraries', not '${ogrecook_component}'")
        return()
    endif()
    include(CMakeFindDependencyMacro)
    find_dependency(fmt)
    find_dependency(glm)
    find_dependency(JPEG)
    find_dependency(PkgConfig)
    find_dependency(PNG)
    find_dependency(Threads)
    pkg_check_modules(DEFLATE REQUIRED QUIET IMPORTED_TARGET libdeflate)
    pkg_check_modules(XXHASH REQUIRED QUIET IMPORTED_TARGET libxxhash)
    pkg_check_modules(ZSTD REQUIRED QUIET IMPORTED_TARGET libzstd)
    include("${CMAKE_CURRENT_LIST_DIR}/ogrecookLibraries.cmake")
endforeach()
