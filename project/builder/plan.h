#pragma once

#include "project/file/project.h"

namespace ogrecook::project {

// One job of a build.
struct Task {
    const Rule* rule = nullptr;
    std::string input;   // empty for `check`
    std::string output;  // the main one; empty for `check`
    std::string key;     // the same from build to build

    // "cook scenes/a.scene"
    std::string label() const;
};

// The tasks of a phase, in the order of the rules and then of the paths. `built` are the outputs of earlier phases,
// which globs into the output folder match. A glob that matches nothing is a warning. Throws `build/output-clash`
// where two tasks have one main output.
std::vector<Task> planPhase(const Project& project, Phase phase, const std::vector<std::string_view>& built,
                            Diagnostics& diagnostics);

// Throws unless a job may write there.
void checkOutputPath(const Task& task, std::string_view path, const std::string& outputFolder);

[[noreturn]] void failOutputClash(const Task& a, const Task& b, std::string_view path);

}  // namespace ogrecook::project
