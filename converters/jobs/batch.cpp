#include "converters/jobs/batch.h"

#include <atomic>

#include "formats/base/parallel.h"

namespace ogrecook {

std::vector<Job> runBatch(const std::vector<std::string>& subjects, const std::function<void(size_t, Job&)>& work,
                          const Progress& progress) {
    std::vector<Job> jobs(subjects.size());
    std::atomic<size_t> done = 0;
    parallelFor(jobs.size(), [&](size_t index) {
        jobs[index].run(subjects[index], [&] { work(index, jobs[index]); });
        if (progress) progress(++done, jobs.size(), subjects[index]);
    });
    return jobs;
}

}  // namespace ogrecook
