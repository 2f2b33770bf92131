#include "formats/pack/particles.h"

#include <cmath>
#include <glm/geometric.hpp>

#include "formats/pack/pack.h"
#include "formats/pack/writer.h"

namespace ogrecook::pack {
namespace {

template <std::size_t kKind = 0>
AnyAffector loadAffectorFromKind(const Pack& pack, const Affector& affector) {
    if constexpr (kKind == std::variant_size_v<AnyAffector>) {
        pack.refuse("a particle affector is of an unknown kind");
    } else {
        if (affector.kind == kKind) return pack.at<std::variant_alternative_t<kKind, AnyAffector>>(affector.record);
        return loadAffectorFromKind<kKind + 1>(pack, affector);
    }
}

}  // namespace

glm::vec3 perpendicularTo(const glm::vec3& direction) {
    // A quarter turn in the plane of Y and whichever of X and Z is larger never comes out near zero.
    const glm::vec3 turned = std::abs(direction.x) > std::abs(direction.z) ? glm::vec3(-direction.y, direction.x, 0)
                                                                           : glm::vec3(0, -direction.z, direction.y);
    return turned == glm::vec3(0) ? turned : glm::normalize(turned);
}

Affector storeAffector(Writer& writer, const AnyAffector& affector) {
    return {static_cast<std::uint32_t>(affector.index()),
            std::visit([&](const auto& record) { return writer.add(record); }, affector)};
}

AnyAffector loadAffector(const Pack& pack, const Affector& affector) { return loadAffectorFromKind(pack, affector); }

}  // namespace ogrecook::pack
