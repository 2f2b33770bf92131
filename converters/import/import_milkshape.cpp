#include <glm/gtc/quaternion.hpp>

#include "converters/geometry/optimize.h"
#include "converters/import/channel.h"
#include "converters/import/importers.h"
#include "converters/import/material_script.h"
#include "converters/import/parts.h"
#include "converters/import/rig_skeleton.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/milkshape/document.h"

namespace ogrecook {
namespace {

// glm's Euler angles are Milkshape's: about X, then Y, then Z.
glm::dquat fromEulerAngles(const Vec3& angles) { return {glm::dvec3(angles)}; }

Motion motionOfJoint(const milkshape::Joint& joint, size_t node, const Matrix& rest) {
    std::vector<Channel<glm::dvec3>::Key> moves;
    std::vector<Channel<glm::dquat>::Key> turns;
    moves.reserve(joint.positionKeys.size());
    turns.reserve(joint.rotationKeys.size());
    for (const milkshape::Key& key : joint.positionKeys) moves.push_back({key.time, key.value});
    for (const milkshape::Key& key : joint.rotationKeys) turns.push_back({key.time, fromEulerAngles(key.value)});
    Channel<glm::dvec3> position(std::move(moves), Placement().position);
    Channel<glm::dquat> rotation(std::move(turns), Placement().rotation);

    Motion motion{.node = node, .curves = false, .scales = false};
    position.appendTimes(motion.times);
    rotation.appendTimes(motion.times);
    motion.localAt = [rest, position = std::move(position), rotation = std::move(rotation)](double time) {
        return rest * toMatrix({position.at(time), rotation.at(time)});
    };
    return motion;
}

Rig rigOfJoints(const milkshape::Document& document, const Import& import) {
    Rig rig{import.source.path};
    if (document.joints.empty()) return rig;
    std::map<std::string_view, size_t> jointNamed;
    for (size_t i = 0; i < document.joints.size(); ++i) jointNamed.emplace(document.joints[i].name, i);

    Take take{std::string(kDefaultClipName), std::max(0.0F, document.frameCount / document.framesPerSecond)};
    for (const milkshape::Joint& joint : document.joints) {
        RigNode node{joint.name, {}, RigNode::Role::Joint, toMatrix({joint.position, fromEulerAngles(joint.rotation)})};
        if (!joint.parent.empty()) {
            const auto parent = jointNamed.find(joint.parent);
            if (parent != jointNamed.end()) {
                node.parent = parent->second;
            } else {
                import.diagnostics.warning(
                    "milkshape/missing-parent", {rig.file},
                    fmt::format("the parent of '{}', '{}', is not in the file; it becomes a root",
                                readableName(joint.name), readableName(joint.parent)));
            }
        }
        take.motions.push_back(motionOfJoint(joint, rig.nodes.size(), node.local));
        for (const double time : take.motions.back().times) take.length = std::max(take.length, time);
        rig.nodes.push_back(std::move(node));
    }
    rig.takes.push_back(std::move(take));
    return rig;
}

SourceMaterial toSourceMaterial(const milkshape::Material& stored, const milkshape::Document& document) {
    SourceMaterial material{stored.name, stored.ambient, stored.diffuse, stored.specular, stored.emissive};
    material.shininess = stored.shininess;
    material.opacity = stored.opacity;
    (stored.sphereMapped ? material.reflection : material.texture).image.name = stored.texture;
    material.opacityMap.name = stored.alphaMap;
    material.blendsTextureAlpha = stored.usesTextureAlpha;
    if (stored.usesTextureAlpha || !stored.alphaMap.empty()) material.alphaThreshold = document.alphaThreshold;
    return material;
}

bool hasVertexWithoutJoint(const milkshape::Document& document) {
    return std::ranges::any_of(document.triangles, [&](const milkshape::Triangle& triangle) {
        return std::ranges::any_of(triangle.vertices, [&](uint32_t vertex) {
            return document.vertices[vertex].influences == milkshape::Vertex().influences;
        });
    });
}

// Milkshape keeps normals and texture coordinates by corner. Joint numbers are bone handles.
VertexStreams verticesOf(const milkshape::Document& document, const milkshape::Group& group,
                         std::vector<uint32_t>& indices) {
    VertexStreams streams{.texCoords = {{}}};
    std::vector<Vec2>& texCoords = streams.texCoords[0];
    // Most corners are like the last one at their vertex. Welding finds the rest.
    std::vector<uint32_t> latest(document.vertices.size(), kNoVertex);
    for (const uint32_t index : group.triangles) {
        const milkshape::Triangle& triangle = document.triangles[index];
        for (size_t corner = 0; corner < 3; ++corner) {
            uint32_t& made = latest[triangle.vertices[corner]];
            if (made == kNoVertex || streams.normals[made] != triangle.normals[corner] ||
                texCoords[made] != triangle.texCoords[corner]) {
                made = streams.positions.size();
                const milkshape::Vertex& vertex = document.vertices[triangle.vertices[corner]];
                streams.positions.push_back(vertex.position);
                streams.normals.push_back(triangle.normals[corner]);
                texCoords.push_back(triangle.texCoords[corner]);
                for (const auto& [joint, weight] : vertex.influences) {
                    if (weight > 0) streams.weights.push_back({made, static_cast<uint16_t>(joint), weight});
                }
            }
            indices.push_back(made);
        }
    }
    return streams;
}

std::vector<Part> partsOf(const milkshape::Document& document, std::optional<uint16_t> staticBone,
                          MaterialScript& script) {
    std::vector<const milkshape::Group*> groups;
    std::vector<Part> parts;
    for (const milkshape::Group& group : document.groups) {
        if (group.triangles.empty()) continue;
        groups.push_back(&group);
        const auto describe = [&] { return toSourceMaterial(document.materials[*group.material], document); };
        parts.push_back({group.name, {group.material ? script.add(*group.material, describe) : script.addDefault()}});
    }
    parallelFor(parts.size(), [&](size_t i) {
        std::vector<uint32_t> indices;
        VertexStreams streams = verticesOf(document, *groups[i], indices);
        mendNormals(streams, indices);
        if (staticBone) bindLooseVertices(streams, *staticBone);
        fillPart(parts[i], std::move(streams), std::move(indices));
        optimizeSubMesh(parts[i].subMesh);
    });
    return parts;
}

void checkGroups(const milkshape::Document& document, const Import& import) {
    std::vector<bool> grouped(document.triangles.size());
    size_t listed = 0;
    for (const milkshape::Group& group : document.groups) {
        listed += group.triangles.size();
        for (const uint32_t triangle : group.triangles) grouped[triangle] = true;
    }
    checkImportSize(listed, document.groups.size(), import.source.path);
    if (const size_t loose = std::count(grouped.begin(), grouped.end(), false); loose > 0) {
        import.diagnostics.warning(
            "milkshape/ungrouped", {import.source.path},
            fmt::format("no group lists {}, which Milkshape does not draw either", counted(loose, "triangle")));
    }
}

}  // namespace

Model importMilkshape(const Import& import, Value& facts) {
    const ImportSource& source = import.source;
    const bool isAscii = source.format == SourceFormat::MilkshapeAscii;
    const float asciiRate = import.options.framesPerSecond.value_or(milkshape::kDefaultFramesPerSecond);
    const milkshape::Document document =
        isAscii ? milkshape::readAscii(source.contents.bytes(), source.path, asciiRate)
                : milkshape::readBinary(source.contents.bytes(), source.path, import.diagnostics);
    facts.set("format", isAscii ? "milkshape-ascii" : "milkshape");
    facts.set("materials", document.materials.size());
    facts.set("frames", document.frameCount);
    facts.set("frames_per_second", document.framesPerSecond);
    facts.set("comment", readableName(document.comment));
    checkGroups(document, import);

    Model model;
    const Rig rig = rigOfJoints(document, import);
    const std::vector<Clip> clips = chooseClips(rig, import.ranges, document.framesPerSecond, import.diagnostics);
    std::optional<uint16_t> staticBone;
    if (!rig.nodes.empty()) {
        RigSkeleton skeleton(rig, clips, import.diagnostics);
        if (hasVertexWithoutJoint(document)) staticBone = skeleton.boneOf(std::nullopt);
        model.skeleton = skeleton.finish();
    }
    MaterialScript script(source, import.resources, import.diagnostics);
    model.mesh = assembleMesh(partsOf(document, staticBone, script), source.path, import.diagnostics);
    script.moveInto(model);
    return model;
}

}  // namespace ogrecook
