// The POSIX side of os.h: the heap, terminals, shared libraries and encodings.

#include <dlfcn.h>
#include <iconv.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"

namespace ogrecook::os {

void tuneHeap() {
    constexpr int kMebibyte = 1 << 20;
    // A thread's heap starts with this much, and beyond it grows by a system call a page.
    mallopt(M_TOP_PAD, 30 * kMebibyte);
    mallopt(M_MMAP_THRESHOLD, 16 * kMebibyte);
    mallopt(M_TRIM_THRESHOLD, 32 * kMebibyte);
}

void preferHugePages(void* block, size_t size) {
    constexpr size_t kHugePage = size_t{2} << 20;
    if (std::align(kHugePage, kHugePage, block, size) != nullptr)
        madvise(block, size - size % kHugePage, MADV_HUGEPAGE);
}

bool isTerminal(Stream stream) { return isatty(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO) != 0; }

SharedLibrary::SharedLibrary(std::initializer_list<const char*> names, std::string_view package) {
    std::string firstCause;
    for (const char* name : names) {
        name_ = name;
        handle_ = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
        if (handle_ != nullptr) return;
        if (firstCause.empty()) firstCause = dlerror();
    }
    failEnvironment("system/missing-library", {}, "cannot load " + firstCause, fmt::format("install {}", package));
}

void* SharedLibrary::address(const char* name) const {
    void* found = dlsym(handle_, name);
    if (found == nullptr) failEnvironment("system/missing-library", {}, fmt::format("{} has no {}", name_, name));
    return found;
}

std::optional<std::string> recode(std::string_view text, const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
    constexpr size_t kLargestGrowth = 4;
    const auto buffer = std::make_unique_for_overwrite<char[]>((text.size() + 1) * kLargestGrowth);
    char* input = const_cast<char*>(text.data());
    char* output = buffer.get();
    size_t inputLeft = text.size();
    size_t outputLeft = (text.size() + 1) * kLargestGrowth;
    iconv(converter, &input, &inputLeft, &output, &outputLeft);
    iconv_close(converter);
    if (inputLeft > 0) return std::nullopt;
    return std::string(buffer.get(), output);
}

}  // namespace ogrecook::os

#ifdef OGRECOOK_SANITIZE
// What Mesa's driver keeps in its globals looks leaked once it is unloaded, so under the sanitizers nothing is.
extern "C" int dlclose(void* /*library*/) noexcept { return 0; }

// Lavapipe and the validation layer lose a few small blocks of their own, though every Vulkan object is destroyed.
// NOLINTBEGIN(readability-identifier-naming): the sanitizer's names
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libvulkan_lvp.so\nleak:libVkLayer_khronos_validation.so";
}
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
// NOLINTEND(readability-identifier-naming)
#endif
