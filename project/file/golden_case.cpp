#include "project/file/golden_case.h"

#include <algorithm>

#include "converters/jobs/shot_options.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::project {

std::string GoldenCase::imagePath(runtime::Backend backend) const {
    return joinPath(folder,
                    perBackend ? fmt::format("{}.{}.golden.png", name, toString(backend)) : name + ".golden.png");
}

std::string_view toString(runtime::Backend backend) { return runtime::kBackendNames[static_cast<size_t>(backend)]; }

void addBackendList(OptionList& list, std::string_view name, std::vector<runtime::Backend>& target,
                    std::string_view help) {
    static constexpr const auto& kNames = runtime::kBackendNames;
    const auto add = [&target](std::string_view text) {
        const auto* const found = std::find(kNames.begin(), kNames.end(), toLower(text));
        if (found == kNames.end()) failUsage(fmt::format("'{}' is not one of {}", text, join(kNames, ", ")));
        target.push_back(static_cast<runtime::Backend>(found - kNames.begin()));
    };
    list.custom(name, join(kNames, "|"), add, help).repeated().choices.assign(kNames.begin(), kNames.end());
}

void addGoldenDefaultKeys(OptionList& list, GoldenCase& golden) {
    list.value("--folder", "DIR", golden.folder, "Where the golden images are kept (default: golden)").path();
    addBackendList(list, "--backends", golden.backends, "The backends to draw with (default: all)");
    addBackendList(list, "--optional-backends", golden.optionalBackends, "Backends to skip where they cannot start");
    list.flag("--per-backend", golden.perBackend, "Keep a golden image for each backend, not one for all");
    list.value("--skip", "REASON", golden.skip, "Do not run the case, for this reason");
    addShotOptions(list, golden.shot);
    addCompareOptions(list, golden.comparing);
}

void addGoldenKeys(OptionList& list, GoldenCase& golden) {
    const auto setName = [&golden](std::string_view text) {
        golden.name = tidyPath(text);
        if (golden.name == "." || golden.name.starts_with('/') || golden.name.starts_with("..")) {
            failUsage(fmt::format("'{}' cannot name a file in the folder of golden images", text));
        }
    };
    list.custom("--name", "NAME", setName, "What the case and its image are called (default: after the pack)");
    list.value("--pack", "FILE", golden.pack, "The pack, in the output folder or else in the project's").path();
    addGoldenDefaultKeys(list, golden);
}

void checkGoldenDefaults(const Settings& defaults) {
    GoldenCase unused;
    OptionList keys;
    addGoldenDefaultKeys(keys, unused);
    applySettings(defaults, keys, "the verify table");
}

GoldenCase readGoldenCase(const Settings& own, const Settings& defaults, const Place& place) {
    // A case's own list replaces the default one, rather than adding to it.
    Settings settings = defaults;
    std::erase_if(settings, [&](const Setting& inherited) {
        return std::any_of(own.begin(), own.end(), [&](const Setting& each) { return each.key == inherited.key; });
    });
    settings.insert(settings.end(), own.begin(), own.end());

    GoldenCase golden{place};
    OptionList keys;
    addGoldenKeys(keys, golden);
    applySettings(settings, keys, "a golden table");
    if (golden.pack.empty()) {
        fail("project/missing-key", place, "this golden table has no pack",
             "add a line such as: pack = \"level.pack\"");
    }
    if (golden.name.empty()) golden.name = stemOf(golden.pack);
    return golden;
}

}  // namespace ogrecook::project
