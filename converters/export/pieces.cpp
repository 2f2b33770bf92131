#include <map>
#include <utility>

#include "converters/export/export_scene.h"
#include "converters/geometry/optimize.h"
#include "converters/geometry/triangles.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr uint16_t kSharedTarget = 0;
constexpr uint16_t kOwnTarget = 1;

// The indices are empty if it cannot be made a list.
SubMesh asList(const Mesh& mesh, const SubMesh& source) {
    SubMesh list{source.material, Operation::TriangleList, source.vertices};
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

void copyMorphs(const Mesh& mesh, uint16_t target, Mesh& piece, uint16_t ownTarget) {
    std::map<size_t, uint16_t> ownNumbers;
    for (size_t pose = 0; pose < mesh.poses.size(); ++pose) {
        if (mesh.poses[pose].target != target) continue;
        ownNumbers[pose] = piece.poses.size();
        piece.poses.emplace_back(mesh.poses[pose]).target = ownTarget;
    }
    for (const VertexAnimation& animation : mesh.animations) {
        for (const VertexTrack& track : animation.tracks) {
            if (track.target != target || (track.morphKeys.empty() && track.poseKeys.empty())) continue;
            piece.animations.push_back({animation.name, animation.length, {}, {track}});
            VertexTrack& own = piece.animations.back().tracks.front();
            own.target = ownTarget;
            for (PoseKey& key : own.poseKeys) {
                std::erase_if(key.influences,
                              [&](const PoseInfluence& each) { return !ownNumbers.contains(each.pose); });
                for (PoseInfluence& influence : key.influences) influence.pose = ownNumbers[influence.pose];
            }
        }
    }
}

// Gives each piece those of the group's shared vertices that its submesh uses. Halving the group again and again takes
// far less than going through all vertices for each piece.
void shareOut(Mesh group, std::span<ExportPiece* const> pieces) {
    dropUnusedVertices(vertexSetsOf(group).front());
    if (pieces.size() == 1) {
        Mesh& own = pieces.front()->mesh;
        own.subMeshes = std::move(group.subMeshes);
        own.subMeshes.front().vertices = std::move(group.sharedVertices);
        return copyMorphs(group, kSharedTarget, own, kOwnTarget);
    }
    std::vector<SubMesh> users = std::exchange(group.subMeshes, {});
    std::array<Mesh, 2> halves{group, std::move(group)};
    const size_t middle = users.size() / 2;
    for (size_t i = 0; i < users.size(); ++i) halves[i < middle ? 0 : 1].subMeshes.push_back(std::move(users[i]));
    parallelFor(2, [&](size_t half) {
        shareOut(std::move(halves[half]), half == 0 ? pieces.first(middle) : pieces.subspan(middle));
    });
}

void shareOutVertices(const Mesh& mesh, std::vector<ExportPiece>& pieces) {
    Mesh group;
    std::vector<ExportPiece*> sharing;
    for (ExportPiece& piece : pieces) {
        if (piece.subMesh().vertices) continue;
        group.subMeshes.push_back(std::move(piece.mesh.subMeshes.front()));
        sharing.push_back(&piece);
    }
    if (sharing.empty()) return;
    group.sharedVertices = mesh.sharedVertices;
    copyMorphs(mesh, kSharedTarget, group, kSharedTarget);
    shareOut(std::move(group), sharing);
}

}  // namespace

std::vector<ExportPiece> splitIntoPieces(const Mesh& mesh, const std::string& source, Diagnostics& diagnostics) {
    std::vector<ExportPiece> pieces(mesh.subMeshes.size());
    const std::vector<std::string_view> names = mesh.subMeshNames();
    parallelFor(pieces.size(), [&](size_t index) {
        const SubMesh& subMesh = mesh.subMeshes[index];
        ExportPiece& piece = pieces[index];
        piece.name = names[index].empty() ? fmt::format("submesh{}", index) : std::string(names[index]);
        piece.mesh.subMeshes.push_back(asList(mesh, subMesh));
        if (subMesh.vertices) copyMorphs(mesh, index + 1, piece.mesh, kOwnTarget);
    });
    for (size_t index = 0; index < pieces.size(); ++index) {
        if (mesh.subMeshes[index].operation <= Operation::TriangleFan) continue;
        diagnostics.warning("export/left-out", {source},
                            fmt::format("'{}' is left out: it draws patches or with adjacency", pieces[index].name));
    }
    std::erase_if(pieces, [](const ExportPiece& piece) { return piece.subMesh().indices.values.empty(); });
    shareOutVertices(mesh, pieces);
    return pieces;
}

}  // namespace ogrecook
