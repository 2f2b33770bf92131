#include "project/init.h"

#include "cli/command.h"
#include "cli/project_folder.h"
#include "project/file/project.h"
#include "project/schema.h"

namespace ogrecook {

Command initCommand() {
    struct State {
        EngineVersion engine;
        bool force = false;
        bool schema = false;
    };
    const auto state = std::make_shared<State>();
    Command command{.name = "init",
                    .summary = "Write an ogrecook.toml for a folder of media",
                    .operands = "[DIR]",
                    .fewestOperands = 0,
                    .examples = {"ogrecook init media --ogre 1.12", "ogrecook init --schema > ogrecook.schema.json"}};
    command.options.value("--ogre", "VERSION", state->engine, "The engine that the assets are for (default: 14)");
    command.options.flag("--force", state->force, "Replace the project file that is there");
    command.options.flag("--schema", state->schema, "Print the project file's JSON Schema instead");
    command.run = [state](const std::vector<std::string>& operands, Console& console) {
        if (state->schema) {
            console.print(toJson(project::projectSchema()));
            return Fault::None;
        }
        const ProjectFolder folder(operands);
        folder.enter();
        const std::string file(project::kProjectFileName);
        const Diagnostics diagnostics = folder.run([&](Job& job) {
            if (!state->force && job.exists(file)) {
                fail("output/exists", {file}, "there is a project file already", "--force replaces it");
            }
            job.outputs.write(file, asBytes(project::proposeProjectFile(state->engine)));
        });
        if (!diagnostics.hasErrors())
            console.status(fmt::format("wrote {}; `ogrecook build` comes next", folder.outside(file)));
        return console.finish(diagnostics, Value::object({{"file", folder.outside(file)}}));
    };
    return command;
}

}  // namespace ogrecook
