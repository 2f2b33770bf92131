#include "converters/geometry/lod.h"

#include <algorithm>
#include <limits>

#include "converters/geometry/lod_levels.h"
#include "converters/geometry/triangles.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

float switchValue(const Mesh& mesh, const LodOptions& options, size_t level, float error, float size) {
    if (!options.pixelCounts.empty()) return continued(options.pixelCounts, level, 0.25F);
    if (!options.distances.empty()) return continued(options.distances, level, 2);
    // A picture 1080 pixels high, of 45 degrees, shows a unit as two pixels at this distance.
    constexpr float kDistancePerError = 652;
    constexpr float kLeastStep = 1.5F;
    return std::max(error * kDistancePerError, kLeastStep * (mesh.lods.empty() ? size : mesh.lods.back().value));
}

void addGeneratedLevel(Mesh& mesh, float value, std::vector<std::vector<uint32_t>> indices) {
    mesh.lods.push_back({value});
    for (size_t index = 0; index < indices.size(); ++index) {
        SubMesh& subMesh = mesh.subMeshes[index];
        spellOutIndices(subMesh, mesh.verticesOf(subMesh).count);
        Indices& lod = subMesh.lods.emplace_back(Indices{std::move(indices[index]), subMesh.indices.wide});
        if (subMesh.operation != Operation::TriangleList) lod.values = subMesh.indices.values;
        // Given no indices, the engine would draw every vertex.
        if (lod.values.empty() && !subMesh.indices.values.empty()) lod.values.assign(3, subMesh.indices.values[0]);
    }
}

void addGeneratedLevels(Mesh& mesh, const LodOptions& options, float size, const Place& place,
                        Diagnostics& diagnostics) {
    makeTriangleLists(mesh);
    const Simplifier simplifier(mesh);
    const size_t fullCount = simplifier.fullDetail().size() / 3;
    const std::vector<MadeLod> made = makeLods(mesh, simplifier, options);
    std::vector<std::vector<std::vector<uint32_t>>> indices(made.size());
    parallelFor(made.size(), [&](size_t level) { indices[level] = simplifier.toIndices(made[level].triangles); });

    size_t lastCount = fullCount;
    for (size_t level = 0; level < made.size(); ++level) {
        const size_t count = made[level].triangles.size() / 3;
        if (count == 0 || count >= lastCount) continue;
        lastCount = count;
        const float error = made[level].error;
        const float value = switchValue(mesh, options, level, error, size);
        addGeneratedLevel(mesh, value, std::move(indices[level]));
        diagnostics.note("lod/level", place,
                         fmt::format("level {} has {} of {} triangles and an error of {:.3g} ({:.2g}% of the mesh's "
                                     "size); it is used from {} {:g}",
                                     mesh.lods.size(), count, fullCount, error, 100 * error / size,
                                     options.pixelCounts.empty() ? "distance" : "pixel count", value));
    }
    if (mesh.lods.size() == made.size()) return;
    diagnostics.warning(
        "lod/fewer-levels", place,
        fmt::format("only {} of {} could be made: the others would be no simpler", mesh.lods.size(),
                    counted(made.size(), "level")),
        options.errors.empty() ? "what remains is held by texture seams and borders" : "allow a greater --lod-error");
}

}  // namespace

size_t LodOptions::generatedLevels() const {
    if (levels > 0) return levels;
    const size_t switches = std::max({distances.size(), pixelCounts.size(), meshes.size()});
    return std::max({reductions.size(), errors.size(), switches - meshes.size()});
}

void checkLodOptions(const LodOptions& options) {
    const size_t generated = options.generatedLevels();
    const size_t all = generated + options.meshes.size();
    if (all >= kMostLodLevels) failUsage(fmt::format("a mesh can have {} LOD levels at most", kMostLodLevels - 1));
    if (!options.distances.empty() && !options.pixelCounts.empty()) {
        failUsage("--lod-distance and --lod-pixels exclude each other");
    }
    if (!options.meshes.empty() && options.distances.empty() && options.pixelCounts.empty()) {
        failUsage("--lod-mesh needs --lod-distance or --lod-pixels");
    }
    const auto check = [](std::string_view name, const std::vector<float>& list, size_t most, bool rising) {
        if (list.size() > most) failUsage(fmt::format("{} has more values than there are levels", name));
        for (size_t i = 0; i < list.size(); ++i) {
            if (list[i] > 0 && (i == 0 || (rising ? list[i] > list[i - 1] : list[i] < list[i - 1]))) continue;
            failUsage(fmt::format("the values of {} must be positive, and {}", name, rising ? "rise" : "fall"));
        }
    };
    check("--lod-reduction", options.reductions, generated, true);
    check("--lod-error", options.errors, generated, true);
    check("--lod-distance", options.distances, all, true);
    check("--lod-pixels", options.pixelCounts, all, false);
    if (!options.reductions.empty() && options.reductions.back() >= 1) {
        failUsage("--lod-reduction takes shares below 1", "0.5 removes half of the triangles");
    }
}

void removeLods(Mesh& mesh) {
    mesh.lods.clear();
    mesh.lodStrategy = LodStrategy::DistanceSphere;
    for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.clear();
    std::erase_if(mesh.edgeLists, [](const EdgeList& list) { return list.level > 0; });
}

void generateLods(Mesh& mesh, const LodOptions& options, const Place& place, Diagnostics& diagnostics) {
    removeLods(mesh);
    if (options.fromBox) mesh.lodStrategy = LodStrategy::DistanceBox;
    if (!options.pixelCounts.empty()) mesh.lodStrategy = LodStrategy::PixelCount;
    const MeshBounds bounds = measureBounds(mesh);
    const Vec3 extent = bounds.maximum - bounds.minimum;
    const float size = std::max({extent.x, extent.y, extent.z, std::numeric_limits<float>::min()});
    if (options.generatedLevels() > 0) addGeneratedLevels(mesh, options, size, place, diagnostics);
    for (size_t index = 0; index < options.meshes.size(); ++index) {
        const float value = switchValue(mesh, options, options.generatedLevels() + index, 0, size);
        mesh.lods.push_back({value, options.meshes[index]});
        for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.emplace_back();
    }
}

}  // namespace ogrecook
