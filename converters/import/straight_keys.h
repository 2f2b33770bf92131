// Curves of other kinds, as keys between which the value runs straight.
#pragma once

#include "converters/import/assimp_scene.h"

namespace ogrecook {

// Each value holds until just before the next key.
AssimpCurve straightenSteps(const AssimpCurve& steps);

// A Hermite spline, whose every key has the incoming slope, the value and the outgoing slope. The result strays by at
// most 0.0001 of the greatest value, unless that takes more than 256 pieces between two keys.
AssimpCurve straightenSpline(const AssimpCurve& spline);

}  // namespace ogrecook
