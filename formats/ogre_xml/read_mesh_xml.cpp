#include <cmath>

#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {
namespace {

void readWeightsXml(XmlElement list, std::optional<VertexData>& vertices) {
    std::vector<BoneWeight> weights = XmlWindows(list).collect<BoneWeight>([&](XmlElement each, auto& items) {
        if (!each.is("vertexboneassignment")) each.failUnknown({"vertexboneassignment"});
        if (!vertices) {
            each.fail("mesh/no-vertices", "a bone weight is given where there are no vertices",
                      "weights of shared vertices belong in <mesh>, and others in their <submesh>");
        }
        items.push_back({readIndex(each, "vertexindex", vertices->count, "vertex"),
                         static_cast<uint16_t>(each.whole("boneindex", UINT16_MAX)), each.real("weight", 1)});
    });
    if (vertices) vertices->weights = std::move(weights);
}

SubMesh readSubMeshXml(XmlElement element, const Mesh& mesh, Diagnostics& diagnostics) {
    element.allowSingleChildren({"textures", "faces", "geometry", "boneassignments"});
    SubMesh subMesh{.material = readOptionalName(element, "material"), .operation = readOperationXml(element)};
    if (!element.flag("usesharedvertices", !element.child("geometry"))) {
        subMesh.vertices = readGeometryXml(element.requiredChild("geometry"), diagnostics);
    } else if (!mesh.sharedVertices) {
        element.fail("mesh/no-vertices", "this submesh uses the shared vertices, and there are none");
    }
    subMesh.indices.wide = element.flag("use32bitindexes", false);
    if (const XmlElement faces = element.child("faces")) {
        subMesh.indices.values = readFacesXml(faces, subMesh.operation, mesh.verticesOf(subMesh).count);
        if (subMesh.operation == Operation::TriangleList) {
            checkClaimedCount(faces, "count", subMesh.indices.values.size() / 3, diagnostics);
        }
    }
    readWeightsXml(element.child("boneassignments"), subMesh.vertices);
    if (const XmlElement textures = element.child("textures")) {
        textures.allowChildren({"texture"});
        for (const XmlElement each : textures)
            subMesh.textureAliases.push_back({readName(each, "alias"), readName(each, "name")});
    }
    return subMesh;
}

void readSubMeshesXml(XmlElement list, Mesh& mesh, Diagnostics& diagnostics) {
    list.allowChildren({"submesh"});
    for (const XmlElement element : list) {
        if (mesh.subMeshes.size() == kMostSubMeshes) {
            element.fail("limit/submeshes", fmt::format("there are more than {} submeshes", kMostSubMeshes));
        }
        mesh.subMeshes.push_back(readSubMeshXml(element, mesh, diagnostics));
    }
}

float readLodValue(XmlElement level) {
    if (level.find("value") || !level.find("fromdepthsquared")) return level.real("value");
    if (level.real("fromdepthsquared") < 0) level.failValue("fromdepthsquared", "a square");
    return std::sqrt(level.real("fromdepthsquared"));
}

void readLodsXml(XmlElement levels, Mesh& mesh, Diagnostics& diagnostics) {
    levels.allowChildren({"lodmanual", "lodgenerated"});
    mesh.lodStrategy = lodStrategyNamed(
        levels.text("strategy", "default"), [&] { return levels.place(); }, diagnostics);
    for (const XmlElement level : levels) {
        if (mesh.lods.size() == kMostLodLevels) {
            level.fail("limit/lod-levels", fmt::format("there are more than {} LOD levels", kMostLodLevels));
        }
        mesh.lods.push_back({readLodValue(level), level.is("lodmanual") ? readName(level, "meshname") : ""});
        for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.emplace_back();
        if (level.is("lodmanual")) continue;
        level.allowChildren({"lodfacelist"});
        for (const XmlElement list : level) {
            SubMesh& subMesh = mesh.subMeshes[readIndex(list, "submeshindex", mesh.subMeshes.size(), "submesh")];
            subMesh.lods.back() = {readFacesXml(list, Operation::TriangleList, mesh.verticesOf(subMesh).count),
                                   list.flag("use32bitindexes", subMesh.indices.wide)};
        }
    }
}

void readNamesXml(XmlElement names, Mesh& mesh) {
    names.allowChildren({"submeshname", "submesh"});  // blender2ogre writes the second
    for (const XmlElement each : names) {
        const uint32_t subMesh = readIndex(each, "index", mesh.subMeshes.size(), "submesh");
        mesh.names.push_back({static_cast<uint16_t>(subMesh), readName(each, "name")});
    }
}

void readExtremesXml(XmlElement extremes, Mesh& mesh) {
    extremes.allowChildren({"submesh_extremes"});
    for (const XmlElement list : extremes) {
        list.allowChildren({"position"});
        SubMesh& subMesh = mesh.subMeshes[readIndex(list, "index", mesh.subMeshes.size(), "submesh")];
        for (const XmlElement position : list) subMesh.extremes.push_back(position.vector());
    }
}

// Stated bounds hold for as long as the vertices measure what they did when the file was written.
MeshBounds boundsOf(XmlElement root, const Mesh& mesh) {
    const MeshBounds measured = measureBounds(mesh);
    if (root.text("measured_bounds", "") != boundsText(measured)) return measured;
    std::vector<float> numbers;
    for (const std::string_view word : splitWords(root.text("bounds"))) {
        const std::optional<float> number = parseNumber<float>(word);
        if (number) numbers.push_back(*number);
    }
    if (asBytes(numbers).size() != sizeof(MeshBounds)) root.failValue("bounds", "seven numbers");
    return loadUnaligned<MeshBounds>(asBytes(numbers).data());
}

}  // namespace

Mesh readMeshXml(XmlElement root, Diagnostics& diagnostics) {
    root.allowSingleChildren({"sharedgeometry", "submeshes", "skeletonlink", "boneassignments", "levelofdetail",
                              "submeshnames", "extremes", "poses", "animations"});
    Mesh mesh;
    if (const XmlElement shared = root.child("sharedgeometry")) {
        mesh.sharedVertices = readGeometryXml(shared, diagnostics);
        if (mesh.sharedVertices->count == 0) mesh.sharedVertices.reset();
    }
    readSubMeshesXml(root.requiredChild("submeshes"), mesh, diagnostics);
    if (const XmlElement link = root.child("skeletonlink")) mesh.skeleton = readName(link, "name");
    readWeightsXml(root.child("boneassignments"), mesh.sharedVertices);
    if (const XmlElement levels = root.child("levelofdetail")) readLodsXml(levels, mesh, diagnostics);
    if (const XmlElement names = root.child("submeshnames")) readNamesXml(names, mesh);
    if (const XmlElement extremes = root.child("extremes")) readExtremesXml(extremes, mesh);
    if (const XmlElement poses = root.child("poses")) readPosesXml(poses, mesh);
    if (const XmlElement animations = root.child("animations")) readVertexAnimationsXml(animations, mesh);
    mesh.bounds = boundsOf(root, mesh);
    return mesh;
}

}  // namespace ogrecook
