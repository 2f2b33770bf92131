#include "formats/archive/resources.h"

#include <algorithm>
#include <unordered_set>

#include "formats/base/hash.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Between the parts of a question; no path can hold it.
constexpr char kQuestionSeparator = '\0';
constexpr char kHasInputFolder = '+';
constexpr char kNoInputFolder = '-';

// With forward slashes, and without empty, "." and ".." parts.
std::string normalisedName(std::string_view name) {
    std::string slashed(name.substr(0, name.find(kQuestionSeparator)));
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    std::vector<std::string_view> parts = split(slashed, '/');
    std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
    return join(parts, "/");
}

Resource resourceAt(const Location& location, uint32_t index) {
    const std::string& path = location.paths()[index];
    return {path, location.isArchive() ? location.root() + '/' + path : joinPath(location.root(), path), &location,
            index};
}

// How many folders, counted from the file upwards, two paths have in common.
int sharedFolderCount(std::string_view a, std::string_view b) {
    int count = 0;
    for (a = folderOf(a), b = folderOf(b); !fileNameOf(a).empty(); a = folderOf(a), b = folderOf(b), ++count) {
        if (!equalsIgnoringCase(fileNameOf(a), fileNameOf(b))) break;
    }
    return count;
}

std::optional<Resource> bestByName(const std::vector<std::shared_ptr<const Location>>& locations,
                                   std::string_view name) {
    std::optional<Resource> best;
    std::pair<int, bool> bestScore;
    for (const auto& location : locations) {
        for (const uint32_t index : location->named(fileNameOf(name))) {
            const std::string& path = location->paths()[index];
            const std::pair score{sharedFolderCount(name, path), fileNameOf(path) == fileNameOf(name)};
            if (best && score <= bestScore) continue;
            best = resourceAt(*location, index);
            bestScore = score;
        }
    }
    return best;
}

std::optional<Resource> firstByPath(const std::vector<std::shared_ptr<const Location>>& locations,
                                    std::string_view path) {
    for (const auto& location : locations) {
        for (const uint32_t index : location->named(fileNameOf(path))) {
            if (equalsIgnoringCase(location->paths()[index], path)) return resourceAt(*location, index);
        }
    }
    return std::nullopt;
}

std::string answerOf(const std::vector<Resource>& found) {
    std::string files;
    for (const Resource& resource : found) files.append(resource.file).push_back(kQuestionSeparator);
    return found.size() > 1 ? contentDigest(asBytes(files)) : files;
}

std::optional<Resource> onlyResult(std::vector<Resource> found) {
    if (found.empty()) return std::nullopt;
    return std::move(found.front());
}

}  // namespace

Resources::Resources(Job& job, const std::vector<std::string>& searchPaths, std::optional<std::string> inputFolder)
    : job_(job), inputFolder_(std::move(inputFolder)) {
    description_ = inputFolder_ ? kHasInputFolder + *inputFolder_ : std::string(1, kNoInputFolder);
    for (const std::string& path : searchPaths) {
        description_ += kQuestionSeparator + path;
        addSearchPath(given_, path, job);
    }
}

const Resources::Locations& Resources::ranked() const {
    const std::lock_guard lock(mutex_);
    if (!ranked_) {
        Locations locations = given_.locations;
        if (inputFolder_) locations.insert(locations.begin(), Location::ofFolder(*inputFolder_, 0));
        ranked_ = std::move(locations);
    }
    return *ranked_;
}

const Resources::Locations& Resources::lastResort() const {
    const std::lock_guard lock(mutex_);
    if (!lastResort_) {
        Diagnostics unaskedFor;  // nobody said that the archives there are resources, so a broken one is no news
        lastResort_ = inputFolder_ ? openFolderAndArchives(*inputFolder_, kInputFolderDepth, unaskedFor) : Locations();
    }
    return *lastResort_;
}

const Resources::Locations& Resources::configuredTrees() const {
    const std::lock_guard lock(mutex_);
    if (!configuredTrees_) {
        Locations trees;
        for (const std::string& folder : given_.configuredFolders) trees.push_back(Location::ofFolder(folder));
        configuredTrees_ = std::move(trees);
    }
    return *configuredTrees_;
}

std::optional<Resource> Resources::searchPath(const std::string& path) const {
    auto found = firstByPath(ranked(), path);
    if (!found && !folderOf(path).empty()) found = firstByPath(configuredTrees(), path);
    return found ? found : firstByPath(lastResort(), path);
}

std::optional<Resource> Resources::searchName(const std::string& name) const {
    auto found = folderOf(name).empty() ? std::nullopt : searchPath(name);
    if (!found) found = bestByName(ranked(), name);
    return found ? found : bestByName(lastResort(), name);
}

std::vector<Resource> Resources::search(Query query, std::string_view name, std::string_view suffix) const {
    std::vector<Resource> found;
    if (query == Query::Find || query == Query::FindPath) {
        auto one = query == Query::Find ? searchName(normalisedName(name)) : searchPath(normalisedName(name));
        if (one) found.push_back(std::move(*one));
        return found;
    }
    std::unordered_set<std::string> seen;
    for (const Locations* locations : {&ranked(), &lastResort()}) {
        for (const auto& location : *locations) {
            const bool byWords = query == Query::ListMentioning;
            for (const uint32_t index : byWords ? location->mentioning(suffix, name) : location->endingIn(suffix)) {
                const std::string& path = location->paths()[index];
                const bool byPath = query == Query::ListPaths;
                if (byPath && !startsWithIgnoringCase(path, name)) continue;
                std::string identity = byPath ? toLower(path) : joinPath(location->absoluteRoot(), path);
                if (seen.insert(std::move(identity)).second) found.push_back(resourceAt(*location, index));
            }
        }
    }
    return found;
}

// A question is the query's letter and name, the suffix, the input folder and the search paths. It holds all that is
// needed to ask it again in another process.
std::vector<Resource> Resources::ask(Query query, std::string_view name, std::string_view suffix) const {
    name = name.substr(0, name.find(kQuestionSeparator));
    std::vector<Resource> found = search(query, name, suffix);
    job_.inputs.noteLookup(
        fmt::format("{1}{2}{0}{3}{0}{4}", kQuestionSeparator, static_cast<char>(query), name, suffix, description_),
        answerOf(found));
    return found;
}

std::optional<Resource> Resources::find(std::string_view name) const { return onlyResult(ask(Query::Find, name, "")); }

std::optional<Resource> Resources::findPath(std::string_view path) const {
    return onlyResult(ask(Query::FindPath, path, ""));
}

std::vector<Resource> Resources::list(std::string_view suffix) const { return ask(Query::List, "", suffix); }

std::vector<Resource> Resources::listMentioning(std::string_view suffix, std::string_view name) const {
    return ask(Query::ListMentioning, name, suffix);
}

std::vector<Resource> Resources::listPaths(std::string_view prefix, std::string_view suffix) const {
    return ask(Query::ListPaths, prefix, suffix);
}

Blob Resources::read(const Resource& resource) const {
    job_.inputs.noteFile(resource.inArchive() ? resource.location->root() : resource.file);
    return resource.location->read(resource.index);
}

std::string Resources::describe(std::string_view question) {
    const std::vector<std::string_view> parts = split(question, kQuestionSeparator);
    const std::string_view name = parts.at(0).substr(1);
    switch (static_cast<Query>(parts[0][0])) {
        case Query::List:
        case Query::ListPaths: return fmt::format("'{}*{}'", name, parts.at(1));
        case Query::ListMentioning: return fmt::format("'{}' in *{}", name, parts.at(1));
        default: return fmt::format("'{}'", name);
    }
}

std::string Resources::answerAgain(std::string_view question) {
    const std::vector<std::string_view> parts = split(question, kQuestionSeparator);
    if (parts.size() < 3 || parts[0].empty()) fail("build/bad-record", {}, "a recorded lookup is incomplete");
    std::optional<std::string> inputFolder;
    if (parts[2].starts_with(kHasInputFolder)) inputFolder = parts[2].substr(1);
    Job job;
    const Resources resources(job, {parts.begin() + 3, parts.end()}, inputFolder);
    return answerOf(resources.search(static_cast<Query>(parts[0][0]), parts[0].substr(1), parts[1]));
}

}  // namespace ogrecook
