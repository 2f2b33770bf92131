// LOD levels, edge lists and tangents, against OgreMeshUpgrader.

#include <cmath>

#include "bench/harness.h"
#include "converters/geometry/optimize.h"
#include "converters/geometry/surface.h"
#include "converters/geometry/surface_distance.h"
#include "formats/base/os.h"
#include "formats/base/text.h"
#include "testing/sample_models.h"

namespace ogrecook::bench {
namespace {

Mesh meshIn(const Track& track, std::string_view name) {
    Diagnostics ignored;
    return readMesh(os::readFile(track.folder() / name), name, ignored).mesh;
}

// From every vertex of the full mesh to the level: the greatest distance, and the root mean square.
std::string surfaceErrorOf(const Mesh& mesh, size_t level) {
    const MeshPoints points(mesh);
    const SurfaceDistance distance(points.positions, surfaceTriangles(mesh, points, level));
    double greatest = 0;
    double squares = 0;
    for (const double each : distance.from(points.positions)) {
        greatest = std::max(greatest, each);
        squares += each * each;
    }
    return fmt::format("{:.3g} at worst, {:.3g} RMS", greatest, std::sqrt(squares / points.positions.size()));
}

// The peer's percentages are of vertices, so it runs first and we are given the triangle counts that it reached.
void raceLods(Track& track, const std::string& name, const std::string& input, double target) {
    if (!track.wants(name)) return;
    const Arguments peer{"OgreMeshUpgrader", "-e", "-l", "4", "-d", "100", "-p", "20", input, "peer.mesh"};
    track.prepare(peer);
    const Mesh theirs = meshIn(track, "peer.mesh");
    const MeshPoints points(theirs);
    const auto countAt = [&](size_t level) { return surfaceTriangles(theirs, points, level).size() / 3; };
    std::vector<std::string> reductions;
    for (size_t level = 1; level <= theirs.lods.size(); ++level) {
        reductions.push_back(fmt::format("{}", 1 - static_cast<double>(countAt(level)) / countAt(0)));
    }
    const Arguments own = ours({"convert", "-q", input, "-o", "own.mesh", "--lod-reduction", join(reductions, ",")});
    track.race({name, {own}, "OgreMeshUpgrader", {peer}, target, {"own.mesh", "peer.mesh"}});

    track.prepare(own);
    const Mesh mine = meshIn(track, "own.mesh");
    for (size_t level = 1; level <= mine.lods.size(); ++level) {
        track.remark(fmt::format("{}: error at {} triangles", name, countAt(level)),
                     fmt::format("{}; the peer's {}", surfaceErrorOf(mine, level), surfaceErrorOf(theirs, level)));
    }
}

// With -e the peer builds no edge lists.
void raceUpgrader(Track& track, std::string name, const std::string& input, const std::string& option,
                  Arguments peerFlags, double target) {
    peerFlags.insert(peerFlags.begin(), "OgreMeshUpgrader");
    peerFlags.insert(peerFlags.end(), {input, "out.mesh"});
    track.race({std::move(name),
                {ours({"convert", "-q", input, "-o", "out.mesh", option})},
                "OgreMeshUpgrader",
                {peerFlags},
                target,
                {"out.mesh"}});
}

const Suite kConditionSuite("condition", [](Track& track) {
    constexpr uint32_t kCellsOfAMillion = 708;
    track.folder().write("large.mesh", testing::meshBytes(testing::skinnedSheet(kCellsOfAMillion)).bytes());
    track.folder().write("small.mesh", testing::meshBytes(testing::skinnedSheet(32)).bytes());
    raceUpgrader(track, "edge lists, 1M triangles", "large.mesh", "--edge-lists", {}, 4);
    raceUpgrader(track, "tangents, 1M triangles", "large.mesh", "--tangents", {"-e", "-t", "-ts", "4", "-tm"}, 3);
    raceLods(track, "4 LOD levels, 1M triangles", "large.mesh", 5);
    raceLods(track, "4 LOD levels, 2k triangles", "small.mesh", 2);
    raceUpgrader(track, "edge lists, 2k triangles", "small.mesh", "--edge-lists", {}, 2);
    raceUpgrader(track, "tangents, 2k triangles", "small.mesh", "--tangents", {"-e", "-t", "-ts", "4", "-tm"}, 2);

    const std::string name = "cache misses a triangle, 1M triangles";
    if (!track.wants(name)) return;
    const double seconds = track.prepare(ours({"convert", "large.mesh", "-o", "out.mesh", "--optimize"})).seconds;
    track.remark(name, fmt::format("{:.3f} before --optimize, {:.3f} after, in {:.2f} s",
                                   cacheMissesPerTriangle(meshIn(track, "large.mesh")),
                                   cacheMissesPerTriangle(meshIn(track, "out.mesh")), seconds));
});

}  // namespace
}  // namespace ogrecook::bench
