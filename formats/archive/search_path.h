#pragma once

// What each kind of -I stands for. Most callers want resources.h.

#include "formats/archive/location.h"
#include "formats/base/job.h"

namespace ogrecook {

// How far below the input's own folder a search goes. That folder may be a home folder, so it is not searched whole.
inline constexpr int kInputFolderDepth = 3;

struct SearchPath {
    std::vector<std::shared_ptr<const Location>> locations;  // the one that wins comes first
    // Folders of a resources.cfg. The engine finds files in their subfolders by whole path only.
    std::vector<std::string> configuredFolders;
};

// Appends a folder with the archives in it, an archive, or what a resources.cfg lists. Throws if `path` is none of
// these. An archive in a folder, or an entry of the .cfg, that cannot be opened is a warning.
void addSearchPath(SearchPath& search, const std::string& path, Job& job);

// A folder's loose files, then its pk3s from the alphabetically last as in Quake, then its zips.
std::vector<std::shared_ptr<const Location>> openFolderAndArchives(const std::string& folder, int depth,
                                                                   Diagnostics& diagnostics);

}  // namespace ogrecook
