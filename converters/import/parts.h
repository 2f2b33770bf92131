#pragma once

// The last steps that all importers share: from raw vertex streams to a mesh.

#include <span>

#include "converters/geometry/streams.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// Instances let a small file describe any amount of geometry.
constexpr size_t kMaxImportedTriangles = 100'000'000;

// A submesh to be.
struct Part {
    std::string name;
    SubMesh subMesh;
    size_t zeroedTexCoords = 0;
    size_t trimmedVertices = 0;  // those that had more weights than OGRE takes
};

// Throws `import/too-large` past the limits on triangles and submeshes. Call it before building the parts.
void checkImportSize(size_t triangles, size_t parts, const std::string& file);

bool isFinite(const Vec3& vector);

// Makes each normal a unit long. One that is zero or no number becomes that of the triangles around it.
void mendNormals(VertexStreams& streams, std::span<const uint32_t> triangles);

// Ties every vertex that has no weight to one bone.
void bindLooseVertices(VertexStreams& streams, uint16_t bone);

// Gives the part its vertices. Texture coordinates that are no number become zero, and weights come to sum to 1.
void fillPart(Part& part, VertexStreams streams, std::vector<uint32_t> indices);

// Nothing if there are no parts.
std::optional<Mesh> assembleMesh(std::vector<Part> parts, const std::string& file, Diagnostics& diagnostics);

}  // namespace ogrecook
