#pragma once

// Finds the files that a name stands for: one, the frames of an animation, or the faces of a cube.

#include "converters/check/checked_file.h"

namespace ogrecook::check {

struct FileQuery {
    std::string_view name;
    uint32_t frames = 0;
    bool cube = false;
    size_t hash = hashOfName(name);

    bool operator==(const FileQuery&) const = default;
};

struct FileAnswer {
    std::vector<std::string> found;    // as Resource::file
    std::vector<std::string> missing;  // as the engine would ask for them
    std::string asked;                 // the first name that only Windows would find, and its true spelling
    std::string spelt;
};

using FileAnswers = std::unordered_map<FileQuery, FileAnswer, NameHash>;

inline FileQuery queryOf(const Reference& reference) {
    return {reference.name, reference.frames, reference.cube, reference.hash};
}

// What the subjects name, and the other files too if the settings ask what is unused.
FileAnswers lookUpNamedFiles(std::span<const CheckedFile> files, const Resources& resources, const Settings& settings);

}  // namespace ogrecook::check
