// The Linux side of os_child.h.

#include "formats/base/os_child.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <utility>

#include "formats/base/diagnostic.h"

namespace ogrecook::os {
namespace {

constexpr size_t kMostUnsentBytes = size_t{64} << 10;

[[noreturn]] void failStartingChild() {
    failEnvironment("system/no-process", {}, "cannot start a process: " + std::generic_category().message(errno));
}

[[noreturn]] void runAsChild(int descriptor, const std::function<void(Link&)>& work) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0);  // or a crash would drop a core file
    // The parent's handlers would remove the files that its other jobs are writing.
    for (int number = 1; number < NSIG; ++number) {
        if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);  // NOLINT(performance-*)
    }
    // Holding another child's link open would hide that child's end from the parent.
    constexpr int kLinkDescriptor = STDERR_FILENO + 1;
    dup2(descriptor, kLinkDescriptor);
    closefrom(kLinkDescriptor + 1);
    for (int standard = 0; standard < kLinkDescriptor; ++standard) close(standard);
    try {
        Link parent(kLinkDescriptor);
        work(parent);
        parent.flush();
    } catch (const std::bad_alloc&) {
        std::raise(SIGKILL);  // as the system does when memory runs out
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

}  // namespace

Link::Link(int descriptor) : descriptor_(descriptor), input_(fdopen(descriptor, "r")) {
    if (input_ == nullptr) throw std::bad_alloc();
}

Link::~Link() { std::fclose(input_); }

void Link::send(ByteSpan bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0) throw LinkBroken();
        bytes = bytes.subspan(static_cast<size_t>(count));
    }
}

void Link::write(ByteSpan bytes) {
    if (unsent_.size() + bytes.size() > kMostUnsentBytes) flush();
    if (bytes.size() > kMostUnsentBytes) return send(bytes);
    unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
}

void Link::flush() {
    send(unsent_);
    unsent_.clear();
}

void Link::read(std::span<uint8_t> target) {
    flush();
    if (!target.empty() && std::fread(target.data(), target.size(), 1, input_) != 1) throw LinkBroken();
}

ChildProcess::ChildProcess(const std::function<void(Link&)>& work) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) failStartingChild();
    link_ = std::make_unique<Link>(ends[0]);
    const Link childsEnd(ends[1]);
    id_ = fork();
    if (id_ < 0) failStartingChild();
    if (id_ == 0) runAsChild(ends[1], work);
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    awaitEnd();
}

ChildProcess::End ChildProcess::awaitEnd() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return signal == SIGXCPU ? End::OutOfTime : signal == SIGKILL ? End::Killed : End::Crashed;
}

void limitProcessorSeconds(uint64_t seconds) {
    rlimit limit{};
    getrlimit(RLIMIT_CPU, &limit);
    limit.rlim_cur = std::min<rlim_t>(seconds, limit.rlim_max);
    setrlimit(RLIMIT_CPU, &limit);
}

}  // namespace ogrecook::os
