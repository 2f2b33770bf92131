// The POSIX side of os.h: reading files, writing them whole or not at all, and cleaning up on a signal.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"

namespace ogrecook::os {
namespace {

constexpr size_t kSmallestMappedFile = size_t{256} << 10;
constexpr std::string_view kTemporaryPrefix = ".ogrecook-tmp-";

// What a signal handler must remove. Slots are reused in turn, so only a job with more pending files than this
// can leave some behind.
std::array<std::atomic<const char*>, 16384> pendingNames;
std::atomic<size_t> pendingCount;

std::string lastSystemError() { return std::generic_category().message(errno); }

[[noreturn]] void failReading(const std::string& path) {
    const bool usersMistake = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
    std::string message = "cannot read the file: " + lastSystemError();
    if (usersMistake) fail("file/not-found", {path}, std::move(message));
    failEnvironment("file/unreadable", {path}, std::move(message));
}

struct OpenFile {
    int descriptor;
    ~OpenFile() {
        if (descriptor >= 0) ::close(descriptor);
    }
};

Blob mapFile(int descriptor, size_t size, const std::string& path) {
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) failReading(path);  // NOLINT(performance-no-int-to-ptr): the system's macro
    std::shared_ptr<const void> owner(address, [size](void* start) { munmap(start, size); });
    return {std::move(owner), {static_cast<const uint8_t*>(address), size}, true};
}

void removePendingFiles() {
    for (const auto& slot : pendingNames) {
        if (const char* name = slot.load()) unlink(name);
    }
}

void endOnSignal(int number) {
    removePendingFiles();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void endOnShrunkenFile(int /*number*/) {
    constexpr std::string_view kLine = "ogrecook: error: an input shrank while it was being read [file/changed]\n";
    removePendingFiles();
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kLine.data(), kLine.size());
    _exit(static_cast<int>(Fault::Environment));
}

}  // namespace

Blob readFile(const std::string& path) {
    const OpenFile file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    struct stat status {};
    if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0) failReading(path);
    const auto size = static_cast<size_t>(status.st_size);
    if (S_ISREG(status.st_mode) && size >= kSmallestMappedFile) return mapFile(file.descriptor, size, path);

    Bytes bytes(size + 1);
    size_t used = 0;
    while (const ssize_t count = read(file.descriptor, &bytes[used], bytes.size() - used)) {
        if (count < 0) failReading(path);
        used += static_cast<size_t>(count);
        if (S_ISREG(status.st_mode) && used == size) break;
        if (used == bytes.size()) bytes.resize(used * 2);
    }
    bytes.resize(used);
    return Blob::from(std::move(bytes));
}

void releaseMappedPages(ByteSpan bytes) {
    const auto pageSize = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t intoPage = reinterpret_cast<uintptr_t>(bytes.data()) % pageSize;
    madvise(const_cast<uint8_t*>(bytes.data()) - intoPage, bytes.size() + intoPage, MADV_DONTNEED);
}

FileStatus fileStatus(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    const auto nanoseconds = [](timespec time) { return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; };
    const FileKind kind = S_ISREG(status.st_mode)   ? FileKind::Regular
                          : S_ISDIR(status.st_mode) ? FileKind::Folder
                                                    : FileKind::Other;
    return {kind, static_cast<uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

PendingFile::PendingFile(std::string path) : path_(std::move(path)), target_(path_) {
    std::error_code ignored;
    struct stat existing {};
    bool exists = lstat(path_.c_str(), &existing) == 0;
    if (exists && S_ISLNK(existing.st_mode)) {
        exists = stat(path_.c_str(), &existing) == 0;
        if (exists && S_ISREG(existing.st_mode)) target_ = std::filesystem::canonical(path_, ignored).string();
    }
    if (exists && !S_ISREG(existing.st_mode)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor_ < 0) failWriting();
        return;
    }

    const std::filesystem::path folder = std::filesystem::path(target_).parent_path();
    if (!exists && !folder.empty()) std::filesystem::create_directories(folder, ignored);
    // Containers that share a folder can share a process id too.
    do {
        slot_ = pendingCount++;
        temporary_ = (folder / fmt::format("{}{}-{}", kTemporaryPrefix, getpid(), slot_)).string();
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0) failWriting();
    slot_ %= pendingNames.size();
    pendingNames[slot_] = temporary_.c_str();
    if (exists) fchmod(descriptor_, existing.st_mode & 0777);
}

PendingFile::~PendingFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (temporary_.empty()) return;
    unlink(temporary_.c_str());
    pendingNames[slot_] = nullptr;
}

void PendingFile::failWriting() const {
    failEnvironment("file/unwritable", {path_}, "cannot write the file: " + lastSystemError());
}

void PendingFile::append(ByteSpan bytes) {
    size_ += bytes.size();
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno == EFAULT) endOnShrunkenFile(SIGBUS);  // the bytes lay in a mapped input
        if (count < 0) failWriting();
        bytes = bytes.subspan(static_cast<size_t>(count));
    }
}

void PendingFile::overwrite(uint64_t offset, ByteSpan bytes) {
    const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count != static_cast<ssize_t>(bytes.size())) failWriting();
}

void PendingFile::close() {
    const int descriptor = descriptor_;
    descriptor_ = -1;
    if (descriptor >= 0 && ::close(descriptor) != 0) failWriting();
}

bool PendingFile::matchesExisting() const {
    if (temporary_.empty()) return false;
    const FileStatus existing = fileStatus(target_);
    if (existing.kind != FileKind::Regular || existing.size != size_) return false;
    const Blob before = readFile(target_);
    const Blob after = readFile(temporary_);
    if (before.size() != after.size()) return false;
    constexpr size_t kStep = size_t{4} << 20;
    for (size_t at = 0; at < after.size(); at += kStep) {
        const size_t size = std::min(kStep, after.size() - at);
        if (before.slice(at, size) != after.slice(at, size)) return false;
        before.release(at, size);
        after.release(at, size);
    }
    return true;
}

void PendingFile::publish() {
    close();
    if (temporary_.empty()) return;
    if (rename(temporary_.c_str(), target_.c_str()) != 0) failWriting();
    pendingNames[slot_] = nullptr;
    temporary_.clear();
}

bool isTemporaryName(std::string_view fileName) { return fileName.starts_with(kTemporaryPrefix); }

void handleSignals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // A parent that ignores a signal, as nohup does, means it for us too.
        if (std::signal(number, endOnSignal) == SIG_IGN) std::signal(number, SIG_IGN);  // NOLINT(performance-*)
    }
    std::signal(SIGBUS, endOnShrunkenFile);
    std::signal(SIGXFSZ, SIG_IGN);  // NOLINT(performance-no-int-to-ptr): the system's macro
}

}  // namespace ogrecook::os
