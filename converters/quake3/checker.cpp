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

void listImagesOf(const Shader& shader, const Resources& resources, std::vector<std::string>& paths) {
    for (const Stage& stage : shader.stages) {
        for (const ImageName& image : stage.images) listImage(findImage(resources, image.name), paths);
    }
    if (!shader.sky) return;
    for (const std::string& name : skyBoxNames(*shader.sky)) listImage(findImage(resources, name), paths);
}

}  // namespace

bool Checker::checks(std::string_view file) { return extensionOf(file) == ".shader" || extensionOf(file) == ".bsp"; }

std::vector<std::string> Checker::check(const Blob& contents, const std::string& file, Diagnostics& diagnostics) {
    if (extensionOf(file) == ".bsp") return checkMap(contents.bytes(), file, diagnostics);
    const std::vector<Shader> shaders = readShaders(contents.text(), file, diagnostics);
    checkScript(shaders, diagnostics);
    std::vector<std::string> images;
    for (const Shader& shader : shaders) listImagesOf(shader, resources_, images);
    return images;
}

const ShaderLibrary& Checker::libraryOf(std::string_view folder) {
    const std::lock_guard lock(mutex_);
    Diagnostics reportedForTheScriptItself;
    return libraries_.try_emplace(folder, resources_, folder, reportedForTheScriptItself).first->second;
}

void Checker::checkScript(std::span<const Shader> shaders, Diagnostics& diagnostics) {
    // People check scripts where they write them, which need not be a folder called scripts.
    const ShaderLibrary& others = libraryOf("");
    std::unordered_map<std::string, const Shader*> firstInScript;
    for (const Shader& shader : shaders) {
        for (const Diagnostic& finding : shader.findings) diagnostics.add(finding);
        checkImages(shader, resources_, diagnostics);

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

std::vector<std::string> Checker::checkMap(ByteSpan bytes, const std::string& file, Diagnostics& diagnostics) {
    const Bsp map = readBsp(bytes, file, diagnostics);
    const Looks looks = resolveLooks(map, file, libraryOf(kScriptFolder), resources_, diagnostics);
    std::vector<std::string> images;
    for (const auto& [number, image] : findExternalLightmaps(map, file, resources_, diagnostics))
        listImage(image, images);
    for (const Look& look : looks.all) {
        if (look.kind == Look::Kind::Image) listImage(findImage(resources_, look.name), images);
    }
    return images;
}

}  // namespace ogrecook::quake3
