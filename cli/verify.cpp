#include "project/verify/verify.h"

#include "cli/command.h"
#include "cli/project_folder.h"
#include "converters/jobs/shot_options.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "project/verify/reports.h"

namespace ogrecook {
namespace {

struct VerifyArguments {
    project::VerifyOptions options;
    std::string output;
    std::string report;
};

void parseShard(std::string_view text, project::VerifyOptions& options) {
    const std::vector<std::string_view> parts = split(text, '/');
    options.shard = parseNumber<uint32_t>(parts.front()).value_or(0);
    options.shardCount = parseNumber<uint32_t>(parts.back()).value_or(0);
    if (parts.size() != 2 || options.shard == 0 || options.shard > options.shardCount) {
        failUsage(fmt::format("'{}' is not I/N with I from 1 to N", text));
    }
}

Value describeCases(const std::vector<project::CaseResult>& results) {
    Value cases = Value::array();
    for (const project::CaseResult& result : results) {
        cases.push(Value::object({{"name", result.golden->name},
                                  {"backend", project::toString(result.backend)},
                                  {"verdict", toString(result.verdict)},
                                  {"message", result.finding.message},
                                  {"drawnBy", result.drawnBy},
                                  {"recordedBy", result.recordedBy},
                                  {"comparison", result.figures}}));
    }
    return cases;
}

void reportFailures(const std::vector<project::CaseResult>& results, Diagnostics& diagnostics) {
    std::set<std::string> causes;
    for (const project::CaseResult& result : results) {
        if (result.verdict != project::Verdict::Failed) continue;
        Diagnostic finding = result.finding;
        if (result.drawnBy.empty() || finding.code == "verify/no-pack") {
            // A backend that cannot start, or a pack that is missing, fails many cases and is reported once.
            if (!causes.insert(finding.message).second) continue;
            if (result.drawnBy.empty()) finding.place = {};
        } else {
            finding.message =
                fmt::format("{} on {}: {}", result.golden->name, project::toString(result.backend), finding.message);
        }
        diagnostics.add(std::move(finding));
    }
}

Fault runVerify(const ProjectFolder& folder, VerifyArguments arguments, Console& console) {
    arguments.options.progress = [&](size_t done, size_t total, std::string_view name) {
        console.progress(done, total, name);
    };
    Value result;
    std::string summary;
    const Diagnostics diagnostics = folder.run([&](Job& job) {
        job.inputs.noteFile(std::string(project::kProjectFileName));
        const project::Project project = project::loadProject(arguments.output);
        const std::vector<project::CaseResult> results = verify(project, arguments.options);
        reportFailures(results, job.diagnostics);
        const std::string report =
            arguments.report.empty() ? joinPath(project.header.output, "report") : arguments.report;
        Outputs outputs;
        outputs.write(joinPath(report, "junit.xml"), asBytes(junitReport(results)));
        outputs.write(joinPath(report, "index.html"), asBytes(htmlReport(results)));
        outputs.publish();
        result = Value::object(
            {{"cases", describeCases(results)}, {"report", folder.outside(joinPath(report, "index.html"))}});
        summary = fmt::format("{}; the report is {}", summaryOf(results), result["report"].text());
    });
    const Fault fault = console.finish(diagnostics, result);
    if (!summary.empty()) console.status(summary);
    return fault;
}

}  // namespace

Fault verifyProject(const ProjectFolder& folder, const std::string& output, Console& console) {
    return runVerify(folder, {.output = output}, console);
}

Command verifyCommand() {
    const auto arguments = std::make_shared<VerifyArguments>();
    Command command{.name = "verify",
                    .summary = "Draw a project's golden cases on each backend, and compare them with their images",
                    .operands = "[DIR]",
                    .fewestOperands = 0,
                    .examples = {"ogrecook verify", "ogrecook verify --update --case 'hero*'",
                                 "ogrecook verify assets --backend vulkan --shard 2/4 --report report/"}};
    OptionList& list = command.options;
    project::VerifyOptions& options = arguments->options;
    list.flag("--update", options.update, "Record the golden images that are absent or differ");
    project::addBackendList(list, "--backend", options.backends, "Draw with this backend only");
    list.choice<runtime::DeviceKind>("--device", options.device, deviceChoices(),
                                     "What draws (default: software, which repeats exactly)");
    list.custom(
            "--case", "GLOB", [&options](std::string_view text) { options.only.emplace_back(std::string(text)); },
            "Run only the cases of this name")
        .repeated();
    list.custom(
        "--shard", "I/N", [&options](std::string_view text) { parseShard(text, options); },
        "Run only the I-th of N even shares of the cases");
    list.value("--report", "DIR", arguments->report, "Where index.html and junit.xml go (default: OUTPUT/report)")
        .path();
    list.value("-o,--output", "DIR", arguments->output, "The folder that was built, if not the project file's").path();
    command.run = [arguments](const std::vector<std::string>& operands, Console& console) {
        const ProjectFolder folder(operands);
        arguments->output = folder.inside(arguments->output);
        arguments->report = folder.inside(arguments->report);
        folder.enter();
        return runVerify(folder, *arguments, console);
    };
    return command;
}

}  // namespace ogrecook
