#pragma once

#include "project/file/project.h"

namespace ogrecook::project {

// What a build looked at, the project file and the folders in which new sources could appear, without the outputs.
std::set<std::string> sourcesOf(const Project& project, const std::vector<std::string>& dependencies);

// Waits for an edit to a project. It polls, which works on network shares and in containers too.
class Watch {
public:
    // Make it before the build, so that an edit during the build counts.
    Watch();

    void add(const std::set<std::string>& paths) { paths_.insert(paths.begin(), paths.end()); }
    // Returns once something has changed, and then stayed as it is for a moment.
    void waitForChange() const;

private:
    // A digest of the files' sizes and times, and the latest of those times.
    std::pair<uint64_t, int64_t> look() const;

    int64_t start_;
    std::set<std::string> paths_;
};

}  // namespace ogrecook::project
