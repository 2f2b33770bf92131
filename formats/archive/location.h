#pragma once

// One place that resources come from. Most callers want resources.h.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/archive/zip.h"

namespace ogrecook {

// Where `build` keeps its records, inside the output folder.
inline constexpr std::string_view kBuildStateFolder = ".ogrecook";

inline constexpr int kWholeTree = 64;

// The names in a folder tree or an archive, as they were when it was opened.
class Location {
public:
    // Goes `depth` folders down and follows links. Leaves out hidden folders, and those that hold a build's output:
    // they have a .ogrecook, CMakeCache.txt or CACHEDIR.TAG in them.
    static std::shared_ptr<const Location> ofFolder(const std::string& path, int depth = kWholeTree);
    static std::shared_ptr<const Location> ofArchive(const std::string& path);

    const std::string& root() const { return root_; }
    const std::string& absoluteRoot() const { return absoluteRoot_; }
    bool isArchive() const { return !archive_.empty(); }

    // Relative to the root. A folder's files come sorted and before those of its subfolders; an archive's come in
    // its own order.
    const std::vector<std::string>& paths() const { return paths_; }
    // The folders that were listed, the root included.
    const std::vector<std::string>& folders() const { return folders_; }

    // Rising indices into paths(). Letter case is ignored.
    std::vector<uint32_t> named(std::string_view fileName) const;
    std::vector<uint32_t> endingIn(std::string_view suffix) const;

    Blob read(uint32_t index) const;

private:
    using Index = std::vector<std::pair<uint64_t, uint32_t>>;  // sorted: the hash of a key, and a path that has it

    explicit Location(const std::string& root);
    void scan(const std::string& below, int depth, std::vector<std::string>& linkTargets);
    void buildIndices();

    std::string root_;
    std::string absoluteRoot_;
    std::vector<std::string> paths_;
    std::vector<std::string> folders_;
    Blob archive_;
    std::vector<ZipMember> members_;
    Index byFileName_;
    Index byExtension_;
};

// While one of these lives, each folder and archive is listed once for all the jobs of the process, and later changes
// to it go unseen. Commands that run many jobs make one.
class SharedLocations {
public:
    SharedLocations();
    ~SharedLocations();
    SharedLocations(const SharedLocations&) = delete;
    SharedLocations& operator=(const SharedLocations&) = delete;
};

}  // namespace ogrecook
