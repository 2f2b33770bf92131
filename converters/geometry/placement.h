#pragma once

#include "converters/geometry/transform.h"

namespace ogrecook {

// Where a model is to be, as users say it. The steps are taken in this order.
struct ModelPlacement {
    std::optional<Mat3> axes;  // from the input's to the output's
    Vec3 scale{1};             // a negative one mirrors
    Vec3 degrees{0};           // about X, then Y, then Z
    bool recentre = false;     // the middle of the box goes to the origin
    bool ground = false;       // the lowest point goes to Y = 0
    Vec3 translation{0};

    bool operator==(const ModelPlacement&) const = default;

    bool needsMesh() const { return recentre || ground; }
};

// `mesh` may be null unless the placement needs it.
ModelTransform transformFor(const ModelPlacement& placement, const Mesh* mesh);

// "x,z,-y": the input's axis that becomes each of the output's. Throws a usage error.
Mat3 parseAxes(std::string_view text);

}  // namespace ogrecook
