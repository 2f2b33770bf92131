#include <cstdlib>
#include <new>

#include "cli/command.h"
#include "cli/stand_in.h"
#include "formats/base/os.h"
#include "formats/base/os_drivers.h"

// Large jobs fill tens of megabytes once and end, so page faults are much of their time, and a huge page takes one
// fault for 512. The libraries leave this choice to their user, and the sanitizers need their own allocator.
#ifndef OGRECOOK_SANITIZE
namespace {

void* preparedBlock(void* block, size_t size) {
    constexpr size_t kSmallestHugeBlock = size_t{3} << 20;
    if (block == nullptr) throw std::bad_alloc();
    if (size >= kSmallestHugeBlock) ogrecook::os::preferHugePages(block, size);
    return block;
}

}  // namespace

void* operator new(size_t size) { return preparedBlock(std::malloc(size > 0 ? size : 1), size); }

// Memory resources, such as a frame's, ask for this one.
void* operator new(size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<size_t>(alignment);
    return preparedBlock(std::aligned_alloc(unit, (size / unit + 1) * unit), size);
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }

void operator delete(void* block, size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(block); }
#endif

int main(int argc, char** argv) {
    ogrecook::os::tuneHeap();
    ogrecook::os::handleSignals();
    ogrecook::os::skipAbsentGpuDrivers();
    if (const std::optional<int> status = ogrecook::runStandIn(argc, argv)) return *status;
    return ogrecook::runCommandLine(argc, argv);
}
