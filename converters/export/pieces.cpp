#include <map>

#include "converters/export/export_scene.h"
#include "converters/geometry/optimize.h"
#include "converters/geometry/triangles.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr uint16_t kOwnTarget = 1;

// The indices are empty if it cannot be made a list.
SubMesh asList(const Mesh& mesh, const SubMesh& source) {
    SubMesh list{source.material, Operation::TriangleList, mesh.verticesOf(source)};
    if (drawsTriangles(source.operation)) {
        list.indices.values = triangleList(mesh, source);
        return list;
    }
    if (source.operation > Operation::LineStrip) return list;
    list.operation = source.operation == Operation::PointList ? Operation::PointList : Operation::LineList;
    list.indices = source.indices;
    spellOutIndices(list, mesh.verticesOf(source).count);
    std::vector<uint32_t>& indices = list.indices.values;
    if (source.operation == Operation::LineList) indices.resize(indices.size() / 2 * 2);
    if (source.operation == Operation::LineStrip) {
        std::vector<uint32_t> lines;
        for (size_t i = 1; i < indices.size(); ++i) lines.insert(lines.end(), {indices[i - 1], indices[i]});
        indices = std::move(lines);
    }
    return list;
}

void copyMorphs(const Mesh& mesh, uint16_t target, Mesh& piece) {
    std::map<size_t, uint16_t> ownNumbers;
    for (size_t pose = 0; pose < mesh.poses.size(); ++pose) {
        if (mesh.poses[pose].target != target) continue;
        ownNumbers[pose] = piece.poses.size();
        piece.poses.emplace_back(mesh.poses[pose]).target = kOwnTarget;
    }
    for (const VertexAnimation& animation : mesh.animations) {
        for (const VertexTrack& track : animation.tracks) {
            if (track.target != target || (track.morphKeys.empty() && track.poseKeys.empty())) continue;
            piece.animations.push_back({animation.name, animation.length, {}, {track}});
            VertexTrack& own = piece.animations.back().tracks.front();
            own.target = kOwnTarget;
            for (PoseKey& key : own.poseKeys) {
                std::erase_if(key.influences,
                              [&](const PoseInfluence& each) { return !ownNumbers.contains(each.pose); });
                for (PoseInfluence& influence : key.influences) influence.pose = ownNumbers[influence.pose];
            }
        }
    }
}

}  // namespace

std::vector<ExportPiece> splitIntoPieces(const Mesh& mesh, const std::string& source, Diagnostics& diagnostics) {
    std::vector<ExportPiece> pieces(mesh.subMeshes.size());
    parallelFor(pieces.size(), [&](size_t index) {
        const SubMesh& subMesh = mesh.subMeshes[index];
        ExportPiece& piece = pieces[index];
        piece.name = mesh.nameOf(index).empty() ? fmt::format("submesh{}", index) : std::string(mesh.nameOf(index));
        piece.mesh.subMeshes.push_back(asList(mesh, subMesh));
        copyMorphs(mesh, subMesh.vertices ? index + 1 : 0, piece.mesh);
        if (!subMesh.vertices && !piece.subMesh().indices.values.empty()) {
            dropUnusedVertices(vertexSetsOf(piece.mesh).front());
        }
    });
    for (size_t index = 0; index < pieces.size(); ++index) {
        if (mesh.subMeshes[index].operation <= Operation::TriangleFan) continue;
        diagnostics.warning("export/left-out", {source},
                            fmt::format("'{}' is left out: it draws patches or with adjacency", pieces[index].name));
    }
    std::erase_if(pieces, [](const ExportPiece& piece) { return piece.subMesh().indices.values.empty(); });
    return pieces;
}

}  // namespace ogrecook
