#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/normals.h"
#include "converters/geometry/optimize.h"
#include "converters/import/assimp_material.h"
#include "converters/import/assimp_morphs.h"
#include "converters/import/importers.h"
#include "converters/import/parts.h"
#include "converters/import/rig_skeleton.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

// Assimp gives times, not frames; this is Blender's and Maya's rate.
constexpr float kAssimpFramesPerSecond = 24;

constexpr float kGuessedCreaseDegrees = 50;

// The bones that move an instance.
struct InstanceBones {
    std::vector<uint16_t> ofJoints;
    std::optional<uint16_t> ofLooseVertices;
};

bool hasUnweightedVertex(const aiMesh& mesh) {
    std::vector<bool> weighted(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (std::isnormal(weight.mWeight) && weight.mWeight > 0) weighted[weight.mVertexId] = true;
        }
    }
    return std::find(weighted.begin(), weighted.end(), false) != weighted.end();
}

InstanceBones bonesOf(const AssimpInstance& instance, RigSkeleton& skeleton) {
    InstanceBones bones;
    for (const std::optional<size_t>& joint : instance.joints) bones.ofJoints.push_back(skeleton.boneOf(joint));
    if (instance.joints.empty() || hasUnweightedVertex(*instance.mesh)) {
        bones.ofLooseVertices = skeleton.boneOf(instance.node);
    }
    return bones;
}

VertexStreams streamsOf(const AssimpInstance& instance, const std::string& file) {
    const aiMesh& mesh = *instance.mesh;
    const glm::dmat3 linear(instance.toWorld);
    const glm::dmat3 forNormals = glm::transpose(glm::inverse(linear));
    VertexStreams streams;
    streams.positions.resize(mesh.mNumVertices);
    streams.normals.resize(mesh.mNormals ? mesh.mNumVertices : 0);
    streams.colours.resize(mesh.mColors[0] ? mesh.mNumVertices : 0);
    for (size_t i = 0; i < mesh.mNumVertices; ++i) {
        streams.positions[i] = instance.toWorld * glm::dvec4(fromAssimp(mesh.mVertices[i]), 1);
        if (!isFinite(streams.positions[i])) {
            fail("import/not-a-number", {file},
                 fmt::format("the position of vertex {} of '{}' is not a number", i,
                             readableName(toString(mesh.mName))));
        }
        if (mesh.mNormals) streams.normals[i] = forNormals * fromAssimp(mesh.mNormals[i]);
        if (const aiColor4D* colours = mesh.mColors[0]) {
            streams.colours[i] = {colours[i].r, colours[i].g, colours[i].b, colours[i].a};
        }
    }
    for (const aiVector3D* source : mesh.mTextureCoords) {
        if (!source) break;
        std::vector<Vec2>& set = streams.texCoords.emplace_back(mesh.mNumVertices);
        for (size_t i = 0; i < set.size(); ++i) set[i] = {source[i].x, 1 - source[i].y};
    }
    return streams;
}

// Only those that the file has. Assimp's second tangent runs up the picture, as in glTF.
void addTangents(const AssimpInstance& instance, VertexStreams& streams) {
    const aiMesh& mesh = *instance.mesh;
    if (!mesh.mTangents || !mesh.mBitangents || !mesh.mNormals) return;
    const glm::dmat3 linear(instance.toWorld);
    for (size_t i = 0; i < mesh.mNumVertices; ++i) {
        const Vec3 tangent = glm::normalize(linear * fromAssimp(mesh.mTangents[i]));
        const Vec3 second = linear * fromAssimp(mesh.mBitangents[i]);
        const float handedness = glm::dot(glm::cross(streams.normals[i], tangent), second) < 0 ? -1 : 1;
        streams.tangents.emplace_back(isFinite(tangent) ? tangent : Vec3(1, 0, 0), handedness);
    }
}

void addWeights(const aiMesh& mesh, const InstanceBones& bones, VertexStreams& streams) {
    for (size_t joint = 0; joint < bones.ofJoints.size(); ++joint) {
        for (const aiVertexWeight& weight : std::span(mesh.mBones[joint]->mWeights, mesh.mBones[joint]->mNumWeights)) {
            if (!std::isnormal(weight.mWeight) || weight.mWeight < 0) continue;
            streams.weights.push_back({weight.mVertexId, bones.ofJoints[joint], weight.mWeight});
        }
    }
    if (bones.ofLooseVertices) bindLooseVertices(streams, *bones.ofLooseVertices);
}

void fillFromAssimp(Part& part, const AssimpInstance& instance, const InstanceBones& bones, const std::string& file) {
    const aiMesh& mesh = *instance.mesh;
    const size_t corners = std::min(mesh.mFaces[0].mNumIndices, 3U);
    const bool mirrored = corners == 3 && glm::determinant(instance.toWorld) < 0;
    std::vector<uint32_t> indices;
    indices.reserve(mesh.mNumFaces * corners);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != corners) continue;
        indices.insert(indices.end(), face.mIndices, face.mIndices + corners);
        if (mirrored) std::swap(indices.back(), indices[indices.size() - 2]);
    }
    part.subMesh.operation = corners == 3   ? Operation::TriangleList
                             : corners == 2 ? Operation::LineList
                                            : Operation::PointList;

    VertexStreams streams = streamsOf(instance, file);
    mendNormals(streams, corners == 3 ? indices : std::span<const uint32_t>());
    addTangents(instance, streams);
    addWeights(mesh, bones, streams);
    fillPart(part, std::move(streams), std::move(indices));
}

std::vector<Part> namedParts(const aiScene& scene, const AssimpRig& built, const ImportSource& source,
                             MaterialScript& script) {
    size_t faces = 0;
    for (const AssimpInstance& instance : built.instances) faces += instance.mesh->mNumFaces;
    checkImportSize(faces, built.instances.size(), source.path);

    std::vector<Part> parts;
    for (const AssimpInstance& instance : built.instances) {
        const aiMesh& mesh = *instance.mesh;
        const bool coloured = mesh.mColors[0] != nullptr;
        const std::string& material = script.add(mesh.mMaterialIndex * size_t{2} + (coloured ? 1 : 0), [&] {
            SourceMaterial described = describeAssimpMaterial(scene, mesh.mMaterialIndex, source);
            described.vertexColours = coloured;
            return described;
        });
        parts.push_back(
            {mesh.mName.length > 0 ? toString(mesh.mName) : built.rig.nodes[instance.node].name, {material}});
    }
    return parts;
}

// glTF says that faces without normals are flat. Of the other formats' smoothing groups, Assimp keeps nothing.
void addMissingNormals(const AssimpRig& built, const std::string& file, Mesh& mesh) {
    if (std::ranges::all_of(built.instances, [](const AssimpInstance& each) { return each.mesh->mNormals; })) return;
    generateNormals(mesh, extensionOf(file).starts_with(".gl") ? 0 : kGuessedCreaseDegrees, NormalsFor::SetsWithout);
}

}  // namespace

Model importThroughAssimp(const Import& import, Value& facts) {
    const ImportSource& source = import.source;
    const AssimpScene scene = loadAssimpScene(source, import.resources, import.diagnostics);
    facts.set("format", extensionOf(source.path).substr(1));
    facts.set("materials", scene->mNumMaterials);
    const AssimpRig built = buildAssimpRig(*scene, source.path, import.options.keepAxes);
    const std::vector<Clip> clips = chooseClips(
        built.rig, import.ranges, import.options.framesPerSecond.value_or(kAssimpFramesPerSecond), import.diagnostics);

    Model model;
    std::vector<InstanceBones> bones(built.instances.size());
    if (built.needsSkeleton()) {
        RigSkeleton skeleton(built.rig, clips, import.diagnostics);
        for (size_t i = 0; i < bones.size(); ++i) bones[i] = bonesOf(built.instances[i], skeleton);
        model.skeleton = skeleton.finish();
    }

    MaterialScript script(source, import.resources, import.diagnostics);
    std::vector<Part> parts = namedParts(*scene, built, source, script);
    script.moveInto(model);
    parallelFor(parts.size(), [&](size_t i) { fillFromAssimp(parts[i], built.instances[i], bones[i], source.path); });
    model.mesh = assembleMesh(std::move(parts), source.path, import.diagnostics);
    if (model.mesh) {
        addMorphTargets(*scene, built, clips, *model.mesh);
        addMissingNormals(built, source.path, *model.mesh);
        optimizeMesh(*model.mesh);
    }
    return model;
}

}  // namespace ogrecook
