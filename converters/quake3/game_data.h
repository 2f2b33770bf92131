#pragma once

#include <unordered_map>

#include "formats/archive/resources.h"
#include "formats/quake3/shader.h"

// How the game finds shaders and images by name.
namespace ogrecook::quake3 {

constexpr std::string_view kScriptFolder = "scripts/";

// The shaders of all FOLDER*.shader. Scripts are listed from the highest rank down; of two shaders with one name,
// that of the later script counts, and within a script the first.
class ShaderLibrary {
public:
    // A script that cannot be read is a warning.
    ShaderLibrary(const Resources& resources, std::string_view folder, Diagnostics& diagnostics);

    const Shader* find(std::string_view name) const;

private:
    std::vector<std::vector<Shader>> scripts_;
    std::unordered_map<std::string, const Shader*> byKey_;
};

// Under its own extension, or else as tga, jpg, jpeg, png, pcx, bmp or dds.
std::optional<Resource> findImage(const Resources& resources, std::string_view name);

// The images of a sky box toward +X, -X, +Y, -Y, +Z and -Z.
std::array<std::string, 6> skyBoxNames(const SkyParameters& sky);

// Warns with ref/missing-image of each image that the shader names and the resources lack. Returns whether its
// stages have all of theirs; the game does without a sky box, but not without those.
bool checkImages(const Shader& shader, const Resources& resources, Diagnostics& diagnostics);

// For GAME/maps/NAME.bsp on disk: GAME, if it also holds textures/, scripts/ or pk3s.
std::optional<std::string> gameFolderOf(const std::string& mapFile);

}  // namespace ogrecook::quake3
