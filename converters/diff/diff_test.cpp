#include "converters/diff/diff.h"

#include <algorithm>
#include <cmath>

#include "converters/geometry/optimize.h"
#include "converters/geometry/parts.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/transform.h"
#include "testing/sample_models.h"
#include "testing/sample_shapes.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

std::string diffText(const Model& a, const Model& b, DiffTolerance tolerance = {}) {
    std::string lines;
    for (const Difference& each : compareContent(contentOf(a), contentOf(b), tolerance)) {
        lines += each.where + ": " + each.what + "\n";
    }
    return lines;
}

void editStreams(SubMesh& subMesh, const std::function<void(VertexStreams&)>& edit) {
    VertexStreams streams = toStreams(*subMesh.vertices);
    edit(streams);
    subMesh.vertices = toVertexData(streams);
}

}  // namespace

TEST_CASE("order, sharing, first corners and the signs of quaternions are no differences") {
    const Model model = testing::livelySheet(8);
    Model other = model;
    unshareVertices(*other.mesh);
    optimizeMesh(*other.mesh);
    std::vector<uint32_t>& indices = other.mesh->subMeshes[0].indices.values;
    std::rotate(indices.begin(), indices.begin() + 1, indices.begin() + 3);
    std::ranges::reverse(other.skeleton->bones);
    other.skeleton->bones[0].orientation = -other.skeleton->bones[0].orientation;
    CHECK(diffText(model, other, {0}) == "");

    Mesh globe = testing::globe(6);
    globe.subMeshes[1].material = globe.subMeshes[0].material;
    Mesh swapped = globe;
    std::ranges::reverse(swapped.subMeshes);
    CHECK(diffText({globe}, {swapped}) == "");
}

TEST_CASE("a change to a mesh is named, with its size") {
    const Mesh globe = testing::globe(6);
    Mesh changed = globe;
    SubMesh& north = changed.subMeshes[0];
    std::string expected;
    SUBCASE("a vertex moved") {
        editStreams(north, [](VertexStreams& streams) { streams.positions[13].x += 0.25F; });
        expected = "position: differs at 1 vertex, by up to 0.25";
    }
    SUBCASE("a texture coordinate, in another order") {
        editStreams(north, [](VertexStreams& streams) { streams.texCoords[0][13].x += 0.5F; });
        optimizeMesh(changed);
        expected = "texcoord 0: differs at 1 vertex, by up to 0.5";
    }
    SUBCASE("not a number") {
        editStreams(north, [](VertexStreams& streams) { streams.positions[13].x = NAN; });
        expected = "position: differs at 1 vertex, by up to inf";
    }
    SUBCASE("no normals") {
        editStreams(north, [](VertexStreams& streams) { streams.normals.clear(); });
        expected = "normal: only in the first";
    }
    SUBCASE("a triangle gone") {
        north.indices.values.resize(north.indices.values.size() - 3);
        expected = "60 -> 59 triangles: 1 only in the first, 0 only in the second";
    }
    SUBCASE("another material") {
        north.material = "Ice";
        expected = "material: 'North' -> 'Ice'";
    }
    CHECK(diffText({globe}, {changed}) == "submesh of 'North': " + expected + "\n");
    CHECK(diffText({changed}, {changed}, {0}) == "");
}

TEST_CASE("a triangle turned over is a difference") {
    Mesh flipped = testing::cube();
    std::swap(flipped.subMeshes[0].indices.values[0], flipped.subMeshes[0].indices.values[1]);
    CHECK(diffText({testing::cube()}, {flipped}) != "");
}

TEST_CASE("the tolerance holds in any order of triangles") {
    const Mesh sheet = testing::skinnedSheet(30);
    Mesh moved = sheet;
    transformMesh(moved, {.translation = {0.01F, -0.01F, 0.01F}});
    optimizeMesh(moved);
    CHECK(diffText({sheet}, {moved}, {0.011F}) == "");
    CHECK(diffText({sheet}, {moved}, {0.009F}) != "");
    CHECK(diffText({sheet}, {moved}) != "");
}

TEST_CASE("changes to weights, poses, morph keys, levels, bones and keys are found") {
    const Model model = testing::livelySheet(3);
    Model changed = model;
    changed.mesh->sharedVertices->weights[0].bone = 9;
    changed.mesh->poses[0].offsets[0].position.x = 1;
    changed.mesh->animations[0].tracks[1].morphKeys[1].positions[7].y = 2;
    changed.mesh->animations[0].tracks[0].poseKeys[1].influences[0].influence = 0.5F;
    changed.mesh->lods[1].value = 250;
    changed.skeleton->bones[3].scale.x = 2;
    changed.skeleton->animations[0].tracks[1].keys[2].translation.z += 1;
    const std::string text = diffText(model, changed);
    for (const std::string_view part :
         {"submesh 'posed': weights: differs at 1 vertex", "pose 'Dent': differs at 1 vertex, by up to 1\n",
          "submesh 'morphed': position at key 1 of 'Ripple': differs at 1 vertex, by up to 2\n",
          "influences of 'Dent': number 1: 1 -> 0.5\n", "\nLOD 2: 200 -> 250\n", "scale: (1 1 1) -> (2 1 1)\n",
          "translations: number 2: "}) {
        CHECK_MESSAGE(testing::contains(text, part), part, " in ", text);
    }
}

}  // namespace ogrecook
