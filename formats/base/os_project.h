#pragma once

// What a whole-project build needs of the operating system, beyond os.h.

#include <string>
#include <string_view>

namespace ogrecook::os {

// The file that this program was started from.
std::string executablePath();

// On the clock of FileStatus.
int64_t nowNanoseconds();

// Throws if it is no folder.
void setCurrentFolder(const std::string& path);

// A file that is appended to in place, and that processes can lock against each other. It is created, with its
// folders, if it is absent. Failures throw, as the environment's fault.
class LogFile {
public:
    explicit LogFile(std::string path);
    ~LogFile();
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;

    // The lock lasts until this object or the process ends, however it ends.
    bool tryLock();
    void lock();

    void append(std::string_view text);
    void clear();

private:
    [[noreturn]] void failUsing() const;

    std::string path_;
    int descriptor_ = -1;
};

}  // namespace ogrecook::os
