#include "converters/geometry/tangents.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/buffers.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/surface.h"
#include "converters/geometry/triangles.h"
#include "converters/geometry/vertex_copies.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

struct FaceTangent {
    Vec3 direction{0};
    float handedness = 0;  // zero where the texture or the triangle has no area
    Vec3 weights{0};       // by corner
};

class TangentGenerator {
public:
    TangentGenerator(const VertexSet& set, const TangentOptions& options)
        : set_(set),
          options_(options),
          positions_(readPositions(*set.vertices)),
          texCoords_(readStream<Vec2>(*set.vertices, Semantic::TexCoord, options.texCoordSet)),
          copies_(positions_.size()),
          tangents_(positions_.size(), Vec4(0)) {}

    void generate() {
        for (SubMesh* user : set_.users) {
            if (user->operation == Operation::TriangleList) addTriangles(user->indices.values);
        }
        copies_.applyTo(set_, [&](const uint32_t* triangle, uint32_t vertex) {
            const FaceTangent face = faceTangent(triangle);
            constexpr float kOutweighsDirection = 2;
            return kOutweighsDirection * face.handedness * tangents_[vertex].w +
                   glm::dot(face.direction, unitOrZero(tangents_[vertex]));
        });
        const ElementView normals = set_.vertices->view(*set_.vertices->findElement(Semantic::Normal));
        parallelRanges(tangents_.size(), kVerticesPerTask, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) tangents_[i] = squaredTo(normals[i], tangents_[i]);
        });
        store(normals);
    }

private:
    FaceTangent faceTangent(const uint32_t* triangle) const {
        const Vec3 a = positions_[triangle[0]];
        const Vec3 b = positions_[triangle[1]];
        const Vec3 c = positions_[triangle[2]];
        const Vec2 toB = texCoords_[triangle[1]] - texCoords_[triangle[0]];
        const Vec2 toC = texCoords_[triangle[2]] - texCoords_[triangle[0]];
        const float area = toB.x * toC.y - toB.y * toC.x;
        const Vec3 direction = unitOrZero((b - a) * toC.y - (c - a) * toB.y);
        if (!std::isnormal(area) || direction == Vec3(0)) return {};
        const float sign = area > 0 ? 1 : -1;
        // Like OGRE's, the weights favour the faces that have more of the texture.
        return {direction * sign, -sign, cornerAngles(a, b, c) * std::abs(area)};
    }

    // Faces are measured on all threads, a block at a time, and summed in order, so the result is always the same.
    void addTriangles(std::span<uint32_t> corners) {
        constexpr size_t kTrianglesPerBlock = 4 * kVerticesPerTask;
        std::vector<FaceTangent> faces;
        for (size_t first = 0; first < corners.size(); first += 3 * kTrianglesPerBlock) {
            faces.resize(std::min(kTrianglesPerBlock, (corners.size() - first) / 3));
            uint32_t* block = &corners[first];
            parallelRanges(faces.size(), kVerticesPerTask / 4, [&](size_t begin, size_t end) {
                for (size_t i = begin; i < end; ++i) faces[i] = faceTangent(block + 3 * i);
            });
            for (size_t i = 0; i < faces.size(); ++i) addFace(faces[i], block + 3 * i);
        }
    }

    void addFace(const FaceTangent& face, uint32_t* triangle) {
        if (face.handedness == 0) return;
        const auto fits = [&](uint32_t vertex) {
            const Vec4& sum = tangents_[vertex];
            return sum.w != -face.handedness && (!options_.splitRotated || glm::dot(Vec3(sum), face.direction) >= 0);
        };
        for (int i = 0; i < 3; ++i) {
            const uint32_t vertex = triangle[i] = copies_.findOrAdd(triangle[i], fits);
            if (vertex == tangents_.size()) tangents_.emplace_back(0);
            tangents_[vertex] = {Vec3(tangents_[vertex]) + face.direction * face.weights[i], face.handedness};
        }
    }

    // Where the faces give no direction any will do, but shaders need one.
    static Vec4 squaredTo(Vec3 normal, Vec4 sum) {
        constexpr float kLeastSquaredSine = 1e-6F;
        normal = unitOrZero(normal);
        const auto flattened = [&](Vec3 direction) { return direction - normal * glm::dot(normal, direction); };
        Vec3 tangent = flattened(unitOrZero(sum));
        if (glm::dot(tangent, tangent) < kLeastSquaredSine) {
            tangent = flattened(std::abs(normal.x) < std::abs(normal.y) ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
        }
        return {unitOrZero(tangent), sum.w < 0 ? -1 : 1};
    }

    void store(const ElementView& normals) {
        VertexData& vertices = *set_.vertices;
        std::vector<ElementStream> streams;
        if (vertices.findElement(Semantic::Binormal) != nullptr) {
            std::vector<Vec3> binormals(tangents_.size());
            for (size_t i = 0; i < binormals.size(); ++i) {
                binormals[i] = unitOrZero(glm::cross(Vec3(normals[i]), Vec3(tangents_[i]))) * tangents_[i].w;
            }
            streams.push_back({Semantic::Binormal, 0, ElementType::Float3, Blob::from(std::move(binormals))});
        }
        ElementStream& stream = streams.emplace_back();
        stream.semantic = options_.asTexCoords ? Semantic::TexCoord : Semantic::Tangent;
        while (options_.asTexCoords && vertices.findElement(Semantic::TexCoord, stream.index)) ++stream.index;
        stream.type = options_.handedness ? ElementType::Float4 : ElementType::Float3;
        stream.data = options_.handedness ? Blob::from(std::move(tangents_)) : encodeStream(tangents_, stream.type);
        putElements(vertices, streams);
    }

    const VertexSet& set_;
    const TangentOptions& options_;
    std::vector<Vec3> positions_;
    std::vector<Vec2> texCoords_;
    VertexCopies copies_;
    std::vector<Vec4> tangents_;  // weighted sums, until they are squared to the normals
};

}  // namespace

void generateTangents(Mesh& mesh, const TangentOptions& options, const Place& place, Diagnostics& diagnostics) {
    makeTriangleLists(mesh);
    std::vector<VertexSet> sets;
    for (const VertexSet& set : vertexSetsOf(mesh)) {
        const auto isList = [](const SubMesh* user) { return user->operation == Operation::TriangleList; };
        if (set.vertices->count == 0 || std::ranges::none_of(set.users, isList)) continue;
        if (options.keepExisting && set.vertices->findElement(Semantic::Tangent) != nullptr) continue;
        if (set.vertices->findElement(Semantic::TexCoord, options.texCoordSet) == nullptr) {
            diagnostics.warning("tangents/no-texture-coordinates", place,
                                fmt::format("no tangents for {}: there is no texture coordinate set {}",
                                            set.description(), options.texCoordSet));
        } else if (set.vertices->findElement(Semantic::Normal) == nullptr) {
            diagnostics.warning("tangents/no-normals", place,
                                fmt::format("no tangents for {}: there are no normals", set.description()));
        } else {
            sets.push_back(set);
        }
    }
    parallelFor(sets.size(), [&](size_t index) { TangentGenerator(sets[index], options).generate(); });
}

}  // namespace ogrecook
