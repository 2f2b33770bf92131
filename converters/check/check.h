#pragma once

// Checks scripts, meshes, skeletons and images, each by itself and against the others.

#include <map>

#include "converters/check/edits.h"
#include "converters/check/selection.h"
#include "formats/archive/resources.h"

namespace ogrecook::check {

enum class Role {
    Neighbour,  // it lies beside a subject: it may define what the subject lacks, but may also be no part of its game
    Resource,   // the user said that it is loaded too
    Subject,    // findings are about these
};

struct InputFile {
    Resource resource;
    Role role = Role::Subject;
};

struct Settings {
    EngineVersion version;
    const script::Grammar* grammar = &script::Grammar::builtIn();
    Selection selection;
    bool unused = false;
    std::function<void(size_t done, size_t total, std::string_view file)> progress;
};

// Takes the findings of one file, in the order of their places. It is called on several threads at once, and `rank`
// sorts the files by name. An old project has so many findings that keeping them all would double the time.
using FindingSink = std::function<void(size_t rank, std::vector<Diagnostic>& findings)>;

struct Outcome {
    std::map<std::string, std::vector<Mend>> mends;  // by file: the fixes of those findings that have one
    size_t fixable = 0;
    size_t filesChecked = 0;
};

// Texts that stand in for files, by Resource::file.
using EditedTexts = std::map<std::string, Blob>;

// Whether there are rules for a file of that name.
bool isCheckable(std::string_view path);

// `files` are those of `resources`, with their locations in the order in which the engine would load them.
Outcome checkFiles(const Resources& resources, const std::vector<InputFile>& files, const Settings& settings,
                   const FindingSink& sink, const EditedTexts& edited = {});

}  // namespace ogrecook::check
