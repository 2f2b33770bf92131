#include "runtime/gl/context.h"

#include <map>
#include <mutex>

#include "formats/base/diagnostic.h"

namespace ogrecook::runtime::gl {
namespace {

constexpr const char* kGlPackages = "libegl1, libegl-mesa0 and libgl1-mesa-dri";

}  // namespace

Context::Context(DeviceKind kind) : library_({"libEGL.so.1", "libEGL.dll"}, kGlPackages) {
    try {
        start(kind);
    } catch (const Error&) {
        // EGL also lists GPUs that have no driver, or too old a one.
        if (kind != DeviceKind::Any || software_) throw;
        start(DeviceKind::Software);
    }
}

Context::~Context() { destroyContext_(display_.get(), context_); }

// Contexts on one device get the same display, which the last of them terminates. Only then does Mesa finish writing
// its shader cache.
void Context::openDisplay(EGLDeviceEXT device) {
    static std::mutex mutex;
    static std::map<EGLDisplay, int> users;
    const PFNEGLGETPLATFORMDISPLAYEXTPROC getDisplay = find("eglGetPlatformDisplayEXT");
    const PFNEGLINITIALIZEPROC initialise = find("eglInitialize");
    const PFNEGLTERMINATEPROC terminate = find("eglTerminate");

    display_.reset();
    const std::scoped_lock lock(mutex);
    EGLDisplay display = getDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    require(initialise(display, nullptr, nullptr) == EGL_TRUE, "start its driver");
    ++users[display];
    display_.reset(display, [terminate](EGLDisplay used) {
        const std::scoped_lock relock(mutex);
        if (--users[used] == 0) terminate(used);
    });
}

EntryPoint Context::find(const char* name) const {
    const EntryPoint found{getProcAddress_(name)};
    if (found.address == nullptr)
        failEnvironment("device/absent", {}, fmt::format("OpenGL has no driver that offers {}", name),
                        fmt::format("install {}", kGlPackages));
    return found;
}

void Context::require(bool succeeded, std::string_view step) const {
    if (!succeeded)
        failEnvironment("device/start", {}, fmt::format("OpenGL cannot {} (EGL error {:#x})", step, getError_()),
                        fmt::format("install {}", kGlPackages));
}

EGLDeviceEXT Context::pickDevice(DeviceKind kind) {
    constexpr EGLint kMostDevices = 32;
    const PFNEGLQUERYDEVICESEXTPROC queryDevices = find("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC queryDeviceString = find("eglQueryDeviceStringEXT");
    std::array<EGLDeviceEXT, kMostDevices> devices{};
    EGLint count = 0;
    require(queryDevices(kMostDevices, devices.data(), &count) == EGL_TRUE, "list its devices");

    std::vector<bool> software;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const char* extensions = queryDeviceString(device, EGL_EXTENSIONS);
        software.push_back(extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr);
    }
    const std::size_t chosen = chooseDevice(software, kind, "OpenGL", kGlPackages);
    software_ = software[chosen];
    return devices[chosen];
}

void Context::start(DeviceKind kind) {
    const PFNEGLBINDAPIPROC bindApi = find("eglBindAPI");
    const PFNEGLCREATECONTEXTPROC createContext = find("eglCreateContext");
    constexpr std::array<EGLint, 7> kVersion{
        EGL_CONTEXT_MAJOR_VERSION,           4,       EGL_CONTEXT_MINOR_VERSION, 5, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};

    openDisplay(pickDevice(kind));
    require(bindApi(EGL_OPENGL_API) == EGL_TRUE, "start its driver");
    context_ = createContext(display_.get(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
    require(context_ != EGL_NO_CONTEXT, "make a context of version 4.5");
}

Context::Current::Current(const Context& context) : context_(context) {
    context.require(
        context.makeCurrent_(context.display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) == EGL_TRUE,
        "use its context");
}

Context::Current::~Current() {
    context_.makeCurrent_(context_.display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

}  // namespace ogrecook::runtime::gl
