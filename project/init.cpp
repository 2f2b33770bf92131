#include "project/init.h"

#include <algorithm>

#include "converters/jobs/check.h"
#include "converters/jobs/convert_plan.h"
#include "converters/jobs/input.h"
#include "converters/jobs/load_model.h"
#include "formats/archive/location.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/terrain/terrain_config.h"
#include "project/file/project.h"

namespace ogrecook::project {
namespace {

// Where one model is there in several forms, the first of these is taken.
constexpr std::string_view kModelSuffixes[] = {".mesh.xml", ".ms3d", ".gltf", ".glb", ".fbx",
                                               ".dae",      ".3ds",  ".obj",  ".txt"};
constexpr size_t kMostProposedGoldens = 12;
constexpr std::string_view kBaselineName = "baseline.json";

std::string tomlString(std::string_view text) {
    std::string quoted = toJson(text);  // JSON's escapes are TOML's too
    quoted.pop_back();
    return quoted;
}

std::string listLine(std::string_view key, const std::vector<std::string>& items) {
    constexpr size_t kMostOnOneLine = 4;
    std::vector<std::string> quoted(items.size());
    std::transform(items.begin(), items.end(), quoted.begin(), tomlString);
    if (items.size() > kMostOnOneLine) return fmt::format("{} = [\n    {},\n]\n", key, join(quoted, ",\n    "));
    return items.empty() ? "" : fmt::format("{} = [{}]\n", key, join(quoted, ", "));
}

std::string withoutModelSuffix(std::string_view path) { return joinPath(folderOf(path), modelName(path)); }

std::string proposedResources() { return isFile("resources.cfg") ? "resources.cfg" : "."; }

// Old projects keep the settings of terrains long gone, and no placeholder can stand for a heightmap.
bool isWholeTerrain(const std::string& file) try {
    Job scratch;
    const Input input(scratch, file, {proposedResources()});
    const std::vector<ConfigSetting> settings = parseConfigFile(input.contents.text(), file, scratch.diagnostics);
    return terrain::describesTerrain(settings) &&
           input.resources.find(terrain::readTerrainConfig(settings, file, scratch.diagnostics).heightmap.name);
} catch (const Error&) {
    return false;
}

class Survey {
public:
    std::vector<std::string> filesEndingIn(std::string_view suffix) const {
        std::vector<std::string> files;
        for (const uint32_t index : folder_->endingIn(suffix)) files.push_back(folder_->paths()[index]);
        return files;
    }

    std::string convertTable() {
        std::set<std::string> taken;
        for (const std::string_view binary : {".mesh", ".skeleton"}) {
            for (const std::string& file : filesEndingIn(binary)) taken.insert(toLower(file));
        }
        std::vector<std::string> globs;
        std::vector<std::string> twins;
        const auto consider = [&](std::string_view suffix, std::string_view binary) {
            std::vector<std::string> excluded;
            const std::vector<std::string> files = filesEndingIn(suffix);
            for (const std::string& file : files) {
                const std::string made = withoutModelSuffix(file) + std::string(binary);
                const bool isModel = suffix != ".txt" || isModelInFolder(file);  // Milkshape's text, or a read-me
                (isModel && taken.insert(toLower(made)).second ? converted_ : excluded).push_back(file);
            }
            if (excluded.size() == files.size()) return;
            globs.push_back(fmt::format("**/*{}", suffix));
            twins.insert(twins.end(), excluded.begin(), excluded.end());
        };
        consider(".skeleton.xml", ".skeleton");
        converted_.clear();
        for (const std::string_view suffix : kModelSuffixes) consider(suffix, ".mesh");
        if (globs.empty()) return "\n# [[convert]]\n# input = \"models/**/*.{3ds,ms3d,gltf}\"\n# optimize = true\n";
        return "\n[[convert]]\n" + listLine("input", globs) +
               (twins.empty()
                    ? ""
                    : "# These are there in another form too, or are no models.\n" + listLine("exclude", twins)) +
               "# optimize = true\n";
    }

    // Call it after convertTable().
    std::string cookTable(bool accept) {
        std::vector<std::string> globs;
        for (const std::string_view suffix : {".scene", ".bsp", ".mesh"}) {
            const std::vector<std::string> files = filesEndingIn(suffix);
            if (!files.empty()) globs.push_back(fmt::format("**/*{}", suffix));
            cooked_.insert(cooked_.end(), files.begin(), files.end());
        }
        if (!converted_.empty()) globs.emplace_back("{output}/**/*.mesh");
        for (const std::string& file : converted_) cooked_.push_back(withoutModelSuffix(file) + ".mesh");
        for (const std::string& file : filesEndingIn(".cfg")) {
            if (!startsWithIgnoringCase(fileNameOf(file), "terrain") || !isWholeTerrain(file)) continue;
            globs.push_back(file);
            cooked_.push_back(file);
        }
        if (globs.empty()) return "\n# [[cook]]\n# input = \"scenes/*.scene\"\n";
        return "\n[[cook]]\n" + listLine("input", globs) + "output = \"packs/{dir}/{name}.pack\"\n" +
               (accept ? "" : "# ") + "allow-missing = true  # placeholders for what cannot be found\n";
    }

    // Call it after cookTable().
    std::string goldenTables() const {
        std::string text =
            "\n# `ogrecook verify --update` records these pictures; `ogrecook verify` checks them.\n"
            "[verify]\nsize = \"480x360\"\nper-backend = true  # since backends may differ in a few pixels\n";
        std::set<std::string> names;
        for (const std::string& file : cooked_) {
            if (names.size() == kMostProposedGoldens || !names.insert(toLower(stemOf(file))).second) continue;
            text += fmt::format("\n[[golden]]\nname = {}\npack = {}\n", tomlString(stemOf(file)),
                                tomlString("packs/" + file + ".pack"));
        }
        return text;
    }

private:
    std::shared_ptr<const Location> folder_ = Location::ofFolder("");
    std::vector<std::string> converted_;
    std::vector<std::string> cooked_;
};

std::string proposeProjectFile(EngineVersion engine, bool accept) {
    const bool isBuildTaken =
        os::fileStatus("build").kind != os::FileKind::Missing && !isFolder(joinPath("build", kBuildStateFolder));
    Survey survey;
    std::string text = fmt::format(
        "# For `ogrecook build`. A table takes its command's options as keys: see `ogrecook COMMAND --help`.\n"
        "version = {}\nogre = \"{}\"\nresources = [\"{}\"]\noutput = \"{}\"\n",
        kProjectFormatVersion, toString(engine), proposedResources(), isBuildTaken ? "ogrecook-build" : "build");
    text += survey.convertTable();
    text += fmt::format(
        "\n# Errors stop the build, but for those in the baseline. This writes it anew:\n"
        "#     ogrecook check {0} --ogre {1} --write-baseline {2}\n[check]\n{3}baseline = \"{2}\"\n",
        proposedResources(), toString(engine), kBaselineName, accept ? "" : "# ");
    text += survey.cookTable(accept);
    return text + survey.goldenTables();
}

size_t writeBaseline(Job& job, EngineVersion engine, IfExists ifExists) {
    Job checking;
    const std::string path(kBaselineName);
    const CheckResult result = checkPaths(checking, {proposedResources()}, {.engine = engine}, {.acceptInto = path});
    job.outputs.write(path, asBytes(result.newBaseline), ifExists);
    return result.inBaseline;
}

}  // namespace

InitResult initialise(Job& job, const InitOptions& options) {
    const std::string file(kProjectFileName);
    const SharedLocations listedOnce;
    InitResult result{options.engine.value_or(EngineVersion())};
    bool ownsBaseline = options.force;
    if (!options.force && job.exists(file)) {
        if (!options.accept) fail("output/exists", {file}, "there is a project file already", "--force replaces it");
        const EngineVersion written = loadProject().header.engine;
        const Blob text = job.read(file);
        ownsBaseline = text.text() == proposeProjectFile(written, true);
        if (!ownsBaseline && text.text() != proposeProjectFile(written, false)) {
            fail("output/exists", {file}, "the project file was edited, or the folder has changed since it was written",
                 "name a file from `check --write-baseline` as the baseline of [check], and set allow-missing in "
                 "[[cook]]; or replace it with --force");
        }
        result.engine = options.engine.value_or(written);
    }
    job.outputs.write(file, asBytes(proposeProjectFile(result.engine, options.accept)));
    if (options.accept)
        result.accepted = writeBaseline(job, result.engine, ownsBaseline ? IfExists::Replace : IfExists::Refuse);
    return result;
}

}  // namespace ogrecook::project
