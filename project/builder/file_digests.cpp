#include "project/builder/file_digests.h"

#include <thread>

#include "formats/archive/location.h"
#include "formats/base/hash.h"
#include "formats/base/os_project.h"

namespace ogrecook::project {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
// File times come from a clock that lags by up to this much.
constexpr int64_t kFileClockTick = kSecond / 100;

bool isSameStatus(const os::FileStatus& a, const os::FileStatus& b) {
    return a.kind == b.kind && a.size == b.size && a.modifiedNanoseconds == b.modifiedNanoseconds &&
           a.changedNanoseconds == b.changedNanoseconds;
}

// A file system that keeps whole seconds may be up to two behind.
int64_t latestChange(const os::FileStatus& status) {
    return status.changedNanoseconds + (status.changedNanoseconds % kSecond == 0 ? 2 * kSecond : 0);
}

std::string digestOnDisk(const std::string& path, os::FileKind kind) try {
    switch (kind) {
        case os::FileKind::Missing: return std::string(kAbsentDigest);
        case os::FileKind::Folder: return folderDigest(path);
        case os::FileKind::Regular: return contentDigest(os::readFile(path).bytes());
        case os::FileKind::Other: break;
    }
    return std::string(kUnknownDigest);
} catch (const Error&) {
    return std::string(kUnknownDigest);  // the job that needs the file reports why it cannot be read
}

}  // namespace

FileDigests::FileDigests() : createdAt_(os::nowNanoseconds()) {}

std::string_view FileDigests::keep(std::string text) {
    const std::lock_guard lock(mutex_);
    return texts_.emplace_back(std::move(text));
}

FileDigests::Entry& FileDigests::entryFor(std::string_view path) {
    if (const auto found = loaded_.find(path); found != loaded_.end()) return *found->second;
    const std::lock_guard lock(mutex_);
    if (const auto found = added_.find(path); found != added_.end()) return *found->second;
    Entry& entry = entries_.emplace_back();
    entry.path = texts_.emplace_back(path);
    added_.emplace(entry.path, &entry);
    return entry;
}

void FileDigests::read(Entry& entry, const os::FileStatus& status) {
    const int64_t start = os::nowNanoseconds();
    entry.status = status;
    entry.digest = keep(digestOnDisk(std::string(entry.path), status.kind));
    entry.readAt = os::nowNanoseconds();
    entry.round = round_;
    // A second edit within the same tick as the first would leave the status as it is.
    entry.trusted = entry.digest != kUnknownDigest && latestChange(status) + kFileClockTick < start;
    if (entry.trusted) hasNews_ = true;
}

void FileDigests::refresh(Entry& entry) {
    if (entry.round == round_) return;
    const os::FileStatus status = os::fileStatus(std::string(entry.path));
    if (entry.trusted && isSameStatus(status, entry.status)) {
        entry.round = round_;
    } else {
        read(entry, status);
    }
}

std::string_view FileDigests::of(std::string_view path) {
    Entry& entry = entryFor(path);
    const std::lock_guard lock(entry.mutex);
    refresh(entry);
    return entry.digest;
}

void FileDigests::beginJobs() {
    const int64_t remaining = createdAt_ + kFileClockTick - os::nowNanoseconds();
    std::this_thread::sleep_for(std::chrono::nanoseconds(std::min(remaining, kFileClockTick)));
}

std::string_view FileDigests::asReadSince(std::string_view path, int64_t jobStart) {
    Entry& entry = entryFor(path);
    const std::lock_guard lock(entry.mutex);
    refresh(entry);
    const bool wasSoBefore = entry.readAt < jobStart || latestChange(entry.status) <= createdAt_;
    return wasSoBefore && isSameStatus(os::fileStatus(std::string(path)), entry.status) ? entry.digest : kUnknownDigest;
}

std::string_view FileDigests::ofOutput(std::string_view path) {
    Entry& entry = entryFor(path);
    const std::lock_guard lock(entry.mutex);
    read(entry, os::fileStatus(std::string(path)));
    entry.trusted = entry.digest != kUnknownDigest;  // nobody else writes here
    hasNews_ = true;
    return entry.digest;
}

void FileDigests::assumeChanged(std::string_view path) {
    Entry& entry = entryFor(path);
    const std::lock_guard lock(entry.mutex);
    entry.digest = kUnknownDigest;
    entry.round = round_;
}

std::vector<std::string> FileDigests::paths() const {
    std::vector<std::string> paths;
    for (const Entry& entry : entries_) {
        if (entry.round > 0) paths.emplace_back(entry.path);
    }
    return paths;
}

void FileDigests::load(ByteReader& reader) {
    ByteReader list = reader.section(reader.read<uint64_t>());
    constexpr size_t kUsualEntrySize = 80;
    loaded_.reserve(list.remaining() / kUsualEntrySize);
    while (!list.atEnd()) {
        Entry& entry = entries_.emplace_back();
        entry.path = takeCounted(list);
        entry.digest = takeCounted(list);
        entry.status = {static_cast<os::FileKind>(list.read<uint8_t>()), list.read<uint64_t>(), list.read<int64_t>(),
                        list.read<int64_t>()};
        entry.trusted = true;
        loaded_.emplace(entry.path, &entry);
    }
}

void FileDigests::save(std::string& bytes, bool all) const {
    // Jobs may still be running. They lock an entry before the whole, so the two are never held together here.
    std::vector<const Entry*> entries;
    std::unique_lock wholeLock(mutex_);
    for (const Entry& entry : entries_) entries.push_back(&entry);
    wholeLock.unlock();

    std::string list;
    for (const Entry* entry : entries) {
        const std::lock_guard lock(entry->mutex);
        if (!entry->trusted || (entry->round == 0 && !all)) continue;
        appendCounted(list, entry->path);
        appendCounted(list, entry->digest);
        appendNumber(list, static_cast<uint8_t>(entry->status.kind));
        appendNumber(list, entry->status.size);
        appendNumber(list, entry->status.modifiedNanoseconds);
        appendNumber(list, entry->status.changedNanoseconds);
    }
    appendNumber<uint64_t>(bytes, list.size());
    bytes += list;
}

}  // namespace ogrecook::project
