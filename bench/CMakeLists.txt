# Suites register themselves, so their objects go straight into the program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ogrecook-bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(ogrecook-bench PRIVATE converters_jobs testing_process testing_models)
target_compile_definitions(ogrecook-bench PRIVATE OGRECOOK_BINARY_DIR="${PROJECT_BINARY_DIR}")
set_target_properties(ogrecook-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(ogrecook-bench ogrecook)
