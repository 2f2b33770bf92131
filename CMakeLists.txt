cmake_minimum_required(VERSION 3.21)
project(ogrecook VERSION 0.1.0 DESCRIPTION "A headless asset toolchain for OGRE" LANGUAGES C CXX)

option(OGRECOOK_TESTS "Build the tests, benchmarks and tools" ${PROJECT_IS_TOP_LEVEL})
option(OGRECOOK_WERROR "Treat compiler warnings as errors" OFF)
option(OGRECOOK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(OGRECOOK_FUZZ "Build ogrecook-fuzz, with the sanitizers; needs clang" OFF)

include(cmake/Compiler.cmake)
include(cmake/Modules.cmake)

if(OGRECOOK_TESTS)
    find_package(doctest QUIET)
    if(doctest_FOUND)
        enable_testing()
        include("${doctest_DIR}/doctest.cmake")
        add_subdirectory(testing)
    else()
        message(STATUS "doctest was not found: building without tests")
        set(OGRECOOK_TESTS OFF)
    endif()
endif()

ogrecook_add_modules(formats schemas converters runtime project cli)
if(OGRECOOK_TESTS)
    ogrecook_add_modules(bench fuzz tools)
endif()

include(cmake/Install.cmake)
