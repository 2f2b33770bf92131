#include "formats/archive/location.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

using LocationPointer = std::shared_ptr<const Location>;

struct LocationCache {
    struct Slot {
        std::mutex mutex;
        LocationPointer location;
    };

    std::mutex mutex;
    int users = 0;
    std::map<std::pair<std::string, int>, std::shared_ptr<Slot>> slots;
};

LocationCache& locationCache() {
    static LocationCache cache;
    return cache;
}

LocationPointer openOnce(const std::string& path, int depth, const std::function<LocationPointer()>& open) {
    LocationCache& cache = locationCache();
    std::unique_lock cacheLock(cache.mutex);
    std::shared_ptr<LocationCache::Slot> unshared;
    auto& entry = cache.users > 0 ? cache.slots[{path, depth}] : unshared;
    if (!entry) entry = std::make_shared<LocationCache::Slot>();
    const auto slot = entry;
    cacheLock.unlock();

    const std::lock_guard slotLock(slot->mutex);
    if (!slot->location) slot->location = open();
    return slot->location;
}

uint64_t caseBlindHash(std::string_view text) {
    constexpr uint64_t kFnvBasis = 0xCBF29CE484222325;
    constexpr uint64_t kFnvPrime = 0x100000001B3;
    uint64_t hash = kFnvBasis;
    for (const char c : text) hash = (hash ^ static_cast<uint8_t>(toLower(c))) * kFnvPrime;
    return hash;
}

template <class Accept>
std::vector<uint32_t> lookUpIndex(const std::vector<std::pair<uint64_t, uint32_t>>& index, std::string_view key,
                                  Accept accept) {
    const uint64_t hash = caseBlindHash(key);
    std::vector<uint32_t> found;
    auto entry = std::lower_bound(index.begin(), index.end(), std::pair{hash, uint32_t{0}});
    for (; entry != index.end() && entry->first == hash; ++entry) {
        if (accept(entry->second)) found.push_back(entry->second);
    }
    return found;
}

std::string_view rawExtension(std::string_view path) { return path.substr(withoutExtension(path).size()); }

struct FolderEntries {
    std::vector<std::string> files;
    std::vector<std::pair<std::string, bool>> subfolders;  // and whether each is a link
    bool holdsBuildOutput = false;
};

FolderEntries listFolderEntries(const std::string& folder) {
    namespace fs = std::filesystem;
    FolderEntries entries;
    std::error_code failure;
    std::error_code ignored;
    fs::directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
    for (; !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        const std::string_view name = fileNameOf(entry->path().native());
        entries.holdsBuildOutput |= name == kBuildStateFolder || name == "CMakeCache.txt" || name == "CACHEDIR.TAG";
        if (entry->is_regular_file(ignored)) {
            // "._" files are what macOS leaves beside each file on a foreign disk.
            if (!os::isTemporaryName(name) && !name.starts_with("._")) entries.files.emplace_back(name);
        } else if (!name.starts_with('.') && entry->is_directory(ignored)) {
            entries.subfolders.emplace_back(name, entry->is_symlink(ignored));
        }
    }
    // A folder that has gone since its parent was listed is simply empty.
    if (failure && failure != std::errc::no_such_file_or_directory) {
        failEnvironment("file/unreadable", {folder}, "cannot list the folder: " + failure.message());
    }
    std::sort(entries.files.begin(), entries.files.end());
    std::sort(entries.subfolders.begin(), entries.subfolders.end());
    return entries;
}

std::string realFolder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path.empty() ? "." : path, ignored).string() + '/';
}

}  // namespace

Location::Location(const std::string& root) : root_(root), absoluteRoot_(absolutePath(root)) {}

LocationPointer Location::ofFolder(const std::string& path, int depth) {
    return openOnce(path, depth, [&] {
        Location location(path);
        std::vector<std::string> linkTargets;
        location.scan("", depth, linkTargets);
        location.buildIndices();
        return std::make_shared<const Location>(std::move(location));
    });
}

LocationPointer Location::ofArchive(const std::string& path) {
    return openOnce(path, 0, [&] {
        Location location(path);
        location.archive_ = os::readFile(path);
        location.members_ = readZipDirectory(location.archive_.bytes(), path);
        std::erase_if(location.members_, [](const ZipMember& each) { return each.path.starts_with("__MACOSX/"); });
        for (const ZipMember& member : location.members_) location.paths_.push_back(member.path);
        location.buildIndices();
        return std::make_shared<const Location>(std::move(location));
    });
}

void Location::scan(const std::string& below, int depth, std::vector<std::string>& linkTargets) {
    const std::string joined = joinPath(root_, below);
    const std::string folder = joined.empty() ? "." : joined;
    const FolderEntries entries = listFolderEntries(folder);
    if (entries.holdsBuildOutput && !below.empty()) return;
    folders_.push_back(folder);
    for (const std::string& name : entries.files) paths_.push_back(joinPath(below, name));
    if (depth == 0) return;
    for (const auto& [name, isLink] : entries.subfolders) {
        if (isLink) {
            // A link to something that is listed anyway, or to something above it, would list files twice or forever.
            if (linkTargets.empty()) linkTargets.push_back(realFolder(root_));
            const std::string target = realFolder(joinPath(folder, name));
            const auto overlaps = [&](const std::string& seen) {
                return target.starts_with(seen) || seen.starts_with(target);
            };
            if (std::any_of(linkTargets.begin(), linkTargets.end(), overlaps)) continue;
            linkTargets.push_back(target);
        }
        scan(joinPath(below, name), depth - 1, linkTargets);
    }
}

void Location::buildIndices() {
    for (uint32_t index = 0; index < paths_.size(); ++index) {
        byFileName_.emplace_back(caseBlindHash(fileNameOf(paths_[index])), index);
        byExtension_.emplace_back(caseBlindHash(rawExtension(paths_[index])), index);
    }
    std::sort(byFileName_.begin(), byFileName_.end());
    std::sort(byExtension_.begin(), byExtension_.end());
}

std::vector<uint32_t> Location::named(std::string_view fileName) const {
    return lookUpIndex(byFileName_, fileName,
                       [&](uint32_t index) { return equalsIgnoringCase(fileNameOf(paths_[index]), fileName); });
}

std::vector<uint32_t> Location::endingIn(std::string_view suffix) const {
    const auto matches = [&](uint32_t index) { return endsWithIgnoringCase(paths_[index], suffix); };
    if (!rawExtension(suffix).empty()) return lookUpIndex(byExtension_, rawExtension(suffix), matches);
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < paths_.size(); ++index) {
        if (matches(index)) found.push_back(index);
    }
    return found;
}

Blob Location::read(uint32_t index) const {
    if (isArchive()) return readZipMember(archive_.bytes(), root_, members_[index]);
    return os::readFile(joinPath(root_, paths_[index]));
}

SharedLocations::SharedLocations() {
    LocationCache& cache = locationCache();
    const std::lock_guard lock(cache.mutex);
    ++cache.users;
}

SharedLocations::~SharedLocations() {
    LocationCache& cache = locationCache();
    const std::lock_guard lock(cache.mutex);
    if (--cache.users == 0) cache.slots.clear();
}

}  // namespace ogrecook
