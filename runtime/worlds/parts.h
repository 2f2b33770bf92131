#pragma once

#include "runtime/stage/part.h"

namespace ogrecook::runtime {

std::unique_ptr<Part> makeMapPart(const pack::Pack& pack);
std::unique_ptr<Part> makeTerrainPart(const pack::Pack& pack);

}  // namespace ogrecook::runtime
