#include "converters/jobs/batch.h"

#include <atomic>
#include <utility>

#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

struct Turn {
    const std::vector<Job>& jobs;
    const std::vector<std::atomic<bool>>& finished;
    size_t index;
};

thread_local const Turn* currentTurn = nullptr;

}  // namespace

std::vector<Job> runBatch(const std::vector<std::string>& subjects, const std::function<void(size_t, Job&)>& work,
                          const Progress& progress) {
    std::vector<Job> jobs(subjects.size());
    std::vector<std::atomic<bool>> finished(subjects.size());
    std::atomic<size_t> done = 0;
    parallelFor(jobs.size(), [&](size_t index) {
        const Turn turn{jobs, finished, index};
        const Turn* outer = std::exchange(currentTurn, &turn);
        jobs[index].run(subjects[index], [&] { work(index, jobs[index]); });
        currentTurn = outer;
        finished[index] = true;
        finished[index].notify_all();
        if (progress) progress(++done, jobs.size(), subjects[index]);
    });
    return jobs;
}

std::span<const Job> awaitEarlierJobs() {
    if (currentTurn == nullptr) return {};
    // Jobs start in order, so each of these is running or done.
    for (size_t index = 0; index < currentTurn->index; ++index) currentTurn->finished[index].wait(false);
    return std::span(currentTurn->jobs).first(currentTurn->index);
}

}  // namespace ogrecook
