#pragma once

#include "runtime/stage/lights.h"
#include "runtime/stage/part.h"

namespace ogrecook::runtime {

// A Draw whose data has no place in a buffer yet.
struct ShadedDraw {
    Pipeline pipeline;
    std::array<ByteSpan, kMaxAttributes> streams;  // as attributesOf lists them
    std::span<const std::uint32_t> indices;
    ByteSpan vertexConstants;
    ByteSpan pixelConstants;
    TextureSet textures;
    std::uint32_t repeats = 1;
};

// What the items of one view have in common.
struct Surroundings {
    const pack::Pack& pack;
    const Moment& moment;
    const View& view;
    pack::Environment environment;
    std::vector<ViewLight> lights;
};

// Applies an item's material: a draw for each pass, in order. Any thread may call it.
std::vector<ShadedDraw> shade(const Item& item, const Surroundings& surroundings);

}  // namespace ogrecook::runtime
