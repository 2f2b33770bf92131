// Runs a library that bad input can crash or hang in a process of its own.
#pragma once

#include <cstdio>
#include <functional>
#include <span>

#include "formats/base/bytes.h"

namespace ogrecook::os {

// Thrown by a Link whose other end has gone.
struct LinkBroken {};

// One end of a two-way stream.
class Link {
public:
    explicit Link(int descriptor);
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    void write(ByteSpan bytes);
    // Sends what write() has held back. read() does so first.
    void flush();
    void read(std::span<uint8_t> target);

private:
    void send(ByteSpan bytes) const;

    int descriptor_;
    std::FILE* input_;
    Bytes unsent_;
};

// A copy of this process, which ends when `work` does or when this object is destroyed. It has the calling thread
// alone, so `work` may take no lock that another could have held. It can print nothing.
class ChildProcess {
public:
    explicit ChildProcess(const std::function<void(Link& parent)>& work);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    Link& link() { return *link_; }

    enum class End { Crashed, OutOfTime, Killed };
    // Call it once the link has broken.
    End awaitEnd();

private:
    int id_ = 0;
    std::unique_ptr<Link> link_;
};

// For a child's work: it is ended once it has used so much processor time in all.
void limitProcessorSeconds(uint64_t seconds);

}  // namespace ogrecook::os
