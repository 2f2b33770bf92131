#include "runtime/worlds/map_visibility.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace ogrecook::runtime {
namespace {

template <class T>
bool fitsIn(pack::Range<T> range, size_t count) {
    return uint64_t{range.first} + range.count <= count;
}

bool isNoneOrBelow(pack::Index index, size_t count) { return index == pack::kNone || index < count; }

bool isSoundTree(const pack::Pack& pack, const pack::Map& map) {
    const std::span<const pack::MapNode> nodes = pack[map.nodes];
    for (size_t i = 0; i < nodes.size(); ++i) {
        for (const int64_t child : nodes[i].children) {
            if (child < 0 ? ~child >= map.leaves.count : child <= static_cast<int64_t>(i) || child >= map.nodes.count) {
                return false;
            }
        }
    }
    const uint64_t rowBytes = map.visibilityRowBytes;
    const uint64_t clusters = rowBytes == 0 ? 0 : std::min(map.visibility.count / rowBytes, rowBytes * 8);
    return std::ranges::all_of(pack[map.leaves],
                               [&](const pack::MapLeaf& leaf) {
                                   return fitsIn(leaf.surfaces, map.leafSurfaces.count) &&
                                          (map.visibility.empty() || isNoneOrBelow(leaf.cluster, clusters));
                               }) &&
           std::ranges::all_of(pack[map.leafSurfaces], [&](pack::Index index) { return index < map.surfaces.count; });
}

bool isSoundBatch(const pack::Pack& pack, const pack::Map& map, const pack::MapBatch& batch) {
    if (!fitsIn(batch.surfaces, map.surfaces.count)) return false;
    uint64_t nextIndex = 0;
    for (const pack::MapSurface& surface : pack[map.surfaces].subspan(batch.surfaces.first, batch.surfaces.count)) {
        if (surface.indices.first != nextIndex || surface.indices.count % 3 != 0) return false;
        nextIndex += surface.indices.count;
    }
    return nextIndex == pack.at<pack::Submesh>(batch.submesh).indices.count &&
           isNoneOrBelow(batch.fog, map.fogs.count) && isNoneOrBelow(batch.sky, map.skies.count);
}

pack::Index clusterAt(const pack::Pack& pack, const pack::Map& map, const glm::vec3& point) {
    const std::span<const pack::MapNode> nodes = pack[map.nodes];
    if (nodes.empty()) return pack::kNone;
    int32_t at = 0;
    while (at >= 0) at = nodes[at].children[glm::dot(nodes[at].plane, glm::vec4(point, 1)) > 0 ? 0 : 1];
    return pack[map.leaves][~at].cluster;
}

std::vector<bool> surfacesSeenFrom(const pack::Pack& pack, const pack::Map& map, pack::Index cluster) {
    std::vector<bool> seen(map.surfaces.count);
    const ByteSpan row = pack[map.visibility].subspan(size_t{cluster} * map.visibilityRowBytes);
    const std::span<const pack::Index> leafSurfaces = pack[map.leafSurfaces];
    for (const pack::MapLeaf& leaf : pack[map.leaves]) {
        if (leaf.cluster == pack::kNone || (row[leaf.cluster / 8] >> (leaf.cluster % 8) & 1) == 0) continue;
        for (const pack::Index index : leafSurfaces.subspan(leaf.surfaces.first, leaf.surfaces.count)) {
            seen[index] = true;
        }
    }
    return seen;
}

}  // namespace

void validateMap(const pack::Pack& pack, const pack::Map& map) {
    if (!isSoundTree(pack, map)) pack.refuse("a map's tree leads to a node, cluster or surface that it lacks");
    for (const pack::MapBatch& batch : pack[map.batches]) {
        if (!isSoundBatch(pack, map, batch)) pack.refuse("a map's batch does not match its surfaces, fogs or skies");
    }
    for (const pack::MapSky& sky : pack[map.skies]) {
        for (const pack::Index material : sky.box) {
            if (!isNoneOrBelow(material, pack.all<pack::Material>().size())) pack.refuse("a sky box lacks a material");
        }
    }
}

std::vector<bool> visibleSurfaces(const pack::Pack& pack, const pack::Map& map, const View& view) {
    // Parallel rays do not start at the eye, so its cluster says nothing about them.
    const bool usesClusters = view.culls && !map.visibility.empty() && view.projection == pack::Projection::Perspective;
    const pack::Index cluster = usesClusters ? clusterAt(pack, map, view.eye) : pack::kNone;
    std::vector<bool> visible =
        cluster == pack::kNone ? std::vector<bool>(map.surfaces.count, true) : surfacesSeenFrom(pack, map, cluster);
    const std::span<const pack::MapSurface> surfaces = pack[map.surfaces];
    for (size_t i = 0; i < surfaces.size(); ++i) {
        visible[i] = (visible[i] || !surfaces[i].inLeaves) && view.sees(surfaces[i].bounds);
    }
    return visible;
}

}  // namespace ogrecook::runtime
