#include "runtime/stage/sieve.h"

#include "testing/support.h"

namespace ogrecook::runtime {

TEST_CASE("the sieve keeps only the triangles that face the eye, however few there are") {
    const std::array<glm::vec3, 3> positions{{{-0.5F, -0.5F, 0.5F}, {0.5F, -0.5F, 0.5F}, {0, 0.5F, 0.5F}}};
    std::vector<std::uint32_t> indices;
    for (std::size_t count = 1; count <= 9; ++count) {
        const bool facesAway = count % 2 == 1;
        indices.insert(indices.end(), {0, facesAway ? 2U : 1U, facesAway ? 1U : 2U});
        FrameMemory memory;
        const Geometry kept =
            sieved({{positions}, indices}, glm::mat4(1), pack::Culling::Clockwise, {0, 0, 16, 16}, memory);
        CHECK(kept.indices.size() == 3 * (count / 2));
    }
}

}  // namespace ogrecook::runtime
