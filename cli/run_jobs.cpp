#include "cli/run_jobs.h"

#include "converters/jobs/batch.h"
#include "formats/archive/location.h"
#include "formats/base/text.h"

namespace ogrecook {

Fault runAndReport(const std::vector<std::string>& inputs, const std::function<void(size_t, Job&)>& work,
                   std::string_view verb, Console& console) {
    const SharedLocations shared;
    const std::vector<Job> jobs = runBatch(
        inputs, work, [&](size_t done, size_t total, std::string_view input) { console.progress(done, total, input); });

    Diagnostics diagnostics;
    Value results = Value::array();
    size_t failed = 0;
    for (size_t index = 0; index < jobs.size(); ++index) {
        const std::vector<std::string>& outputs = jobs[index].outputs.published();
        const bool succeeded = !jobs[index].diagnostics.hasErrors();
        diagnostics.append(jobs[index].diagnostics);
        results.push(
            Value::object({{"input", inputs[index]}, {"ok", succeeded}, {"outputs", Value::arrayOf(outputs)}}));
        if (succeeded) console.status(fmt::format("{} -> {}", inputs[index], join(outputs, ", ")));
        failed += succeeded ? 0 : 1;
    }
    const Fault fault = console.finish(diagnostics, Value::object({{"results", results}}));
    if (jobs.size() > 1) console.status(fmt::format("{} {}, {} failed", jobs.size() - failed, verb, failed));
    return fault;
}

}  // namespace ogrecook
