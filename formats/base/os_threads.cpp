// The Linux side of os_threads.h.

#include "formats/base/os_threads.h"

#include <pthread.h>
#include <sched.h>

#include <future>

namespace ogrecook::os {
namespace {

// Linux may queue a new thread behind its busy maker until the next balancing, some milliseconds later, which is as
// long as many jobs take. The thread is left free to run anywhere afterwards.
void moveOffThisProcessor(pthread_t thread) {
    cpu_set_t allowed;
    const int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(own, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

}  // namespace

unsigned processorCount() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? static_cast<unsigned>(CPU_COUNT(&allowed)) : 1;
}

std::jthread startThread(std::function<void()> work) {
    // It waits, or the threads that it makes could inherit the narrowed set of processors.
    std::promise<void> moved;
    std::jthread thread([work = std::move(work), start = moved.get_future()] {
        start.wait();
        work();
    });
    moveOffThisProcessor(thread.native_handle());
    moved.set_value();
    return thread;
}

}  // namespace ogrecook::os
