#include "project/builder/task_runner.h"

#include "formats/image/decode.h"

namespace ogrecook::project {

TaskRunner::TaskRunner(const std::string& outputPath, OutputFolder& output, FileDigests& digests,
                       const BuildOptions& options)
    : outputPath_(outputPath), output_(output), digests_(digests), force_(options.force) {
    if (!options.cache.empty()) cache_.emplace(options.cache, digests);
}

void TaskRunner::noteWriter(const Task& task, std::string_view path) { writers_.emplace(path, &task); }

// Models often share a texture, and each conversion copies it. So several may write one image, if they agree on it.
void TaskRunner::publish(const Task& task, Outputs& outputs) {
    const std::lock_guard lock(mutex_);
    for (const std::string& path : outputs.pendingPaths()) {
        checkOutputPath(task, path, outputPath_);
        const auto writer = writers_.find(path);
        const bool isShared = writer != writers_.end();
        if (isShared && !hasImageExtension(path)) failOutputClash(*writer->second, task, path);
        if (isShared || !output_.tryToTake(path, force_)) outputs.refuseToReplace(path);
    }
    try {
        outputs.publish();
    } catch (const Error& error) {
        if (error.diagnostic().code != "output/exists") throw;
        const std::string& path = error.diagnostic().place.file;
        if (writers_.contains(path)) failOutputClash(*writers_[path], task, path);
        fail("output/exists", {path}, "the file is already there, and no build wrote it", "--force replaces it");
    }
    for (const std::string& path : outputs.published()) noteWriter(task, path);
}

Record TaskRunner::recordOf(const Task& task, const Expectation& expected, Job& job, int64_t start) {
    Record record{{}, task.key, expected.tool, expected.options};
    record.diagnostics = job.diagnostics.items();
    for (const Diagnostic& diagnostic : record.diagnostics) {
        // A side output that a person has taken over must be written again once they delete it.
        if (diagnostic.code == "output/kept") job.inputs.noteFile(diagnostic.place.file);
    }
    for (const auto* paths : {&job.inputs.files(), &job.inputs.missing()}) {
        for (const std::string& path : *paths) record.inputs.push_back({path, digests_.asReadSince(path, start)});
    }
    for (const auto& [question, answer] : job.inputs.lookups()) record.lookups.push_back({question, answer});
    for (const std::string& path : job.outputs.published()) record.outputs.push_back({path, digests_.ofOutput(path)});
    return decodeRecord(encodeRecord(record));
}

std::optional<Cache::Hit> TaskRunner::findInCache(const Task& task, const Expectation& expected) {
    std::optional<Cache::Hit> hit = cache_ ? cache_->find(task.key, task.input, expected) : std::nullopt;
    if (!hit) return std::nullopt;
    for (const Fact& output : hit->record.outputs) {
        checkOutputPath(task, output.subject, outputPath_);
        // Only the job knows which of its outputs people may take over.
        if (output_.wasEdited(output.subject, digests_)) return std::nullopt;
    }
    return hit;
}

void TaskRunner::storeInCache(const Record& record, const Task& task) try {
    cache_->store(record, task.input);
} catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    if (cacheWarning_) return;
    cacheWarning_ = {Severity::Warning, "build/cache-unwritable", error.diagnostic().place, error.diagnostic().message};
}

TaskResult TaskRunner::run(const Task& task, const Expectation& expected) {
    const int64_t start = os::nowNanoseconds();
    std::optional<Cache::Hit> hit;
    Job job;
    const bool succeeded = job.run(task.input, [&] {
        hit = findInCache(task, expected);
        if (!hit) task.rule->recipe.run(job, task.input, task.output);
        for (size_t index = 0; hit && index < hit->outputs.size(); ++index) {
            job.outputs.write(std::string(hit->record.outputs[index].subject), hit->outputs[index].bytes());
        }
        if (!job.diagnostics.hasErrors()) publish(task, job.outputs);
    });
    if (!succeeded) {
        const std::lock_guard lock(mutex_);
        for (const auto* paths : {&job.inputs.files(), &job.inputs.missing()}) {
            inputsOfFailures_.insert(inputsOfFailures_.end(), paths->begin(), paths->end());
        }
        return {Outcome::Failed, nullptr, job.diagnostics.items()};
    }

    const auto record = std::make_shared<const Record>(hit ? hit->record : recordOf(task, expected, job, start));
    for (const Fact& output : record->outputs) {
        output_.noteWritten(output.subject, hit ? digests_.ofOutput(output.subject) : output.value);
    }
    if (cache_ && !hit) storeInCache(*record, task);
    return {hit ? Outcome::Restored : Outcome::Built, record};
}

}  // namespace ogrecook::project
