#include "converters/geometry/condition.h"

#include <algorithm>

#include "converters/geometry/buffers.h"
#include "converters/geometry/edge_lists.h"
#include "converters/geometry/elements.h"
#include "converters/geometry/extremes.h"
#include "converters/geometry/keys.h"
#include "converters/geometry/normals.h"
#include "converters/geometry/optimize.h"
#include "converters/geometry/parts.h"
#include "converters/geometry/weights.h"

namespace ogrecook {
namespace {

constexpr float kUsualCreaseDegrees = 60;

class Conditioner {
public:
    Conditioner(const ConditionOptions& options, const Place& place, Diagnostics& diagnostics)
        : options_(options), place_(place), diagnostics_(diagnostics) {}

    void run(Model& model) const {
        stripModel(model, options_.edit, place_, diagnostics_);
        renameInModel(model, options_.edit, place_, diagnostics_);
        if (options_.placement != ModelPlacement{}) place(model);
        if (options_.keyTolerance) thinKeys(model, *options_.keyTolerance);
        if (options_.dropRepeatedKeys && model.skeleton) dropRepeatedKeys(*model.skeleton);
        if (!model.mesh) return;
        Mesh& mesh = *model.mesh;
        const bool buildsEdges = options_.edgeLists || (!mesh.edgeLists.empty() && changesSurface());
        if (buildsEdges) makeRoomForEdgeLists(mesh);
        conditionWeights(mesh);
        shade(mesh);
        if (options_.lod != LodOptions{}) generateLods(mesh, options_.lod, place_, diagnostics_);
        store(mesh);
        if (options_.extremes > 0) generateExtremes(mesh, options_.extremes);
        if (options_.measureBounds) mesh.bounds = measureBounds(mesh);
        if (buildsEdges) buildEdgeLists(mesh);
    }

private:
    bool changesSurface() const {
        return !options_.mergedFiles.empty() || !options_.edit.strippedSubMeshes.empty() ||
               options_.placement != ModelPlacement{} || options_.creaseDegrees || options_.tangents ||
               options_.lod != LodOptions{} || options_.optimize || options_.orderTriangles;
    }

    void place(Model& model) const {
        if (options_.placement.needsMesh() && !model.mesh) {
            fail("transform/no-mesh", place_, "a skeleton has no box to be centred or grounded by",
                 "convert its mesh, and the skeleton follows");
        }
        const ModelTransform transform = transformFor(options_.placement, model.mesh ? &*model.mesh : nullptr);
        if (transform == ModelTransform{}) return;
        if (model.mesh) transformMesh(*model.mesh, transform);
        if (!model.skeleton) return;
        if (!animationFollowsExactly(*model.skeleton, transform)) {
            diagnostics_.warning("transform/animation-differs", place_,
                                 "bones cannot shear, so with uneven scaling the animation keeps its joint angles but "
                                 "not its exact shape");
        }
        for (const SkeletonLink& link : model.skeleton->links) {
            diagnostics_.warning("transform/linked-animations", place_,
                                 fmt::format("the animations that it takes from {} do not follow", link.skeleton),
                                 "convert that skeleton with the same options");
        }
        transformSkeleton(*model.skeleton, transform);
    }

    void thinKeys(Model& model, float tolerance) const {
        const KeyCounts ofMesh = model.mesh ? reduceKeys(*model.mesh, tolerance) : KeyCounts{};
        const KeyCounts ofBones = model.skeleton ? reduceKeys(*model.skeleton, tolerance) : KeyCounts{};
        if (ofMesh.before + ofBones.before == 0) return;
        diagnostics_.note(
            "keys/reduced", place_,
            fmt::format("{} of {} keys are kept", ofMesh.after + ofBones.after, ofMesh.before + ofBones.before));
    }

    void makeRoomForEdgeLists(Mesh& mesh) const {
        if (canHoldEdgeLists(mesh)) return;
        diagnostics_.note("edges/vertices-unshared", place_,
                          "each submesh is given its own vertices, since OGRE misreads the edge lists of a mesh whose "
                          "submeshes go from shared vertices to their own");
        unshareVertices(mesh);
    }

    void conditionWeights(Mesh& mesh) const {
        if (!options_.mostWeights && !options_.optimize) return;
        reportOddWeights(mesh, options_.mostWeights.value_or(kMostWeightsPerVertex), place_, diagnostics_);
        if (!options_.mostWeights) return;
        forEachVertexSet(mesh, [&](const VertexSet& set) { limitWeights(*set.vertices, *options_.mostWeights); });
    }

    void shade(Mesh& mesh) const {
        const auto someSet = [&](const std::function<bool(const VertexData&)>& test) {
            return std::ranges::any_of(mesh.vertexSets(), [&](const VertexData* vertices) { return test(*vertices); });
        };
        const auto lacksNormals = [&](const VertexData& vertices) {
            return !vertices.findElement(Semantic::Normal) &&
                   vertices.findElement(Semantic::TexCoord, options_.tangentOptions.texCoordSet);
        };
        const auto hasTangents = [](const VertexData& vertices) { return vertices.findElement(Semantic::Tangent); };
        if (options_.creaseDegrees) {
            generateNormals(mesh, *options_.creaseDegrees);
        } else if (options_.tangents && someSet(lacksNormals)) {
            diagnostics_.note("tangents/normals-made", place_,
                              fmt::format("tangents need normals, so those missing are made as by --normals {}",
                                          kUsualCreaseDegrees));
            generateNormals(mesh, kUsualCreaseDegrees, NormalsFor::SetsWithout);
        }
        if (!options_.tangents && !(options_.creaseDegrees && someSet(hasTangents))) return;
        // Duplicates would each get a tangent of their own, and then no longer weld.
        if (options_.optimize) forEachVertexSet(mesh, weldIndices);
        generateTangents(mesh, options_.tangentOptions, place_, diagnostics_);
    }

    // How the vertices and triangles lie in their buffers.
    void store(Mesh& mesh) const {
        if (const auto& sets = options_.joinedTexCoords)
            joinTexCoords(mesh, (*sets)[0], (*sets)[1], place_, diagnostics_);
        convertColours(mesh, options_.colourType, options_.unstatedColourType);
        if (options_.packNormals) packNormals(mesh, place_, diagnostics_);
        if (options_.optimize) {
            optimizeMesh(mesh, CacheEffort::Thorough);
        } else if (options_.orderTriangles) {
            forEachVertexSet(mesh, [](const VertexSet& set) { orderForVertexCache(set, CacheEffort::Thorough); });
        }
        if (options_.arrangeBuffers) arrangeBuffers(mesh);
    }

    const ConditionOptions& options_;
    const Place& place_;
    Diagnostics& diagnostics_;
};

}  // namespace

void conditionModel(Model& model, const ConditionOptions& options, const Place& place, Diagnostics& diagnostics) {
    if (!options.asksForAnything()) return;
    checkLodOptions(options.lod);
    Conditioner(options, place, diagnostics).run(model);
}

}  // namespace ogrecook
