#pragma once

#include <string>

#include "formats/base/bytes.h"

namespace ogrecook {

std::string encodeBase64(ByteSpan bytes);

}  // namespace ogrecook
