#include "converters/bezier/bezier.h"
#include "formats/base/unit_vector.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace ogrecook::bezier {
namespace {

// A place on a chain of quadratic curves.
struct Sample {
    uint32_t firstControl;
    float t;
};

std::vector<Sample> samplesOf(const std::vector<uint32_t>& segments) {
    std::vector<Sample> samples{{0, 0}};
    for (uint32_t span = 0; span < segments.size(); ++span) {
        for (uint32_t step = 1; step <= segments[span]; ++step) {
            samples.push_back({2 * span, static_cast<float>(step) / static_cast<float>(segments[span])});
        }
    }
    return samples;
}

Vertex pointOnCurve(const Vertex& a, const Vertex& b, const Vertex& c, float t) {
    const auto blend = [&]<class Attribute>(Attribute Vertex::*member) {
        // In double precision the products are exact, and the ends are added first, so that a neighbour that runs
        // the other way gets the same bits.
        using Wide = glm::vec<Attribute::length(), double>;
        const double along = t;
        const double back = 1 - along;
        return Attribute((back * back * Wide(a.*member) + along * along * Wide(c.*member)) +
                         2 * back * along * Wide(b.*member));
    };
    return {blend(&Vertex::position), blend(&Vertex::normal), blend(&Vertex::uv), blend(&Vertex::secondUv),
            blend(&Vertex::colour)};
}

void addTriangles(Grid& grid) {
    grid.indices.reserve(size_t{6} * (grid.columns - 1) * (grid.rows - 1));
    for (uint32_t row = 0; row + 1 < grid.rows; ++row) {
        for (uint32_t column = 0; column + 1 < grid.columns; ++column) {
            const uint32_t low = row * grid.columns + column;
            const uint32_t high = low + grid.columns;
            grid.indices.insert(grid.indices.end(), {low, low + 1, high, low + 1, high + 1, high});
        }
    }
}

// Where a line of the grid closes on itself, as round a pillar, its two ends share their normal.
void smoothSeam(Vertex& first, Vertex& last) {
    if (first.position == last.position) first.normal = last.normal = first.normal + last.normal;
}

void accumulateSurfaceNormals(Grid& grid) {
    std::vector<Vertex>& vertices = grid.vertices;
    for (uint32_t row = 0; row + 1 < grid.rows; ++row) {
        for (uint32_t column = 0; column + 1 < grid.columns; ++column) {
            const uint32_t low = row * grid.columns + column;
            const uint32_t high = low + grid.columns;
            // The diagonals give a normal even where one side has shrunk to a point.
            const Vec3 normal = unitOrZero(glm::cross(vertices[high + 1].position - vertices[low].position,
                                                      vertices[high].position - vertices[low + 1].position));
            for (const uint32_t corner : {low, low + 1, high, high + 1}) vertices[corner].normal += normal;
        }
    }
    for (uint32_t row = 0; row < grid.rows; ++row) {
        smoothSeam(vertices[row * grid.columns], vertices[(row + 1) * grid.columns - 1]);
    }
    for (uint32_t column = 0; column < grid.columns; ++column) {
        smoothSeam(vertices[column], vertices[(grid.rows - 1) * grid.columns + column]);
    }
}

}  // namespace

Grid tessellate(const Patch& patch, const Segments& segments) {
    const std::vector<Sample> across = samplesOf(segments.across);
    const std::vector<Sample> down = samplesOf(segments.down);
    Grid grid{static_cast<uint32_t>(across.size()), static_cast<uint32_t>(down.size()), {}, {}};
    grid.vertices.reserve(across.size() * down.size());

    std::vector<Vertex> line(patch.columns);
    for (const Sample& row : down) {
        for (size_t column = 0; column < line.size(); ++column) {
            const Vertex* first = &patch.controls[row.firstControl * line.size() + column];
            line[column] = pointOnCurve(first[0], first[line.size()], first[2 * line.size()], row.t);
        }
        for (const auto& [first, t] : across) {
            grid.vertices.push_back(pointOnCurve(line[first], line[first + 1], line[first + 2], t));
        }
    }
    addTriangles(grid);

    const auto hasNormal = [](const Vertex& vertex) { return vertex.normal != Vec3(0); };
    if (std::none_of(patch.controls.begin(), patch.controls.end(), hasNormal)) accumulateSurfaceNormals(grid);
    for (Vertex& vertex : grid.vertices) vertex.normal = unitOrZero(vertex.normal);
    return grid;
}

Grid tessellate(const Patch& patch, float tolerance) {
    return tessellate(patch, chooseSegments({&patch, 1}, tolerance).front());
}

}  // namespace ogrecook::bezier
