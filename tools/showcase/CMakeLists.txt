ogrecook_module(USES converters_bezier formats_quake3 formats_3ds formats_milkshape formats_image)

add_executable(make-showcase main.cpp)
target_link_libraries(make-showcase PRIVATE ${MODULE})
set_target_properties(make-showcase PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
