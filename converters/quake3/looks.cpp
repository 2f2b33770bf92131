#include "converters/quake3/looks.h"

namespace ogrecook::quake3 {
namespace {

constexpr std::string_view kSearchHint = "add the game's folder or archives with -I";

Look::Kind kindOfScript(const Shader& shader, const GameFiles& files, Diagnostics& diagnostics) {
    for (const Diagnostic& finding : shader.findings) diagnostics.add(finding);
    if (!checkImages(shader, files, diagnostics)) return Look::Kind::Placeholder;
    if (shader.isPortal) {
        diagnostics.note(
            "shader/portal", shader.place,
            fmt::format("shader '{}' is a portal or mirror; it is drawn as its plain surface", shader.name));
    }
    if (!shader.stages.empty() || shader.sky || shader.isFogVolume) return Look::Kind::Script;
    if (shader.noDraw || shader.isPortal) return Look::Kind::Hidden;
    diagnostics.warning("shader/no-stages", shader.place,
                        fmt::format("shader '{}' has no stages; a placeholder is drawn", shader.name));
    return Look::Kind::Placeholder;
}

Look resolveLook(std::string_view name, std::string_view file, const ShaderLibrary& library, const GameFiles& files,
                 Diagnostics& diagnostics) {
    if (const Shader* shader = library.find(name)) {
        return {std::string(name), kindOfScript(*shader, files, diagnostics), shader};
    }
    if (files.findImage(name)) return {std::string(name), Look::Kind::Image};
    diagnostics.warning("ref/missing-image", {std::string(file)},
                        fmt::format("cannot find a shader or an image named '{}'", name), std::string(kSearchHint));
    return {std::string(name), Look::Kind::Placeholder};
}

}  // namespace

Looks resolveLooks(const Bsp& map, std::string_view file, const ShaderLibrary& library, const GameFiles& files,
                   Diagnostics& diagnostics) {
    Looks looks{{Look()}, std::vector<size_t>(map.shaders.size())};
    std::unordered_map<std::string, size_t> byKey;
    size_t foliageCount = 0;
    for (const Surface& surface : map.surfaces) {
        foliageCount += surface.type == SurfaceType::Foliage ? 1 : 0;
        if (!surface.isDrawn() || looks.ofReference[surface.shader] != 0) continue;
        const ShaderReference& reference = map.shaders[surface.shader];
        if ((reference.surfaceFlags & ShaderReference::kNoDraw) != 0) continue;

        const std::string_view name = reference.name.text();
        const auto [entry, isNew] = byKey.try_emplace(shaderKey(name), looks.all.size());
        if (isNew) looks.all.push_back(resolveLook(name, file, library, files, diagnostics));
        looks.ofReference[surface.shader] = entry->second;
    }
    for (const Fog& fog : map.fogs) {
        const Shader* shader = library.find(fog.shader.text());
        if (shader != nullptr && shader->fog) continue;
        diagnostics.warning(
            "ref/missing-shader", {std::string(file)},
            fmt::format("cannot find a shader named '{}' with fogParms; that fog is left out", fog.shader.text()),
            std::string(kSearchHint));
    }
    if (foliageCount > 0) {
        diagnostics.warning("bsp/foliage", {std::string(file)},
                            fmt::format("Enemy Territory's foliage is not drawn ({} surfaces)", foliageCount));
    }
    return looks;
}

}  // namespace ogrecook::quake3
