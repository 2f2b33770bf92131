# Only the headers: the loader is opened when a picture is asked for.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
ogrecook_module(USES runtime_frame runtime_shader)
target_include_directories(${MODULE} SYSTEM PUBLIC $<BUILD_INTERFACE:${VULKAN_HEADERS}>)
