if(WIN32)
    ogrecook_module(USES runtime_frame runtime_shader)
else()
    # Only the headers: libvkd3d is opened when a picture is asked for.
    find_path(VKD3D_HEADERS vkd3d_utils.h PATH_SUFFIXES vkd3d REQUIRED)
    ogrecook_module(USES runtime_frame runtime_shader LIBRARIES runtime_vulkan)
    target_include_directories(${MODULE} SYSTEM PRIVATE ${VKD3D_HEADERS})
endif()
set_source_files_properties(interface_ids.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TARGET ${MODULE}_test)
    find_path(GLM_HEADERS glm/vec3.hpp REQUIRED)
    target_compile_definitions(${MODULE}_test PRIVATE OGRECOOK_HOST_HEADERS="${GLM_HEADERS}")
endif()

if(OGRECOOK_SANITIZE OR OGRECOOK_FUZZ)
    # COM objects made in C have no C++ type information to check.
    target_compile_options(${MODULE} PRIVATE -fno-sanitize=vptr)
endif()
