#pragma once

#include "converters/quake3/shader_library.h"
#include "formats/quake3/bsp.h"

namespace ogrecook::quake3 {

// What a name in a map's shaders lump turns out to be.
struct Look {
    enum class Kind {
        Hidden,       // not drawn, or not used
        Script,       // `shader`
        Image,        // the image of that name, lit as the surface is
        Placeholder,  // something is missing
    };

    std::string name;
    Kind kind = Kind::Hidden;
    const Shader* shader = nullptr;
};

// The looks of a map, each name once.
struct Looks {
    std::vector<Look> all;            // in the order in which surfaces first use them, as the game draws them
    std::vector<size_t> ofReference;  // by entry of the shaders lump

    const Look& of(const Surface& surface) const { return all[ofReference[surface.shader]]; }
};

// Reports what is wrong with the shaders that the map's surfaces and fogs use, and what is missing, all as warnings.
Looks resolveLooks(const Bsp& map, std::string_view file, const ShaderLibrary& library, const GameFiles& files,
                   Diagnostics& diagnostics);

}  // namespace ogrecook::quake3
