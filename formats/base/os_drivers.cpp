#include "formats/base/os_drivers.h"

#include <unistd.h>

#include <cstdlib>

namespace ogrecook::os {

void skipAbsentGpuDrivers() {
    // These drivers reach their devices through that folder alone. A choice that the user made stands.
    if (access("/dev/dri", F_OK) != 0) setenv("VK_LOADER_DRIVERS_DISABLE", "intel_*,radeon_*,nouveau_*", 0);
}

}  // namespace ogrecook::os
