#include "cli/command.h"
#include "formats/base/os.h"

int main(int argc, char** argv) {
    ogrecook::os::handleSignals();
    return ogrecook::runCommandLine(argc, argv);
}
