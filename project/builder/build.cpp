#include "project/builder/build.h"

#include <algorithm>
#include <utility>

#include "formats/archive/location.h"
#include "formats/base/hash.h"
#include "formats/base/parallel.h"
#include "project/builder/state.h"
#include "project/builder/task_runner.h"

namespace ogrecook::project {
namespace {

// How often a long build saves what it knows, so that a kill loses little.
constexpr int64_t kCheckpointInterval = 3'000'000'000;
// Tasks or files that a thread takes at a time when it only checks them.
constexpr size_t kCheckGrain = 64;

// A task of this build, and what became of it.
struct Step {
    Task task;
    Expectation expected;
    std::string reason;  // why it is out of date; empty if it is not
    TaskResult result;
};

class Builder {
public:
    Builder(const Project& project, const BuildOptions& options, Diagnostics& diagnostics)
        : project_(project),
          options_(options),
          diagnostics_(diagnostics),
          output_(options.dryRun ? nullptr : std::make_unique<OutputFolder>(project.header.output, options.onWait)),
          state_(project.header.output) {}

    BuildReport run() {
        if (output_ && (output_->wasInterrupted() || !state_.wasFound())) beginWork();
        bool complete = true;
        Job guard;  // so that what was built is saved whatever goes wrong
        const bool unhindered = guard.run(kProjectFileName, [&] {
            for (const Phase phase : kPhases) {
                complete = complete && (runPhase(phase) || options_.keepGoing);
            }
        });
        diagnostics_.append(guard.diagnostics);
        finish(complete && unhindered);
        return std::move(report_);
    }

private:
    std::vector<Step>& stepsOf(Phase phase) { return steps_[static_cast<size_t>(phase)]; }

    // Returns whether no task failed.
    bool runPhase(Phase phase) {
        plan(phase);
        std::vector<Step>& steps = stepsOf(phase);
        PhaseState& known = state_.of(phase);
        forgetUnplanned(known, steps);
        // Folders that appeared only after the search had looked would make the next build ask every lookup again.
        for (const Step& step : steps) {
            if (output_ && !step.result.record) output_->makeFolderFor(step.task.output);
        }

        const SharedLocations locations;
        const bool lookupsHold = known.evidence && allHold(*known.evidence);
        const std::vector<Step*> stale = findStale(steps, lookupsHold);
        if (!stale.empty() || !lookupsHold) {
            std::vector<Fact> evidence = lookupsHold ? std::move(*known.evidence) : std::vector<Fact>();
            known.evidence.reset();
            mustSave_ = true;
            if (!stale.empty() && output_) runSteps(stale, known);
            // The earlier record of a task that failed was not held against what has been seen now.
            const auto hasResult = [](const Step* step) { return step->result.succeeded(); };
            if (std::all_of(stale.begin(), stale.end(), hasResult))
                known.evidence = merged(evidence, locations.evidence());
        }
        if (working_) removeOrphans();
        return reportSteps(steps);
    }

    void plan(Phase phase) {
        std::vector<std::string_view> built;
        for (const auto& [task, record] : state_.of(Phase::Convert).records) {
            for (const Fact& output : record->outputs) built.push_back(output.subject);
        }
        if (options_.dryRun) {
            for (const Step& step : stepsOf(Phase::Convert)) built.emplace_back(step.task.output);
        }
        std::vector<Task> tasks = planPhase(project_, phase, built, diagnostics_);
        const std::string_view tool = state_.digests().of(os::executablePath());
        std::vector<Step>& steps = stepsOf(phase);
        steps.reserve(tasks.size());
        std::string_view options;
        for (Task& task : tasks) {
            if (steps.empty() || steps.back().task.rule != task.rule) {
                options = state_.keep(contentDigest(asBytes(std::string(toString(phase)) + task.rule->optionsText)));
            }
            steps.push_back({std::move(task), {tool, options}});
        }
    }

    static std::span<const Fact> outputsOf(const Step& step) {
        return step.result.record ? std::span(step.result.record->outputs) : std::span<const Fact>();
    }

    // Hands each step its earlier record, and drops the records that are left.
    void forgetUnplanned(PhaseState& known, std::vector<Step>& steps) {
        size_t found = 0;
        for (Step& step : steps) {
            const auto record = known.records.find(step.task.key);
            if (record == known.records.end()) continue;
            step.result.record = record->second;
            ++found;
        }
        if (found == known.records.size()) return;
        auto unplanned = std::exchange(known.records, {});
        for (const Step& step : steps) {
            if (step.result.record) known.records.insert(unplanned.extract(step.task.key));
        }
        if (output_) return beginWork();
        for (const auto& [task, record] : unplanned) {
            for (const Fact& output : record->outputs) report_.removed.emplace_back(output.subject);
        }
        std::sort(report_.removed.begin(), report_.removed.end());
    }

    bool allHold(const std::vector<Fact>& facts) {
        std::atomic<bool> hold = true;
        parallelRanges(facts.size(), kCheckGrain, [&](size_t begin, size_t end) {
            for (const Fact& fact : std::span(facts).subspan(begin, end - begin)) {
                if (!state_.digests().holds(fact)) hold = false;
            }
        });
        return hold;
    }

    std::vector<Step*> findStale(std::vector<Step>& steps, bool lookupsHold) {
        parallelRanges(steps.size(), kCheckGrain, [&](size_t begin, size_t end) {
            for (Step& step : std::span(steps).subspan(begin, end - begin)) {
                const Record* record = step.result.record.get();
                step.expected.lookupsHold = lookupsHold;
                step.reason =
                    record != nullptr ? whyResultDiffers(*record, step.expected, state_.digests()) : "it is new";
                if (step.reason.empty()) step.reason = whyOutputsDiffer(*record, state_.digests());
                if (step.reason.empty()) step.result.outcome = Outcome::UpToDate;
            }
        });
        std::vector<Step*> stale;
        for (Step& step : steps) {
            if (step.reason.empty()) continue;
            stale.push_back(&step);
            if (output_) continue;
            for (const Fact& output : outputsOf(step)) state_.digests().assumeChanged(output.subject);
        }
        return stale;
    }

    void runSteps(const std::vector<Step*>& stale, PhaseState& known) {
        beginWork();
        state_.digests().beginJobs();
        TaskRunner runner(project_.header.output, *output_, state_.digests(), options_);
        for (const std::vector<Step>& steps : steps_) {
            for (const Step& step : steps) {
                if (!step.result.succeeded()) continue;
                for (const Fact& output : outputsOf(step)) runner.noteWriter(step.task, output.subject);
            }
        }
        std::atomic<bool> stopped = false;
        std::mutex mutex;
        size_t done = 0;
        parallelFor(stale.size(), [&](size_t index) {
            if (stopped) return;
            Step& step = *stale[index];
            step.result = runner.run(step.task, step.expected);
            if (step.result.outcome == Outcome::Failed && !options_.keepGoing) stopped = true;
            const std::lock_guard lock(mutex);
            remember(step, known);
            if (options_.progress) options_.progress(++done, stale.size(), step.task.label());
        });
        if (runner.cacheWarning()) diagnostics_.add(*runner.cacheWarning());
        const std::vector<std::string>& inputs = runner.inputsOfFailures();
        report_.dependencies.insert(report_.dependencies.end(), inputs.begin(), inputs.end());
    }

    // A task that failed keeps its earlier record, as it keeps its earlier outputs.
    void remember(const Step& step, PhaseState& known) {
        if (!step.result.record) return;
        known.records.erase(step.task.key);
        known.records.emplace(step.result.record->task, step.result.record);
        if (os::nowNanoseconds() < nextCheckpoint_) return;
        state_.save(false);
        nextCheckpoint_ = os::nowNanoseconds() + kCheckpointInterval;
    }

    std::vector<Fact> merged(std::vector<Fact> facts, const Evidence& more) {
        for (const auto& [path, digest] : more) facts.push_back({state_.keep(path), state_.keep(digest)});
        std::sort(facts.begin(), facts.end());
        facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
        return facts;
    }

    void beginWork() {
        output_->beginWork();
        working_ = mustSave_ = true;
    }

    // After each phase, so that the next does not find the output of a source that is gone.
    void removeOrphans() {
        std::unordered_set<std::string_view> wanted;
        for (const Phase phase : kPhases) {
            for (const auto& [task, record] : state_.of(phase).records) {
                for (const Fact& output : record->outputs) wanted.insert(output.subject);
            }
        }
        const std::vector<std::string> removed = output_->removeAllBut(wanted, state_.digests(), diagnostics_);
        report_.removed.insert(report_.removed.end(), removed.begin(), removed.end());
        state_.digests().lookAgain();
    }

    bool reportSteps(const std::vector<Step>& steps) {
        bool succeeded = true;
        for (const Step& step : steps) {
            const auto& [outcome, record, failure] = step.result;
            for (const Diagnostic& diagnostic : step.result.succeeded() ? record->diagnostics : failure) {
                diagnostics_.add(diagnostic);
            }
            succeeded = succeeded && outcome != Outcome::Failed;
            if (outcome == Outcome::UpToDate) {
                ++report_.upToDate;
                continue;
            }
            TaskReport& task =
                report_.tasks.emplace_back(TaskReport{step.task.rule->phase, step.task.input, outcome, step.reason});
            for (const Fact& output : outputsOf(step)) task.outputs.emplace_back(output.subject);
        }
        return succeeded;
    }

    void finish(bool complete) {
        if (options_.listDependencies) {
            for (std::string& path : state_.digests().paths()) report_.dependencies.push_back(std::move(path));
        }
        if (!output_ || !(mustSave_ || state_.digests().hasNews())) return;
        state_.save(complete);
        output_->endWork();
    }

    const Project& project_;
    const BuildOptions& options_;
    Diagnostics& diagnostics_;
    std::unique_ptr<OutputFolder> output_;  // null in a dry run; locked before the state is read
    BuildState state_;
    std::array<std::vector<Step>, kPhases.size()> steps_;
    BuildReport report_;
    bool working_ = false;
    bool mustSave_ = false;
    int64_t nextCheckpoint_ = os::nowNanoseconds() + kCheckpointInterval;
};

}  // namespace

size_t BuildReport::count(Outcome outcome) const {
    const auto hasOutcome = [&](const TaskReport& task) { return task.outcome == outcome; };
    return outcome == Outcome::UpToDate ? upToDate : std::count_if(tasks.begin(), tasks.end(), hasOutcome);
}

BuildReport build(const Project& project, const BuildOptions& options, Diagnostics& diagnostics) {
    return Builder(project, options, diagnostics).run();
}

}  // namespace ogrecook::project
