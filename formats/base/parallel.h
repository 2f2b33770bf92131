#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <thread>

namespace ogrecook {

// The threads that work may use, the caller's included. Defaults to the processor count.
unsigned threadCount();
void setThreadCount(unsigned count);

// Calls task(0) to task(count - 1), starting them in that order, on the caller's thread and any that are idle. Calls
// may nest. If tasks throw, no more are started and the exception of the lowest index is rethrown, so the outcome
// does not depend on the thread count.
void parallelFor(size_t count, const std::function<void(size_t)>& task);

// Calls task(begin, end) on consecutive ranges of `grain` items.
void parallelRanges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& task);

// One piece of work at a time, on a thread of its own. The destructor waits for it.
class Background {
public:
    // First finishes the work before.
    void start(std::function<void()> work);
    // Waits, and throws what the work threw.
    void finish();

private:
    std::exception_ptr failure_;
    std::jthread thread_;
};

}  // namespace ogrecook
