#include "converters/geometry/vertex_copies.h"

#include "converters/geometry/triangles.h"

namespace ogrecook {

void VertexCopies::applyTo(const VertexSet& set,
                           const std::function<float(const uint32_t*, uint32_t)>& suitability) const {
    if (sources_.size() == set.vertices->count) return;
    const auto bestCopy = [&](const uint32_t* triangle, uint32_t original) {
        uint32_t best = original;
        uint32_t copy = next_[original];
        for (size_t tries = 0; copy != kNoVertex && tries < kMostTries; ++tries, copy = next_[copy]) {
            if (suitability(triangle, copy) > suitability(triangle, best)) best = copy;
        }
        return best;
    };
    for (SubMesh* user : set.users) {
        if (user->operation != Operation::TriangleList) {
            spellOutIndices(*user, set.vertices->count);
            continue;
        }
        for (Indices& lod : user->lods) {
            for (size_t corner = 0; corner < lod.values.size(); corner += 3) {
                const std::array triangle{lod.values[corner], lod.values[corner + 1], lod.values[corner + 2]};
                for (size_t i = 0; i < 3; ++i) lod.values[corner + i] = bestCopy(triangle.data(), triangle[i]);
            }
        }
    }
    remapVertices(set, sources_, {});
}

}  // namespace ogrecook
