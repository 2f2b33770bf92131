// The flags of OgreXMLConverter and OgreMeshUpgrader, of 1.12 and 14, as options of `convert`.

#include "cli/stand_in.h"
#include "converters/geometry/extremes.h"
#include "converters/jobs/convert_plan.h"
#include "converters/jobs/save_model.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

void translateXmlConverter(StandInCall& call, ConvertOptions& options) {
    ConditionOptions& condition = options.condition;
    if (extensionOf(call.source) != ".xml") {
        if (call.destination.empty()) call.destination = call.source + ".xml";
        condition = {};
        return;
    }
    if (call.destination.empty()) {
        const std::string stripped(withoutExtension(call.source));
        call.destination = isOgreOutput(stripped) ? stripped : convertOutputPath(call.source, "", options);
    }
    condition.dropRepeatedKeys = !call.has("-o");
    condition.extremes = std::min(call.value<uint32_t>("-x", 0), kMostExtremes);
    call.read("-merge", [&](std::string_view text) {
        const std::vector<std::string_view> words = split(text, ',');
        const std::optional<uint16_t> first = parseNumber<uint16_t>(words.front());
        const std::optional<uint16_t> last = parseNumber<uint16_t>(words.back());
        if (!first || !last || words.size() > 2) failUsage("expected one set's number, or two with a comma");
        const auto second = static_cast<uint16_t>(words.size() == 1 ? *first + 1 : *last);
        if (*first != second) condition.joinedTexCoords = {*first, second};
    });
}

// OGRE adds the percentage up from level to level. Where that would leave nothing, a level halves the one before.
LodOptions upgraderLods(const StandInCall& call) {
    constexpr uint32_t kAutomaticLevels = 4;
    constexpr float kLeastKept = 1e-4F;
    if (call.has("-autogen")) return {.levels = kAutomaticLevels};
    const uint32_t levels = call.value<uint32_t>("-l", 0);
    if (levels == 0) return {};
    const float distance = call.value("-d", 500.0F);
    const float percent = call.value("-p", 20.0F);
    if (levels >= kMostLodLevels) failUsage(fmt::format("-l takes {} levels at most", kMostLodLevels - 1));
    if (distance <= 0 || percent <= 0) failUsage("-d and -p take positive numbers");

    LodOptions lod{.levels = levels, .verticesPerLevel = call.value<uint32_t>("-f", 0), .fromBox = true};
    float kept = 1;
    for (uint32_t level = 1; level <= levels; ++level) {
        lod.distances.push_back(distance * level);
        const float wanted = 1 - percent * level / 100;
        kept = wanted > kLeastKept ? wanted : kept / 2;
        if (lod.verticesPerLevel == 0 && kept > kLeastKept) lod.reductions.push_back(1 - kept);
    }
    return lod;
}

void translateMeshUpgrader(StandInCall& call, ConvertOptions& options) {
    if (call.has("-i")) failUsage("there is no interactive mode", "-h lists the options");
    if (call.destination.empty()) call.destination = call.source;
    call.read("-V", [&](std::string_view text) { parseOptionValue(text, options.engine); });

    ConditionOptions& condition = options.condition;
    condition.lod = upgraderLods(call);
    condition.edgeLists = call.has("-el");
    if (call.has("-e") && !call.has("-el")) condition.edit.strippedParts = {MeshPart::EdgeLists};
    condition.tangents = call.has("-t");
    condition.tangentOptions = {.splitRotated = call.has("-tr"), .keepExisting = true};
    call.read("-td", [&](std::string_view place) {
        if (place != "uvw" && place != "tangent") failUsage("expected uvw or tangent");
        condition.tangentOptions.asTexCoords = place == "uvw";
        condition.tangentOptions.handedness = place != "uvw";
    });
    call.read("-ts", [&](std::string_view size) {
        if (size != "3" && size != "4") failUsage("expected 3 or 4");
        condition.tangentOptions.handedness = size == "4";
    });
    if (call.has("-srcd3d")) condition.unstatedColourType = ElementType::ColourArgb;
    if (call.has("-srcgl")) condition.unstatedColourType = ElementType::ColourAbgr;
    condition.packNormals = call.has("-pack");
    condition.orderTriangles = call.has("-optvtxcache");
    condition.arrangeBuffers = !call.has("-r");
    condition.measureBounds = call.has("-b");
}

}  // namespace

StandIn xmlConverterStandIn() {
    return {"OgreXMLConverter",
            "Converts meshes and skeletons to and from XML. With no destination, .xml is added or taken off.",
            {{"-o", "", "Keep repeated keys, and the tracks of bones that never move"},
             {"-x", "N", "Give each submesh up to N extreme points"},
             {"-merge", "A[,B]", "Join two sets of texture coordinates; B is by default the one after A"}},
            translateXmlConverter};
}

StandIn meshUpgraderStandIn() {
    return {"OgreMeshUpgrader",
            "Rewrites a mesh for another version of OGRE, and conditions it. With no destination it works in place.",
            {{"-V", "VERSION", "The engine to write for: 1.10, 1.8, 1.7, 1.4 or 1.0"},
             {"-autogen", "", "Generate four LOD levels, at distances that suit them"},
             {"-l", "N", "Generate N LOD levels"},
             {"-d", "DISTANCE", "From one level to the next (default 500)"},
             {"-p", "PERCENT", "Of the full mesh, removed at each level (default 20)"},
             {"-f", "N", "Vertices removed at each level, in place of -p"},
             {"-el", "", "Build edge lists, for stencil shadows"},
             {"-e", "", "Leave edge lists out"},
             {"-t", "", "Make tangents where there are none"},
             {"-ts", "3|4", "Their components; the fourth is the handedness (default 4)"},
             {"-td", "uvw|tangent", "Store them as texture coordinates, or as tangents"},
             {"-tm", "", "Split vertices where the texture is mirrored, which is always done"},
             {"-tr", "", "Split them too where it turns by more than 90 degrees"},
             {"-pack", "", "Store normals and tangents in 32 bits each"},
             {"-optvtxcache", "", "Order triangles for the vertex cache"},
             {"-r", "", "Leave the layout of vertex buffers as it is"},
             {"-b", "", "Measure the bounds again"},
             {"-srcd3d", "", "Read colours of no stated order as ARGB"},
             {"-srcgl", "", "Read them as ABGR"},
             {"-i", "", "Interactive mode: refused"}},
            translateMeshUpgrader};
}

}  // namespace ogrecook
