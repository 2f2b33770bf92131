#include "converters/jobs/input.h"

#include "formats/base/paths.h"

namespace ogrecook {
namespace {

bool isLookedUp(const std::string& name, const std::vector<std::string>& searchPaths) {
    return !searchPaths.empty() && !isFile(name);
}

}  // namespace

Input::Input(Job& job, const std::string& name, const std::vector<std::string>& searchPaths)
    : resources(job, searchPaths,
                isLookedUp(name, searchPaths) ? std::nullopt : std::optional<std::string>(folderOf(name))),
      file(name) {
    if (!isLookedUp(name, searchPaths)) {
        contents = job.read(name);
        return;
    }
    job.inputs.noteMissing(name);
    std::optional<Resource> found = resources.findPath(name);
    if (!found) found = resources.find(name);
    if (!found) fail("file/not-found", {name}, "there is no such file, here or in the search paths");
    file = found->file;
    contents = resources.read(*found);
}

}  // namespace ogrecook
