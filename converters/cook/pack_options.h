#pragma once

#include <cstdint>

namespace ogrecook {

enum class TextureEncoding {
    Plain,   // RGBA, but for DDS files whose blocks can be kept as they are
    Blocks,  // BC1 where opaque, else BC3
    Bc1,
    Bc3,
};

struct PackOptions {
    bool allowMissing = false;
    TextureEncoding textureEncoding = TextureEncoding::Plain;
    uint32_t maxTextureSize = 16384;  // larger textures are halved until they fit
    bool shortTracksLoop = true;      // see pack::Clip::closesLoop
};

}  // namespace ogrecook
