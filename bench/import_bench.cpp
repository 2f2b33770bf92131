// Importing and exporting, against Assimp's own converter.

#include <fmt/core.h>

#include <cmath>

#include "bench/harness.h"
#include "formats/3ds/scene.h"
#include "formats/milkshape/document.h"

namespace ogrecook::bench {
namespace {

Vec3 onHills(float x, float y) { return {x, y, 4 * std::sin(x / 9) * std::cos(y / 13)}; }

// The corners of a grid's triangles, three at a time.
std::vector<uint16_t> hillCorners(int side) {
    std::vector<uint16_t> corners;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const int low = row * (side + 1) + column;
            const int high = low + side + 1;
            for (const int corner : {low, low + 1, high + 1, low, high + 1, high}) corners.push_back(corner);
        }
    }
    return corners;
}

// Textured, with two materials and two smoothing groups an object.
Bytes hills3ds(int objects, int side) {
    threeds::Scene scene{.materials = {{"grass"}, {"rock"}}};
    const std::vector<uint16_t> corners = hillCorners(side);
    for (int tile = 0; tile < objects; ++tile) {
        threeds::Object object{.name = fmt::format("tile{}", tile), .groups = {{"grass"}, {"rock"}}};
        for (int row = 0; row <= side; ++row) {
            for (int column = 0; column <= side; ++column) {
                object.positions.push_back(onHills(tile * side + column, row));
                object.texCoords.push_back(Vec2(column, row) / static_cast<float>(side));
            }
        }
        for (size_t first = 0; first < corners.size(); first += 3) {
            const size_t kind = object.positions[corners[first]].z > 2 ? 1 : 0;
            object.groups[kind].faces.push_back(object.faces.size());
            object.smoothingMasks.push_back(1 << kind);
            object.faces.push_back({{corners[first], corners[first + 1], corners[first + 2]}});
        }
        scene.nodes.push_back({.object = object.name});
        scene.objects.push_back(std::move(object));
    }
    return threeds::writeScene(scene);
}

// A sheet that a chain of joints waves.
Bytes flagMilkshape(int side, uint32_t joints, int frames) {
    milkshape::Document document{.groups = {{.name = "flag", .material = 0}}, .materials = {{"cloth"}}};
    document.frameCount = frames;
    for (uint32_t joint = 0; joint < joints; ++joint) {
        document.joints.push_back(
            {fmt::format("j{}", joint), joint == 0 ? "" : fmt::format("j{}", joint - 1), {4, 0, 0}});
        for (int frame = 1; frame <= frames; ++frame) {
            const float time = frame / document.framesPerSecond;
            document.joints.back().positionKeys.push_back({time, Vec3(0)});
            document.joints.back().rotationKeys.push_back({time, {0, std::sin(time * 3 + joint) / 4, 0}});
        }
    }
    for (int row = 0; row <= side; ++row) {
        for (int column = 0; column <= side; ++column) {
            const uint32_t joint = column * (joints - 1) / (side + 1);
            document.vertices.push_back({onHills(column, row), {{{joint, 0.7F}, {joint + 1, 0.3F}}}});
        }
    }
    const std::vector<uint16_t> corners = hillCorners(side);
    for (size_t first = 0; first < corners.size(); first += 3) {
        document.groups[0].triangles.push_back(first / 3);
        milkshape::Triangle& triangle = document.triangles.emplace_back();
        for (size_t corner = 0; corner < 3; ++corner) {
            triangle.vertices[corner] = corners[first + corner];
            triangle.normals[corner] = {0, 0, 1};
            triangle.texCoords[corner] = document.vertices[corners[first + corner]].position / static_cast<float>(side);
        }
    }
    return milkshape::writeBinary(document);
}

// Assimp writes no .mesh, so on import it writes its own binary dump, the cheapest thing that it can.
void raceAssimp(Track& track, std::string name, const std::string& input, const std::string& output,
                const std::string& peerFormat, double target) {
    track.race({.name = std::move(name),
                .ours = {ours({"convert", input, "-o", "out/" + output})},
                .peerName = "assimp export",
                .peer = {{"assimp", "export", input, "peer.out", "-f" + peerFormat}},
                .target = target,
                .outputs = {"out", "peer.out"}});
}

const Suite kImport("import", [](Track& track) {
    track.folder().write("large.3ds", hills3ds(16, 177));
    track.folder().write("small.3ds", hills3ds(4, 16));
    // Assimp refuses much more than this.
    track.folder().write("flag.ms3d", flagMilkshape(100, 30, 200));
    raceAssimp(track, "3DS to mesh, 1M triangles", "large.3ds", "large.mesh", "assbin", 3);
    raceAssimp(track, "3DS to mesh, 2k triangles", "small.3ds", "small.mesh", "assbin", 2);
    raceAssimp(track, "Milkshape to mesh, 20k triangles, 6k keys", "flag.ms3d", "flag.mesh", "assbin", 2);

    // Assimp reads no newer mesh.
    track.prepare(ours({"convert", "large.3ds", "--ogre", "1.8", "-o", "hills.mesh"}));
    raceAssimp(track, "mesh to GLB, 1M triangles", "hills.mesh", "hills.glb", "glb2", 2);
    raceAssimp(track, "mesh to OBJ, 1M triangles", "hills.mesh", "hills.obj", "obj", 2);
    track.prepare(ours({"convert", "hills.mesh", "-o", "hills.glb"}));
    raceAssimp(track, "GLB to mesh, 1M triangles", "hills.glb", "hills.mesh", "assbin", 1);
});

}  // namespace
}  // namespace ogrecook::bench
