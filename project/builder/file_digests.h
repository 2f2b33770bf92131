#pragma once

#include <atomic>
#include <deque>
#include <unordered_map>

#include "formats/base/os.h"
#include "project/builder/record.h"

namespace ogrecook::project {

inline constexpr std::string_view kAbsentDigest = "absent";
// Of a file whose content cannot be vouched for. It equals nothing, itself included.
inline constexpr std::string_view kUnknownDigest;

// The digests of files and folders. A file is read only when its size or times differ from those that it had when it
// was last read, in this build or an earlier one. Any thread may call it. What it returns lasts as long as it does.
class FileDigests {
public:
    FileDigests();

    // The same answer until lookAgain().
    std::string_view of(std::string_view path);
    bool holds(const Fact& fact) { return fact.value != kUnknownDigest && of(fact.subject) == fact.value; }

    // Call it before the first job starts. It waits, at most a tick of the file clock, so that an edit from now on
    // has a later time than any from before this object was made.
    void beginJobs();
    // What a job that started at `jobStart` and has now ended must have read; unknown if the file may have changed
    // under it.
    std::string_view asReadSince(std::string_view path, int64_t jobStart);
    // Of a file that this build has just written.
    std::string_view ofOutput(std::string_view path);
    // For a dry run: the file would be written.
    void assumeChanged(std::string_view path);

    // Files may have been written or removed.
    void lookAgain() { ++round_; }

    // Every path that was asked about.
    std::vector<std::string> paths() const;
    // Whether save() would write anything that load() did not read.
    bool hasNews() const { return hasNews_; }
    // The bytes that load() read must outlive this object. With `all`, files that nobody asked about are kept too.
    void load(ByteReader& reader);
    void save(std::string& bytes, bool all) const;

private:
    struct Entry {
        std::string_view path;
        std::string_view digest;
        os::FileStatus status;
        int64_t readAt = 0;
        bool trusted = false;  // an edit would change `status`, so that it may stand for the content
        uint32_t round = 0;    // when `status` was last taken
        mutable std::mutex mutex;
    };

    Entry& entryFor(std::string_view path);
    std::string_view keep(std::string text);
    void refresh(Entry& entry);
    void read(Entry& entry, const os::FileStatus& status);

    int64_t createdAt_;
    uint32_t round_ = 1;
    std::atomic<bool> hasNews_ = false;
    std::deque<Entry> entries_;
    std::unordered_map<std::string_view, Entry*> loaded_;  // never changes while threads run, so it needs no lock
    std::unordered_map<std::string_view, Entry*> added_;
    std::deque<std::string> texts_;
    mutable std::mutex mutex_;
};

}  // namespace ogrecook::project
