#include <algorithm>
#include <cassert>

#include "formats/mesh/mesh_chunks.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/mesh/vertex_swapping.h"
#include "formats/serializer/chunks.h"

namespace ogrecook {
namespace {

class MeshWriter {
public:
    MeshWriter(const Mesh& mesh, ByteSink& sink, MeshVersion version, ByteOrder order)
        : mesh_(mesh),
          traits_(traitsOf(version)),
          out_(sink, order, fmt::format("[MeshSerializer_{}]", traits_.name)) {}

    void write() {
        out_.chunk(MeshChunk::Mesh, [&] {
            out_.writeBool(!mesh_.skeleton.empty());
            if (mesh_.sharedVertices) geometry(*mesh_.sharedVertices);
            for (const SubMesh& each : mesh_.subMeshes) out_.chunk(MeshChunk::SubMesh, [&] { subMesh(each); });
            if (!mesh_.skeleton.empty()) out_.chunk(MeshChunk::SkeletonLink, [&] { out_.writeLine(mesh_.skeleton); });
            if (mesh_.sharedVertices) weights(MeshChunk::SharedWeight, *mesh_.sharedVertices);
            if (!mesh_.lods.empty()) out_.chunk(MeshChunk::Lods, [&] { lods(); });
            out_.chunk(MeshChunk::Bounds, [&] { out_.write(mesh_.bounds ? *mesh_.bounds : measureBounds(mesh_)); });
            out_.chunk(MeshChunk::Names, [&] { names(); });
            list(MeshChunk::EdgeLists, MeshChunk::EdgeList, mesh_.edgeLists, &MeshWriter::edgeList);
            list(MeshChunk::Poses, MeshChunk::Pose, mesh_.poses, &MeshWriter::pose);
            list(MeshChunk::Animations, MeshChunk::Animation, mesh_.animations, &MeshWriter::animation);
            extremes();
        });
        out_.flush();
    }

private:
    template <class Item>
    void list(MeshChunk outer, MeshChunk inner, const std::vector<Item>& items, void (MeshWriter::*body)(const Item&)) {
        if (items.empty()) return;
        out_.chunk(outer, [&] {
            for (const Item& item : items) out_.chunk(inner, [&] { (this->*body)(item); });
        });
    }

    void count(size_t value) { out_.write(static_cast<uint32_t>(value)); }

    void geometry(const VertexData& vertices) {
        out_.chunk(MeshChunk::Geometry, [&] {
            out_.write(vertices.count);
            list(MeshChunk::Declaration, MeshChunk::Element, vertices.elements, &MeshWriter::element);
            for (const VertexBuffer& buffer : vertices.buffers) {
                out_.chunk(MeshChunk::Buffer, [&] {
                    out_.write(buffer.binding);
                    out_.write(buffer.stride);
                    out_.header(MeshChunk::BufferData, buffer.data.size());
                    if (out_.order() == ByteOrder::Big) return out_.writeBytes(swappedVertices(vertices, buffer));
                    out_.writeBytes(buffer.data.bytes());
                });
            }
        });
    }

    void element(const VertexElement& each) {
        out_.write(each.binding);
        out_.write(each.type);
        out_.write(each.semantic);
        out_.write(each.offset);
        out_.write(each.index);
    }

    void weights(MeshChunk id, const VertexData& vertices) {
        for (const BoneWeight& weight : vertices.weights) {
            out_.header(id, kWeightSize);
            out_.write(weight.vertex);
            out_.write(weight.bone);
            out_.write(weight.weight);
        }
    }

    void indexValues(const Indices& indices, bool wide) {
        if (wide) return out_.writeArray(indices.values);
        out_.writeArray(std::vector<uint16_t>(indices.values.begin(), indices.values.end()));
    }

    void indexList(const Indices& indices) {
        const bool wide = indices.needsWide();
        count(indices.values.size());
        out_.writeBool(wide);
        indexValues(indices, wide);
    }

    void subMesh(const SubMesh& each) {
        out_.writeLine(each.material);
        out_.writeBool(!each.vertices);
        indexList(each.indices);
        if (each.vertices) geometry(*each.vertices);
        for (const TextureAlias& alias : each.textureAliases) {
            out_.chunk(MeshChunk::TextureAlias, [&] {
                out_.writeLine(alias.alias);
                out_.writeLine(alias.texture);
            });
        }
        out_.chunk(MeshChunk::Operation, [&] { out_.write(each.operation); });
        if (each.vertices) weights(MeshChunk::SubMeshWeight, *each.vertices);
    }

    void lods() {
        const bool mixed = traits_.lods == MeshTraits::Lods::Mixed;
        if (mixed) out_.writeLine(toString(mesh_.lodStrategy));
        if (traits_.lods == MeshTraits::Lods::AllOfOneKind) {
            out_.writeLine(mesh_.lodStrategy == LodStrategy::PixelCount ? "PixelCount" : "Distance");
        }
        out_.write(static_cast<uint16_t>(mesh_.lods.size() + 1));
        if (!mixed) out_.writeBool(!mesh_.lods.front().manualMesh.empty());
        for (size_t level = 0; level < mesh_.lods.size(); ++level) {
            const MeshChunk ownId =
                mesh_.lods[level].manualMesh.empty() ? MeshChunk::LodGenerated : MeshChunk::LodManual;
            out_.chunk(mixed ? ownId : MeshChunk::LodUsage, [&] { mixed ? rangedLevel(level) : uniformLevel(level); });
        }
    }

    void rangedLevel(size_t level) {
        const LodLevel& lod = mesh_.lods[level];
        out_.write(lod.value);
        if (!lod.manualMesh.empty()) return out_.writeLine(lod.manualMesh);
        for (const SubMesh& each : mesh_.subMeshes) {
            const Indices& indices = each.lods[level];
            const bool wide = indices.needsWide();
            count(indices.values.size());
            count(0);  // the range starts its buffer
            out_.write(kOwnLodBuffer);
            out_.writeBool(wide);
            count(indices.values.size());
            indexValues(indices, wide);
        }
    }

    void uniformLevel(size_t level) {
        const LodLevel& lod = mesh_.lods[level];
        out_.write(traits_.lods == MeshTraits::Lods::SquaredDistances ? lod.value * lod.value : lod.value);
        if (!lod.manualMesh.empty()) return out_.chunk(MeshChunk::LodManual, [&] { out_.writeLine(lod.manualMesh); });
        for (const SubMesh& each : mesh_.subMeshes) {
            out_.chunk(MeshChunk::LodGenerated, [&] { indexList(each.lods[level]); });
        }
    }

    void names() {
        for (const SubMeshName& entry : mesh_.names) {
            out_.chunk(MeshChunk::Name, [&] {
                out_.write(entry.subMesh);
                out_.writeLine(entry.name);
            });
        }
    }

    void edgeList(const EdgeList& each) {
        out_.write(each.level);
        out_.writeBool(each.manual);
        if (each.manual) return;
        if (traits_.edgeRanges) out_.writeBool(each.closed);
        count(each.triangles.size());
        count(each.groups.size());
        each.triangles.forEachBlock([&](std::span<const EdgeTriangle> block) { out_.writeArray(block); });
        for (const EdgeGroup& group : each.groups) out_.chunk(MeshChunk::EdgeGroup, [&] { edgeGroup(group); });
    }

    void edgeGroup(const EdgeGroup& group) {
        out_.write(group.vertexSet);
        if (traits_.edgeRanges) out_.write(std::array{group.firstTriangle, group.triangleCount});
        count(group.edges.size());
        group.edges.forEachBlock([&](std::span<const Edge> block) {
            for (const Edge& edge : block) {
                out_.write(std::array{edge.triangles, edge.vertices, edge.weldedVertices});
                out_.writeBool(edge.open);
            }
        });
    }

    void pose(const Pose& each) {
        out_.writeLine(each.name);
        out_.write(each.target);
        if (traits_.animatedNormals) out_.writeBool(each.hasNormals);
        for (const PoseOffset& offset : each.offsets) {
            out_.header(MeshChunk::PoseOffset, sizeof offset.vertex + (each.hasNormals ? 2 : 1) * sizeof(Vec3));
            out_.write(offset.vertex);
            out_.write(offset.position);
            if (each.hasNormals) out_.write(offset.normal);
        }
    }

    void animation(const VertexAnimation& each) {
        out_.writeLine(each.name);
        out_.write(each.length);
        if (each.base) out_.chunk(MeshChunk::BaseKey, [&] { out_.writeBaseKey(*each.base); });
        for (const VertexTrack& track : each.tracks) {
            out_.chunk(MeshChunk::Track, [&] {
                out_.write(track.kind);
                out_.write(track.target);
                for (const MorphKey& key : track.morphKeys) out_.chunk(MeshChunk::MorphKey, [&] { morphKey(key); });
                for (const PoseKey& key : track.poseKeys) out_.chunk(MeshChunk::PoseKey, [&] { poseKey(key); });
            });
        }
    }

    void morphKey(const MorphKey& key) {
        out_.write(key.time);
        if (traits_.animatedNormals) out_.writeBool(!key.normals.empty());
        if (key.normals.empty()) return out_.writeArray(key.positions);
        for (size_t i = 0; i < key.positions.size(); ++i) out_.write(std::array{key.positions[i], key.normals[i]});
    }

    void poseKey(const PoseKey& key) {
        out_.write(key.time);
        for (const PoseInfluence& each : key.influences) {
            out_.header(MeshChunk::PoseInfluence, sizeof each.pose + sizeof each.influence);
            out_.write(each.pose);
            out_.write(each.influence);
        }
    }

    void extremes() {
        for (size_t index = 0; index < mesh_.subMeshes.size(); ++index) {
            if (mesh_.subMeshes[index].extremes.empty()) continue;
            out_.chunk(MeshChunk::Extremes, [&] {
                out_.write(static_cast<uint16_t>(index));
                out_.writeArray(mesh_.subMeshes[index].extremes);
            });
        }
    }

    const Mesh& mesh_;
    const MeshTraits& traits_;
    ChunkWriter out_;
};

}  // namespace

void writeMesh(const Mesh& mesh, ByteSink& sink, MeshVersion version, ByteOrder order) {
    assert(version >= MeshVersion::V1_30 && version <= MeshVersion::V1_100);
    if (mesh.subMeshes.size() > kMostSubMeshes) {
        fail("limit/submeshes", {},
             fmt::format("{} submeshes are more than the {} that OGRE can count", mesh.subMeshes.size(),
                         kMostSubMeshes));
    }
    MeshWriter(mesh, sink, version, order).write();
}

}  // namespace ogrecook
