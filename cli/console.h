#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include "formats/base/diagnostic.h"
#include "formats/base/value.h"

namespace ogrecook {

// Standard output and standard error. Any thread may call it.
class Console {
public:
    Console();

    bool quiet = false;   // -q
    bool json = false;    // --format json
    std::string depfile;  // --depfile

    bool colourOnOutput() const { return colourOnOutput_; }

    // The command's result, on standard output.
    void print(std::string_view text);
    void printError(std::string_view text);
    // A line on standard output about what was done. Left out with -q and with JSON.
    void status(std::string_view line);
    // Draws a bar on a terminal, once the command has run for a second.
    void progress(size_t done, size_t total, std::string_view label = {});

    // Ends a command: prints the diagnostics to standard error or, with JSON, one object that holds them and the
    // members of `result` to standard output. Returns their fault.
    Fault finish(const Diagnostics& diagnostics, const Value& result = {});

    // Runs a command, reporting what it throws and output that could not be written.
    int exitStatusOf(const std::function<Fault()>& command);

private:
    void write(std::FILE* stream, std::string_view text);

    bool colourOnOutput_;
    bool colourOnError_;
    bool barAllowed_;
    bool barShown_ = false;
    std::chrono::steady_clock::time_point nextBar_;
    std::mutex mutex_;
};

}  // namespace ogrecook
