#include "cli/command.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// In single quotes, as all three shells read them.
std::string shellQuoted(std::string_view text) { return "'" + join(split(text, '\''), "'\\''") + "'"; }

std::string bashCompletions(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        std::string options;
        for (const Option& option : command.options.all()) {
            options += fmt::format("--{} ", option.name);
            if (option.choices.empty()) continue;
            cases += fmt::format("        {}:--{}:*) words={} ;;\n", command.name, option.name,
                                 shellQuoted(join(option.choices, " ")));
        }
        cases += fmt::format("        {}:*:-*) words='{}--help' ;;\n", command.name, options);
    }
    return fmt::format(
        "_ogrecook() {{\n    local words=\n    case ${{COMP_WORDS[1]}}:$3:$2 in\n{}    esac\n"
        "    ((COMP_CWORD == 1)) && words='{}--help --version'\n"
        "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\n"
        "complete -o default -F _ogrecook ogrecook\n",
        cases, names);
}

std::string zshCompletions(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += fmt::format("    {}\n", shellQuoted(command.name + ':' + command.summary));
        cases += fmt::format("    {}) _arguments", command.name);
        for (const Option& option : command.options.all()) {
            const std::string values = option.choices.empty() ? "_files" : "(" + join(option.choices, " ") + ")";
            const std::string help = join(split(option.help, ']'), "\\]");
            cases += " \\\n        " +
                     shellQuoted(fmt::format("*--{}[{}]{}", option.name, help,
                                             option.arity == Option::Arity::Flag ? "" : ":value:" + values));
        }
        cases += " \\\n        '*:file:_files' ;;\n";
    }
    return fmt::format(
        "#compdef ogrecook\nlocal -a subcommands=(\n{})\n"
        "if ((CURRENT == 2)); then\n    _describe command subcommands\n    return\nfi\n"
        "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
        names, cases);
}

std::string fishCompletions(const std::vector<Command>& commands) {
    std::string script;
    for (const Command& command : commands) {
        script += fmt::format("complete -c ogrecook -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              shellQuoted(command.summary));
        for (const Option& option : command.options.all()) {
            const std::string values =
                option.choices.empty() ? " -r" : " -x -a " + shellQuoted(join(option.choices, " "));
            script +=
                fmt::format("complete -c ogrecook -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n", command.name,
                            option.name, option.arity == Option::Arity::Flag ? "" : values, shellQuoted(option.help));
        }
    }
    return script;
}

Fault printCompletions(const std::vector<std::string>& operands, Console& console) {
    const std::string& shell = operands.front();
    if (shell != "bash" && shell != "zsh" && shell != "fish")
        failUsage(fmt::format("'{}' is not bash, zsh or fish", shell));
    std::vector<Command> commands = allCommands();
    for (Command& command : commands) addCommonOptions(command.options, console);
    console.print((shell == "bash" ? bashCompletions : shell == "zsh" ? zshCompletions : fishCompletions)(commands));
    return Fault::None;
}

}  // namespace

Command completionsCommand() {
    return {.name = "completions",
            .summary = "Print a shell's completion script",
            .operands = "bash|zsh|fish",
            .examples = {"source <(ogrecook completions bash)"},
            .run = printCompletions};
}

}  // namespace ogrecook
