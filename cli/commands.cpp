#include <algorithm>

#include "cli/command.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr std::array kCommandMakers{convertCommand, checkCommand,  cookCommand,   renderCommand,
                                    compareCommand, verifyCommand, buildCommand,  initCommand,
                                    infoCommand,    diffCommand,   manualCommand, completionsCommand};

}  // namespace

void addCommonOptions(OptionList& options, Console& console) {
    const auto setThreads = [](std::string_view text) {
        constexpr uint32_t kMostThreads = 1024;
        uint32_t count = 0;
        parseOptionValue(text, count);
        setThreadCount(std::min(count, kMostThreads));
    };
    if (options.find("format") == nullptr) {
        options.choice<bool>("--format", console.json, {{"text", false}, {"json", true}}, "How to print the result");
    }
    options.value("--depfile", "FILE", console.depfile, "List what was read, for Make or Ninja").path();
    options.custom("-j,--jobs", "N", setThreads, "Threads to use (default: one for each processor)");
    options.flag("-q,--quiet", console.quiet, "Print errors only");
}

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    commands.reserve(kCommandMakers.size());
    for (const auto make : kCommandMakers) commands.push_back(make());
    return commands;
}

std::optional<Command> findCommand(std::string_view name) {
    for (const auto make : kCommandMakers) {
        if (Command command = make(); command.name == name) return command;
    }
    return std::nullopt;
}

}  // namespace ogrecook
