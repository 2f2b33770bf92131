#pragma once

#include "project/builder/build.h"
#include "project/builder/cache.h"
#include "project/builder/output_folder.h"
#include "project/builder/plan.h"

namespace ogrecook::project {

struct TaskResult {
    Outcome outcome = Outcome::NotRun;
    std::shared_ptr<const Record> record;  // unless it failed
    std::vector<Diagnostic> failure;

    bool succeeded() const { return outcome != Outcome::Failed && outcome != Outcome::NotRun; }
};

// Makes one task's outputs, from the cache or by its job. Any thread may call it.
class TaskRunner {
public:
    TaskRunner(const std::string& outputPath, OutputFolder& output, FileDigests& digests, const BuildOptions& options);

    // Before any run(): a task that does not run has this output. Tasks must outlive the runner.
    void noteWriter(const Task& task, std::string_view path);
    TaskResult run(const Task& task, const Expectation& expected);

    // The first failure to write to the cache, which fails no task.
    const std::optional<Diagnostic>& cacheWarning() const { return cacheWarning_; }
    // Files that jobs which failed had looked at.
    const std::vector<std::string>& inputsOfFailures() const { return inputsOfFailures_; }

private:
    void publish(const Task& task, Outputs& outputs);
    Record recordOf(const Task& task, const Expectation& expected, Job& job, int64_t start);
    std::optional<Cache::Hit> findInCache(const Task& task, const Expectation& expected);
    void storeInCache(const Record& record, const Task& task);

    const std::string& outputPath_;
    OutputFolder& output_;
    FileDigests& digests_;
    bool force_;
    std::optional<Cache> cache_;

    std::unordered_map<std::string, const Task*> writers_;
    std::optional<Diagnostic> cacheWarning_;
    std::vector<std::string> inputsOfFailures_;
    std::mutex mutex_;
};

}  // namespace ogrecook::project
