#pragma once

namespace ogrecook::os {

// On a machine with no GPU, tells the Vulkan loader to pass over Mesa's GPU drivers, which take a sixth of a small
// render to load and unload. It changes the environment, so it is for main(), before there are threads.
void skipAbsentGpuDrivers();

}  // namespace ogrecook::os
