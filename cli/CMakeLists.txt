find_package(CLI11 REQUIRED)
ogrecook_module(USES formats_base converters_jobs project
                LIBRARIES CLI11::CLI11 TEST_USES testing_shapes testing_packs)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS OGRECOOK_VERSION="${PROJECT_VERSION}")

add_executable(ogrecook main.cpp)
target_link_libraries(ogrecook PRIVATE cli)
set_target_properties(ogrecook PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(TARGET cli_test)
    add_dependencies(cli_test ogrecook)
endif()
