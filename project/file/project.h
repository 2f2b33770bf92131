#pragma once

// ogrecook.toml. Its paths are relative to its folder, which `build` and `verify` make the current one.

#include "project/file/glob.h"
#include "project/file/golden_case.h"
#include "project/file/recipe.h"

namespace ogrecook::project {

inline constexpr std::string_view kProjectFileName = "ogrecook.toml";
inline constexpr uint32_t kProjectFormatVersion = 1;

// The keys before the first table.
struct Header {
    uint32_t version = kProjectFormatVersion;
    EngineVersion engine;
    std::vector<std::string> resources;
    std::string output = "build";
};

// The keys of a [[convert]] or [[cook]] table that are not options of its command.
struct RulePaths {
    std::vector<Glob> inputs;
    std::vector<Glob> excluded;
    std::string output = "{dir}/";  // within the output folder
};

struct Rule {
    Phase phase = Phase::Convert;
    Place place;
    RulePaths paths;  // unused by `check`
    Recipe recipe;
    std::string optionsText;  // equal for rules whose recipes were given equal options
};

struct Project {
    Header header;
    std::vector<Rule> rules;
    std::vector<GoldenCase> goldens;
};

void addHeaderKeys(OptionList& list, Header& header);
// An input that starts with "{output}/" is bound to `outputFolder`.
void addRuleKeys(OptionList& list, RulePaths& paths, const std::string& outputFolder);

// `outputFolder`, unless empty, stands in for the file's own. Throws at the first mistake.
Project parseProject(std::string_view text, const std::string& outputFolder = {});
// Reads the project file of the current folder.
Project loadProject(const std::string& outputFolder = {});

// Whether a tidy path lies below a tidy folder.
bool isBelow(std::string_view path, std::string_view folder);

}  // namespace ogrecook::project
