#include "project/file/project.h"

#include <algorithm>
#include <map>

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "project/file/toml_tables.h"

namespace ogrecook::project {
namespace {

constexpr std::string_view kOutputPlaceholder = "{output}";
constexpr std::string_view kTableNames[] = {"convert", "check", "cook", "verify", "golden"};

Header readHeader(const Table& table, const std::string& outputFolder) {
    Header header;
    OptionList keys;
    addHeaderKeys(keys, header);
    applySettings(table.settings, keys, "the top level", kTableNames);
    if (!outputFolder.empty()) header.output = tidyPath(outputFolder);
    if (absolutePath("./").starts_with(absolutePath(header.output + '/'))) {
        fail("project/bad-value", table.place, fmt::format("the output folder '{}' holds the project", header.output),
             "give the outputs a folder of their own, such as \"build\"");
    }
    return header;
}

// What the whole project says to each job, around what its own table says: that overrides the engine version, and
// its search paths come first.
Settings withProjectSettings(Settings own, const Header& header, Phase phase, const OptionList& options) {
    if (options.find("ogre") != nullptr) own.insert(own.begin(), {"ogre", {toString(header.engine)}});
    if (phase != Phase::Convert) own.push_back({"include", {header.output}});
    own.push_back({"include", header.resources});
    const auto namesPaths = [](const Setting& setting) { return setting.key == "paths"; };
    if (phase == Phase::Check && std::none_of(own.begin(), own.end(), namesPaths)) {
        own.push_back({"paths", header.resources.empty() ? std::vector<std::string>{"."} : header.resources});
    }
    return own;
}

Rule readRule(const Table& table, Phase phase, const Header& header) {
    Rule rule{phase, table.place, {}, makeRecipe(phase)};
    OptionList pathKeys;
    if (phase != Phase::Check) addRuleKeys(pathKeys, rule.paths, header.output);
    const Settings settings =
        withProjectSettings(applyKnownSettings(table.settings, pathKeys), header, phase, rule.recipe.options);
    applySettings(settings, rule.recipe.options, fmt::format("a {} table", table.name), keysOf(pathKeys));
    if (phase != Phase::Check && rule.paths.inputs.empty()) {
        fail("project/missing-key", table.place, fmt::format("this {} table has no input", table.name),
             "add a line such as: input = \"models/**/*.3ds\"");
    }
    for (const Setting& setting : settings) {
        for (const std::string& value : setting.values)
            rule.optionsText += fmt::format("{}={}{}", setting.key, value, '\0');
    }
    return rule;
}

std::vector<GoldenCase> readGoldens(const std::vector<Table>& tables) {
    Settings defaults;
    for (const Table& table : tables) {
        if (table.name == "verify") defaults.insert(defaults.end(), table.settings.begin(), table.settings.end());
    }
    checkGoldenDefaults(defaults);
    std::vector<GoldenCase> goldens;
    std::map<std::string, uint32_t> lineOfName;
    for (const Table& table : tables) {
        if (table.name != "golden") continue;
        const GoldenCase& golden = goldens.emplace_back(readGoldenCase(table.settings, defaults, table.place));
        // Names become file names, on disks that may ignore letter case.
        const auto [earlier, isNew] = lineOfName.emplace(toLower(golden.name), table.place.line);
        if (!isNew) {
            fail("project/duplicate-name", table.place,
                 fmt::format("the golden case at line {} is called '{}' too", earlier->second, golden.name),
                 "give each a name of its own");
        }
    }
    return goldens;
}

void checkOutputPattern(std::string_view pattern) {
    for (size_t brace = pattern.find('{'); brace != std::string_view::npos; brace = pattern.find('{', brace + 1)) {
        const std::string_view rest = pattern.substr(brace);
        if (!rest.starts_with("{dir}") && !rest.starts_with("{stem}") && !rest.starts_with("{name}")) {
            failUsage(fmt::format("'{}' has a placeholder other than {{dir}}, {{stem}} and {{name}}", pattern));
        }
    }
}

}  // namespace

void addHeaderKeys(OptionList& list, Header& header) {
    const auto setVersion = [&header](std::string_view text) {
        parseOptionValue(text, header.version);
        if (header.version > kProjectFormatVersion) {
            failUsage(fmt::format("this ogrecook reads project files up to version {}", kProjectFormatVersion),
                      "install a newer one");
        }
    };
    list.custom("--version", "N", setVersion, "The version of this file's format: 1");
    list.value("--ogre", "VERSION", header.engine, "The engine that the assets are for (default: 14)");
    list.list("--resources", "PATH", header.resources, "Folders, archives and resources.cfg files, as for -I").path();
    list.value("--output", "DIR", header.output, "The folder that is built (default: build)").path();
}

void addRuleKeys(OptionList& list, RulePaths& paths, const std::string& outputFolder) {
    const auto addTo = [outputFolder](std::vector<Glob>& globs) {
        return [&globs, outputFolder](std::string_view text) {
            const bool isBuilt = text.starts_with(kOutputPlaceholder);
            globs.emplace_back(isBuilt ? outputFolder + std::string(text.substr(kOutputPlaceholder.size()))
                                       : std::string(text));
        };
    };
    const auto setOutput = [&paths](std::string_view text) {
        checkOutputPattern(text);
        paths.output = text;
        std::replace(paths.output.begin(), paths.output.end(), '\\', '/');
    };
    list.custom("--input", "GLOB", addTo(paths.inputs), "The sources; {output}/ leads to converted files")
        .repeated()
        .path();
    list.custom("--exclude", "GLOB", addTo(paths.excluded), "Sources to leave out").repeated().path();
    list.custom("--output", "PATH", setOutput,
                "A file, or a folder ending in a slash, within the output folder; {dir}, {stem} and {name} stand for "
                "parts of the source's path (default: {dir}/)");
}

Project parseProject(std::string_view text, const std::string& outputFolder) {
    const std::vector<Table> tables = parseTables(text, std::string(kProjectFileName));
    Project project{readHeader(tables.front(), outputFolder)};
    for (const Table& table : std::span(tables).subspan(1)) {
        if (std::find(std::begin(kTableNames), std::end(kTableNames), table.name) == std::end(kTableNames)) {
            const std::string hint = didYouMean(table.name, kTableNames);
            fail("project/unknown-key", table.place, fmt::format("there is no table '{}'", table.name),
                 hint.empty() ? "the tables are " + join(kTableNames, ", ") : hint);
        }
        for (const Phase phase : kPhases) {
            if (table.name == toString(phase)) project.rules.push_back(readRule(table, phase, project.header));
        }
    }
    project.goldens = readGoldens(tables);
    if (project.rules.empty() && project.goldens.empty()) {
        fail("project/missing-key", tables.front().place, "there is no convert, check, cook or golden table");
    }
    return project;
}

Project loadProject(const std::string& outputFolder) {
    const std::string file(kProjectFileName);
    if (!isFile(file)) fail("file/not-found", {file}, "there is no project file", "`ogrecook init` writes one");
    return parseProject(os::readFile(file).text(), outputFolder);
}

bool isBelow(std::string_view path, std::string_view folder) {
    return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

}  // namespace ogrecook::project
