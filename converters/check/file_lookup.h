#pragma once

// Finds the files that a name stands for: one, the frames of an animation, or the faces of a cube.

#include "formats/archive/resources.h"

namespace ogrecook::check {

struct FileQuery {
    std::string_view name;
    uint32_t frames = 0;
    bool cube = false;
    size_t hash = 0;  // of the name

    bool operator==(const FileQuery&) const = default;
};

struct FileAnswer {
    std::vector<std::string> found;    // as Resource::file
    std::vector<std::string> missing;  // as the engine would ask for them
    std::string asked;                 // the first name that only Windows would find, and its true spelling
    std::string spelt;
};

FileAnswer lookUpFiles(const Resources& resources, const FileQuery& query);

}  // namespace ogrecook::check
