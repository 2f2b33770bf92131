#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/normals.h"
#include "converters/geometry/optimize.h"
#include "converters/import/assimp_material.h"
#include "converters/import/assimp_morphs.h"
#include "converters/import/assimp_process.h"
#include "converters/import/gltf_animation.h"
#include "converters/import/importers.h"
#include "converters/import/parts.h"
#include "converters/import/rig_skeleton.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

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

// Assimp 5.2 misreads Collada numbers that follow their tag after white space, as several exporters write them.
Blob withoutSpaceAfterTags(std::string_view collada) {
    std::string tight;
    tight.reserve(collada.size());
    for (const char c : collada) {
        if (!isSpace(c) || !tight.ends_with('>')) tight += c;
    }
    return Blob::from(std::move(tight));
}

bool hasUnweightedVertex(const AssimpMesh& mesh) {
    std::vector<bool> weighted(mesh.positions.size());
    for (const AssimpBone& bone : mesh.bones) {
        for (const AssimpBone::Weight& weight : bone.weights) weighted[weight.vertex] = true;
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
    const AssimpMesh& mesh = *instance.mesh;
    VertexStreams streams{mesh.positions, mesh.normals, {}, mesh.colours, mesh.texCoords};
    for (Vec3& position : streams.positions) {
        position = instance.toWorld * glm::dvec4(position, 1);
        if (isFinite(position)) continue;
        fail("import/not-a-number", {file},
             fmt::format("the position of vertex {} of '{}' is not a number", &position - streams.positions.data(),
                         readableName(mesh.name)));
    }
    const glm::dmat3 forNormals = glm::transpose(glm::inverse(glm::dmat3(instance.toWorld)));
    for (Vec3& normal : streams.normals) normal = forNormals * glm::dvec3(normal);
    return streams;
}

// Only those that the file has. Assimp's second tangent runs up the picture, as in glTF.
void addTangents(const AssimpInstance& instance, VertexStreams& streams) {
    const AssimpMesh& mesh = *instance.mesh;
    const glm::dmat3 linear(instance.toWorld);
    for (size_t i = 0; i < mesh.tangents.size(); ++i) {
        const Vec3 tangent = glm::normalize(linear * glm::dvec3(mesh.tangents[i]));
        const Vec3 second = linear * glm::dvec3(mesh.bitangents[i]);
        const float handedness = glm::dot(glm::cross(streams.normals[i], tangent), second) < 0 ? -1 : 1;
        streams.tangents.emplace_back(isFinite(tangent) ? tangent : Vec3(1, 0, 0), handedness);
    }
}

void addWeights(const AssimpMesh& mesh, const InstanceBones& bones, VertexStreams& streams) {
    for (size_t joint = 0; joint < bones.ofJoints.size(); ++joint) {
        for (const auto& [vertex, share] : mesh.bones[joint].weights) {
            streams.weights.push_back({vertex, bones.ofJoints[joint], share});
        }
    }
    if (bones.ofLooseVertices) bindLooseVertices(streams, *bones.ofLooseVertices);
}

void fillFromAssimp(Part& part, const AssimpInstance& instance, const InstanceBones& bones, const std::string& file) {
    const AssimpMesh& mesh = *instance.mesh;
    const uint32_t corners = mesh.cornersPerFace;
    const bool mirrored = corners == 3 && glm::determinant(instance.toWorld) < 0;
    std::vector<uint32_t> indices = mesh.indices;
    for (size_t first = 0; mirrored && first < indices.size(); first += 3)
        std::swap(indices[first + 1], indices[first + 2]);
    part.subMesh.operation = corners == 3   ? Operation::TriangleList
                             : corners == 2 ? Operation::LineList
                                            : Operation::PointList;

    VertexStreams streams = streamsOf(instance, file);
    mendNormals(streams, corners == 3 ? indices : std::span<const uint32_t>());
    addTangents(instance, streams);
    addWeights(mesh, bones, streams);
    fillPart(part, std::move(streams), std::move(indices));
}

std::vector<Part> namedParts(const AssimpScene& scene, const AssimpRig& built, const ImportSource& source,
                             MaterialScript& script) {
    size_t faces = 0;
    for (const AssimpInstance& instance : built.instances)
        faces += instance.mesh->indices.size() / instance.mesh->cornersPerFace;
    checkImportSize(faces, built.instances.size(), source.path);

    std::vector<Part> parts;
    for (const AssimpInstance& instance : built.instances) {
        const AssimpMesh& mesh = *instance.mesh;
        const bool coloured = !mesh.colours.empty();
        const std::string& material = script.add(mesh.material * size_t{2} + (coloured ? 1 : 0), [&] {
            SourceMaterial described = describeAssimpMaterial(scene, mesh.material, source);
            described.vertexColours = coloured;
            return described;
        });
        parts.push_back({mesh.name.empty() ? built.rig.nodes[instance.node].name : mesh.name, {material}});
    }
    return parts;
}

// glTF says that faces without normals are flat. Of the other formats' smoothing groups, Assimp keeps nothing.
void addMissingNormals(const AssimpRig& built, const std::string& file, Mesh& mesh) {
    if (std::ranges::all_of(built.instances, [](const AssimpInstance& each) { return !each.mesh->normals.empty(); }))
        return;
    generateNormals(mesh, extensionOf(file).starts_with(".gl") ? 0 : kGuessedCreaseDegrees, NormalsFor::SetsWithout);
}

}  // namespace

Model importThroughAssimp(const Import& import, Value& facts) {
    GltfAnimation gltf(import.source);
    ImportSource source = import.source;
    source.contents =
        extensionOf(source.path) == ".dae" ? withoutSpaceAfterTags(source.contents.text()) : gltf.contents();
    AssimpProcess assimp(source);
    AssimpScene scene = assimp.awaitScene(import.resources, import.diagnostics);
    gltf.mendCurves(scene, import.resources);

    facts.set("format", extensionOf(source.path).substr(1));
    facts.set("materials", scene.materials.size());
    const AssimpRig built = buildAssimpRig(scene, source.path, import.options.keepAxes);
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
    std::vector<Part> parts = namedParts(scene, built, source, script);
    script.moveInto(model);
    parallelFor(parts.size(), [&](size_t i) { fillFromAssimp(parts[i], built.instances[i], bones[i], source.path); });
    model.mesh = assembleMesh(std::move(parts), source.path, import.diagnostics);
    if (model.mesh) {
        addMorphTargets(scene, built, clips, *model.mesh);
        addMissingNormals(built, source.path, *model.mesh);
        scene = {};  // its memory serves the next step
        optimizeMesh(*model.mesh);
    }
    return model;
}

}  // namespace ogrecook
