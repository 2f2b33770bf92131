#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "formats/base/os.h"
#include "runtime/frame/backend.h"

namespace ogrecook::runtime::gl {

// An OpenGL 4.5 core context on an EGL device, which needs no display server and no surface.
class Context {
public:
    explicit Context(DeviceKind kind);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] bool isSoftware() const { return software_; }
    [[nodiscard]] EntryPoint find(const char* name) const;

    // Makes the context this thread's for as long as it lives.
    class Current {
    public:
        explicit Current(const Context& context);
        ~Current();
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;

    private:
        const Context& context_;
    };

private:
    EGLDeviceEXT pickDevice(DeviceKind kind);
    void openDisplay(EGLDeviceEXT device);
    void start(DeviceKind kind);
    void require(bool succeeded, std::string_view step) const;

    os::SharedLibrary library_;
    PFNEGLGETPROCADDRESSPROC getProcAddress_ = library_.function<decltype(eglGetProcAddress)>("eglGetProcAddress");
    PFNEGLMAKECURRENTPROC makeCurrent_ = find("eglMakeCurrent");
    PFNEGLDESTROYCONTEXTPROC destroyContext_ = find("eglDestroyContext");
    PFNEGLGETERRORPROC getError_ = find("eglGetError");
    std::shared_ptr<void> display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    bool software_ = false;
};

}  // namespace ogrecook::runtime::gl
