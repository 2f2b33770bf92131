#include "converters/jobs/check_subjects.h"

#include <algorithm>

#include "converters/quake3/game_files.h"
#include "formats/archive/config_file.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

std::string absoluteNameOf(const Resource& resource) {
    return joinPath(resource.location->absoluteRoot(), resource.path);
}

// Tells a resources.cfg, under whatever name, from a terrain.cfg.
bool listsLocations(Job& job, const std::string& path) {
    Diagnostics reportedOnOpening;
    const auto settings = parseConfigFile(job.read(path).text(), path, reportedOnOpening);
    return startsWithIgnoringCase(fileNameOf(path), "resources") ||
           std::ranges::any_of(settings,
                               [](const ConfigSetting& each) { return each.key == "FileSystem" || each.key == "Zip"; });
}

// The files that search paths hold. The location that a file is listed with does not tell, since it may be in several.
std::unordered_set<std::string> filesWithin(const std::vector<std::string>& searchPaths) {
    Job reportedOnOpening;
    const Resources resources(reportedOnOpening, searchPaths);
    std::unordered_set<std::string> files;
    for (const Resource& resource : resources.list("")) files.insert(absoluteNameOf(resource));
    return files;
}

}  // namespace

CheckSubjects::CheckSubjects(Job& job, const std::vector<std::string>& operands,
                             const std::vector<std::string>& searchPaths) {
    for (const std::string& operand : operands) classify(job, operand);
    std::vector<std::string> all = wholes_;
    all.insert(all.end(), searchPaths.begin(), searchPaths.end());
    std::ranges::sort(folders_);
    folders_.erase(std::unique(folders_.begin(), folders_.end()), folders_.end());
    // Quake 3's maps and shaders name files from the folder above their own.
    for (const std::vector<std::string>* group : {&wholes_, &folders_}) {
        for (const std::string& path : *group) {
            if (auto game = isFile(path) ? std::nullopt : quake3::gameFolderAround(path)) all.push_back(*game);
        }
    }
    // One folder is searched a few levels deep, as it may be a home folder; several are those of a project.
    const bool oneFolder = folders_.size() == 1;
    for (size_t i = 0; i < folders_.size() && !oneFolder; ++i) all.push_back(folders_[i].empty() ? "." : folders_[i]);
    resources_.emplace(job, all, oneFolder ? std::optional(folders_.front()) : std::nullopt);

    for (const std::string& name : toLookUp_) {
        const auto found = searchPaths.empty() ? std::nullopt : resources_->find(name);
        if (!found) fail("file/not-found", {name}, "there is no such file or folder");
        subjects_.insert(absoluteNameOf(*found));
    }
    assignRoles(searchPaths);
}

void CheckSubjects::classify(Job& job, const std::string& operand) {
    if (isFolder(operand)) return wholes_.push_back(operand);
    if (!job.exists(operand)) return toLookUp_.push_back(operand);
    const std::string extension = extensionOf(operand);
    if (extension == ".zip" || extension == ".pk3" || (extension == ".cfg" && listsLocations(job, operand))) {
        return wholes_.push_back(operand);
    }
    if (!check::isCheckable(operand)) {
        job.diagnostics.warning("file/not-checked", {operand}, "there are no checks for this kind of file");
    }
    subjects_.insert(absolutePath(operand));
    folders_.emplace_back(folderOf(operand));
}

void CheckSubjects::assignRoles(const std::vector<std::string>& searchPaths) {
    for (Resource& resource : resources_->list("")) files_.push_back({std::move(resource), check::Role::Subject});
    if (folders_.empty() && searchPaths.empty()) return;
    subjects_.merge(filesWithin(wholes_));
    const auto included = filesWithin(searchPaths);
    for (check::InputFile& file : files_) {
        const std::string name = absoluteNameOf(file.resource);
        if (!subjects_.contains(name)) {
            file.role = included.contains(name) ? check::Role::Resource : check::Role::Neighbour;
        }
    }
}

}  // namespace ogrecook
