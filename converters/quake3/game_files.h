#pragma once

#include "formats/archive/resources.h"

namespace ogrecook::quake3 {

// The resources as a map or a shader script names them: by their path from the game folder, which is the one that
// holds maps/ and scripts/. That folder may lie anywhere below a search path.
class GameFiles {
public:
    // `file` is the map or the script.
    GameFiles(const Resources& resources, std::string_view file);

    // The game folder's path within its search path: "" or "mods/arena/".
    const std::string& root() const { return root_; }

    // Under its own extension, or else as tga, jpg, jpeg, png, pcx, bmp or dds.
    std::optional<Resource> findImage(std::string_view name) const;
    // From the highest rank down.
    std::vector<Resource> listScripts() const;

    const Resources& resources() const { return resources_; }

private:
    const Resources& resources_;
    std::string root_;
};

// The folder above one on disk that is called maps or scripts and has such files, if it holds more of a game.
std::optional<std::string> gameFolderAround(const std::string& folder);

}  // namespace ogrecook::quake3
