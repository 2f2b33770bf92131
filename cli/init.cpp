#include "project/init.h"

#include "cli/command.h"
#include "cli/project_folder.h"
#include "formats/base/text.h"
#include "project/file/project.h"
#include "project/schema.h"

namespace ogrecook {

Command initCommand() {
    struct State {
        project::InitOptions options;
        bool schema = false;
    };
    const auto state = std::make_shared<State>();
    Command command{.name = "init",
                    .summary = "Write an ogrecook.toml for a folder of media",
                    .operands = "[DIR]",
                    .fewestOperands = 0,
                    .examples = {"ogrecook init media --ogre 1.12", "ogrecook init --accept",
                                 "ogrecook init --schema > ogrecook.schema.json"}};
    command.options.value("--ogre", "VERSION", state->options.engine,
                          "The engine that the assets are for (default: 14)");
    command.options.flag("--accept", state->options.accept,
                         "Accept today's errors and missing files, so that only new ones fail");
    command.options.flag("--force", state->options.force, "Replace the project file that is there");
    command.options.flag("--schema", state->schema, "Print the project file's JSON Schema instead");
    command.run = [state](const std::vector<std::string>& operands, Console& console) {
        if (state->schema) {
            console.print(toJson(project::projectSchema()));
            return Fault::None;
        }
        const ProjectFolder folder(operands);
        folder.enter();
        const std::string file(project::kProjectFileName);
        project::InitResult result;
        const Diagnostics diagnostics = folder.run([&](Job& job) { result = initialise(job, state->options); });
        if (!diagnostics.hasErrors()) {
            const std::string next =
                state->options.accept
                    ? fmt::format("and accepted {}; next: ogrecook build", counted(result.accepted, "finding"))
                    : fmt::format("for OGRE {0}; next, in its folder: ogrecook check . --ogre {0} --fix",
                                  toString(result.engine));
            console.status(fmt::format("wrote {} {}", folder.outside(file), next));
        }
        return console.finish(diagnostics, Value::object({{"file", folder.outside(file)}}));
    };
    return command;
}

}  // namespace ogrecook
