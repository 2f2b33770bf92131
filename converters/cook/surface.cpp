#include "converters/cook/surface.h"

#include <glm/glm.hpp>

#include "formats/pack/scene.h"

namespace ogrecook {
namespace {

// Two triangles for each cell of a grid whose vertices go row by row; anticlockwise where the rows go up.
std::vector<uint32_t> gridIndices(uint32_t columns, uint32_t rows) {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{6} * columns * rows);
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            const uint32_t low = row * (columns + 1) + column;
            const uint32_t high = low + columns + 1;
            indices.insert(indices.end(), {high, low, high + 1, high + 1, low, low + 1});
        }
    }
    return indices;
}

}  // namespace

void Surface::append(const Surface& other) {
    for (const uint32_t index : other.indices) indices.push_back(index + positions.size());
    const auto extend = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    extend(positions, other.positions);
    extend(normals, other.normals);
    extend(directions, other.directions);
    extend(coordinates, other.coordinates);
    extend(colours, other.colours);
}

Surface planeSurface(const scene::Plane& plane) {
    const Vec3 normal = glm::normalize(plane.normal);
    const Vec3 up = glm::normalize(plane.up);
    const Vec3 right = glm::normalize(glm::cross(up, normal));
    Surface surface;
    surface.coordinateSets = plane.coordinateSets;
    for (uint32_t row = 0; row <= plane.rows; ++row) {
        for (uint32_t column = 0; column <= plane.columns; ++column) {
            const Vec2 share = Vec2(column, row) / Vec2(plane.columns, plane.rows);
            const Vec2 offset = (share - 0.5F) * plane.size;
            surface.positions.push_back(plane.normal * plane.distance + right * offset.x + up * offset.y);
            surface.coordinates.emplace_back(share.x * plane.tiling.x, 1 - share.y * plane.tiling.y);
        }
    }
    if (plane.hasNormals) surface.normals.assign(surface.positions.size(), normal);
    surface.indices = gridIndices(plane.columns, plane.rows);
    return surface;
}

Surface cubeSurface(float side) {
    scene::Plane face;
    face.distance = side / 2;
    face.size = Vec2(side);
    face.hasNormals = true;
    Surface cube;
    for (const Vec3& normal :
         {Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        face.normal = normal;
        face.up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
        cube.append(planeSurface(face));
    }
    return cube;
}

Surface sphereSurface(float radius, uint32_t segments) {
    Surface sphere;
    for (uint32_t ring = 0; ring <= segments; ++ring) {
        for (uint32_t segment = 0; segment <= segments; ++segment) {
            const Vec2 share = Vec2(segment, segments - ring) / static_cast<float>(segments);
            const float around = 2 * kPi * share.x;
            const float down = kPi * share.y;
            const Vec3 normal(std::sin(down) * std::sin(around), std::cos(down), std::sin(down) * std::cos(around));
            sphere.positions.push_back(normal * radius);
            sphere.normals.push_back(normal);
            sphere.coordinates.push_back(share);
        }
    }
    sphere.indices = gridIndices(segments, segments);
    return sphere;
}

pack::Index addSurface(pack::Writer& writer, std::string_view name, const Surface& surface, pack::Index material) {
    pack::VertexSet vertices;
    vertices.positions = writer.addStream(surface.positions);
    vertices.normals = writer.addStream(surface.normals);
    vertices.directions = writer.addStream(surface.directions);
    vertices.colours = writer.addStream(surface.colours);
    if (surface.coordinateSets > 0) {
        std::fill_n(vertices.coordinates.begin(), std::min(surface.coordinateSets, pack::kMaxCoordinateSets),
                    writer.addStream(surface.coordinates));
    }

    pack::Submesh submesh;
    submesh.vertexSet = writer.add(vertices);
    submesh.material = material;
    submesh.indices = writer.addStream(surface.indices);

    pack::Mesh mesh;
    mesh.name = writer.addText(name);
    mesh.submeshes = {writer.add(submesh), 1};
    for (const Vec3& position : surface.positions) {
        mesh.bounds.add(position);
        mesh.radius = std::max(mesh.radius, glm::length(position));
    }
    return writer.add(mesh);
}

}  // namespace ogrecook
