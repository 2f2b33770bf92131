#include "formats/script/resource_files.h"

#include <unordered_map>

namespace ogrecook::script {

ScriptFiles scriptFilesOf(const Resources& resources) {
    // A library calls the functions below one at a time.
    const auto known = std::make_shared<std::unordered_map<std::string, Resource>>();
    ScriptFiles files;
    files.candidates = [known, &resources](std::string_view extension, std::string_view name) {
        std::vector<std::string> names;
        for (const Resource& each :
             name.empty() ? resources.list(extension) : resources.listMentioning(extension, name)) {
            names.push_back(known->try_emplace(each.file, each).first->first);
        }
        return names;
    };
    files.locate = [known, &resources](std::string_view name) {
        const auto found = resources.find(name);
        return found ? known->emplace(found->file, *found).first->first : std::string();
    };
    files.read = [known, &resources](const std::string& name) { return resources.read(known->at(name)); };
    return files;
}

}  // namespace ogrecook::script
