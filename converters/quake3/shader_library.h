#pragma once

#include <unordered_map>

#include "converters/quake3/game_files.h"
#include "formats/quake3/shader.h"

namespace ogrecook::quake3 {

// Of two shaders with one name, that of the later script counts, and within a script the first.
class ShaderLibrary {
public:
    // A script that cannot be read is a warning.
    ShaderLibrary(std::span<const Resource> files, const Resources& resources, Diagnostics& diagnostics);

    const Shader* find(std::string_view name) const;

private:
    std::vector<std::vector<Shader>> scripts_;
    std::unordered_map<std::string, const Shader*> byKey_;
};

// The images of a sky box toward +X, -X, +Y, -Y, +Z and -Z.
std::array<std::string, 6> skyBoxNames(const SkyParameters& sky);

// Warns with ref/missing-image of each image that the shader names and the resources lack. Returns whether its
// stages have all of theirs; the game does without a sky box, but not without those.
bool checkImages(const Shader& shader, const GameFiles& files, Diagnostics& diagnostics);

}  // namespace ogrecook::quake3
