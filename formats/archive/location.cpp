#include "formats/archive/location.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>

#include "formats/base/diagnostic.h"
#include "formats/base/hash.h"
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

// The distinct hashes of the text's runs of letters, digits and underscores.
std::vector<uint64_t> wordHashes(std::string_view text) {
    const auto inWord = [](char c) { return isDigit(c) || c == '_' || (toLower(c) >= 'a' && toLower(c) <= 'z'); };
    std::vector<uint64_t> hashes;
    for (auto end = text.begin(); end != text.end();) {
        const auto begin = std::find_if(end, text.end(), inWord);
        end = std::find_if_not(begin, text.end(), inWord);
        if (begin != end) hashes.push_back(caseBlindHash({begin, end}));
    }
    std::sort(hashes.begin(), hashes.end());
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    return hashes;
}

using IndexEntries = std::span<const std::pair<uint64_t, uint32_t>>;

IndexEntries entriesWithHash(IndexEntries index, uint64_t hash) {
    return {std::lower_bound(index.begin(), index.end(), std::pair{hash, uint32_t{0}}),
            std::upper_bound(index.begin(), index.end(), std::pair{hash, UINT32_MAX})};
}

template <class Accept>
std::vector<uint32_t> acceptedPaths(IndexEntries entries, Accept accept) {
    std::vector<uint32_t> found;
    for (const auto& entry : entries) {
        if (accept(entry.second)) found.push_back(entry.second);
    }
    return found;
}

std::string_view rawExtension(std::string_view path) { return path.substr(withoutExtension(path).size()); }

struct FolderEntries : FolderListing {
    bool holdsBuildOutput = false;

    std::string digest() const {
        std::string names = (holdsBuildOutput ? "output/" : "source/") + join(files, "/");
        for (const auto& [name, isLink] : subfolders) names.append(isLink ? "//link/" : "//folder/").append(name);
        return contentDigest(asBytes(names));
    }
};

FolderEntries listFolderEntries(const std::string& folder) {
    FolderEntries entries{listFolder(folder)};
    // A folder that has gone since its parent was listed is simply empty.
    if (entries.failure && entries.failure != std::errc::no_such_file_or_directory) {
        failEnvironment("file/unreadable", {folder}, "cannot list the folder: " + entries.failure.message());
    }
    entries.holdsBuildOutput =
        std::ranges::any_of(
            entries.files,
            [](const std::string& name) { return name == "CMakeCache.txt" || name == "CACHEDIR.TAG"; }) ||
        std::ranges::any_of(entries.subfolders, [](const auto& each) { return each.first == kBuildStateFolder; });
    // "._" files are what macOS leaves beside each file on a foreign disk.
    std::erase_if(entries.files,
                  [](const std::string& name) { return name.starts_with("._") || name.ends_with(".pack"); });
    std::erase_if(entries.subfolders, [](const auto& each) { return each.first.starts_with('.'); });
    return entries;
}

std::string realFolder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path.empty() ? "." : path, ignored).string() + '/';
}

}  // namespace

std::string folderDigest(const std::string& folder) { return listFolderEntries(folder).digest(); }

Location::Location(const std::string& root) : root_(root), absoluteRoot_(absolutePath(root)) {}

LocationPointer Location::ofFolder(const std::string& path, int depth) {
    return openOnce(path, depth, [&] {
        auto location = std::make_shared<Location>(path);
        std::vector<std::string> linkTargets;
        location->scan("", depth, linkTargets);
        location->buildIndices();
        return location;
    });
}

LocationPointer Location::ofArchive(const std::string& path) {
    return openOnce(path, 0, [&] {
        auto location = std::make_shared<Location>(path);
        location->archive_ = os::readFile(path);
        location->members_ = readZipDirectory(location->archive_.bytes(), path);
        std::erase_if(location->members_, [](const ZipMember& each) { return each.path.starts_with("__MACOSX/"); });
        for (const ZipMember& member : location->members_) location->paths_.push_back(member.path);
        location->buildIndices();
        return location;
    });
}

void Location::scan(const std::string& below, int depth, std::vector<std::string>& linkTargets) {
    const std::string joined = joinPath(root_, below);
    const std::string folder = joined.empty() ? "." : joined;
    const FolderEntries entries = listFolderEntries(folder);
    if (entries.holdsBuildOutput && !below.empty()) return;
    evidence_.emplace_back(folder, entries.digest());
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
    return acceptedPaths(entriesWithHash(byFileName_, caseBlindHash(fileName)),
                         [&](uint32_t index) { return equalsIgnoringCase(fileNameOf(paths_[index]), fileName); });
}

std::vector<uint32_t> Location::endingIn(std::string_view suffix) const {
    const auto matches = [&](uint32_t index) { return endsWithIgnoringCase(paths_[index], suffix); };
    const std::string_view extension = rawExtension(suffix);
    if (!extension.empty()) return acceptedPaths(entriesWithHash(byExtension_, caseBlindHash(extension)), matches);
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < paths_.size(); ++index) {
        if (matches(index)) found.push_back(index);
    }
    return found;
}

Location::Index Location::indexWords(std::string_view suffix) const {
    Index words;
    for (const uint32_t index : endingIn(suffix)) {
        const Blob text = read(index);
        if (!isArchive()) evidence_.emplace_back(joinPath(root_, paths_[index]), contentDigest(text.bytes()));
        for (const uint64_t hash : wordHashes(text.text())) words.emplace_back(hash, index);
    }
    std::sort(words.begin(), words.end());
    return words;
}

std::vector<uint32_t> Location::mentioning(std::string_view suffix, std::string_view name) const {
    std::unique_lock lock(mutex_);
    auto words = byWord_.find(suffix);
    if (words == byWord_.end()) words = byWord_.emplace(suffix, indexWords(suffix)).first;
    lock.unlock();

    const std::vector<uint64_t> wanted = wordHashes(name);
    if (wanted.empty()) return endingIn(suffix);
    const IndexEntries index = words->second;
    IndexEntries rarest = entriesWithHash(index, wanted.front());
    for (const uint64_t hash : wanted) {
        if (const IndexEntries entries = entriesWithHash(index, hash); entries.size() < rarest.size()) rarest = entries;
    }
    return acceptedPaths(rarest, [&](uint32_t path) {
        return std::all_of(wanted.begin(), wanted.end(), [&](uint64_t hash) {
            return std::binary_search(index.begin(), index.end(), std::pair{hash, path});
        });
    });
}

Evidence Location::evidence() const {
    const std::lock_guard lock(mutex_);
    if (isArchive() && evidence_.empty()) evidence_.emplace_back(root_, contentDigest(archive_.bytes()));
    return evidence_;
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

Evidence SharedLocations::evidence() const {
    Evidence all;
    for (const auto& [key, slot] : locationCache().slots) {
        // An archive that could not be opened has no digest, and so never counts as unchanged.
        const Evidence seen = slot->location ? slot->location->evidence() : Evidence{{key.first, ""}};
        all.insert(all.end(), seen.begin(), seen.end());
    }
    return all;
}

}  // namespace ogrecook
