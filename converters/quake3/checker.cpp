#include "converters/quake3/inspect.h"
#include "converters/quake3/lightmaps.h"
#include "converters/quake3/looks.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

void listImage(const std::optional<Resource>& image, std::vector<std::string>& paths) {
    if (image) paths.push_back(image->path);
}

void listImagesOf(const Shader& shader, const GameFiles& files, std::vector<std::string>& paths) {
    for (const Stage& stage : shader.stages) {
        for (const ImageName& image : stage.images) listImage(files.findImage(image.name), paths);
    }
    if (!shader.sky) return;
    for (const std::string& name : skyBoxNames(*shader.sky)) listImage(files.findImage(name), paths);
}

void checkScript(std::span<const Shader> shaders, const GameFiles& files, const ShaderLibrary& others,
                 Diagnostics& diagnostics) {
    std::unordered_map<std::string, const Shader*> firstInScript;
    for (const Shader& shader : shaders) {
        for (const Diagnostic& finding : shader.findings) diagnostics.add(finding);
        checkImages(shader, files, diagnostics);

        const Shader* winner = firstInScript.try_emplace(shaderKey(shader.name), &shader).first->second;
        // A script of the same name is this one, or another version of it that hides or is hidden by it.
        const Shader* elsewhere = others.find(shader.name);
        if (elsewhere != nullptr &&
            !equalsIgnoringCase(fileNameOf(elsewhere->place.file), fileNameOf(shader.place.file))) {
            winner = elsewhere;
        }
        if (winner == &shader) continue;
        diagnostics.add({.severity = Severity::Warning,
                         .code = "shader/duplicate",
                         .place = shader.place,
                         .message = fmt::format("shader '{}' is defined twice, and this one is not used", shader.name),
                         .related = {{winner->place, "the game uses this one"}}});
    }
}

std::vector<std::string> checkMap(ByteSpan bytes, const std::string& file, const GameFiles& files,
                                  const ShaderLibrary& library, Diagnostics& diagnostics) {
    const Bsp map = readBsp(bytes, file, diagnostics);
    const Looks looks = resolveLooks(map, file, library, files, diagnostics);
    std::vector<std::string> images;
    for (const auto& [number, image] : findExternalLightmaps(map, file, files, diagnostics)) listImage(image, images);
    for (const Look& look : looks.all) {
        if (look.kind == Look::Kind::Image) listImage(files.findImage(look.name), images);
    }
    return images;
}

}  // namespace

bool Checker::checks(std::string_view file) { return extensionOf(file) == ".shader" || extensionOf(file) == ".bsp"; }

std::vector<std::string> Checker::check(const Blob& contents, const std::string& file, Diagnostics& diagnostics) {
    const GameFiles files(resources_, file);
    if (extensionOf(file) == ".bsp") return checkMap(contents.bytes(), file, files, libraryOf(files), diagnostics);
    const std::vector<Shader> shaders = readShaders(contents.text(), file, diagnostics);
    checkScript(shaders, files, libraryOf(files), diagnostics);
    std::vector<std::string> images;
    for (const Shader& shader : shaders) listImagesOf(shader, files, images);
    return images;
}

const ShaderLibrary& Checker::libraryOf(const GameFiles& files) {
    const std::lock_guard lock(mutex_);
    const auto found = libraries_.find(files.root());
    if (found != libraries_.end()) return found->second;
    // Scripts that are checked where people write them need not lie in a folder called scripts.
    std::vector<Resource> scripts = files.listScripts();
    if (scripts.empty()) scripts = resources_.listPaths(files.root(), ".shader");
    Diagnostics reportedForTheScriptItself;
    return libraries_.try_emplace(files.root(), scripts, resources_, reportedForTheScriptItself).first->second;
}

}  // namespace ogrecook::quake3
