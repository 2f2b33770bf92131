#include "project/builder/plan.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "formats/archive/resources.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::project {
namespace {

// An ending that every match has; it spares looking at most files.
std::string certainExtension(const Glob& glob) {
    const std::string extension = extensionOf(glob.pattern());
    return extension.find_first_of("*?{},") == std::string::npos ? extension : "";
}

std::vector<std::string> archiveMembersMatching(const Glob& glob, const std::vector<std::string>& searchPaths) {
    Job reportedByTheTasks;
    const Resources resources(reportedByTheTasks, searchPaths);
    std::vector<std::string> matches;
    for (const Resource& member : resources.listPaths(glob.base(), certainExtension(glob))) {
        if (member.inArchive() && glob.matches(member.path)) matches.push_back(member.path);
    }
    return matches;
}

std::vector<std::string> filesMatching(const Glob& glob, const std::string& outputFolder,
                                       const std::vector<std::string_view>& built) {
    // A plain name need not be on disk: the job looks it up in the resources, or says that it is missing.
    if (glob.isLiteral()) return {glob.pattern()};
    std::vector<std::string> matches;
    if (isBelow(glob.pattern(), outputFolder)) {
        for (const std::string_view path : built) {
            if (glob.matches(path)) matches.emplace_back(path);
        }
        return matches;
    }
    const std::string base(glob.base());
    if (!base.empty() && !isFolder(base)) return matches;
    const auto folder = Location::ofFolder(base);
    for (const uint32_t index : folder->endingIn(certainExtension(glob))) {
        std::string path = joinPath(base, folder->paths()[index]);
        if (glob.matches(path) && !isBelow(path, outputFolder)) matches.push_back(std::move(path));
    }
    return matches;
}

std::vector<std::string> inputsOf(const Rule& rule, const Header& header, const std::vector<std::string_view>& built,
                                  Diagnostics& diagnostics) {
    std::vector<std::string> inputs;
    for (const Glob& glob : rule.paths.inputs) {
        std::vector<std::string> matches = filesMatching(glob, header.output, built);
        if (matches.empty()) matches = archiveMembersMatching(glob, header.resources);
        if (matches.empty()) {
            diagnostics.warning("build/no-input", rule.place, fmt::format("no file matches '{}'", glob.pattern()));
        }
        std::move(matches.begin(), matches.end(), std::back_inserter(inputs));
    }
    for (const Glob& glob : rule.paths.excluded) {
        std::erase_if(inputs, [&](const std::string& path) { return glob.matches(path); });
    }
    std::sort(inputs.begin(), inputs.end());
    inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
    return inputs;
}

// The source's folder without what would lead out of the output folder, or into it a second time.
std::string_view mirroredFolder(std::string_view input, const std::string& outputFolder) {
    if (isBelow(input, outputFolder)) input.remove_prefix(outputFolder.size());
    while (input.starts_with('/') || input.starts_with("../")) input.remove_prefix(input.find('/') + 1);
    return folderOf(input);
}

std::string expandOutput(std::string_view pattern, std::string_view input, const std::string& outputFolder) {
    std::string path = outputFolder + '/';
    while (!pattern.empty()) {
        if (pattern.front() == '{') {
            const std::string_view name = fileNameOf(input);
            const std::string_view stem = stemOf(extensionOf(name) == ".xml" ? stemOf(name) : name);
            path += pattern.starts_with("{dir}")    ? mirroredFolder(input, outputFolder)
                    : pattern.starts_with("{stem}") ? stem
                                                    : name;
            pattern.remove_prefix(pattern.find('}'));
        } else if (pattern.front() != '/' || !path.ends_with('/')) {
            path += pattern.front();
        }
        pattern.remove_prefix(1);
    }
    return path;
}

void planOutput(Task& task, const std::string& outputFolder) {
    task.output =
        task.rule->recipe.outputPath(task.input, expandOutput(task.rule->paths.output, task.input, outputFolder));
    if (task.output.find("./") != std::string::npos) task.output = tidyPath(task.output);
    checkOutputPath(task, task.output, outputFolder);
    task.key = task.input + '\0' + task.output;
}

}  // namespace

std::string Task::label() const { return std::string(toString(rule->phase)) + (input.empty() ? "" : " ") + input; }

std::vector<Task> planPhase(const Project& project, Phase phase, const std::vector<std::string_view>& built,
                            Diagnostics& diagnostics) {
    const std::string& outputFolder = project.header.output;
    const SharedLocations listedOnce;
    std::vector<Task> tasks;
    for (const Rule& rule : project.rules) {
        if (rule.phase != phase) continue;
        if (phase == Phase::Check) tasks.push_back({&rule, "", "", std::to_string(tasks.size())});
        for (std::string& input : inputsOf(rule, project.header, built, diagnostics)) {
            tasks.push_back({&rule, std::move(input)});
        }
    }
    if (phase == Phase::Check) return tasks;

    std::unordered_map<std::string_view, const Task*> writers(tasks.size());
    for (Task& task : tasks) {
        planOutput(task, outputFolder);
        const auto [writer, isFirst] = writers.emplace(task.output, &task);
        if (!isFirst) failOutputClash(*writer->second, task, task.output);
    }
    return tasks;
}

void checkOutputPath(const Task& task, std::string_view path, const std::string& outputFolder) {
    const std::string_view inside = isBelow(path, outputFolder) ? path.substr(outputFolder.size()) : "/../";
    if (inside.find("/../") != std::string_view::npos || inside.substr(1).starts_with(kBuildStateFolder)) {
        fail("build/outside-output", task.rule->place,
             fmt::format("{} would write {}, which is not in the output folder", task.label(), path));
    }
}

void failOutputClash(const Task& a, const Task& b, std::string_view path) {
    // In one order, whichever job came upon the other.
    const bool inOrder = std::tie(a.rule, a.input) < std::tie(b.rule, b.input);
    const Task& first = inOrder ? a : b;
    const Task& second = inOrder ? b : a;
    throw Error({.code = "build/output-clash",
                 .place = second.rule->place,
                 .message = fmt::format("{} and {} both write {}", first.label(), second.label(), path),
                 .hint = "exclude one of them, or give it an output of its own",
                 .related = {{first.rule->place, "the rule for the first"}}});
}

}  // namespace ogrecook::project
