#pragma once

// A model in the terms that glTF and OBJ share: separate pieces, each with one simple material.

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

class Resources;

// One submesh as a mesh of its own: an indexed list of points, lines or triangles, with only the vertices that it
// uses, and the poses and animations that move them. Pose keys count in its own poses.
struct ExportPiece {
    std::string name;
    Mesh mesh;
    size_t material = 0;

    const SubMesh& subMesh() const { return mesh.subMeshes.front(); }
    const VertexData& vertices() const { return mesh.verticesOf(subMesh()); }
};

struct ExportMaterial {
    enum class Edge { Wrap, Mirror, Clamp };

    std::string name;
    Vec3 ambient{1};
    Vec4 diffuse{1};
    Vec3 specular{0};
    Vec3 emissive{0};
    float shininess = 0;
    bool lit = true;
    bool twoSided = false;
    bool blends = false;
    std::optional<float> alphaThreshold;
    std::optional<size_t> texture;
    uint32_t coordinateSet = 0;
    std::array<Edge, 2> edges{Edge::Wrap, Edge::Wrap};
};

struct ExportScene {
    std::string name;
    std::string source;  // for messages
    std::vector<ExportPiece> pieces;
    std::vector<ExportMaterial> materials;
    std::vector<EmbeddedTexture> textures;
    const Skeleton* skeleton = nullptr;
};

// Submeshes that draw nothing are skipped, and patches too, with a warning.
std::vector<ExportPiece> splitIntoPieces(const Mesh& mesh, const std::string& source, Diagnostics& diagnostics);

// Fills in the materials and textures, and each piece's number for its material. What is not found gets a warning; a
// material then keeps its name, and is white.
void findMaterials(ExportScene& scene, const Model& model, Resources& resources, Diagnostics& diagnostics);

}  // namespace ogrecook
