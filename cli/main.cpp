#include <cstdlib>
#include <new>

#include "cli/command.h"
#include "cli/stand_in.h"
#include "formats/base/os.h"
#include "formats/base/os_drivers.h"

// Large jobs fill tens of megabytes once and end, so page faults are much of their time, and a huge page takes one
// fault for 512. The libraries leave this choice to their user, and the sanitizers need their own allocator.
#ifndef __SANITIZE_ADDRESS__
void* operator new(size_t size) {
    constexpr size_t kSmallestHugeBlock = size_t{3} << 20;
    void* block = std::malloc(size > 0 ? size : 1);
    if (block == nullptr) throw std::bad_alloc();
    if (size >= kSmallestHugeBlock) ogrecook::os::preferHugePages(block, size);
    return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }
#endif

int main(int argc, char** argv) {
    ogrecook::os::tuneHeap();
    ogrecook::os::handleSignals();
    ogrecook::os::skipAbsentGpuDrivers();
    if (const std::optional<int> status = ogrecook::runStandIn(argc, argv)) return *status;
    return ogrecook::runCommandLine(argc, argv);
}
