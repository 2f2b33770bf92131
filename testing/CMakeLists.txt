# What the tests share, and their main(). `testing_process` is the part that the benchmarks use too.
add_library(testing_process STATIC process.cpp sample_project.cpp)
target_link_libraries(testing_process PUBLIC formats_base)
target_compile_definitions(testing_process PRIVATE OGRECOOK_PROGRAM="${PROJECT_BINARY_DIR}/ogrecook"
                                                   OGRECOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(testing STATIC main.cpp robustness.cpp support.cpp)
target_link_libraries(testing PUBLIC testing_process doctest::doctest)
target_compile_definitions(testing PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

add_library(testing_models STATIC posing.cpp sample_models.cpp)
target_link_libraries(testing_models PUBLIC formats_mesh formats_skeleton)
target_link_libraries(testing PUBLIC testing_models)

add_library(testing_packs STATIC pack_sketch.cpp)
target_link_libraries(testing_packs PUBLIC formats_pack)
target_link_libraries(testing PUBLIC testing_packs)

add_library(testing_shapes STATIC sample_shapes.cpp)
target_link_libraries(testing_shapes PUBLIC testing_models converters_geometry)
