#include "cli/command.h"

namespace ogrecook {

[[gnu::weak]] Command convertCommand();
[[gnu::weak]] Command checkCommand();
[[gnu::weak]] Command cookCommand();
[[gnu::weak]] Command renderCommand();
[[gnu::weak]] Command compareCommand();
[[gnu::weak]] Command verifyCommand();
[[gnu::weak]] Command buildCommand();
[[gnu::weak]] Command initCommand();
[[gnu::weak]] Command infoCommand();
[[gnu::weak]] Command diffCommand();

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    for (const auto make : {convertCommand, checkCommand, cookCommand, renderCommand, compareCommand, verifyCommand,
                            buildCommand, initCommand, infoCommand, diffCommand}) {
        if (make != nullptr) commands.push_back(make());
    }
    return commands;
}

}  // namespace ogrecook
