#include "cli/command.h"
#include "converters/jobs/batch.h"
#include "converters/jobs/convert_plan.h"
#include "formats/archive/location.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

struct ConvertArguments {
    std::string output;
    ConvertOptions options;
};

Fault convertAll(const std::vector<std::string>& operands, const ConvertArguments& arguments, Console& console) {
    const std::vector<Conversion> plan = planConversions(operands, arguments.output, arguments.options);
    std::vector<std::string> inputs;
    inputs.reserve(plan.size());
    for (const Conversion& each : plan) inputs.push_back(each.input);

    const SharedLocations shared;
    const std::vector<Job> jobs = runBatch(
        inputs,
        [&](size_t index, Job& job) {
            if (plan[index].clash) throw Error(*plan[index].clash);
            runConvert(job, plan[index].input, plan[index].output, arguments.options);
        },
        [&](size_t done, size_t total, std::string_view input) { console.progress(done, total, input); });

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
    if (jobs.size() > 1) console.status(fmt::format("{} converted, {} failed", jobs.size() - failed, failed));
    return fault;
}

}  // namespace

Command convertCommand() {
    const auto arguments = std::make_shared<ConvertArguments>();
    Command command{
        .name = "convert",
        .summary = "Convert models: .mesh, .skeleton, OGRE XML, 3DS, Milkshape, glTF, FBX, OBJ and more",
        .operands = "IN...",
        .mostOperands = Command::kAnyNumber,
        .examples = {"ogrecook convert hero.ms3d --clip Walk=1-30 -o out/hero.mesh", "ogrecook convert hero.mesh.xml",
                     "ogrecook convert hero.mesh --ogre 1.7 -o old/", "ogrecook convert models/ -o out/ --optimize",
                     "ogrecook convert hero.mesh -o hero.glb"},
        .run = [arguments](const auto& operands, Console& console) {
            return convertAll(operands, *arguments, console);
        }};
    command.options.value("-o,--output", "FILE|DIR/", arguments->output, "The output (default: beside the input)")
        .path();
    addConvertOptions(command.options, arguments->options);
    return command;
}

}  // namespace ogrecook
