#include "testing/sample_shapes.h"

#include <cmath>
#include <utility>

#include "converters/geometry/streams.h"
#include "testing/sample_models.h"

namespace ogrecook::testing {

Mesh cube() {
    VertexStreams streams;
    for (int corner = 0; corner < 8; ++corner) {
        streams.positions.emplace_back(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    }
    const Indices indices{
        {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    return {.subMeshes = {{.material = "Cube", .vertices = toVertexData(streams), .indices = indices}}};
}

Mesh globe(uint32_t rings) {
    const uint32_t segments = 2 * rings;
    Mesh mesh;
    for (const auto& [first, last] : {std::pair{0U, rings / 2}, {rings / 2, rings}}) {
        VertexStreams streams{.texCoords = {{}}};
        Indices indices;
        for (uint32_t ring = first; ring <= last; ++ring) {
            const float across = ring % rings == 0 ? 0 : std::sin(kPi * ring / rings);
            for (uint32_t segment = 0; segment <= segments; ++segment) {
                const float turn = 2 * kPi * (segment % segments) / segments;
                const auto here = static_cast<uint32_t>(streams.positions.size());
                const uint32_t below = here + segments + 1;
                streams.positions.emplace_back(across * std::sin(turn), std::cos(kPi * ring / rings),
                                               across * std::cos(turn));
                streams.texCoords[0].push_back(Vec2(segment, ring) / Vec2(segments, rings));
                if (ring == last || segment == segments) continue;
                if (ring > 0) indices.values.insert(indices.values.end(), {here, below, here + 1});
                if (ring + 1 < rings) indices.values.insert(indices.values.end(), {here + 1, below, below + 1});
            }
        }
        streams.normals = streams.positions;
        mesh.subMeshes.push_back(
            {first == 0 ? "North" : "South", Operation::TriangleList, toVertexData(streams), indices});
    }
    return mesh;
}

Model livelySheet(uint32_t cells) {
    Mesh mesh = skinnedSheet(cells);
    const std::vector<uint32_t>& all = mesh.subMeshes[0].indices.values;
    mesh.subMeshes[0].lods = {{{all.begin(), all.begin() + 6}}, {{all.end() - 3, all.end()}}};
    mesh.lods = {{100}, {200}};
    mesh.subMeshes.push_back(mesh.subMeshes[0]);
    mesh.subMeshes[1].material = "Morphed";
    mesh.sharedVertices = std::exchange(mesh.subMeshes[0].vertices, std::nullopt);
    mesh.names = {{0, "posed"}, {1, "morphed"}};

    mesh.poses = {{"Dent", 0, true, {{1, {0, -2, 0}, {1, 0, 0}}, {cells + 2, {0, -5, 1}, {0, 0, 1}}}}};
    MorphKey rest{0, readPositions(*mesh.sharedVertices), readStream<Vec3>(*mesh.sharedVertices, Semantic::Normal)};
    MorphKey flat = rest;
    flat.time = 1;
    for (Vec3& position : flat.positions) position.y = 0;
    const VertexTrack posed{.kind = VertexTrack::Kind::Pose, .poseKeys = {{0, {{0, 0.25F}}}, {1, {{0, 1}}}}};
    mesh.animations = {{"Ripple", 1, std::nullopt, {posed, {.target = 2, .morphKeys = {rest, flat}}}}};
    return {.mesh = std::move(mesh), .skeleton = animatedSkeleton(33, 1, 5)};
}

}  // namespace ogrecook::testing
