// The POSIX side of os_project.h.

#include "formats/base/os_project.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>

#include "formats/base/diagnostic.h"
#include "formats/base/paths.h"

namespace ogrecook::os {

std::string executablePath() {
    // The link still opens a program that has been replaced since it started, though it names no file.
    const std::string link = "/proc/self/exe";
    const std::string path = std::filesystem::read_symlink(link).string();
    return isFile(path) ? path : link;
}

int64_t nowNanoseconds() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void setCurrentFolder(const std::string& path) {
    std::error_code failure;
    std::filesystem::current_path(path, failure);
    if (failure) fail("file/not-found", {path}, "cannot enter the folder: " + failure.message());
}

LogFile::LogFile(std::string path) : path_(std::move(path)) {
    std::error_code seenOnOpening;
    std::filesystem::create_directories(folderOf(path_), seenOnOpening);
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) failUsing();
}

LogFile::~LogFile() { close(descriptor_); }

void LogFile::failUsing() const {
    failEnvironment("file/unwritable", {path_}, "cannot write the file: " + std::generic_category().message(errno));
}

bool LogFile::tryLock() {
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) failUsing();
    return false;
}

void LogFile::lock() {
    if (flock(descriptor_, LOCK_EX) != 0) failUsing();
}

void LogFile::append(std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(descriptor_, text.data(), text.size());
        if (count < 0) failUsing();
        text.remove_prefix(static_cast<size_t>(count));
    }
}

void LogFile::clear() {
    if (ftruncate(descriptor_, 0) != 0) failUsing();
}

}  // namespace ogrecook::os
