#pragma once

#include <functional>

#include "formats/base/bytes.h"
#include "formats/base/math.h"

namespace ogrecook::showcase {

// A PNG whose colour at each point is given; points run from (0, 0) at the top left to (1, 1).
Bytes paintPng(uint32_t width, uint32_t height, const std::function<Vec4(Vec2)>& colourAt);

// From 0xRRGGBB.
Vec3 rgb(uint32_t code);

// 1 where a signed distance is negative and 0 where it is positive, with an edge so wide.
float inside(float distance, float edge);

// A value from 0 to 1 that depends on the cell alone.
float cellValue(int x, int y, uint32_t seed);

// Layers of smooth noise, from 0 to 1, that repeat at whole points. The coarsest has so many cells each way.
float clouds(Vec2 point, int columns, int rows, int layers, uint32_t seed);

}  // namespace ogrecook::showcase
