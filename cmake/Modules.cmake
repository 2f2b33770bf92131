# A module is one folder and one static library, named after its path: formats/mesh is formats_mesh.

find_package(PkgConfig REQUIRED)

# Adds every folder at or below the given ones that has a CMakeLists.txt.
function(ogrecook_add_modules)
    foreach(top IN LISTS ARGN)
        file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${top}/CMakeLists.txt")
        foreach(list IN LISTS lists)
            get_filename_component(folder "${list}" DIRECTORY)
            add_subdirectory("${folder}")
        endforeach()
    endforeach()
endfunction()

# ogrecook_module([USES module...] [LIBRARIES library...] [TEST_USES module-or-library...])
#
# Builds the folder's .cpp files but main.cpp into a library, and its *_test.cpp files into tests/NAME_test.
# USES is passed on to the module's users; LIBRARIES is not. Sets MODULE to the target's name.
function(ogrecook_module)
    cmake_parse_arguments(ARG "" "" "USES;LIBRARIES;TEST_USES" ${ARGN})
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    string(REPLACE "/" "_" name "${folder}")
    set(MODULE ${name} PARENT_SCOPE)

    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    set(tests ${sources})
    list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
    list(FILTER tests INCLUDE REGEX "_test\\.cpp$")

    add_library(${name} STATIC ${sources})
    target_compile_features(${name} PUBLIC cxx_std_20)
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LIBRARIES})

    if(OGRECOOK_TESTS AND tests)
        add_executable(${name}_test ${tests})
        target_link_libraries(${name}_test PRIVATE ${name} testing ${ARG_LIBRARIES} ${ARG_TEST_USES})
        # Tests spend their time in the code under test, and compile twice as fast unoptimised.
        target_compile_options(${name}_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
        set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
        doctest_discover_tests(${name}_test TEST_PREFIX "${folder}/"
                               PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 900)
    endif()
endfunction()

# Compiles a file into the module as `std::string_view SYMBOL()`, in namespace ogrecook. Declare it where it is used.
function(ogrecook_embed target symbol file)
    get_filename_component(file "${file}" ABSOLUTE)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
    add_custom_command(OUTPUT "${source}" DEPENDS "${file}" "${script}" VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${source} -P "${script}")
    target_sources(${target} PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
