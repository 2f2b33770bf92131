#include "converters/quake3/game_data.h"

#include <algorithm>

#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

void warnOfMissingImage(const Shader& shader, const ImageName& image, std::string_view name, Diagnostics& diagnostics) {
    diagnostics.warning("ref/missing-image", {shader.place.file, image.line, image.column, {}},
                        fmt::format("cannot find the image '{}' of shader '{}'", name, shader.name));
}

void checkSkyBox(const Shader& shader, const Resources& resources, Diagnostics& diagnostics) {
    const ImageName& box = shader.sky->box;
    // Early versions of the game had these words here, and scripts were copied from theirs.
    if (box.name.empty() || equalsIgnoringCase(box.name, "full") || equalsIgnoringCase(box.name, "half")) return;
    for (const std::string& name : skyBoxNames(*shader.sky)) {
        if (!findImage(resources, name)) return warnOfMissingImage(shader, box, name, diagnostics);
    }
}

// A fault in a script's braces concerns the shader in or after which it lies.
void blameShaders(std::vector<Shader>& shaders, const Diagnostics& faults) {
    size_t next = 0;
    for (Diagnostic fault : faults.items()) {
        while (next < shaders.size() && shaders[next].place.line <= fault.place.line) ++next;
        fault.severity = Severity::Warning;
        if (next > 0) shaders[next - 1].findings.push_back(std::move(fault));
    }
}

}  // namespace

ShaderLibrary::ShaderLibrary(const Resources& resources, std::string_view folder, Diagnostics& diagnostics) {
    const std::vector<Resource> files = resources.listPaths(folder, ".shader");
    scripts_.resize(files.size());
    std::vector<std::optional<Diagnostic>> failures(files.size());
    parallelFor(files.size(), [&](size_t i) {
        try {
            Diagnostics faults;
            scripts_[i] = readShaders(resources.read(files[i]).text(), files[i].file, faults);
            blameShaders(scripts_[i], faults);
        } catch (const Error& error) {
            failures[i] = error.diagnostic();
        }
    });
    for (size_t i = files.size(); i-- > 0;) {
        if (const auto& failure = failures[i]) diagnostics.warning(failure->code, failure->place, failure->message);
        for (const Shader& shader : scripts_[i]) byKey_.try_emplace(shaderKey(shader.name), &shader);
    }
}

const Shader* ShaderLibrary::find(std::string_view name) const {
    const auto found = byKey_.find(shaderKey(name));
    return found == byKey_.end() ? nullptr : found->second;
}

std::optional<Resource> findImage(const Resources& resources, std::string_view name) {
    constexpr std::array<std::string_view, 7> kExtensions{".tga", ".jpg", ".jpeg", ".png", ".pcx", ".bmp", ".dds"};
    if (std::ranges::count(kExtensions, extensionOf(name)) > 0) {
        if (std::optional<Resource> found = resources.findPath(name)) return found;
    }
    const std::string stem(withoutExtension(name));
    for (const std::string_view extension : kExtensions) {
        if (std::optional<Resource> found = resources.findPath(stem + std::string(extension))) return found;
    }
    return std::nullopt;
}

std::array<std::string, 6> skyBoxNames(const SkyParameters& sky) {
    const auto face = [&](std::string_view suffix) { return fmt::format("{}_{}.tga", sky.box.name, suffix); };
    return {face("rt"), face("lf"), face("bk"), face("ft"), face("up"), face("dn")};
}

bool checkImages(const Shader& shader, const Resources& resources, Diagnostics& diagnostics) {
    if (shader.sky) checkSkyBox(shader, resources, diagnostics);
    bool complete = true;
    for (const Stage& stage : shader.stages) {
        for (const ImageName& image : stage.images) {
            if (findImage(resources, image.name)) continue;
            warnOfMissingImage(shader, image, image.name, diagnostics);
            complete = false;
        }
    }
    return complete;
}

std::optional<std::string> gameFolderOf(const std::string& mapFile) {
    if (!equalsIgnoringCase(fileNameOf(folderOf(absolutePath(mapFile))), "maps")) return std::nullopt;
    const std::string_view maps = folderOf(mapFile);
    const std::string game = !equalsIgnoringCase(fileNameOf(maps), "maps") ? joinPath(maps, "..")
                             : folderOf(maps).empty()                      ? "."
                                                                           : std::string(folderOf(maps));
    // Any folder may have one called maps in it, and searching a home folder would take long.
    const bool holdsGameData = isFolder(joinPath(game, "textures")) || isFolder(joinPath(game, "scripts")) ||
                               !Location::ofFolder(game, 0)->endingIn(".pk3").empty();
    return holdsGameData ? std::optional(game) : std::nullopt;
}

}  // namespace ogrecook::quake3
