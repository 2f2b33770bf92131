#include "converters/jobs/condition_job.h"

#include <algorithm>

#include "converters/geometry/merge.h"
#include "converters/jobs/load_model.h"
#include "converters/model/number_audit.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

Model loadForConditioning(Job& job, Input& source, std::string_view name, const ConvertOptions& options) {
    ImportOptions import = options.import;
    import.keepAxes = import.keepAxes || options.condition.placement.axes;
    return loadModel(source.contents, source.file, name, import, source.resources, job).model;
}

// The name that the mesh will link to once it is conditioned; empty for none.
std::string finalSkeletonLink(const Mesh& mesh, const EditOptions& edit) {
    if (std::ranges::count(edit.strippedParts, MeshPart::Skeleton) > 0) return {};
    const Renaming* renaming = renamingFor(mesh.skeleton, edit.skeletonLinks);
    return renaming != nullptr && !mesh.skeleton.empty() ? renaming->to : mesh.skeleton;
}

void warnOfMissingSkeleton(Job& job, const Input& source, const std::string& link, std::string_view outcome) {
    job.diagnostics.warning("ref/missing-skeleton", {source.file},
                            fmt::format("the skeleton '{}' was not found, so {}", link, outcome),
                            "add its folder with -I");
}

// Other meshes may share the skeleton, so each that is moved gets a copy under its own name. One that the same call
// converts anyway is left to its own job.
bool bringSkeleton(Job& job, Input& source, const std::string& link, const std::string& path,
                   const ConvertOptions& options, Model& model) {
    const std::optional<Resource> found = findLinkedSkeleton(link, source.resources);
    if (!found) {
        warnOfMissingSkeleton(job, source, link, "it does not move with the mesh");
        return false;
    }
    const std::string file = absolutePath(found->file);
    if (options.batchInputs.contains(file) && !options.condition.placement.needsMesh()) return false;
    const bool inPlace =
        joinPath(folderOf(file), modelName(file)) == absolutePath(joinPath(folderOf(path), modelName(path)));
    if (inPlace && options.batchInputs.size() > 1) {
        fail("output/clash", {source.file}, fmt::format("it would move {}, which other inputs may use", found->file),
             "name the skeleton among the inputs too, or write to another folder");
    }
    model.skeleton = loadLinkedSkeleton(link, source.resources, job);
    return true;
}

}  // namespace

Model loadConditioned(Job& job, Input& source, const std::string& path, const ConvertOptions& options,
                      bool withSkeleton) {
    const ConditionOptions& condition = options.condition;
    Model model = loadForConditioning(job, source, modelName(path), options);
    for (const std::string& file : condition.mergedFiles) {
        Input other(job, file, options.searchPaths);
        mergeModel(model, loadForConditioning(job, other, modelName(file), options), {other.file}, job.diagnostics);
    }

    const std::string link = model.mesh && !model.skeleton ? finalSkeletonLink(*model.mesh, condition.edit) : "";
    bool hasOwnCopy = false;
    if (!link.empty() && withSkeleton) {
        model.skeleton = loadLinkedSkeleton(link, source.resources, job);
        if (!model.skeleton) warnOfMissingSkeleton(job, source, link, "the output has no skin");
    } else if (!link.empty() && condition.placement != ModelPlacement{} && extensionOf(path) != ".obj") {
        hasOwnCopy = bringSkeleton(job, source, link, path, options, model);
    }
    conditionModel(model, condition, {source.file}, job.diagnostics);
    if (condition.placement != ModelPlacement{}) requireFiniteNumbers(model, source.file);
    if (hasOwnCopy) model.mesh->skeleton = fmt::format("{}.skeleton", modelName(path));
    return model;
}

}  // namespace ogrecook
