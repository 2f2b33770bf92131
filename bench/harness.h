#pragma once

// A suite is one file that generates its inputs and races us against a peer:
//
//     const bench::Suite kScripts("check", [](bench::Track& track) { ...; track.race({...}); });
//
// `ogrecook-bench [--rounds N] [SUITE[/WORD]...]` runs suites, or only their races whose name has the word.

#include <functional>

#include "testing/process.h"

namespace ogrecook::bench {

using Arguments = std::vector<std::string>;

// Commands that run one after another in the track's folder; their times add up.
using Commands = std::vector<Arguments>;

// The command line of this build's ogrecook.
Arguments ours(Arguments arguments);
// The path of a program that this build puts beside ogrecook.
std::string builtProgram(std::string_view name);

struct Race {
    std::string name;
    Commands ours;
    std::string peerName;
    Commands peer;
    double target = 2;                 // how many times faster we are to be; 0 for a mere yardstick
    std::vector<std::string> outputs;  // files and folders removed before each run
    bool mayFail = false;              // status 1 only reports on the input
};

class Track {
public:
    Track(std::string filter, int rounds) : filter_(std::move(filter)), rounds_(rounds) {}

    const testing::TempFolder& folder() const { return folder_; }
    // Whether a race of this name would run, so that a suite need not generate inputs in vain.
    bool wants(std::string_view name) const;
    // Runs the two sides in turn, and prints their median wall times, peak memory and ratio as a table row.
    void race(const Race& race);
    // Runs a command that prepares inputs; it must succeed.
    testing::ProcessResult prepare(const Arguments& command) const;
    // A row for a figure that is no race, or for a race that cannot run here.
    void remark(std::string_view name, std::string_view text) const;

private:
    testing::TempFolder folder_;
    std::string filter_;
    int rounds_;
};

struct Suite {
    Suite(std::string_view name, std::function<void(Track&)> run);
};

}  // namespace ogrecook::bench
