#include "converters/quake3/shader_library.h"

#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

void warnOfMissingImage(const Shader& shader, const ImageName& image, std::string_view name, Diagnostics& diagnostics) {
    diagnostics.warning("ref/missing-image", {shader.place.file, image.line, image.column, {}},
                        fmt::format("cannot find the image '{}' of shader '{}'", name, shader.name));
}

void checkSkyBox(const Shader& shader, const GameFiles& files, Diagnostics& diagnostics) {
    const ImageName& box = shader.sky->box;
    // Early versions of the game had these words here, and scripts were copied from theirs.
    if (box.name.empty() || equalsIgnoringCase(box.name, "full") || equalsIgnoringCase(box.name, "half")) return;
    for (const std::string& name : skyBoxNames(*shader.sky)) {
        if (!files.findImage(name)) return warnOfMissingImage(shader, box, name, diagnostics);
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

ShaderLibrary::ShaderLibrary(std::span<const Resource> files, const Resources& resources, Diagnostics& diagnostics) {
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

std::array<std::string, 6> skyBoxNames(const SkyParameters& sky) {
    const auto face = [&](std::string_view suffix) { return fmt::format("{}_{}.tga", sky.box.name, suffix); };
    return {face("rt"), face("lf"), face("bk"), face("ft"), face("up"), face("dn")};
}

bool checkImages(const Shader& shader, const GameFiles& files, Diagnostics& diagnostics) {
    if (shader.sky) checkSkyBox(shader, files, diagnostics);
    bool complete = true;
    for (const Stage& stage : shader.stages) {
        for (const ImageName& image : stage.images) {
            if (files.findImage(image.name)) continue;
            warnOfMissingImage(shader, image, image.name, diagnostics);
            complete = false;
        }
    }
    return complete;
}

}  // namespace ogrecook::quake3
