#pragma once

// One place that resources come from. Most callers want resources.h.

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "formats/archive/zip.h"

namespace ogrecook {

// Where `build` keeps its records, inside the output folder.
inline constexpr std::string_view kBuildStateFolder = ".ogrecook";

inline constexpr int kWholeTree = 64;

// What was seen of the disk: for each path, the contentDigest() of a file or the folderDigest() of a folder. While all
// of it still holds, every search gives the same answer.
using Evidence = std::vector<std::pair<std::string, std::string>>;

// Stands for the names in a folder that a search would see.
std::string folderDigest(const std::string& folder);

// The names in a folder tree or an archive, as they were when it was opened.
class Location {
public:
    // Goes `depth` folders down and follows links. Leaves out packs, hidden folders, and folders that hold a build's
    // output: they have a .ogrecook, CMakeCache.txt or CACHEDIR.TAG in them.
    static std::shared_ptr<const Location> ofFolder(const std::string& path, int depth = kWholeTree);
    static std::shared_ptr<const Location> ofArchive(const std::string& path);

    const std::string& root() const { return root_; }
    const std::string& absoluteRoot() const { return absoluteRoot_; }
    bool isArchive() const { return !archive_.empty(); }

    // Relative to the root. A folder's files come sorted and before those of its subfolders; an archive's come in
    // its own order.
    const std::vector<std::string>& paths() const { return paths_; }

    // Rising indices into paths(). Letter case is ignored.
    std::vector<uint32_t> named(std::string_view fileName) const;
    std::vector<uint32_t> endingIn(std::string_view suffix) const;
    // Those of endingIn(suffix) whose text has each word of `name`. They are all read on the first call.
    std::vector<uint32_t> mentioning(std::string_view suffix, std::string_view name) const;

    Blob read(uint32_t index) const;

    // Covers all that has been asked so far.
    Evidence evidence() const;

    // For ofFolder() and ofArchive().
    explicit Location(const std::string& root);

private:
    using Index = std::vector<std::pair<uint64_t, uint32_t>>;  // sorted: the hash of a key, and a path that has it

    void scan(const std::string& below, int depth, std::vector<std::string>& linkTargets);
    void buildIndices();
    Index indexWords(std::string_view suffix) const;

    std::string root_;
    std::string absoluteRoot_;
    std::vector<std::string> paths_;
    Blob archive_;
    std::vector<ZipMember> members_;
    Index byFileName_;
    Index byExtension_;

    mutable std::mutex mutex_;
    mutable std::map<std::string, Index, std::less<>> byWord_;  // one for each suffix
    mutable Evidence evidence_;
};

// While one of these lives, each folder and archive is listed once for all the jobs of the process, and later changes
// to it go unseen. Commands that run many jobs make one.
class SharedLocations {
public:
    SharedLocations();
    ~SharedLocations();
    SharedLocations(const SharedLocations&) = delete;
    SharedLocations& operator=(const SharedLocations&) = delete;

    // Of all that has been opened. Call it while no job runs.
    Evidence evidence() const;
};

}  // namespace ogrecook
