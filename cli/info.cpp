#include "converters/jobs/info.h"

#include "cli/command.h"
#include "cli/facts_text.h"
#include "converters/jobs/batch.h"

namespace ogrecook {
namespace {

Fault describeAll(const std::vector<std::string>& inputs, const std::vector<std::string>& searchPaths,
                  Console& console) {
    std::vector<Value> facts(inputs.size());
    const std::vector<Job> jobs =
        runBatch(inputs, [&](size_t i, Job& job) { facts[i] = runInfo(job, inputs[i], searchPaths); });
    Diagnostics diagnostics;
    for (const Job& job : jobs) diagnostics.append(job.diagnostics);
    std::erase_if(facts, [](const Value& each) { return each.isNull(); });
    for (size_t i = 0; !console.json && i < facts.size(); ++i) console.print((i > 0 ? "\n" : "") + factsText(facts[i]));
    if (inputs.size() > 1) return console.finish(diagnostics, Value::object({{"files", Value::arrayOf(facts)}}));
    return console.finish(diagnostics, facts.empty() ? Value() : facts.front());
}

}  // namespace

Command infoCommand() {
    const auto searchPaths = std::make_shared<std::vector<std::string>>();
    Command command{.name = "info",
                    .summary = "Say what a model, skeleton, map, image or pack holds",
                    .operands = "FILE...",
                    .mostOperands = Command::kAnyNumber,
                    .examples = {"ogrecook info hero.mesh", "ogrecook info level.pack --format json"},
                    .run = [searchPaths](const auto& operands, Console& console) {
                        return describeAll(operands, *searchPaths, console);
                    }};
    command.options.list("-I,--include", "PATH", *searchPaths, "Where else to find the file and what it refers to")
        .path();
    return command;
}

}  // namespace ogrecook
