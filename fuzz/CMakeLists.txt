# The entry point is compiled in every build, so that it is linted and cannot rot; only clang can link it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PUBLIC converters_jobs testing_process testing_models testing_packs)

if(OGRECOOK_FUZZ)
    add_executable(ogrecook-fuzz)
    target_link_libraries(ogrecook-fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
    set_target_properties(ogrecook-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
