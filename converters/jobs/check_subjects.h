#pragma once

#include <unordered_set>

#include "converters/check/check.h"

namespace ogrecook {

// What the operands of `check` stand for: the files to report on, and those around them.
class CheckSubjects {
public:
    // Throws if an operand is neither on disk nor in the search paths.
    CheckSubjects(Job& job, const std::vector<std::string>& operands, const std::vector<std::string>& searchPaths);

    const Resources& resources() const { return *resources_; }
    const std::vector<check::InputFile>& files() const { return files_; }

private:
    void classify(Job& job, const std::string& operand);
    void assignRoles(const std::vector<std::string>& searchPaths);

    const SharedLocations listedOnce_;
    std::vector<std::string> wholes_;           // folders, archives and resources.cfg files
    std::vector<std::string> folders_;          // of the single files
    std::vector<std::string> toLookUp_;         // no files on disk
    std::unordered_set<std::string> subjects_;  // as absolute paths
    std::optional<Resources> resources_;
    std::vector<check::InputFile> files_;
};

}  // namespace ogrecook
