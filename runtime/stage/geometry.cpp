#include "runtime/stage/geometry.h"

namespace ogrecook::runtime {

Vertices verticesOf(const pack::Pack& pack, const pack::VertexSet& set) {
    Vertices vertices{pack[set.positions], pack[set.normals], pack[set.colours], pack[set.directions]};
    for (std::size_t index = 0; index < set.coordinates.size(); ++index)
        vertices.coordinates[index] = pack[set.coordinates[index]];
    return vertices;
}

Geometry geometryOf(const pack::Pack& pack, const pack::Submesh& submesh) {
    return {verticesOf(pack, pack.at<pack::VertexSet>(submesh.vertexSet)), pack[submesh.indices], submesh.primitive};
}

std::size_t cornersOf(pack::Primitive primitive) {
    switch (primitive) {
        case pack::Primitive::Points: return 1;
        case pack::Primitive::Lines: return 2;
        default: return 3;
    }
}

}  // namespace ogrecook::runtime
