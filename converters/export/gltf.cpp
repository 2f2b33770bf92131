#include "converters/export/gltf.h"

#include <atomic>
#include <glm/glm.hpp>

#include "converters/export/gltf_materials.h"
#include "converters/export/gltf_morphs.h"
#include "converters/export/gltf_skin.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/weights.h"

namespace ogrecook {
namespace {

using GltfComponent = GltfComponent;
constexpr auto kForVertices = GltfDocument::Use::Vertices;

// glTF allows no other length.
Vec3 unitLength(const Vec3& vector) {
    constexpr float kTolerance = 1e-4F;
    const float square = glm::dot(vector, vector);
    if (std::abs(square - 1) <= kTolerance) return vector;
    return std::isnormal(square) ? vector / std::sqrt(square) : Vec3(0, 1, 0);
}

int modeOf(Operation operation) {
    constexpr int kPoints = 0;
    constexpr int kLines = 1;
    constexpr int kTriangles = 4;
    return operation == Operation::TriangleList ? kTriangles : operation == Operation::LineList ? kLines : kPoints;
}

class GltfWriter {
public:
    GltfWriter(const ExportScene& scene, Diagnostics& diagnostics) : scene_(scene), diagnostics_(diagnostics) {}

    void write(bool binary, ByteSink& sink) {
        Value roots = Value::array();
        if (scene_.skeleton) {
            skin_ = addGltfSkeleton(scene_, document_, diagnostics_);
            roots.push(skin_.root);
        }
        addGltfMaterials(scene_, document_, diagnostics_);
        for (const ExportPiece& piece : scene_.pieces) roots.push(addPiece(piece));
        if (scene_.skeleton) addGltfSkin(*scene_.skeleton, rootIsJoint_, document_);
        document_.add("scenes", Value::object({{"name", scene_.name}, {"nodes", roots}}));
        std::move(document_).write(binary, sink, scene_.source);
    }

private:
    Value attributesOf(const ExportPiece& piece) {
        VertexStreams streams = toStreams(piece.vertices());
        const size_t count = streams.positions.size();
        Value attributes = Value::object({{"POSITION", document_.addPositions(std::move(streams.positions))}});
        for (Vec3& normal : streams.normals) normal = unitLength(normal);
        for (Vec4& tangent : streams.tangents) tangent = {unitLength(tangent), tangent.w < 0 ? -1 : 1};
        if (streams.normals.empty()) streams.tangents.clear();
        const auto add = [&](const std::string& name, auto& stream, std::string_view type) {
            if (!stream.empty()) attributes.set(name, document_.addAccessor(std::move(stream), type, kForVertices));
        };
        add("NORMAL", streams.normals, "VEC3");
        add("TANGENT", streams.tangents, "VEC4");
        add("COLOR_0", streams.colours, "VEC4");

        // glTF allows no gaps between sets, nor a texture without its set.
        constexpr size_t kMostSets = 8;
        const ExportMaterial& material = scene_.materials[piece.material];
        const size_t setsNeeded = material.texture ? std::min<size_t>(material.coordinateSet, kMostSets) + 1 : 0;
        streams.texCoords.resize(std::max(streams.texCoords.size(), setsNeeded));
        for (size_t set = 0; set < streams.texCoords.size(); ++set) {
            streams.texCoords[set].resize(count, Vec2(0));
            add(fmt::format("TEXCOORD_{}", set), streams.texCoords[set], "VEC2");
        }
        return attributes;
    }

    uint16_t jointOf(uint16_t handle, const ExportPiece& piece) const {
        const auto joint = skin_.jointOfHandle.find(handle);
        if (joint == skin_.jointOfHandle.end()) {
            fail("export/unknown-bone", {scene_.source},
                 fmt::format("'{}' is weighted to bone {}, which its skeleton lacks", piece.name, handle));
        }
        return joint->second;
    }

    void addWeights(const ExportPiece& piece, Value& attributes) {
        const VertexData& vertices = piece.vertices();
        std::vector<std::array<uint16_t, kMostWeightsPerVertex>> joints(vertices.count);
        std::vector<Vec4> weights(vertices.count, Vec4(0));
        const auto place = [&](uint32_t vertex, std::span<const BoneWeight> own) {
            if (own.empty()) {
                joints[vertex][0] = skin_.root;
                weights[vertex][0] = 1;
                rootIsJoint_ = true;
            }
            for (int slot = 0; slot < std::ssize(own); ++slot) {
                joints[vertex][slot] = jointOf(own[slot].bone, piece);
                weights[vertex][slot] = own[slot].weight;
            }
            // OGRE is content with a sum near 1, and glTF is not.
            weights[vertex] /= glm::dot(weights[vertex], Vec4(1));
        };
        forEachLimitedVertex(vertices.weights, vertices.count, kMostWeightsPerVertex, place);
        attributes.set("JOINTS_0",
                       document_.addAccessor(std::move(joints), "VEC4", kForVertices, GltfComponent::UInt16));
        attributes.set("WEIGHTS_0", document_.addAccessor(std::move(weights), "VEC4", kForVertices));
    }

    size_t addIndices(const ExportPiece& piece) {
        constexpr auto kUse = GltfDocument::Use::Indices;
        const std::vector<uint32_t>& indices = piece.subMesh().indices.values;
        // The highest value of each type is reserved for restarting a strip.
        if (piece.vertices().count > UINT16_MAX)
            return document_.addAccessor(indices, "SCALAR", kUse, GltfComponent::UInt32);
        return document_.addAccessor(std::vector<uint16_t>(indices.begin(), indices.end()), "SCALAR", kUse,
                                     GltfComponent::UInt16);
    }

    // Returns its node.
    size_t addPiece(const ExportPiece& piece) {
        const bool skinned = scene_.skeleton && !piece.vertices().weights.empty();
        Value attributes = attributesOf(piece);
        if (skinned) addWeights(piece, attributes);
        Value primitive = Value::object({{"attributes", std::move(attributes)},
                                         {"indices", addIndices(piece)},
                                         {"mode", modeOf(piece.subMesh().operation)},
                                         {"material", piece.material}});
        Value mesh = Value::object({{"name", piece.name}});
        const GltfTargets morphs = addGltfMorphs(piece, document_.count("nodes"), document_);
        if (!morphs.targets.items().empty()) {
            primitive.set("targets", morphs.targets);
            mesh.set("weights", Value::arrayOf(std::vector<int>(morphs.targets.items().size())));
            mesh.set("extras", Value::object({{"targetNames", morphs.names}}));
        }
        mesh.set("primitives", Value::array({primitive}));

        // Some readers find joints by name, and a submesh is often named as the bone that carries it.
        Value node = Value::object({{"name", scene_.skeleton ? piece.name + ".mesh" : piece.name},
                                    {"mesh", document_.add("meshes", std::move(mesh))}});
        if (skinned) node.set("skin", 0);
        return document_.add("nodes", std::move(node));
    }

    const ExportScene& scene_;
    Diagnostics& diagnostics_;
    GltfDocument document_;
    GltfSkin skin_;
    std::atomic<bool> rootIsJoint_ = false;
};

}  // namespace

void writeGltf(const ExportScene& scene, bool binary, ByteSink& sink, Diagnostics& diagnostics) {
    GltfWriter(scene, diagnostics).write(binary, sink);
}

}  // namespace ogrecook
