#include "cli/command.h"
#include "cli/stand_in.h"
#include "formats/base/os.h"
#include "formats/base/os_drivers.h"

int main(int argc, char** argv) {
    ogrecook::os::tuneHeap();
    ogrecook::os::handleSignals();
    ogrecook::os::skipAbsentGpuDrivers();
    if (const std::optional<int> status = ogrecook::runStandIn(argc, argv)) return *status;
    return ogrecook::runCommandLine(argc, argv);
}
