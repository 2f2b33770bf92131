#pragma once

#include <limits>

#include "cli/console.h"
#include "formats/base/options.h"

namespace ogrecook {

// A subcommand. Its options are bound to state that `run` keeps alive. Every command also gets -j and -q, and
// `--format text|json` unless it has a --format of its own.
struct Command {
    static constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

    std::string name;
    std::string summary;
    std::string operands;  // as the help shows them: "IN..."
    size_t fewestOperands = 1;
    size_t mostOperands = 1;
    std::vector<std::string> examples;
    OptionList options;
    // An Error that escapes is printed, and gives the exit status.
    std::function<Fault(const std::vector<std::string>& operands, Console& console)> run;
};

Command convertCommand();
Command checkCommand();
Command cookCommand();
Command renderCommand();
Command compareCommand();
Command verifyCommand();
Command buildCommand();
Command initCommand();
Command infoCommand();
Command diffCommand();
Command manualCommand();
Command completionsCommand();

void addCommonOptions(OptionList& options, Console& console);

// In the order of the help.
std::vector<Command> allCommands();
// Makes no more commands than it must.
std::optional<Command> findCommand(std::string_view name);

// Parses a whole command line, runs the command and returns the exit status.
int runCommandLine(int argumentCount, const char* const* arguments);

}  // namespace ogrecook
