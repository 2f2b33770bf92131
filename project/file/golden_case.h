#pragma once

#include "converters/jobs/compare.h"
#include "project/file/settings.h"
#include "runtime/renderer/renderer.h"

namespace ogrecook::project {

// A [[golden]] table: a picture of a pack that must stay as it was recorded.
struct GoldenCase {
    Place place;
    std::string name;
    std::string pack;
    runtime::Shot shot;
    CompareOptions comparing;

    std::string folder = "golden";
    bool perBackend = false;
    std::vector<runtime::Backend> backends;          // empty for all
    std::vector<runtime::Backend> optionalBackends;  // skipped where they cannot start
    std::string skip;                                // the reason; empty for a case that runs

    // Its suffix keeps it from being taken for a texture of the same name.
    std::string imagePath(runtime::Backend backend) const;
};

std::string_view toString(runtime::Backend backend);
void addBackendList(OptionList& list, std::string_view name, std::vector<runtime::Backend>& target,
                    std::string_view help);

// The keys of [verify], which are defaults for every case.
void addGoldenDefaultKeys(OptionList& list, GoldenCase& golden);
// Those, the name and the pack.
void addGoldenKeys(OptionList& list, GoldenCase& golden);

void checkGoldenDefaults(const Settings& defaults);
GoldenCase readGoldenCase(const Settings& own, const Settings& defaults, const Place& place);

}  // namespace ogrecook::project
