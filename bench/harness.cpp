#include "bench/harness.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>

#include "formats/base/diagnostic.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::bench {
namespace {

std::map<std::string, std::function<void(Track&)>>& registeredSuites() {
    static std::map<std::string, std::function<void(Track&)>> suites;
    return suites;
}

testing::ProcessResult runChecked(const Arguments& command, const std::string& folder, bool mayFail) {
    testing::ProcessResult result = testing::runProgram(command, folder);
    if (result.status != 0 && !(mayFail && result.status == 1)) {
        fail("bench/failed", {command[0]}, fmt::format("exit status {}\n{}{}", result.status, result.out, result.err));
    }
    return result;
}

// A child's own figure for its peak memory would include this process's, so it comes from time(1).
testing::ProcessResult runWeighed(Arguments command, const testing::TempFolder& folder, bool mayFail) {
    command.insert(command.begin(), {"time", "-q", "-f", "%M", "-o", folder / ".peak"});
    testing::ProcessResult result = runChecked(command, folder.path(), mayFail);
    result.peakMebibytes = parseNumber<double>(trim(folder.read(".peak"))).value_or(0) / 1024;
    return result;
}

struct Side {
    const Commands& commands;
    bool mayFail;
    std::vector<double> seconds;

    void run(const Race& race, const testing::TempFolder& folder) {
        for (const std::string& output : race.outputs) std::filesystem::remove_all(folder / output);
        seconds.push_back(0);
        for (const Arguments& command : commands) seconds.back() += runChecked(command, folder.path(), mayFail).seconds;
    }

    double warmUpAndWeigh(const Race& race, const testing::TempFolder& folder) const {
        for (const std::string& output : race.outputs) std::filesystem::remove_all(folder / output);
        double mebibytes = 0;
        for (const Arguments& command : commands)
            mebibytes = std::max(mebibytes, runWeighed(command, folder, mayFail).peakMebibytes);
        return mebibytes;
    }

    double median() {
        std::sort(seconds.begin(), seconds.end());
        return seconds[seconds.size() / 2];
    }
};

std::string duration(double seconds) {
    return seconds < 0.1 ? fmt::format("{:.1f} ms", seconds * 1000) : fmt::format("{:.2f} s", seconds);
}

int runSuites(Arguments selection) {
    int rounds = 3;
    if (selection.size() >= 2 && selection[0] == "--rounds") {
        rounds = std::max(1, parseNumber<int>(selection[1]).value_or(rounds));
        selection.erase(selection.begin(), selection.begin() + 2);
    }
    if (selection.empty()) {
        for (const auto& [name, run] : registeredSuites()) selection.push_back(name);
    }
    fmt::print("| Job | ogrecook | Peer | Peer's time | Times faster | Target | Peak MiB, ours / peer's |\n");
    fmt::print("|---|--:|---|--:|--:|--:|--:|\n");
    int status = 0;
    for (const std::string& choice : selection) {
        const std::vector<std::string_view> parts = split(choice, '/');
        try {
            const auto suite = registeredSuites().find(std::string(parts[0]));
            if (suite == registeredSuites().end()) failUsage(fmt::format("there is no suite '{}'", parts[0]));
            Track track(parts.size() > 1 ? std::string(parts[1]) : "", rounds);
            suite->second(track);
        } catch (const Error& error) {
            fmt::print(stderr, "{}\n", error.what());
            status = 1;
        }
    }
    return status;
}

}  // namespace

Arguments ours(Arguments arguments) {
    arguments.insert(arguments.begin(), testing::programPath());
    return arguments;
}

std::string builtProgram(std::string_view name) { return joinPath(OGRECOOK_BINARY_DIR, name); }

bool Track::wants(std::string_view name) const { return name.find(filter_) != std::string_view::npos; }

void Track::race(const Race& race) {
    if (!wants(race.name)) return;
    Side us{race.ours, race.mayFail};
    Side peer{race.peer, race.mayFail};
    const double ourMemory = us.warmUpAndWeigh(race, folder_);
    const double peerMemory = peer.warmUpAndWeigh(race, folder_);
    // Quick jobs are noisy, and get more rounds.
    constexpr int kMostRounds = 31;
    double spent = 0;
    for (int round = 0; round < rounds_ || (spent < 1 && round < kMostRounds); ++round) {
        us.run(race, folder_);
        peer.run(race, folder_);
        spent += us.seconds.back() + peer.seconds.back();
    }
    const double ratio = peer.median() / us.median();
    fmt::print("| {} | {} | {} | {} | {:.2f}{} | {} | {:.0f} / {:.0f} |\n", race.name, duration(us.median()),
               race.peerName, duration(peer.median()), ratio, ratio < race.target ? " (short)" : "",
               race.target > 0 ? fmt::format("{}", race.target) : "none", ourMemory, peerMemory);
    std::fflush(stdout);
}

testing::ProcessResult Track::prepare(const Arguments& command) const { return runWeighed(command, folder_, false); }

void Track::remark(std::string_view name, std::string_view text) const {
    if (wants(name)) fmt::print("| {} | {} | | | | | |\n", name, text);
}

Suite::Suite(std::string_view name, std::function<void(Track&)> run) {
    registeredSuites().emplace(name, std::move(run));
}

}  // namespace ogrecook::bench

int main(int argc, char** argv) try {
    return ogrecook::bench::runSuites({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
