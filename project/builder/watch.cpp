#include "project/builder/watch.h"

#include <chrono>
#include <thread>

#include "formats/archive/location.h"
#include "formats/base/hash.h"
#include "formats/base/os.h"
#include "formats/base/os_project.h"
#include "formats/base/paths.h"

namespace ogrecook::project {

std::set<std::string> sourcesOf(const Project& project, const std::vector<std::string>& dependencies) {
    std::set<std::string> paths(dependencies.begin(), dependencies.end());
    paths.emplace(kProjectFileName);
    std::vector<std::string> folders = project.header.resources;
    for (const Rule& rule : project.rules) {
        for (const Glob& glob : rule.paths.inputs) {
            folders.emplace_back(glob.base());
            if (glob.isLiteral()) paths.insert(glob.pattern());
        }
    }
    for (const std::string& folder : std::set(folders.begin(), folders.end())) {
        paths.insert(folder.empty() ? "." : folder);
        if (!folder.empty() && !isFolder(folder)) continue;
        for (const auto& [path, digest] : Location::ofFolder(folder)->evidence()) paths.insert(path);
    }
    const std::string& output = project.header.output;
    std::erase_if(paths, [&](const std::string& path) { return path == output || isBelow(path, output); });
    return paths;
}

Watch::Watch() : start_(os::nowNanoseconds()), paths_{std::string(kProjectFileName)} {}

std::pair<uint64_t, int64_t> Watch::look() const {
    uint64_t digest = 0;
    int64_t latest = 0;
    for (const std::string& path : paths_) {
        const os::FileStatus status = os::fileStatus(path);
        const std::array<int64_t, 2> stamp{static_cast<int64_t>(status.size), status.changedNanoseconds};
        digest = hash64(asBytes(stamp), digest);
        latest = std::max(latest, status.changedNanoseconds);
    }
    return {digest, latest};
}

void Watch::waitForChange() const {
    constexpr std::chrono::milliseconds kShortestPause(100);
    constexpr int kPausesPerLook = 4;  // so that a large project does not keep a processor busy
    const auto before = std::chrono::steady_clock::now();
    auto [digest, latest] = look();
    const auto pause = kShortestPause + kPausesPerLook * (std::chrono::steady_clock::now() - before);
    bool hasChanged = latest >= start_ && latest <= os::nowNanoseconds();
    for (;;) {
        std::this_thread::sleep_for(pause);
        const uint64_t now = look().first;
        if (hasChanged && now == digest) return;
        hasChanged = hasChanged || now != digest;
        digest = now;
    }
}

}  // namespace ogrecook::project
