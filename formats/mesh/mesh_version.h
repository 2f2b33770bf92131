#pragma once

#include <optional>
#include <string_view>

#include "formats/base/engine_version.h"

namespace ogrecook {

// Oldest first. V2_1 is ogre-next's, which no OGRE of the 1.x line loads.
enum class MeshVersion { V1_00, V1_10, V1_20, V1_30, V1_40, V1_41, V1_8, V1_100, V2_1 };

// What a version of the format has.
struct MeshTraits {
    enum class Geometry { Arrays, Declarations };
    enum class Lods { SquaredDistances, AllOfOneKind, Mixed };

    std::string_view name;  // "v1.41"
    EngineVersion firstEngine;
    Geometry geometry;
    Lods lods;
    bool upwardV;          // texture V runs up
    bool edgeRanges;       // edge lists say whether they are closed, and which triangles each group has
    bool animatedNormals;  // in poses and morph keys
};

const MeshTraits& traitsOf(MeshVersion version);

// The version that an engine writes, which is the newest that it reads.
MeshVersion meshVersionFor(EngineVersion engine);

}  // namespace ogrecook
