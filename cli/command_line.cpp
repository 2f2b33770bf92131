// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>

#include "cli/command.h"
#include "cli/depfile.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

void setNamingOption(const Option& option, std::string_view text) try { option.set(text); } catch (const Error& error) {
    failUsage(fmt::format("--{}: {}", option.name, error.diagnostic().message), error.diagnostic().hint);
}

void declareOption(CLI::App& app, const Option& option) {
    const std::string names = (option.letter != 0 ? fmt::format("-{},--", option.letter) : "--") + option.name;
    if (option.arity == Option::Arity::Flag) {
        const auto set = [&option](int64_t count) { setNamingOption(option, count > 0 ? "true" : "false"); };
        app.add_flag_function(names, set, option.help);
        return;
    }
    const auto set = [&option](const CLI::results_t& values) {
        for (const std::string& value : values) setNamingOption(option, value);
        return true;
    };
    const bool repeated = option.arity == Option::Arity::Repeated;
    app.add_option(names, set, option.help + (repeated ? " (repeatable)" : ""))
        ->type_name(option.valueName)
        ->multi_option_policy(repeated ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
}

// Declaring all of a command's options to CLI11 takes a tenth of a small job's time.
bool mayBeAskedFor(const Option& option, const std::vector<std::string>& arguments) {
    return std::any_of(arguments.begin(), arguments.end(), [&](std::string_view word) {
        if (word.starts_with("--")) return word.starts_with("--help") || word.substr(2).starts_with(option.name);
        return word.starts_with('-') && word.find_first_of(std::string{'h', option.letter}) != std::string_view::npos;
    });
}

// Usage lines that show the operands as the command spells them.
class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(kOptionColumn); }

    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
        return "\nUsage: ogrecook " + usage_ + "\n";
    }

private:
    static constexpr size_t kOptionColumn = 32;
    std::string usage_;
};

[[noreturn]] void failUnknownOption(const Command& command, std::string_view argument) {
    std::vector<std::string> spellings;
    for (const Option& option : command.options.all()) spellings.push_back("--" + option.name);
    const std::string hint = didYouMean(argument.substr(0, argument.find('=')),
                                        std::vector<std::string_view>(spellings.begin(), spellings.end()));
    failUsage(fmt::format("{} has no option {}", command.name, argument),
              hint.empty() ? fmt::format("see ogrecook {} --help", command.name) : hint);
}

// Operands are taken from what CLI11 leaves over, since it would split one such as "[a,b]" into a list.
std::vector<std::string> operandsOf(const Command& command, const CLI::App& app) {
    std::vector<std::string> operands;
    bool optionsEnded = false;
    for (const std::string& argument : app.remaining()) {
        if (optionsEnded || argument.size() < 2 || argument[0] != '-') {
            operands.push_back(argument);
        } else if (argument == "--") {
            optionsEnded = true;
        } else {
            failUnknownOption(command, argument);
        }
    }
    if (operands.size() < command.fewestOperands || operands.size() > command.mostOperands) {
        failUsage(
            fmt::format("{} takes {}, and got {}", command.name, command.operands, counted(operands.size(), "operand")),
            fmt::format("see ogrecook {} --help", command.name));
    }
    return operands;
}

Fault runCommand(Command& command, std::vector<std::string> arguments, Console& console) {
    addCommonOptions(command.options, console);
    CLI::App app(command.summary, "ogrecook " + command.name);
    app.allow_extras();
    app.formatter(std::make_shared<HelpFormatter>(fmt::format("{} {} [OPTIONS]", command.name, command.operands)));
    if (!command.examples.empty()) app.footer("Examples:\n  " + join(command.examples, "\n  "));
    for (const Option& option : command.options.all()) {
        if (mayBeAskedFor(option, arguments)) declareOption(app, option);
    }
    try {
        std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        console.print(app.help());
        return Fault::None;
    } catch (const CLI::ParseError& error) {
        failUsage(error.what(), fmt::format("see ogrecook {} --help", command.name));
    }
    const auto run = [&] { return command.run(operandsOf(command, app), console); };
    if (console.depfile.empty()) return run();
    const CLI::Option* output = app.get_option_no_throw("--output");
    return runWithDepfile(console.depfile, output != nullptr && output->count() > 0 ? output->results().back() : "",
                          run);
}

std::string overview(const std::vector<Command>& commands) {
    std::string text = "A headless asset toolchain for OGRE\n\nUsage: ogrecook COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) text += fmt::format("  {:<10}{}\n", command.name, command.summary);
    text += "\nExamples:\n";
    for (const Command& command : commands) {
        if (!command.examples.empty()) text += fmt::format("  {}\n", command.examples.front());
    }
    return text +
           "\n`ogrecook COMMAND --help` lists a command's options, and `ogrecook --version` gives the version.\n"
           "Exit status: 0 fine, 1 errors or bad input, 2 bad usage, 3 the environment failed.\n";
}

Fault dispatch(std::vector<std::string> arguments, Console& console) {
    if (arguments.size() == 2 && arguments[0] == "help") arguments = {arguments[1], "--help"};
    const std::string first = arguments.empty() ? "" : arguments[0];
    if (first == "--version" || first == "--help" || first == "-h" || first == "help") {
        console.print(first == "--version" ? "ogrecook " OGRECOOK_VERSION "\n" : overview(allCommands()));
        return Fault::None;
    }
    // Options such as -q may stand before the command.
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        if (std::optional<Command> command = findCommand(*word)) {
            arguments.erase(word);
            return runCommand(*command, std::move(arguments), console);
        }
        if (!first.starts_with('-')) break;
    }
    const std::vector<Command> commands = allCommands();
    if (arguments.empty()) {
        console.printError(overview(commands));
        return Fault::Usage;
    }
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.emplace_back(command.name);
    const std::string hint = didYouMean(first, names);
    failUsage(fmt::format("'{}' is not a command", first), hint.empty() ? "see ogrecook --help" : hint);
}

}  // namespace

int runCommandLine(int argumentCount, const char* const* arguments) {
    Console console;
    return console.exitStatusOf([&] { return dispatch({arguments + 1, arguments + argumentCount}, console); });
}

}  // namespace ogrecook
