# Only the headers: the libraries are opened when a picture is asked for.
find_path(EGL_HEADERS EGL/eglext.h REQUIRED)
find_path(GL_HEADERS GL/glcorearb.h REQUIRED)
ogrecook_module(USES runtime_frame runtime_shader)
target_include_directories(${MODULE} SYSTEM PRIVATE ${EGL_HEADERS} ${GL_HEADERS})
