#pragma once

#include <string>

#include "formats/base/bytes.h"

namespace ogrecook {

std::string encodeBase64(ByteSpan bytes);
// Passes over whatever is no digit, such as the padding.
Bytes decodeBase64(std::string_view text);

}  // namespace ogrecook
