#include <algorithm>

#include "formats/mesh/mesh_rules.h"
#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {
namespace {

void writeWeightsXml(XmlWriter& out, const std::optional<VertexData>& vertices) {
    if (!vertices || vertices->weights.empty()) return;
    out.begin("boneassignments");
    out.children(vertices->weights.size(), 2 * kXmlGrain, [&](XmlWriter& writer, size_t index) {
        const BoneWeight& each = vertices->weights[index];
        writer.begin("vertexboneassignment").attribute("vertexindex", each.vertex).attribute("boneindex", each.bone);
        writer.attribute("weight", each.weight).end();
    });
    out.end();
}

void writeSubMeshXml(XmlWriter& out, const SubMesh& subMesh) {
    writeName(out.begin("submesh"), "material", subMesh.material);
    out.attribute("usesharedvertices", !subMesh.vertices).attribute("use32bitindexes", subMesh.indices.needsWide());
    writeOperationXml(out, subMesh.operation);
    if (!subMesh.textureAliases.empty()) {
        out.begin("textures");
        for (const TextureAlias& each : subMesh.textureAliases) {
            writeName(out.begin("texture"), "alias", each.alias);
            writeName(out, "name", each.texture);
            out.end();
        }
        out.end();
    }
    writeFacesXml(out.begin("faces"), "count", subMesh.operation, subMesh.indices.values);
    out.end();
    if (subMesh.vertices) writeGeometryXml(out, "geometry", *subMesh.vertices);
    writeWeightsXml(out, subMesh.vertices);
    out.end();
}

void writeGeneratedLevel(XmlWriter& out, const Mesh& mesh, size_t level) {
    out.begin("lodgenerated").attribute("value", mesh.lods[level].value);
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        const SubMesh& subMesh = mesh.subMeshes[index];
        const Indices& indices = subMesh.lods[level];
        out.begin("lodfacelist").attribute("submeshindex", index);
        if (indices.needsWide() != subMesh.indices.needsWide()) out.attribute("use32bitindexes", indices.needsWide());
        writeFacesXml(out, "numfaces", Operation::TriangleList, indices.values);
        out.end();
    }
    out.end();
}

void writeLodsXml(XmlWriter& out, const Mesh& mesh) {
    if (mesh.lods.empty()) return;
    const auto isManual = [](const LodLevel& level) { return !level.manualMesh.empty(); };
    out.begin("levelofdetail")
        .attribute("strategy", toString(mesh.lodStrategy))
        .attribute("numlevels", mesh.lods.size() + 1);
    out.attribute("manual", std::any_of(mesh.lods.begin(), mesh.lods.end(), isManual));
    for (size_t level = 0; level < mesh.lods.size(); ++level) {
        if (isManual(mesh.lods[level])) {
            writeName(out.begin("lodmanual").attribute("value", mesh.lods[level].value), "meshname",
                      mesh.lods[level].manualMesh);
            out.end();
        } else {
            writeGeneratedLevel(out, mesh, level);
        }
    }
    out.end();
}

void writeNamesXml(XmlWriter& out, const Mesh& mesh) {
    if (mesh.names.empty()) return;
    out.begin("submeshnames");
    for (const SubMeshName& entry : mesh.names) {
        writeName(out.begin("submeshname"), "name", entry.name);
        out.attribute("index", entry.subMesh).end();
    }
    out.end();
}

void writeExtremesXml(XmlWriter& out, const Mesh& mesh) {
    const auto hasNone = [](const SubMesh& subMesh) { return subMesh.extremes.empty(); };
    if (std::all_of(mesh.subMeshes.begin(), mesh.subMeshes.end(), hasNone)) return;
    out.begin("extremes");
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        if (hasNone(mesh.subMeshes[index])) continue;
        out.begin("submesh_extremes").attribute("index", index);
        for (const Vec3& point : mesh.subMeshes[index].extremes) out.begin("position").vector(point).end();
        out.end();
    }
    out.end();
}

}  // namespace

std::string boundsText(const MeshBounds& bounds) {
    const auto& [low, high, radius] = bounds;
    return fmt::format("{} {} {} {} {} {} {}", low.x, low.y, low.z, high.x, high.y, high.z, radius);
}

void writeMeshXml(const Mesh& mesh, ByteSink& sink) {
    XmlWriter out(sink);
    out.begin("mesh");
    if (mesh.bounds) {
        const std::string stated = boundsText(*mesh.bounds);
        const std::string measured = boundsText(measureBounds(mesh));
        if (stated != measured) out.attribute("bounds", stated).attribute("measured_bounds", measured);
    }
    if (mesh.sharedVertices) writeGeometryXml(out, "sharedgeometry", *mesh.sharedVertices);
    out.begin("submeshes");
    for (const SubMesh& subMesh : mesh.subMeshes) writeSubMeshXml(out, subMesh);
    out.end();
    if (!mesh.skeleton.empty()) {
        writeName(out.begin("skeletonlink"), "name", mesh.skeleton);
        out.end();
    }
    writeWeightsXml(out, mesh.sharedVertices);
    writeLodsXml(out, mesh);
    writeNamesXml(out, mesh);
    writeVertexAnimationXml(out, mesh);
    writeExtremesXml(out, mesh);
    out.end();
    out.flush();
}

}  // namespace ogrecook
