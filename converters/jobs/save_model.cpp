#include "converters/jobs/save_model.h"

#include <algorithm>

#include "converters/export/export.h"
#include "converters/jobs/load_model.h"
#include "converters/jobs/texture_names.h"
#include "converters/model/engine_fit.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/mesh/mesh_file.h"
#include "formats/ogre_xml/ogre_xml.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook {
namespace {

void warnOfEmptyMaterials(const Mesh& mesh, const Place& source, Diagnostics& diagnostics) {
    const std::vector<std::string_view> names = mesh.subMeshNames();
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        if (!mesh.subMeshes[index].material.empty()) continue;
        const std::string_view name = names[index];
        diagnostics.warning(
            "mesh/empty-material", source,
            fmt::format("submesh {}{} names no material", index, name.empty() ? "" : fmt::format(" ('{}')", name)));
    }
}

void saveMesh(Mesh& mesh, const Place& source, const std::string& path, const SaveOptions& options, Job& job) {
    warnOfEmptyMaterials(mesh, source, job.diagnostics);
    fitMeshToEngine(mesh, options.engine, options.order, source, job.diagnostics);
    ByteSink& sink = job.outputs.open(path, options.ifExists);
    if (extensionOf(path) != ".xml") return writeMesh(mesh, sink, meshVersionFor(options.engine), options.order);
    if (!mesh.edgeLists.empty()) {
        job.diagnostics.note("xml/edge-lists-left-out", source,
                             "the edge lists are left out, since XML has no place for them",
                             "--edge-lists builds them again on the way back");
    }
    writeMeshXml(mesh, sink);
}

void saveSkeleton(Skeleton& skeleton, const Place& source, const std::string& path, const SaveOptions& options,
                  Job& job) {
    fitSkeletonToEngine(skeleton, options.engine, source, job.diagnostics);
    ByteSink& sink = job.outputs.open(path, options.ifExists);
    if (extensionOf(path) == ".xml") return writeSkeletonXml(skeleton, sink);
    writeSkeleton(skeleton, sink, skeletonVersionFor(options.engine), options.order);
}

void saveTexture(const EmbeddedTexture& texture, const std::string& path, const SaveOptions& options, Job& job) {
    const auto isThisFile = [&](const std::string& input) {
        return fileNameOf(input) == fileNameOf(path) && absolutePath(input) == absolutePath(path);
    };
    const bool exists = isFile(path);
    if (exists && std::ranges::any_of(job.inputs.files(), isThisFile)) return;
    if (!options.replaceTextures && exists && os::readFile(path) != texture.contents) {
        job.diagnostics.warning("output/kept", {path}, "left as it is, though the model's texture of this name differs",
                                "--force replaces it");
        return;
    }
    job.outputs.write(path, texture.contents.bytes());
}

}  // namespace

bool isOgreOutput(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension == ".mesh" || extension == ".skeleton" || extension == ".xml";
}

void saveModel(Model model, const std::string& source, const std::string& path, const SaveOptions& options, Job& job) {
    const bool xml = extensionOf(path) == ".xml";
    const std::string named = extensionOf(xml ? withoutExtension(path) : path);
    const bool skeletonFirst = named == ".skeleton" || (named != ".mesh" && !model.mesh);
    if (skeletonFirst ? !model.skeleton : !model.mesh) {
        fail("output/wrong-type", {source},
             fmt::format("it holds no {} to write to {}", skeletonFirst ? "skeleton" : "mesh", path),
             model.mesh ? "name the output .mesh" : "name the output .skeleton");
    }
    if (skeletonFirst) return saveSkeleton(*model.skeleton, {source}, path, options, job);

    const std::string stem = joinPath(folderOf(path), modelName(path));
    saveMesh(*model.mesh, {source}, path, options, job);
    if (model.skeleton)
        saveSkeleton(*model.skeleton, {source}, stem + (xml ? ".skeleton.xml" : ".skeleton"), options, job);
    avoidTakenTextureNames(model, source, folderOf(path), options.replaceTextures, job.diagnostics);
    if (!model.materialScript.empty())
        job.outputs.writeEditable(stem + ".material", model.materialScript, job.diagnostics);
    for (const EmbeddedTexture& texture : model.textures) {
        saveTexture(texture, joinPath(folderOf(path), fileNameOf(texture.name)), options, job);
    }
}

void saveExported(const Model& model, const std::string& source, const std::string& path, const SaveOptions& options,
                  Resources& resources, Job& job) {
    const ExportTarget target{*exportFormatOf(path), path, options.ifExists};
    for (const EmbeddedTexture& texture : exportModel(model, source, target, resources, job)) {
        saveTexture(texture, joinPath(folderOf(path), texture.name), options, job);
    }
}

}  // namespace ogrecook
