#pragma once

#include <functional>
#include <thread>

namespace ogrecook::os {

// The processors that this process may use.
unsigned processorCount();

// A thread that starts at once, on another processor than the caller's.
std::jthread startThread(std::function<void()> work);

}  // namespace ogrecook::os
