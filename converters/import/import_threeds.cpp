#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/groups.h"
#include "converters/geometry/optimize.h"
#include "converters/import/importers.h"
#include "converters/import/material_script.h"
#include "converters/import/parts.h"
#include "converters/import/rig_skeleton.h"
#include "converters/import/smoothing.h"
#include "converters/import/threeds_rig.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

SourceTexture toSourceTexture(const threeds::Map& map) {
    using Edge = SourceTexture::Edge;
    if (map.amount == 0) return {};
    const Edge edge = (map.flags & threeds::Map::kNoTiling) != 0 ? Edge::Clamp
                      : (map.flags & threeds::Map::kMirror) != 0 ? Edge::Mirror
                                                                 : Edge::Wrap;
    return {.image = {map.file}, .edges = {edge, edge}, .amount = map.amount};
}

SourceMaterial toSourceMaterial(const threeds::Material& stored) {
    constexpr float kGlossinessOctaves = 10;
    SourceMaterial material{stored.name};
    material.texture = toSourceTexture(stored.texture);
    material.opacityMap = toSourceTexture(stored.opacity).image;
    material.reflection = toSourceTexture(stored.reflection);
    for (const threeds::Map& map : stored.otherMaps) {
        if (!map.file.empty()) material.unusedMaps.push_back(map.file);
    }
    // A texture takes the colour's place, where OGRE would multiply the two.
    const float covered = material.texture.isSet() ? stored.texture.amount : 0;
    const Vec3 diffuse = glm::mix(stored.diffuse, Vec3(1), covered);
    material.ambient = glm::mix(stored.ambient, Vec3(1), covered) * (1 - stored.selfIllumination);
    material.diffuse = diffuse * (1 - stored.selfIllumination);
    material.emissive = diffuse * stored.selfIllumination;
    material.specular = stored.specular * stored.specularLevel;
    material.shininess = std::exp2(kGlossinessOctaves * stored.glossiness);
    material.opacity = 1 - stored.transparency;
    material.twoSided = stored.twoSided;
    material.additive = stored.additive;
    material.wireframe = stored.wireframe;
    return material;
}

// Turns V over, and applies the map's tiling, which works about the picture's centre.
void placeMap(std::vector<Vec2>& texCoords, const threeds::Map& map) {
    for (Vec2& texCoord : texCoords) texCoord.y = 1 - texCoord.y;
    const Vec2 scale(map.scale.x == 0 ? 1 : map.scale.x, map.scale.y == 0 ? 1 : map.scale.y);
    if (scale == Vec2(1) && map.offset == Vec2(0) && map.degrees == 0) return;
    const float cosine = std::cos(glm::radians(map.degrees));
    const float sine = std::sin(glm::radians(map.degrees));
    const glm::mat2 turn(cosine, -sine, sine, cosine);
    for (Vec2& texCoord : texCoords) texCoord = turn * (texCoord - 0.5F - map.offset) * scale + 0.5F;
}

// The faces of one object that have one material.
struct FaceSet {
    const threeds::Material* material = nullptr;
    std::vector<uint16_t> faces;
};

class ThreeDsImporter {
public:
    ThreeDsImporter(const Import& import, const threeds::Scene& scene)
        : import_(import), scene_(scene), script_(import.source, import.resources, import.diagnostics) {
        for (const threeds::Material& material : scene.materials) materials_.emplace(material.name, &material);
        for (const threeds::Object& object : scene.objects) {
            checkPositions(object);
            faceSets_.push_back(sortFaces(object));
        }
    }

    Model convert() {
        const double rate = import_.options.framesPerSecond.value_or(kThreeDsFramesPerSecond);
        const ThreeDsRig built =
            buildThreeDsRig(scene_, file(), import_.options.keepAxes ? Matrix(1) : zUpToYUp(), rate);
        const std::vector<Clip> clips = chooseClips(built.rig, import_.ranges, rate, import_.diagnostics);
        Model model;
        std::vector<std::optional<uint16_t>> bones(built.instances.size());
        if (!clips.empty()) {
            RigSkeleton skeleton(built.rig, clips, import_.diagnostics);
            for (size_t i = 0; i < bones.size(); ++i) bones[i] = skeleton.boneOf(built.instances[i].node);
            model.skeleton = skeleton.finish();
        }

        std::vector<size_t> firstParts;
        std::vector<Part> parts = nameParts(built.instances, firstParts);
        parallelFor(built.instances.size(), [&](size_t i) {
            fillParts(built.instances[i], bones[i], std::span(parts).subspan(firstParts[i]));
        });
        model.mesh = assembleMesh(std::move(parts), file(), import_.diagnostics);
        script_.moveInto(model);
        return model;
    }

private:
    const std::string& file() const { return import_.source.path; }

    const std::vector<FaceSet>& faceSetsOf(const ThreeDsInstance& instance) const {
        return faceSets_[instance.object - scene_.objects.data()];
    }

    void checkPositions(const threeds::Object& object) const {
        const auto odd = std::ranges::find_if_not(object.positions, [](const Vec3& at) { return isFinite(at); });
        if (odd == object.positions.end()) return;
        const auto placeOf = [&](size_t vertex) {
            return Place::atByte(file(), object.positionsOffset + vertex * sizeof(Vec3));
        };
        const auto problem = [&](size_t vertex) {
            return fmt::format("the position of vertex {} of '{}' is not a number", vertex, readableName(object.name));
        };
        for (const threeds::Face& face : object.faces) {
            for (const uint16_t vertex : face.vertices) {
                if (!isFinite(object.positions[vertex])) fail("3ds/not-a-number", placeOf(vertex), problem(vertex));
            }
        }
        const size_t vertex = odd - object.positions.begin();
        import_.diagnostics.warning("import/not-a-number", placeOf(vertex),
                                    problem(vertex) + "; no face uses it, so it is dropped");
    }

    const threeds::Material* materialNamed(const std::string& name) {
        const auto [entry, isUnknown] = materials_.emplace(name, nullptr);
        if (isUnknown) {
            import_.diagnostics.warning(
                "ref/missing-material", {file()},
                fmt::format("faces use the material '{}', which the file does not define", readableName(name)));
        }
        return entry->second;
    }

    // A face that several groups list belongs to the last.
    std::vector<FaceSet> sortFaces(const threeds::Object& object) {
        std::vector<FaceSet> sets(1);
        std::map<const threeds::Material*, uint32_t> setOfMaterial{{nullptr, 0}};
        std::vector<uint32_t> setOfFace(object.faces.size());
        for (const threeds::FaceGroup& group : object.groups) {
            const auto [entry, isNew] = setOfMaterial.emplace(materialNamed(group.material), sets.size());
            if (isNew) sets.push_back({entry->first});
            for (const uint16_t face : group.faces) setOfFace[face] = entry->second;
        }
        for (size_t face = 0; face < setOfFace.size(); ++face) sets[setOfFace[face]].faces.push_back(face);
        std::erase_if(sets, [](const FaceSet& set) { return set.faces.empty(); });
        return sets;
    }

    std::vector<Part> nameParts(const std::vector<ThreeDsInstance>& instances, std::vector<size_t>& firstParts) {
        size_t triangles = 0;
        size_t partCount = 0;
        for (const ThreeDsInstance& instance : instances) {
            firstParts.push_back(partCount);
            triangles += instance.object->faces.size();
            partCount += faceSetsOf(instance).size();
        }
        checkImportSize(triangles, partCount, file());

        std::vector<Part> parts;
        for (const ThreeDsInstance& instance : instances) {
            for (const FaceSet& set : faceSetsOf(instance)) {
                Part& part = parts.emplace_back(Part{instance.name});
                if (faceSetsOf(instance).size() > 1 && set.material) part.name += '/' + set.material->name;
                part.subMesh.material = set.material ? script_.add(set.material - scene_.materials.data(),
                                                                   [&] { return toSourceMaterial(*set.material); })
                                                     : script_.addDefault();
            }
        }
        return parts;
    }

    void fillParts(const ThreeDsInstance& instance, std::optional<uint16_t> bone, std::span<Part> parts) const {
        const threeds::Object& object = *instance.object;
        std::vector<Vec3> positions(object.positions.size());
        for (size_t i = 0; i < positions.size(); ++i) {
            positions[i] = instance.toWorld * glm::dvec4(object.positions[i], 1);
        }
        const bool mirrored = glm::determinant(instance.toWorld) < 0;
        std::vector<uint32_t> corners(object.faces.size() * 3);
        for (size_t face = 0; face < object.faces.size(); ++face) {
            const auto& [a, b, c] = object.faces[face].vertices;
            corners[face * 3] = a;
            corners[face * 3 + 1] = mirrored ? c : b;
            corners[face * 3 + 2] = mirrored ? b : c;
        }
        const SmoothedVertices smoothed = smoothByGroups(positions, std::move(corners), object.smoothingMasks);

        Renumbering renumbering(smoothed.sources.size());
        auto part = parts.begin();
        for (const FaceSet& set : faceSetsOf(instance)) {
            std::vector<uint32_t> indices(set.faces.size() * 3);
            for (size_t i = 0; i < set.faces.size(); ++i) {
                for (size_t corner = 0; corner < 3; ++corner) {
                    indices[i * 3 + corner] = renumbering(smoothed.corners[set.faces[i] * 3 + corner]);
                }
            }
            const std::vector<uint32_t> sources = gathered(smoothed.sources, renumbering.originals());
            VertexStreams streams{gathered(positions, sources), gathered(smoothed.normals, renumbering.originals())};
            if (!object.texCoords.empty()) {
                placeMap(streams.texCoords.emplace_back(gathered(object.texCoords, sources)),
                         set.material ? set.material->texture : threeds::Map());
            }
            if (bone) bindLooseVertices(streams, *bone);
            fillPart(*part, std::move(streams), std::move(indices));
            optimizeSubMesh(part->subMesh);
            renumbering.clear();
            ++part;
        }
    }

    const Import& import_;
    const threeds::Scene& scene_;
    MaterialScript script_;
    std::map<std::string, const threeds::Material*> materials_;  // null for a name that the file does not define
    std::vector<std::vector<FaceSet>> faceSets_;                 // by object
};

}  // namespace

Model importThreeDs(const Import& import, Value& facts) {
    const threeds::Scene scene =
        threeds::readScene(import.source.contents.bytes(), import.source.path, import.diagnostics);
    facts.set("format", "3ds");
    facts.set("objects", scene.objects.size());
    facts.set("nodes", scene.nodes.size());
    facts.set("materials", scene.materials.size());
    facts.set("frames", scene.lastFrame);
    if (const size_t morphing = std::ranges::count_if(scene.nodes, &threeds::Node::morphs); morphing > 0) {
        import.diagnostics.warning("import/morph-track", {import.source.path},
                                   fmt::format("the morph tracks of {} are left out", counted(morphing, "object")));
    }
    return ThreeDsImporter(import, scene).convert();
}

}  // namespace ogrecook
