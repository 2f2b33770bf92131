#pragma once

#include "cli/console.h"
#include "formats/base/job.h"

namespace ogrecook {

// The DIR of `build`, `verify` and `init`. Their work is done inside it, so that no record or output depends on where
// the project lies; what they print is put back in the user's terms.
class ProjectFolder {
public:
    // No operand stands for the current folder, and the project file for its own.
    explicit ProjectFolder(const std::vector<std::string>& operands);

    // A path from the command line, as seen from inside. Empty stays empty. Call it before enter().
    std::string inside(const std::string& path) const;
    void enter() const;
    // The reverse of inside().
    std::string outside(std::string_view path) const;

    // Runs the work, and returns its diagnostics and what it threw with their places outside().
    Diagnostics run(const std::function<void(Job&)>& work) const;

private:
    std::string path_;
};

// `verify` with its default options, in a folder that has been entered. For `build --verify`.
Fault verifyProject(const ProjectFolder& folder, const std::string& output, Console& console);

}  // namespace ogrecook
