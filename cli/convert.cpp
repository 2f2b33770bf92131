#include "cli/command.h"
#include "cli/run_jobs.h"
#include "converters/jobs/convert_plan.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

struct ConvertArguments {
    std::string output;
    ConvertOptions options;
};

Fault convertAll(const std::vector<std::string>& operands, ConvertArguments& arguments, Console& console) {
    checkLodOptions(arguments.options.condition.lod);
    const std::vector<Conversion> plan = planConversions(operands, arguments.output, arguments.options);
    std::vector<std::string> inputs;
    inputs.reserve(plan.size());
    for (const Conversion& each : plan) inputs.push_back(each.input);
    for (const std::string& input : inputs) arguments.options.batchInputs.insert(absolutePath(input));

    const auto convertOne = [&](size_t index, Job& job) {
        if (plan[index].clash) throw Error(*plan[index].clash);
        runConvert(job, plan[index].input, plan[index].output, arguments.options);
    };
    return runAndReport(inputs, convertOne, "converted", console);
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
