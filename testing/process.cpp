#include "testing/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::testing {
namespace {

// A file in memory, so that a child can write any amount without being read meanwhile.
class Capture {
public:
    ~Capture() { close(descriptor); }

    std::string text() const {
        std::string text(static_cast<size_t>(lseek(descriptor, 0, SEEK_END)), '\0');
        text.resize(static_cast<size_t>(std::max<ssize_t>(pread(descriptor, text.data(), text.size(), 0), 0)));
        return text;
    }

    const int descriptor = memfd_create("capture", MFD_CLOEXEC);
};

double secondsOf(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

}  // namespace

TempFolder::TempFolder() : path_((std::filesystem::temp_directory_path() / "ogrecook-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) failEnvironment("file/unwritable", {path_}, "cannot create the folder");
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::operator/(std::string_view name) const { return joinPath(path_, name); }

std::string TempFolder::write(std::string_view name, std::string_view text) const {
    os::PendingFile file(*this / name);
    file.append(asBytes(text));
    file.publish();
    return file.path();
}

std::string TempFolder::read(std::string_view name) const { return std::string(os::readFile(*this / name).text()); }

bool TempFolder::has(std::string_view name) const { return std::filesystem::exists(*this / name); }

ProcessResult runProgram(const std::vector<std::string>& arguments, const std::string& folder) {
    const Capture out;
    const Capture err;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, out.descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err.descriptor, STDERR_FILENO);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<char*> pointers(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = const_cast<char*>(arguments[i].c_str());

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    const int failure = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        failEnvironment("system/missing-program", {arguments[0]}, std::generic_category().message(failure));
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = out.text(),
            .err = err.text(),
            .seconds = elapsed.count(),
            .cpuSeconds = secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime),
            .peakMebibytes = static_cast<double>(usage.ru_maxrss) / 1024};
}

ProcessResult runOgrecook(std::vector<std::string> arguments, const std::string& folder) {
    arguments.insert(arguments.begin(), programPath());
    return runProgram(arguments, folder);
}

bool hasProgram(std::string_view name) {
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(path != nullptr ? path : "", ':')) {
        if (access(joinPath(folder, name).c_str(), X_OK) == 0) return true;
    }
    return false;
}

std::string programPath() { return OGRECOOK_PROGRAM; }

std::string sourcePath(std::string_view relative) { return joinPath(OGRECOOK_SOURCE_DIR, relative); }

std::string corpusPath(std::string_view relative) {
    const char* corpus = std::getenv("OGRECOOK_CORPUS");
    return corpus != nullptr && isFolder(corpus) ? joinPath(absolutePath(corpus), relative) : "";
}

}  // namespace ogrecook::testing
