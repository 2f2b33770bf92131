#pragma once

#include <functional>
#include <map>
#include <set>

#include "formats/base/diagnostic.h"
#include "formats/base/outputs.h"

namespace ogrecook {

// What a job's result depends on besides its options: the stuff of depfiles and incremental builds.
// Any thread may add to it.
class InputLog {
public:
    void noteFile(const std::string& path);
    // A path that was tried and held no file.
    void noteMissing(const std::string& path);
    // A question put to a resource search, and its answer. Both are in the asker's own words; the job is out of date
    // when asking again gives another answer.
    void noteLookup(std::string question, std::string answer);

    const std::set<std::string>& files() const { return files_; }
    const std::set<std::string>& missing() const { return missing_; }
    const std::map<std::string, std::string>& lookups() const { return lookups_; }

private:
    std::set<std::string> files_;
    std::set<std::string> missing_;
    std::map<std::string, std::string> lookups_;
    std::mutex mutex_;
};

// One unit of work that succeeds or fails as a whole, and its only ways to the outside.
struct Job {
    Diagnostics diagnostics;
    InputLog inputs;
    Outputs outputs;

    Blob read(const std::string& path);
    // Whether a file is there; one that is not is noted as missing.
    bool exists(const std::string& path);

    // Runs the work and, if it reported no error, publishes the outputs. Exceptions become diagnostics; those that
    // have no place are put at `subject`. Returns whether it succeeded.
    bool run(std::string_view subject, const std::function<void()>& work);
};

}  // namespace ogrecook
