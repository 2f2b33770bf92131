#include "formats/archive/search_path.h"

#include <algorithm>

#include "formats/archive/config_file.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Quake compares in upper case, which puts '_' after the letters.
bool outranksInQuake(std::string_view a, std::string_view b) {
    const auto upper = [](char c) { return static_cast<uint8_t>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c); };
    return std::lexicographical_compare(b.begin(), b.end(), a.begin(), a.end(),
                                        [&](char x, char y) { return upper(x) < upper(y); });
}

void addArchiveOrWarn(std::vector<std::shared_ptr<const Location>>& locations, const std::string& path,
                      Diagnostics& diagnostics) {
    try {
        locations.push_back(Location::ofArchive(path));
    } catch (const Error& error) {
        diagnostics.warning("archive/skipped", error.diagnostic().place, "not searched: " + error.diagnostic().message);
    }
}

void addConfiguredPaths(SearchPath& search, const std::string& file, Job& job) {
    for (const ConfigSetting& setting : parseConfigFile(job.read(file).text(), file, job.diagnostics)) {
        std::string written = setting.value;
        std::replace(written.begin(), written.end(), '\\', '/');
        const std::string path = joinPath(folderOf(file), written);
        const bool wantsFolder = setting.key == "FileSystem";
        if (!wantsFolder && setting.key != "Zip") {
            constexpr std::string_view kTypes[] = {"FileSystem", "Zip"};
            job.diagnostics.warning("config/unknown-location", setting.place,
                                    fmt::format("locations of the type '{}' are not searched", setting.key),
                                    didYouMean(setting.key, kTypes));
        } else if (wantsFolder ? !isFolder(path) : !isFile(path)) {
            job.inputs.noteMissing(path);
            job.diagnostics.warning("ref/missing-location", setting.place,
                                    fmt::format("there is no {} '{}'", wantsFolder ? "folder" : "archive", path));
        } else if (wantsFolder) {
            search.locations.push_back(Location::ofFolder(path, 0));
            search.configuredFolders.push_back(path);
        } else {
            addArchiveOrWarn(search.locations, path, job.diagnostics);
        }
    }
}

}  // namespace

std::vector<std::shared_ptr<const Location>> openFolderAndArchives(const std::string& folder, int depth,
                                                                   Diagnostics& diagnostics) {
    const auto loose = Location::ofFolder(folder, depth);
    std::vector<uint32_t> archives = loose->endingIn(".pk3");
    std::stable_sort(archives.begin(), archives.end(),
                     [&](uint32_t a, uint32_t b) { return outranksInQuake(loose->paths()[a], loose->paths()[b]); });
    for (const uint32_t zip : loose->endingIn(".zip")) archives.push_back(zip);

    std::vector locations{loose};
    for (const uint32_t index : archives) {
        addArchiveOrWarn(locations, joinPath(folder, loose->paths()[index]), diagnostics);
    }
    return locations;
}

void addSearchPath(SearchPath& search, const std::string& path, Job& job) {
    if (isFolder(path)) {
        const auto opened = openFolderAndArchives(path, kWholeTree, job.diagnostics);
        search.locations.insert(search.locations.end(), opened.begin(), opened.end());
    } else if (!job.exists(path)) {
        fail("file/not-found", {path}, "there is no such resource folder, archive or resources.cfg");
    } else if (extensionOf(path) == ".cfg") {
        addConfiguredPaths(search, path, job);
    } else {
        search.locations.push_back(Location::ofArchive(path));
    }
}

}  // namespace ogrecook
