#include "cli/command.h"

namespace ogrecook {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";  // so that a leading dot or quote is no request
    for (const char c : text) escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
    return escaped;
}

std::string manualOptions(const OptionList& options) {
    std::string text;
    for (const Option& option : options.all()) {
        text += fmt::format(".TP\n\\fB{}\\-\\-{}\\fR \\fI{}\\fR\n{}{}\n",
                            option.letter != 0 ? fmt::format("\\-{}, ", option.letter) : "", roff(option.name),
                            roff(option.valueName), roff(option.help),
                            option.arity == Option::Arity::Repeated ? " (repeatable)" : "");
    }
    return text;
}

std::string manualPage() {
    std::string page =
        ".TH OGRECOOK 1\n.SH NAME\nogrecook \\- a headless asset toolchain for OGRE\n"
        ".SH SYNOPSIS\n.B ogrecook\n.I COMMAND\n.RI [ OPTIONS ]\n.SH COMMANDS\n";
    for (const Command& command : allCommands()) {
        page += fmt::format(".SS {} {}\n{}.\n{}.PP\n.EX\n", command.name, roff(command.operands), roff(command.summary),
                            manualOptions(command.options));
        for (const std::string& example : command.examples) page += roff(example) + '\n';
        page += ".EE\n";
    }
    Console console;
    OptionList common;
    addCommonOptions(common, console);
    return page + ".SH OPTIONS OF EVERY COMMAND\n" + manualOptions(common) +
           ".SH EXIT STATUS\n0 fine, also with warnings; 1 errors or bad input; 2 bad usage; 3 the environment "
           "failed.\n"
           ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colours off.\n"
           ".SH SEE ALSO\nThe manual in share/doc/ogrecook, beside this page's share/man.\n";
}

}  // namespace

Command manualCommand() {
    return {.name = "manual",
            .summary = "Print the man page",
            .fewestOperands = 0,
            .mostOperands = 0,
            .examples = {"ogrecook manual | man -l -"},
            .run = [](const std::vector<std::string>& /*operands*/, Console& console) {
                console.print(manualPage());
                return Fault::None;
            }};
}

}  // namespace ogrecook
