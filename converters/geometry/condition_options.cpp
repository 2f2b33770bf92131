#include <algorithm>

#include "converters/geometry/condition.h"
#include "converters/geometry/extremes.h"
#include "converters/geometry/weights.h"
#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

using OptionSetter = std::function<void(std::string_view)>;

OptionSetter numberList(std::vector<float>& target) {
    return [&target](std::string_view text) { target = parseNumberList(text); };
}

OptionSetter vectorOption(Vec3& target) {
    return [&target](std::string_view text) {
        const std::array<float, 3> numbers = parseTriple(text);
        target = {numbers[0], numbers[1], numbers[2]};
    };
}

OptionSetter renamingOption(std::vector<Renaming>& target) {
    return [&target](std::string_view text) {
        const size_t equals = text.find('=');
        const bool hasOld = equals != std::string_view::npos;
        const Renaming renaming{std::string(hasOld ? text.substr(0, equals) : ""),
                                std::string(hasOld ? text.substr(equals + 1) : text)};
        if (renaming.to.empty() || (hasOld && renaming.from.empty())) failUsage("expected OLD=NEW, or NEW alone");
        if (text.find('\n') != std::string_view::npos) failUsage("a name cannot hold a line break");
        target.push_back(renaming);
    };
}

Vec3 parseScale(std::string_view text) {
    const std::vector<float> factors = parseNumberList(text);
    if (factors.size() != 1 && factors.size() != 3) failUsage("expected one factor, or X,Y,Z");
    if (std::ranges::count(factors, 0.0F) > 0) failUsage("a factor cannot be zero");
    return factors.size() == 1 ? Vec3(factors[0]) : Vec3(factors[0], factors[1], factors[2]);
}

// In the order of MeshPart.
constexpr std::array<std::string_view, 12> kMeshPartNames{"normals",   "tangents",   "colours",  "uvs",
                                                          "extra-uvs", "skeleton",   "lods",     "edge-lists",
                                                          "poses",     "animations", "extremes", "names"};

void parseMeshParts(std::string_view text, std::vector<MeshPart>& parts) {
    for (const std::string_view word : split(text, ',')) {
        const auto* name = std::ranges::find(kMeshPartNames, trim(word));
        if (name == kMeshPartNames.end()) {
            failUsage(fmt::format("'{}' is none of {}", word, join(kMeshPartNames, ", ")),
                      didYouMean(word, kMeshPartNames));
        }
        parts.push_back(static_cast<MeshPart>(name - kMeshPartNames.begin()));
    }
}

void addPlacementOptions(OptionList& list, ModelPlacement& placement) {
    const auto setAxes = [&placement](std::string_view text) { placement.axes = parseAxes(text); };
    list.choice<Mat3>("--up", placement.axes, {{"x", parseAxes("-y,x,z")}, {"y", Mat3(1)}, {"z", parseAxes("x,z,-y")}},
                      "The input's up axis, which is turned to Y");
    list.custom("--axes", "A,B,C", setAxes, "The input's axes that become X, Y and Z: x,z,-y");
    list.custom(
        "--scale", "S|X,Y,Z", [&placement](std::string_view text) { placement.scale = parseScale(text); },
        "Scale the model; a negative factor mirrors it");
    list.custom("--rotate", "X,Y,Z", vectorOption(placement.degrees), "Turn it by degrees about X, then Y, then Z");
    list.flag("--recentre", placement.recentre, "Move the middle of its box to the origin");
    list.flag("--ground", placement.ground, "Move its lowest point to Y = 0");
    list.custom("--translate", "X,Y,Z", vectorOption(placement.translation), "Move it, last of all");
}

void addLodOptions(OptionList& list, LodOptions& lod) {
    list.between<uint32_t>("--lod", "N", lod.levels, 0, kMostLodLevels - 1,
                           "Generate N levels of detail, in place of any it has");
    list.custom("--lod-reduction", "R,...", numberList(lod.reductions),
                "The share of triangles gone at each level (default 0.5,0.75...)");
    list.custom("--lod-error", "E,...", numberList(lod.errors), "How far each level may stray, in the model's units");
    list.custom("--lod-distance", "D,...", numberList(lod.distances),
                "Where each level takes over (default: where its error is two pixels)");
    list.custom("--lod-pixels", "P,...", numberList(lod.pixelCounts), "The same as an area on the screen");
    list.list("--lod-mesh", "NAME", lod.meshes, "A manual level, after the generated ones");
}

void addEditOptions(OptionList& list, EditOptions& edit) {
    list.custom(
            "--strip", "PART,...", [&edit](std::string_view text) { parseMeshParts(text, edit.strippedParts); },
            "Leave out " + join(kMeshPartNames, ", "))
        .repeated();
    list.list("--strip-submesh", "NAME", edit.strippedSubMeshes, "Leave out submeshes, by name, material or index");
    list.list("--strip-animation", "NAME", edit.strippedAnimations, "Leave out an animation");
    list.custom("--rename-material", "[OLD=]NEW", renamingOption(edit.materials), "Make submeshes use another material")
        .repeated();
    list.custom("--rename-animation", "[OLD=]NEW", renamingOption(edit.animations), "Rename an animation").repeated();
    list.custom("--skeleton-link", "[OLD=]NEW", renamingOption(edit.skeletonLinks), "Link to another skeleton")
        .repeated();
}

}  // namespace

void addConditionOptions(OptionList& list, ConditionOptions& options) {
    constexpr float kAnyTolerance = 1e30F;
    list.flag("--optimize", options.optimize, "Weld, drop unused vertices, order for the GPU, narrow the indices");
    list.between("--normals", "DEGREES", options.creaseDegrees, 0.0F, 180.0F,
                 "Make new normals, hard at edges sharper than this");
    list.flag("--tangents", options.tangents, "Make tangents with handedness, split where the texture is mirrored");
    list.between<uint32_t>("--tangent-uv", "SET", options.tangentOptions.texCoordSet, 0, UINT16_MAX,
                           "The texture coordinates that tangents follow (default 0)");
    list.flag("--edge-lists", options.edgeLists, "Build edge lists, for stencil shadows");
    addLodOptions(list, options.lod);
    list.flag("--pack-normals", options.packNormals, "Store normals and tangents in 32 bits each (OGRE 13.4 on)");
    list.flag("--arrange-buffers", options.arrangeBuffers, "Lay vertex buffers out for skinning and morphing");
    list.between<uint32_t>("--max-weights", "N", options.mostWeights, 1, kMostWeightsPerVertex,
                           "Keep each vertex's N strongest bones, summing to 1");
    list.between("--reduce-keys", "TOLERANCE", options.keyTolerance, 0.0F, kAnyTolerance,
                 "Remove the keys that interpolation reproduces this closely");
    list.between<uint32_t>("--extremes", "N", options.extremes, 0, kMostExtremes,
                           "Give each submesh N points to be sorted by when transparent");
    list.flag("--measure-bounds", options.measureBounds, "Replace the stored bounds with the vertices' own");
    addPlacementOptions(list, options.placement);
    list.list("--merge", "FILE", options.mergedFiles, "Add another model's submeshes and clips").path();
    addEditOptions(list, options.edit);
}

}  // namespace ogrecook
