#pragma once

#include <optional>

#include "formats/archive/search_path.h"

namespace ogrecook {

// A file that a search found. It can be read for as long as the Resources that found it lives.
struct Resource {
    std::string path;  // within its folder or archive, as it is really spelt: "textures/Rock.png"
    std::string file;  // for messages, and unique: "media/textures/Rock.png" or "media/base.zip/textures/Rock.png"
    const Location* location = nullptr;
    uint32_t index = 0;

    // If not, `file` is its path on disk.
    bool inArchive() const { return location->isArchive(); }
};

// The files that a job may refer to by name. In order of rank, they are those of the input's own folder, of each
// search path, and of the input folder's subfolders and archives. Only files listed there can be found, so no name
// leads elsewhere.
//
// Letter case is ignored, and a backslash is a slash. Every read and lookup is noted in the job's inputs. Any thread
// may call it.
class Resources {
public:
    // `searchPaths` are the -I arguments. The input's folder is "" for the current one, and absent where the input
    // is itself to be looked up. Throws if a search path cannot be opened.
    Resources(Job& job, const std::vector<std::string>& searchPaths, std::optional<std::string> inputFolder = {});

    // OGRE's way, by file name. Among files of that name it prefers one that lies in the folders that `name` gives,
    // then one in the same letter case, then the higher rank.
    std::optional<Resource> find(std::string_view name) const;
    // Quake's way, by the whole path within a folder or archive. The highest rank wins.
    std::optional<Resource> findPath(std::string_view path) const;

    // Every file whose name has this ending, such as ".material", each once, by rank.
    std::vector<Resource> list(std::string_view suffix) const;
    // Those of list(suffix) whose text has each word of `name`: all the scripts that could define it. A job that reads
    // only these does not depend on the others, and the words are indexed once for all jobs.
    std::vector<Resource> listMentioning(std::string_view suffix, std::string_view name) const;
    // Quake's way: those whose path starts with `prefix`, without the ones that findPath() cannot reach because a
    // higher rank has the same path.
    std::vector<Resource> listPaths(std::string_view prefix, std::string_view suffix) const;

    Blob read(const Resource& resource) const;

    // What the search now answers to a question that a job's inputs hold. Throws if it can no longer be opened.
    static std::string answerAgain(std::string_view question);
    // What was looked for, in words.
    static std::string describe(std::string_view question);

private:
    using Locations = std::vector<std::shared_ptr<const Location>>;
    enum class Query : char { Find = 'f', FindPath = 'p', List = 'l', ListMentioning = 'm', ListPaths = 'q' };

    std::vector<Resource> ask(Query query, std::string_view name, std::string_view suffix) const;
    std::vector<Resource> search(Query query, std::string_view name, std::string_view suffix) const;
    std::optional<Resource> searchName(const std::string& name) const;
    std::optional<Resource> searchPath(const std::string& path) const;
    const Locations& ranked() const;
    const Locations& lastResort() const;
    const Locations& configuredTrees() const;

    Job& job_;
    std::optional<std::string> inputFolder_;
    std::string description_;  // the constructor's arguments, as the end of a question
    SearchPath given_;

    // Listed when first needed.
    mutable std::mutex mutex_;
    mutable std::optional<Locations> ranked_;
    mutable std::optional<Locations> lastResort_;
    mutable std::optional<Locations> configuredTrees_;
};

}  // namespace ogrecook
