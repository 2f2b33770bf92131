#include "converters/jobs/cook_inputs.h"

#include "converters/cook/cook_scene.h"
#include "converters/jobs/load_model.h"
#include "converters/living/living.h"
#include "converters/overlay/cook_overlays.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/scene/scene_file.h"
#include "formats/script/library.h"
#include "formats/script/script.h"

namespace ogrecook {
namespace {

SkeletonLoader skeletonLoaderOf(const CookTask& task) {
    return [&task](const std::string& name) { return loadLinkedSkeleton(name, task.input.resources, task.job); };
}

void cookSceneFile(const CookTask& task) {
    const scene::Scene scene = scene::readScene(task.input.contents, task.input.file, task.job.diagnostics);
    const std::vector<CookedEntity> entities = cookScene(task.builder, scene);
    cookSceneWorld(task.builder, scene, task.options.world);
    cookAnimation(task.builder, scene, entities, skeletonLoaderOf(task));
    cookEffects(task.builder, scene);
    cookOverlays(task.builder, scene.properties);
}

void cookModelFile(const CookTask& task) {
    Input& input = task.input;
    LoadedModel loaded =
        loadModel(input.contents, input.file, modelName(input.file), task.options.import, input.resources, task.job);
    const CookedEntity entity = cookBareModel(task.builder, input.file, std::move(loaded.model));
    cookAnimation(task.builder, {}, {&entity, 1}, skeletonLoaderOf(task));
}

}  // namespace

void cookInput(const CookTask& task) {
    const std::string& file = task.input.file;
    const std::string extension = extensionOf(file);
    if (extension == ".scene" || endsWithIgnoringCase(file, ".scene.xml")) return cookSceneFile(task);
    if (extension == ".material") return cookMaterialPreview(task.builder, namesToPreview(task, "material"), file);
    if (extension == ".overlay") return cookOverlayPreview(task.builder, namesToPreview(task, "overlay"), file);
    if (extension == ".fontdef") return cookFontPreview(task.builder, namesToPreview(task, "font"), file);
    if (extension == ".particle")
        return cookParticlePreview(task.builder, namesToPreview(task, "particle_system"), file);
    if (isWorldName(file)) return cookWorldInput(task.builder, task.input, task.options.world);
    if (recogniseModel(file, task.input.contents.bytes())) return cookModelFile(task);
    fail("cook/unknown-input", {file}, "this is not a kind of file that can be cooked",
         "cook takes a .scene, a model, a map, a heightmap, or a .material, .particle, .overlay or .fontdef");
}

std::vector<std::string> namesToPreview(const CookTask& task, std::string_view kind) {
    const std::string& file = task.input.file;
    const std::optional<Resource> script = task.input.resources.find(file);
    if (script) task.builder.preferScript(*script);
    const std::vector<std::string_view> defined = task.builder.scripts().namesOf(kind, script ? script->file : file);
    if (defined.empty()) {
        if (const script::Script* parsed = task.builder.scripts().import(file)) {
            for (const script::Finding& cause : parsed->findings) task.job.diagnostics.add(toDiagnostic(cause));
        }
        fail("cook/nothing-to-preview", {file}, fmt::format("the file defines no {}", kind));
    }
    for (const std::string& name : task.options.names) {
        if (std::ranges::find(defined, name) != defined.end()) continue;
        const std::string hint = didYouMean(name, defined);
        fail(fmt::format("ref/missing-{}", kind), {file}, fmt::format("the file defines no {} '{}'", kind, name),
             hint.empty() ? "it has: " + join(defined, ", ") : hint);
    }
    return task.options.names.empty() ? std::vector<std::string>(defined.begin(), defined.end()) : task.options.names;
}

}  // namespace ogrecook
