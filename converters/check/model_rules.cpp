#include "converters/check/model_rules.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "converters/geometry/weights.h"
#include "converters/model/number_audit.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/mesh/mesh_file.h"
#include "formats/ogre_xml/ogre_xml.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook::check {
namespace {

constexpr EngineVersion kDropsFirstFormats{0, 12, 0};
constexpr EngineVersion kDropsOldMeshes{14, 6, 0};
constexpr float kWeightTolerance = 0.01F;
constexpr float kBoundsTolerance = 1e-3F;  // of the mesh's size

std::string convertHint(const CheckedFile& file, EngineVersion version) {
    return fmt::format("ogrecook convert \"{0}\" -o \"{0}\" --ogre {1}", file.name(), toString(version));
}

void reportTooNew(CheckedFile& file, std::string_view kind, std::string_view has, std::string_view newest,
                  EngineVersion version) {
    file.diagnostics.error("version/too-new", {file.name()},
                           fmt::format("this {0} is {1}, and OGRE {2} loads up to {3}: run '{4}'", kind, has,
                                       toString(version), newest, convertHint(file, version)));
}

void checkMeshVersion(MeshVersion found, EngineVersion version, CheckedFile& file) {
    const std::string_view name = traitsOf(found).name;
    const MeshVersion newest = meshVersionFor(version);
    const bool dropped = version >= kDropsOldMeshes && version.minor != EngineVersion::kLast;
    if (found == MeshVersion::V2_1) {
        file.diagnostics.error("version/ogre-next", {file.name()},
                               "this mesh is for ogre-next, whose format OGRE does not load",
                               convertHint(file, version));
    } else if (found > newest && version.major > 0) {
        reportTooNew(file, "mesh", name, traitsOf(newest).name, version);
    } else if ((found == MeshVersion::V1_00 && version >= kDropsFirstFormats) ||
               (found < MeshVersion::V1_8 && dropped)) {
        file.diagnostics.error("version/removed", {file.name()},
                               fmt::format("this mesh is {}, which OGRE {} no longer loads", name, toString(version)),
                               convertHint(file, version));
    } else if (found < MeshVersion::V1_8 && version.major >= kDropsOldMeshes.major) {
        file.diagnostics.warning("version/deprecated", {file.name()},
                                 fmt::format("this mesh is {}, which OGRE loads only up to 14.5", name),
                                 convertHint(file, version));
    }
}

class MeshChecker {
public:
    MeshChecker(Mesh& mesh, const Resources& resources, CheckedFile& file) : mesh_(mesh), file_(file) {
        if (!mesh.skeleton.empty()) readBones(resources);
    }

    void run(bool hasOwnMaterials) {
        if (mesh_.sharedVertices) checkWeights(*mesh_.sharedVertices, "the shared geometry");
        for (size_t i = 0; i < mesh_.subMeshes.size(); ++i) {
            const SubMesh& subMesh = mesh_.subMeshes[i];
            const std::string owner = fmt::format("submesh {}", i);
            if (subMesh.vertices) checkWeights(*subMesh.vertices, owner);
            checkIndexCount(subMesh, owner);
            if (!hasOwnMaterials) noteMaterial(subMesh, owner);
        }
        reportOddWeights(mesh_, kMostWeightsPerVertex, {file_.name()}, file_.diagnostics);
        checkBounds();
        if (!mesh_.skeleton.empty()) file_.assetReferences.push_back({"skeleton", mesh_.skeleton, "this mesh"});
        for (const LodLevel& level : mesh_.lods) {
            if (!level.manualMesh.empty()) {
                file_.assetReferences.push_back({"mesh", level.manualMesh, "a level of detail"});
            }
        }
    }

private:
    void readBones(const Resources& resources) {
        // Of several skeletons with one name, the one beside the mesh is its own.
        const auto found = resources.find(joinPath(folderOf(file_.input->resource.path), mesh_.skeleton));
        if (!found) return;
        try {
            Diagnostics ignored;
            const Blob contents = resources.read(*found);
            const Skeleton skeleton = readSkeleton(contents.bytes(), found->file, ignored).skeleton;
            bones_.resize(size_t{std::numeric_limits<uint16_t>::max()} + 1);
            for (const Bone& bone : skeleton.bones) bones_[bone.handle] = true;
        } catch (const Error&) {
            bones_.clear();  // a damaged skeleton has its own finding
        }
    }

    void checkWeights(const VertexData& vertices, std::string_view owner) {
        if (vertices.weights.empty()) return;
        std::vector<float> sums(vertices.count);
        const BoneWeight* stray = nullptr;
        for (const BoneWeight& weight : vertices.weights) {
            sums[weight.vertex] += weight.weight < 0 ? std::numeric_limits<float>::infinity() : weight.weight;
            if (!stray && !bones_.empty() && !bones_[weight.bone]) stray = &weight;
        }
        const auto isOff = [](float sum) { return sum != 0 && std::abs(sum - 1) > kWeightTolerance; };
        if (const auto first = std::ranges::find_if(sums, isOff); first != sums.end()) {
            warn("weights/sum",
                 fmt::format("the weights of {} of {} are negative or do not add up to 1; the first is vertex {}",
                             counted(std::ranges::count_if(sums, isOff), "vertex", "vertices"), owner,
                             first - sums.begin()));
        }
        if (stray) {
            file_.diagnostics.error("ref/bone", {file_.name()},
                                    fmt::format("vertex {} of {} follows bone {}, which '{}' does not have",
                                                stray->vertex, owner, stray->bone, mesh_.skeleton));
        }
        if (mesh_.skeleton.empty()) {
            warn("weights/no-skeleton", fmt::format("{} has bone weights, but the mesh names no skeleton", owner));
        }
    }

    void checkIndexCount(const SubMesh& subMesh, std::string_view owner) {
        const size_t count = subMesh.indices.values.size();
        if (subMesh.operation != Operation::TriangleList || count % 3 == 0) return;
        warn("mesh/partial-triangle",
             fmt::format("{} has {} indices, which is no whole number of triangles", owner, count));
    }

    void noteMaterial(const SubMesh& subMesh, const std::string& owner) {
        if (subMesh.material.empty()) {
            return warn("mesh/no-material", owner + " names no material, so it is drawn white");
        }
        AssetReference& reference =
            file_.assetReferences.emplace_back(AssetReference{"material", subMesh.material, owner});
        for (uint16_t set = 0; set < kCoordinateSets; ++set) {
            reference.coordinates[set] = mesh_.verticesOf(subMesh).findElement(Semantic::TexCoord, set) != nullptr;
        }
    }

    void checkBounds() {
        if (!mesh_.bounds) return;
        const MeshBounds& stated = *mesh_.bounds;
        const MeshBounds measured = measureBounds(mesh_);
        const float slack = glm::distance(measured.minimum, measured.maximum) * kBoundsTolerance;
        const bool encloses = glm::all(glm::lessThanEqual(stated.minimum, measured.minimum + slack)) &&
                              glm::all(glm::greaterThanEqual(stated.maximum, measured.maximum - slack));
        if (encloses || slack == 0) return;
        const auto text = [](const MeshBounds& box) {
            return fmt::format("({:g} {:g} {:g}) to ({:g} {:g} {:g})", box.minimum.x, box.minimum.y, box.minimum.z,
                               box.maximum.x, box.maximum.y, box.maximum.z);
        };
        warn("mesh/bounds",
             fmt::format("the bounding box is {}, but the vertices reach from {}, so the mesh is culled while in sight",
                         text(stated), text(measured)));
    }

    void warn(std::string_view code, std::string message) {
        file_.diagnostics.warning(code, {file_.name()}, std::move(message));
    }

    Mesh& mesh_;
    CheckedFile& file_;
    std::vector<bool> bones_;  // by handle; empty where the skeleton cannot be had
};

void checkSkeleton(const Skeleton& skeleton, CheckedFile& file) {
    for (const SkeletonLink& link : skeleton.links) {
        file.assetReferences.push_back({"skeleton", link.skeleton, "an animation link"});
    }
    for (const SkeletalAnimation& animation : skeleton.animations) {
        float last = 0;
        for (const BoneTrack& track : animation.tracks) {
            for (const BoneKey& key : track.keys) last = std::max(last, key.time);
        }
        constexpr float kTimeTolerance = 1e-3F;
        if (last <= animation.length + kTimeTolerance) continue;
        file.diagnostics.warning("skeleton/key-past-end", {file.name()},
                                 fmt::format("animation '{}' lasts {:g} s, so its key at {:g} s is never reached",
                                             animation.name, animation.length, last));
    }
}

}  // namespace

void checkMeshFile(const Blob& contents, const Resources& resources, EngineVersion version, CheckedFile& file) {
    MeshFile read = readMesh(contents, file.name(), file.diagnostics);
    checkMeshVersion(read.version, version, file);
    auditNumbers(read.mesh, contents, file.name(), file.diagnostics);
    if (read.version != MeshVersion::V2_1) MeshChecker(read.mesh, resources, file).run(!read.materials.empty());
}

void checkSkeletonFile(const Blob& contents, const Resources& /*resources*/, EngineVersion version, CheckedFile& file) {
    const SkeletonFile read = readSkeleton(contents.bytes(), file.name(), file.diagnostics);
    if (read.version > skeletonVersionFor(version) && version.major > 0) {
        reportTooNew(file, "skeleton", toString(read.version), toString(skeletonVersionFor(version)), version);
    } else if (read.version == SkeletonVersion::V1_00 && version >= kDropsFirstFormats) {
        file.diagnostics.error("version/removed", {file.name()},
                               fmt::format("this skeleton is {}, which OGRE {} no longer loads", toString(read.version),
                                           toString(version)),
                               convertHint(file, version));
    }
    checkSkeleton(read.skeleton, file);
}

void checkXmlFile(const Blob& contents, const Resources& resources, EngineVersion /*version*/, CheckedFile& file) {
    auto read = readOgreXml(contents, file.name(), file.diagnostics);
    if (const auto* skeleton = std::get_if<Skeleton>(&read)) {
        checkSkeleton(*skeleton, file);
    } else {
        MeshChecker(std::get<Mesh>(read), resources, file).run(false);
    }
    for (AssetReference& reference : file.assetReferences) referToSource(reference, resources);
}

void referToSource(AssetReference& reference, const Resources& resources) {
    if ((reference.kind != "mesh" && reference.kind != "skeleton") || resources.find(reference.name)) return;
    const std::string stem(withoutExtension(reference.name));
    for (const std::string& source : {reference.name + ".xml", stem + ".3ds", stem + ".ms3d", stem + ".gltf",
                                      stem + ".glb", stem + ".fbx", stem + ".dae", stem + ".obj"}) {
        if (const auto found = resources.find(source)) {
            reference.name = fileNameOf(found->path);
            return;
        }
    }
}

}  // namespace ogrecook::check
