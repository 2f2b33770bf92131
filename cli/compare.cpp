#include "converters/jobs/compare.h"

#include "cli/command.h"

namespace ogrecook {

Command compareCommand() {
    struct State {
        CompareOptions options;
        std::string difference;
    };
    const auto state = std::make_shared<State>();
    Command command{.name = "compare",
                    .summary = "Judge whether two images show the same thing",
                    .operands = "EXPECTED ACTUAL",
                    .fewestOperands = 2,
                    .mostOperands = 2,
                    .examples = {"ogrecook compare golden.png shot.png -o difference.png",
                                 "ogrecook compare golden.png shot.png --threshold 16 --max-percent 2 --radius 1"}};
    command.options.value("-o,--output", "FILE.png", state->difference, "Write an image that shows the differences");
    addCompareOptions(command.options, state->options);
    command.run = [state](const std::vector<std::string>& images, Console& console) {
        Job job;
        Judgement judgement;
        const auto compare = [&] {
            judgement = compareFiles(job, images[0], images[1], state->options, state->difference);
        };
        if (!job.run(images[1], compare)) return console.finish(job.diagnostics);
        if (judgement.passed()) {
            console.status("passed: " + judgement.summary);
        } else {
            job.diagnostics.error("compare/different", {images[1]}, judgement.summary);
        }
        return console.finish(job.diagnostics, describeJudgement(judgement));
    };
    return command;
}

}  // namespace ogrecook
