#include "testing/support.h"

#include <algorithm>

#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::testing {

void announceSkip(std::string_view reason) { fmt::print("SKIPPED: {}\n", reason); }

std::vector<std::string> corpusFiles(std::initializer_list<std::string_view> suffixes) {
    std::vector<std::string> paths;
    for (const std::string& name : listFiles(corpusPath())) {
        const auto matches = [&](std::string_view suffix) { return endsWithIgnoringCase(name, suffix); };
        if (std::any_of(suffixes.begin(), suffixes.end(), matches)) paths.push_back(corpusPath(name));
    }
    return paths;
}

Diagnostic thrownBy(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    return {};
}

}  // namespace ogrecook::testing
