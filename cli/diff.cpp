#include <algorithm>

#include "cli/command.h"
#include "converters/jobs/diff_files.h"

namespace ogrecook {
namespace {

struct DiffArguments {
    DiffTolerance tolerance;
    bool git = false;
};

void printDifferences(const std::vector<Difference>& differences, Console& console) {
    for (const Difference& each : differences) {
        console.status(fmt::format("{}: {}{}", each.where, each.what, each.derived ? " (does not count)" : ""));
    }
}

Fault diffTwoFiles(const std::string& first, const std::string& second, const DiffTolerance& tolerance,
                   Console& console) {
    Job job;
    std::vector<Difference> differences;
    if (!job.run(second, [&] { differences = diffFiles(job, first, second, tolerance); })) {
        return console.finish(job.diagnostics);
    }
    const bool same = std::ranges::all_of(differences, &Difference::derived);
    printDifferences(differences, console);
    if (same) console.status("same content");
    Value list = Value::array();
    for (const Difference& each : differences) {
        list.push(Value::object({{"where", each.where}, {"what", each.what}, {"counts", !each.derived}}));
    }
    const Fault fault = console.finish(job.diagnostics, Value::object({{"same", same}, {"differences", list}}));
    return same ? fault : Fault::Input;
}

// Git passes the path, then the file, hash and mode of each side, and two more for a renaming. For an unmerged path
// it passes the path alone. Any status but 0 would end its whole listing.
Fault diffForGit(const std::vector<std::string>& operands, const DiffTolerance& tolerance, Console& console) {
    if (operands.size() != 1 && operands.size() < 7)
        failUsage("--git takes the arguments that git gives a diff driver");
    console.status("ogrecook diff " + operands[0]);
    const auto fileAt = [&](size_t index) { return operands[index] == "/dev/null" ? "" : operands[index]; };
    if (operands.size() > 1) diffTwoFiles(fileAt(1), fileAt(4), tolerance, console);
    return Fault::None;
}

}  // namespace

Command diffCommand() {
    const auto arguments = std::make_shared<DiffArguments>();
    Command command{
        .name = "diff",
        .summary = "Say how two meshes, skeletons or packs differ in content",
        .operands = "A B",
        .mostOperands = 9,
        .examples = {"ogrecook diff old/hero.mesh hero.mesh", "ogrecook diff hero.mesh hero.mesh.xml --tolerance 0.001",
                     "git config diff.ogre.command 'ogrecook diff --git --'"}};
    command.options.notNegative("--tolerance", "T", arguments->tolerance.absolute,
                                "Numbers this close are equal (default: to five digits)");
    command.options.flag("--git", arguments->git, "Take the arguments of a git diff driver, and exit with 0");
    command.run = [arguments](const std::vector<std::string>& operands, Console& console) {
        if (arguments->git) return diffForGit(operands, arguments->tolerance, console);
        if (operands.size() != 2 || operands[0].empty() || operands[1].empty()) failUsage("diff takes two files");
        return diffTwoFiles(operands[0], operands[1], arguments->tolerance, console);
    };
    return command;
}

}  // namespace ogrecook
