#pragma once

#include <functional>
#include <map>
#include <optional>
#include <unordered_set>

#include "formats/base/os_project.h"
#include "project/builder/file_digests.h"

namespace ogrecook::project {

// The folder that is built: locked against other builds, with a ledger of which files in it are ours. A path is
// entered there before its file appears, so no kill leaves a file of ours that a later build does not know.
class OutputFolder {
public:
    // Calls `onWait` if another build must end first. Removes what a killed build left half written.
    OutputFolder(std::string path, const std::function<void()>& onWait);

    // Whether the last build did not reach endWork().
    bool wasInterrupted() const { return wasInterrupted_; }

    void makeFolderFor(const std::string& path) const;

    // Call it before anything is written. Until then the ledger is not even read.
    void beginWork();
    // Any thread may call these three. Whether a file of ours no longer holds what we wrote.
    bool wasEdited(std::string_view path, FileDigests& digests);
    // A file that is there and is not ours is taken only with `force`.
    bool tryToTake(const std::string& path, bool force);
    void noteWritten(std::string_view path, std::string_view digest);
    // Removes the files of ours that are not `wanted`, and folders that this empties, and returns the files. One
    // that was edited since we wrote it becomes its editor's.
    std::vector<std::string> removeAllBut(const std::unordered_set<std::string_view>& wanted, FileDigests& digests,
                                          Diagnostics& diagnostics);
    void endWork();

private:
    void enter(std::string_view path, std::string_view digest);
    void removeWithEmptyFolders(const std::string& path) const;

    std::string path_;
    os::LogFile lock_;  // holds a word while work goes on
    bool wasInterrupted_ = false;
    std::optional<os::LogFile> ledger_;
    std::map<std::string, std::string, std::less<>> ours_;  // digests by path; unknown while a file is being written
    std::mutex mutex_;
};

}  // namespace ogrecook::project
