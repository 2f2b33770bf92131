#pragma once

#include "runtime/stage/part.h"

namespace ogrecook::runtime {

std::unique_ptr<Part> makeOverlayPart(const pack::Pack& pack);

}  // namespace ogrecook::runtime
