#include "project/builder/build.h"

#include <algorithm>
#include "cli/command.h"
#include "cli/project_folder.h"
#include "formats/base/text.h"
#include "project/builder/watch.h"

namespace ogrecook {
namespace {

using project::Outcome;

struct BuildArguments {
    project::BuildOptions options;
    std::string output;
    bool explain = false;
    bool watch = false;
    bool verify = false;
};

std::string_view wordFor(Outcome outcome, bool dryRun) {
    switch (outcome) {
        case Outcome::UpToDate: return "up to date";
        case Outcome::Built: return "built";
        case Outcome::Restored: return "from the cache";
        case Outcome::Failed: return "failed";
        case Outcome::NotRun: break;
    }
    return dryRun ? "to build" : "not run";
}

std::string buildSummary(const project::BuildReport& report, bool dryRun) {
    std::vector<std::string> parts;
    for (const Outcome outcome :
         {Outcome::Built, Outcome::Restored, Outcome::UpToDate, Outcome::Failed, Outcome::NotRun}) {
        const size_t count = report.count(outcome);
        if (count > 0) parts.push_back(fmt::format("{} {}", count, wordFor(outcome, dryRun)));
    }
    if (!report.removed.empty()) {
        parts.push_back(
            fmt::format("{} {}", counted(report.removed.size(), "old output"), dryRun ? "to remove" : "removed"));
    }
    return join(parts, ", ");
}

Value describeBuild(const project::BuildReport& report, const ProjectFolder& folder, bool dryRun) {
    const auto outside = [&](const std::vector<std::string>& paths) {
        Value list = Value::array();
        for (const std::string& path : paths) list.push(folder.outside(path));
        return list;
    };
    Value jobs = Value::array();
    for (const project::TaskReport& task : report.tasks) {
        jobs.push(Value::object({{"command", toString(task.phase)},
                                 {"input", folder.outside(task.input)},
                                 {"outcome", wordFor(task.outcome, dryRun)},
                                 {"reason", task.reason},
                                 {"outputs", outside(task.outputs)}}));
    }
    return Value::object(
        {{"upToDate", report.upToDate}, {"jobs", std::move(jobs)}, {"removed", outside(report.removed)}});
}

void explainBuild(const project::BuildReport& report, const ProjectFolder& folder, Console& console) {
    for (const project::TaskReport& task : report.tasks) {
        console.status(fmt::format("{}{}{}: {}", toString(task.phase), task.input.empty() ? "" : " ",
                                   folder.outside(task.input), task.reason));
    }
    for (const std::string& path : report.removed) console.status("remove " + folder.outside(path));
}

Fault buildOnce(const ProjectFolder& folder, const BuildArguments& arguments, project::Watch& watch, Console& console) {
    project::BuildReport report;
    const Diagnostics diagnostics = folder.run([&](Job& job) {
        const project::Project project = project::loadProject(arguments.output);
        report = build(project, arguments.options, job.diagnostics);
        if (!arguments.options.listDependencies) return;
        const std::set<std::string> sources = sourcesOf(project, report.dependencies);
        watch.add(sources);
        for (const std::string& path : sources) job.inputs.noteFile(path);
    });
    const bool dryRun = arguments.options.dryRun;
    if (arguments.explain || dryRun) explainBuild(report, folder, console);
    const Fault fault = console.finish(diagnostics, console.json ? describeBuild(report, folder, dryRun) : Value());
    const std::string summary = buildSummary(report, dryRun);
    if (!summary.empty() || fault == Fault::None) console.status(summary.empty() ? "nothing to build" : summary);
    const auto isFailedCheck = [](const project::TaskReport& task) {
        return task.phase == project::Phase::Check && task.outcome == Outcome::Failed;
    };
    if (std::ranges::any_of(report.tasks, isFailedCheck)) {
        console.status("the check found errors; to fail on new ones only, accept these with `ogrecook init --accept`");
    }
    if (report.count(Outcome::Failed) > 0 && !arguments.options.keepGoing) {
        console.status("the build stopped there; --keep-going does all that can still be done");
    }
    return fault == Fault::None && arguments.verify && !dryRun ? verifyProject(folder, arguments.output, console)
                                                               : fault;
}

Fault runBuild(const std::vector<std::string>& operands, BuildArguments arguments, Console& console) {
    if (arguments.verify && console.json)
        failUsage("--verify cannot print JSON", "run `ogrecook verify --format json`");
    const ProjectFolder folder(operands);
    project::BuildOptions& options = arguments.options;
    arguments.output = folder.inside(arguments.output);
    options.cache = folder.inside(options.cache);
    options.listDependencies = arguments.watch || !console.depfile.empty();
    options.progress = [&](size_t done, size_t total, std::string_view task) { console.progress(done, total, task); };
    options.onWait = [&] {
        if (!console.quiet) console.printError("waiting for another build of this folder to end\n");
    };
    folder.enter();
    for (;;) {
        project::Watch watch;
        const Fault fault = buildOnce(folder, arguments, watch, console);
        if (!arguments.watch) return fault;
        console.status("watching for changes; Ctrl-C ends");
        console.printError("");  // flushes
        watch.waitForChange();
    }
}

}  // namespace

Command buildCommand() {
    const auto arguments = std::make_shared<BuildArguments>();
    Command command{
        .name = "build",
        .summary = "Convert, check and cook a whole project, redoing only what has changed",
        .operands = "[DIR]",
        .fewestOperands = 0,
        .examples = {"ogrecook build", "ogrecook build assets --verify --cache /shared/ogrecook",
                     "ogrecook build --dry-run", "ogrecook build --watch --keep-going"},
        .run = [arguments](const auto& operands, Console& console) { return runBuild(operands, *arguments, console); }};
    OptionList& list = command.options;
    project::BuildOptions& options = arguments->options;
    list.flag("-k,--keep-going", options.keepGoing, "Run the other jobs after one fails");
    list.flag("-n,--dry-run", options.dryRun, "Say what would be done, and why");
    list.flag("--explain", arguments->explain, "Say why each job ran");
    list.flag("--watch", arguments->watch, "Build again whenever a source changes");
    list.flag("--verify", arguments->verify, "Then run the golden cases");
    list.value("--cache", "DIR", options.cache, "A folder of results that checkouts and machines share").path();
    list.value("-o,--output", "DIR", arguments->output, "The folder to build, in place of the project file's").path();
    list.flag("--force", options.force, "Replace files in the output folder that no build wrote");
    return command;
}

}  // namespace ogrecook
