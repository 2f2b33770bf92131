// libFuzzer's entry point. OGRECOOK_FUZZ_TARGET chooses the target.

#include <cstdlib>
#include <map>

#include "formats/base/parallel.h"
#include "fuzz/target.h"

namespace ogrecook::fuzz {
namespace {

using Run = std::function<void(const Blob&, Job&)>;

std::map<std::string, Run, std::less<>>& registeredTargets() {
    static std::map<std::string, Run, std::less<>> targets;
    return targets;
}

const Run& chosenTarget() {
    setThreadCount(1);
    const char* name = std::getenv("OGRECOOK_FUZZ_TARGET");
    const auto found = registeredTargets().find(name != nullptr ? name : "");
    if (found != registeredTargets().end()) return found->second;
    for (const auto& [known, run] : registeredTargets()) fmt::print("{}\n", known);
    std::fflush(stdout);
    std::_Exit(2);
}

}  // namespace

Target::Target(std::string_view name, std::function<void(const Blob&, Job&)> run) {
    registeredTargets().emplace(name, std::move(run));
}

void mustSucceed(const std::function<void()>& work) try { work(); } catch (const Error& error) {
    throw std::logic_error(error.what());
}

}  // namespace ogrecook::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace ogrecook;
    static const fuzz::Run& run = fuzz::chosenTarget();
    try {
        Job job;
        run(Blob::from(Bytes(data, data + size)), job);
    } catch (const Error& error) {
        if (error.diagnostic().message.empty()) std::abort();
    }
    return 0;
}
