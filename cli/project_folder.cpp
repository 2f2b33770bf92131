#include "cli/project_folder.h"

#include "formats/base/os_project.h"
#include "formats/base/paths.h"
#include "project/file/project.h"

namespace ogrecook {

ProjectFolder::ProjectFolder(const std::vector<std::string>& operands)
    : path_(operands.empty() ? "" : operands.front()) {
    if (fileNameOf(path_) == project::kProjectFileName) path_ = std::string(folderOf(path_));
}

std::string ProjectFolder::inside(const std::string& path) const {
    if (path.empty()) return path;
    const std::string whole = project::tidyPath(absolutePath(path));
    const std::string project = project::tidyPath(absolutePath(path_));
    if (whole == project) return ".";
    return project::isBelow(whole, project) ? whole.substr(project.size() + 1) : whole;
}

void ProjectFolder::enter() const {
    if (!path_.empty()) os::setCurrentFolder(path_);
}

std::string ProjectFolder::outside(std::string_view path) const {
    return path.empty() ? "" : project::tidyPath(joinPath(path_, path));
}

Diagnostics ProjectFolder::run(const std::function<void(Job&)>& work) const {
    Job job;
    job.run("", [&] { work(job); });
    Diagnostics moved;
    for (Diagnostic diagnostic : job.diagnostics.items()) {
        diagnostic.place.file = outside(diagnostic.place.file);
        for (RelatedPlace& related : diagnostic.related) related.place.file = outside(related.place.file);
        moved.add(std::move(diagnostic));
    }
    return moved;
}

}  // namespace ogrecook
