#include "formats/mesh/mesh_version.h"

#include <array>

namespace ogrecook {

const MeshTraits& traitsOf(MeshVersion version) {
    using enum MeshTraits::Geometry;
    using enum MeshTraits::Lods;
    // clang-format off
    static constexpr std::array<MeshTraits, 9> kTraits{{
        // name    first engine  geometry      LOD               V up   ranges normals
        {"v1.00",  {0, 9, 0},    Arrays,       SquaredDistances, true,  false, false},
        {"v1.10",  {0, 12, 0},   Arrays,       SquaredDistances, true,  false, false},
        {"v1.20",  {0, 13, 0},   Arrays,       SquaredDistances, false, false, false},
        {"v1.30",  {0, 15, 0},   Declarations, SquaredDistances, false, false, false},
        {"v1.40",  {1, 4, 0},    Declarations, SquaredDistances, false, true,  false},
        {"v1.41",  {1, 7, 0},    Declarations, AllOfOneKind,     false, true,  false},
        {"v1.8",   {1, 8, 0},    Declarations, AllOfOneKind,     false, true,  true},
        {"v1.100", {1, 10, 0},   Declarations, Mixed,            false, true,  true},
        {"v2.1",   {2, 1, 0},    Declarations, Mixed,            false, true,  true},
    }};
    // clang-format on
    return kTraits.at(static_cast<size_t>(version));
}

MeshVersion meshVersionFor(EngineVersion engine) {
    MeshVersion version = MeshVersion::V1_100;
    while (version > MeshVersion::V1_00 && engine < traitsOf(version).firstEngine) {
        version = static_cast<MeshVersion>(static_cast<int>(version) - 1);
    }
    return version;
}

}  // namespace ogrecook
