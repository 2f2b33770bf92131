#include "converters/jobs/load_model.h"

#include "converters/import/material_script.h"
#include "converters/model/number_audit.h"
#include "formats/base/paths.h"
#include "formats/mesh/mesh_file.h"
#include "formats/ogre_xml/ogre_xml.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook {
namespace {

LoadedModel loadBinaryMesh(const Blob& contents, const std::string& file, Diagnostics& diagnostics) {
    MeshFile read = readMesh(contents, file, diagnostics);
    auditNumbers(read.mesh, contents, file, diagnostics);
    return {{.mesh = std::move(read.mesh), .materialScript = scriptOfEmbeddedMaterials(read.materials)},
            ModelFormat::Mesh,
            traitsOf(read.version).name,
            read.order};
}

LoadedModel loadBinarySkeleton(const Blob& contents, const std::string& file, Diagnostics& diagnostics) {
    SkeletonFile read = readSkeleton(contents.bytes(), file, diagnostics);
    return {{.skeleton = std::move(read.skeleton)}, ModelFormat::Skeleton, toString(read.version), read.order};
}

LoadedModel loadXml(const Blob& contents, const std::string& file, Diagnostics& diagnostics) {
    std::variant<Mesh, Skeleton> read = readOgreXml(contents, file, diagnostics);
    if (Mesh* mesh = std::get_if<Mesh>(&read)) return {{.mesh = std::move(*mesh)}, ModelFormat::Xml};
    return {{.skeleton = std::move(std::get<Skeleton>(read))}, ModelFormat::Xml};
}

}  // namespace

std::optional<ModelFormat> recogniseModel(std::string_view path, ByteSpan contents) {
    if (isMeshFile(contents)) return ModelFormat::Mesh;
    if (isSkeletonFile(contents)) return ModelFormat::Skeleton;
    const std::string extension = extensionOf(path);
    if (extension == ".xml" || ogreXmlKind(contents)) return ModelFormat::Xml;
    if (recogniseSource(path, contents)) return ModelFormat::Foreign;
    if (extension == ".mesh") return ModelFormat::Mesh;
    if (extension == ".skeleton") return ModelFormat::Skeleton;
    return std::nullopt;
}

std::string_view modelName(std::string_view path) {
    const std::string_view stem = stemOf(path);
    const bool twoExtensions =
        extensionOf(path) == ".xml" && (extensionOf(stem) == ".mesh" || extensionOf(stem) == ".skeleton");
    return twoExtensions ? stemOf(stem) : stem;
}

LoadedModel loadModel(const Blob& contents, const std::string& file, std::string_view name,
                      const ImportOptions& options, Resources& resources, Job& job) {
    if (contents.empty()) fail("file/truncated", Place::atByte(file, 0), "the file is empty");
    if (contents.text().starts_with("version https://git-lfs")) {
        fail("file/unknown-format", {file, 1}, "this is a Git LFS pointer, not the file itself", "run git lfs pull");
    }
    const std::optional<ModelFormat> format = recogniseModel(file, contents.bytes());
    if (!format) {
        fail("file/unknown-format", Place::atByte(file, 0), "this is not a model in any format that ogrecook reads",
             "see ogrecook convert --help");
    }
    switch (*format) {
        case ModelFormat::Mesh: return loadBinaryMesh(contents, file, job.diagnostics);
        case ModelFormat::Skeleton: return loadBinarySkeleton(contents, file, job.diagnostics);
        case ModelFormat::Xml: return loadXml(contents, file, job.diagnostics);
        case ModelFormat::Foreign: break;
    }
    const ImportSource source{*recogniseSource(file, contents.bytes()), file, contents, std::string(name)};
    return {importModel(source, options, resources, job), ModelFormat::Foreign};
}

std::optional<Resource> findLinkedSkeleton(const std::string& name, const Resources& resources) {
    std::optional<Resource> found = resources.find(name);
    return found ? found : resources.find(name + ".xml");
}

std::optional<Skeleton> loadLinkedSkeleton(const std::string& name, Resources& resources, Job& job) {
    const std::optional<Resource> found = findLinkedSkeleton(name, resources);
    if (!found) return std::nullopt;
    LoadedModel loaded = loadModel(resources.read(*found), found->file, modelName(name), {}, resources, job);
    if (!loaded.model.skeleton)
        fail("skeleton/not-a-skeleton", {found->file}, "a mesh links to this, and it is no skeleton");
    return std::move(loaded.model.skeleton);
}

}  // namespace ogrecook
