#include "cli/check_formats.h"
#include "cli/command.h"
#include "converters/check/reference.h"
#include "converters/check/unified_diff.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

enum class ReferencePage { None, Findings, Keywords };

struct CheckArguments {
    CheckOptions options;
    CheckFormat format = CheckFormat::Text;
    bool fix = false;
    bool diff = false;
    std::string writeBaseline;
    std::string explain;
    ReferencePage reference = ReferencePage::None;
};

std::string explainCodes(std::string_view codeOrGroup) {
    std::vector<std::string> explanations;
    std::vector<std::string_view> codes;
    for (const check::CodeEntry* entry : check::catalogue()) {
        codes.push_back(entry->code);
        if (entry->code == codeOrGroup || split(entry->code, '/').front() == codeOrGroup) {
            explanations.push_back(explanationOf(*entry));
        }
    }
    if (explanations.empty()) {
        const std::string hint = didYouMean(codeOrGroup, codes);
        failUsage(fmt::format("there is no finding or group '{}'", codeOrGroup),
                  hint.empty() ? "--reference findings lists them" : hint);
    }
    return join(explanations, "\n");
}

std::string checkSummary(const CheckResult& result) {
    std::string text = fmt::format("{} checked: {}, {}", counted(result.filesChecked, "file"),
                                   counted(result.errors, "error"), counted(result.warnings, "warning"));
    if (result.inBaseline > 0) text += fmt::format("; {} more in the baseline", result.inBaseline);
    if (result.fixesApplied > 0) {
        text += fmt::format("; {} made in {}", counted(result.fixesApplied, "fix", "fixes"),
                            counted(result.mended.size(), "file"));
    }
    if (result.fixable > 0 && result.inBaseline == 0) text += fmt::format("; --fix mends {}", result.fixable);
    return text;
}

Fault previewFixes(const CheckResult& result, Console& console) {
    for (const MendedFile& file : result.mended) {
        console.print(check::unifiedDiff(file.path, file.before.text(), file.after.text()));
    }
    if (!console.quiet) {
        console.printError(fmt::format("--fix would make {} in {}\n", counted(result.fixesApplied, "fix", "fixes"),
                                       counted(result.mended.size(), "file")));
    }
    return result.mended.empty() ? result.fault : Fault::Input;
}

Fault checkOperands(const std::vector<std::string>& paths, const CheckArguments& arguments, Console& console) {
    FindingPrinter printer(arguments.format, console);
    CheckRequest request{arguments.fix || arguments.diff, arguments.writeBaseline};
    request.progress = [&](size_t done, size_t total, std::string_view file) { console.progress(done, total, file); };
    if (!arguments.diff) request.sink = [&](size_t rank, const auto& findings) { printer.add(rank, findings); };
    Job job;
    const CheckResult result = checkPaths(job, paths, arguments.options, request);
    if (arguments.diff) return previewFixes(result, console);

    // Findings do not hold these back, as errors would in another job.
    for (const MendedFile& file : result.mended) job.outputs.write(file.path, file.after.bytes());
    if (!arguments.writeBaseline.empty()) job.outputs.write(arguments.writeBaseline, asBytes(result.newBaseline));
    job.outputs.publish();

    printer.finish(result);
    if (arguments.format == CheckFormat::Text || arguments.format == CheckFormat::Github) {
        console.status(checkSummary(result));
    }
    return result.fault;
}

Fault runCheckCommand(const std::vector<std::string>& paths, const CheckArguments& arguments, Console& console) {
    console.json = arguments.format == CheckFormat::Json;
    if (!arguments.explain.empty()) {
        console.print(explainCodes(arguments.explain));
    } else if (arguments.reference == ReferencePage::Findings) {
        console.print(check::findingsReference());
    } else if (arguments.reference == ReferencePage::Keywords) {
        Job job;
        console.print(check::keywordReference(*readGrammars(job, arguments.options.grammars)));
    } else if (paths.empty()) {
        failUsage("check takes PATH..., and got none", "see ogrecook check --help");
    } else {
        return checkOperands(paths, arguments, console);
    }
    return Fault::None;
}

}  // namespace

Command checkCommand() {
    const auto arguments = std::make_shared<CheckArguments>();
    Command command{.name = "check",
                    .summary = "Find mistakes in scripts, meshes, skeletons and images, and mend what can be mended",
                    .operands = "PATH...",
                    .fewestOperands = 0,
                    .mostOperands = Command::kAnyNumber,
                    .examples = {"ogrecook check media/", "ogrecook check resources.cfg --ogre 1.12 --format sarif",
                                 "ogrecook check rock.material -I media/ --ignore version/deprecated",
                                 "ogrecook check media/ --fix", "ogrecook check --explain script/set-twice"},
                    .run = [arguments](const auto& paths, Console& console) {
                        return runCheckCommand(paths, *arguments, console);
                    }};
    OptionList& options = command.options;
    addCheckOptions(options, arguments->options);
    options.flag("--fix", arguments->fix, "Make the safe mends, and bring old syntax up to the target version");
    options.flag("--diff", arguments->diff, "Print what --fix would change, and change nothing");
    options.value("--write-baseline", "FILE", arguments->writeBaseline, "Accept today's findings into this file")
        .path();
    options.choice<CheckFormat>("--format", arguments->format,
                                {{"text", CheckFormat::Text},
                                 {"json", CheckFormat::Json},
                                 {"sarif", CheckFormat::Sarif},
                                 {"junit", CheckFormat::Junit},
                                 {"github", CheckFormat::Github}},
                                "How to print the findings");
    options.value("--explain", "CODE", arguments->explain, "Describe a finding, with an example and its mend");
    options.choice<ReferencePage>("--reference", arguments->reference,
                                  {{"findings", ReferencePage::Findings}, {"keywords", ReferencePage::Keywords}},
                                  "Print the list of findings, or of script keywords");
    return command;
}

}  // namespace ogrecook
