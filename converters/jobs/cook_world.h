#pragma once

// Quake 3 maps and terrain, as inputs of `cook` and as the world of a scene.

#include "converters/quake3/cook_map.h"
#include "converters/terrain/cook_terrain.h"
#include "formats/base/job.h"
#include "formats/base/options.h"
#include "formats/scene/scene.h"

namespace ogrecook {

struct Input;

struct WorldOptions {
    std::string mapName;  // which of an archive's maps
    quake3::MapOptions map;
    terrain::TerrainOptions terrain;
};

void addWorldOptions(OptionList& list, WorldOptions& options);

// By the extension: a map, an archive of maps, a .cfg or a heightmap.
bool isWorldName(std::string_view file);

// The -I paths, and those that the input implies: an archive itself, the archive of a quake3settings.cfg, or the game
// folder around a loose map.
std::vector<std::string> worldSearchPaths(Job& job, const std::string& input, std::vector<std::string> given);

// The paths of the maps in an archive on disk, sorted; none if `input` is no such archive, or cannot be opened.
std::vector<std::string> mapsInArchive(const std::string& input);

// A world by itself; terrain gets daylight.
void cookWorldInput(PackBuilder& builder, const Input& input, const WorldOptions& options);

// The world that the scene's `world` property names, if it has one.
void cookSceneWorld(PackBuilder& builder, const scene::Scene& scene, const WorldOptions& options);

}  // namespace ogrecook
