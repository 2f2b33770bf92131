// Damaged files crash and hang Assimp's readers, so each file is read in a process of its own.
#pragma once

#include "converters/import/assimp_scene.h"
#include "converters/import/import.h"
#include "formats/base/os_child.h"

namespace ogrecook {

class AssimpProcess {
public:
    // The source must outlive this. Destruction waits for the process to give its memory back, so leave it till last.
    explicit AssimpProcess(const ImportSource& source);

    // Files that the source refers to are read through `resources`, and in no other way.
    AssimpScene awaitScene(Resources& resources, Diagnostics& diagnostics);

private:
    const ImportSource& source_;
    std::optional<os::ChildProcess> child_;
};

}  // namespace ogrecook
