#include "converters/jobs/cook.h"

#include "cli/command.h"
#include "cli/run_jobs.h"

namespace ogrecook {
namespace {

struct CookArguments {
    std::string output;
    CookOptions options;
};

Fault cookAll(const std::vector<std::string>& operands, const CookArguments& arguments, Console& console) {
    const std::vector<Cooking> plan = planCookings(operands, arguments.output, arguments.options);
    std::vector<std::string> inputs;
    inputs.reserve(plan.size());
    for (const Cooking& each : plan) inputs.push_back(each.input);
    const auto cookOne = [&](size_t index, Job& job) {
        runCook(job, plan[index].input, plan[index].output, plan[index].options);
    };
    return runAndReport(inputs, cookOne, "cooked", console);
}

}  // namespace

Command cookCommand() {
    const auto arguments = std::make_shared<CookArguments>();
    Command command{
        .name = "cook",
        .summary = "Cook a model, scene, map, terrain or script, with all it refers to, into a pack",
        .operands = "IN...",
        .mostOperands = Command::kAnyNumber,
        .examples = {"ogrecook cook hero.mesh -I media -o hero.pack",
                     "ogrecook cook level.scene -I resources.cfg --texture-format bc --compress",
                     "ogrecook cook maps/q3dm6ish.bsp -I baseoa -o map.pack",
                     "ogrecook cook fx.particle --name Examples/Rain -o rain.pack",
                     "ogrecook cook props/*.3ds -o packs/"},
        .run = [arguments](const auto& operands, Console& console) { return cookAll(operands, *arguments, console); }};
    command.options.value("-o,--output", "FILE|DIR/", arguments->output, "The pack (default: beside the input)").path();
    addCookOptions(command.options, arguments->options);
    return command;
}

}  // namespace ogrecook
