#include "project/builder/output_folder.h"

#include <filesystem>

#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "project/builder/state.h"
#include "project/file/project.h"
#include "project/file/settings.h"

namespace ogrecook::project {
namespace {

constexpr std::string_view kLedgerName = "written-1";  // the number is the format's version

// An entry is a digest, a space and a path within the folder, between two zero bytes. A later one overrides an
// earlier one. The first zero ends any entry that a kill cut short.
std::string ledgerEntry(std::string_view path, std::string_view digest, std::string_view folder) {
    return fmt::format("{0}{1} {2}\n{0}", '\0', digest, path.substr(folder.size() + 1));
}

void removeTemporaryFiles(const std::string& folder) {
    std::error_code ignored;
    std::vector<std::filesystem::path> leftovers;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             folder, std::filesystem::directory_options::skip_permission_denied, ignored)) {
        if (os::isTemporaryName(fileNameOf(entry.path().native()))) leftovers.push_back(entry.path());
    }
    for (const std::filesystem::path& leftover : leftovers) std::filesystem::remove(leftover, ignored);
}

}  // namespace

OutputFolder::OutputFolder(std::string path, const std::function<void()>& onWait)
    : path_(std::move(path)), lock_(statePath(path_, "lock")) {
    if (!lock_.tryLock()) {
        onWait();
        lock_.lock();
    }
    wasInterrupted_ = os::fileStatus(statePath(path_, "lock")).size > 0;
    if (wasInterrupted_) removeTemporaryFiles(path_);
}

void OutputFolder::makeFolderFor(const std::string& path) const {
    std::error_code seenOnWriting;
    if (isBelow(path, path_)) std::filesystem::create_directories(folderOf(path), seenOnWriting);
}

void OutputFolder::beginWork() {
    if (ledger_) return;
    lock_.append("working\n");
    ledger_.emplace(statePath(path_, kLedgerName));
    const Blob entries = os::readFile(statePath(path_, kLedgerName));
    for (const std::string_view entry : split(entries.text(), '\0')) {
        const size_t space = entry.find(' ');
        if (space == std::string_view::npos || !entry.ends_with('\n')) continue;
        const std::string path = tidyPath(joinPath(path_, entry.substr(space + 1, entry.size() - space - 2)));
        if (isBelow(path, path_)) ours_[path] = entry.substr(0, space);
    }
}

void OutputFolder::enter(std::string_view path, std::string_view digest) {
    ledger_->append(ledgerEntry(path, digest, path_));
    ours_[std::string(path)] = digest;
}

bool OutputFolder::wasEdited(std::string_view path, FileDigests& digests) {
    const std::string_view now = digests.of(path);
    const std::lock_guard lock(mutex_);
    const auto entry = ours_.find(path);
    return entry != ours_.end() && entry->second != kUnknownDigest && now != kAbsentDigest && now != entry->second;
}

bool OutputFolder::tryToTake(const std::string& path, bool force) {
    const bool isFree = force || os::fileStatus(path).kind == os::FileKind::Missing;
    const std::lock_guard lock(mutex_);
    if (!isFree && !ours_.contains(path)) return false;
    enter(path, kUnknownDigest);
    return true;
}

void OutputFolder::noteWritten(std::string_view path, std::string_view digest) {
    const std::lock_guard lock(mutex_);
    enter(path, digest);
}

void OutputFolder::removeWithEmptyFolders(const std::string& path) const {
    std::error_code failure;
    std::filesystem::remove(path, failure);
    if (failure) failEnvironment("file/unwritable", {path}, "cannot remove the file: " + failure.message());
    for (std::string_view folder = folderOf(path); !failure && isBelow(folder, path_); folder = folderOf(folder)) {
        if (std::filesystem::is_symlink(folder, failure)) break;
        std::filesystem::remove(folder, failure);  // fails at the first that is not empty
    }
}

std::vector<std::string> OutputFolder::removeAllBut(const std::unordered_set<std::string_view>& wanted,
                                                    FileDigests& digests, Diagnostics& diagnostics) {
    std::vector<std::string> removed;
    std::erase_if(ours_, [&](const auto& entry) {
        const auto& [path, digest] = entry;
        if (wanted.contains(path)) return false;
        if (!isFile(path)) return true;
        if (digest != kUnknownDigest && !digests.holds({path, digest})) {
            diagnostics.note("build/left-alone", {path},
                             "no rule writes this any more, but it was edited, so it stays");
        } else {
            removeWithEmptyFolders(path);
            removed.push_back(path);
        }
        return true;
    });
    return removed;
}

void OutputFolder::endWork() {
    if (!ledger_) return;
    std::string entries;
    for (const auto& [path, digest] : ours_) entries += ledgerEntry(path, digest, path_);
    replaceFile(statePath(path_, kLedgerName), asBytes(entries));
    ledger_.reset();
    lock_.clear();
}

}  // namespace ogrecook::project
