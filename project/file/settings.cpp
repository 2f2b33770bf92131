#include "project/file/settings.h"

#include <algorithm>
#include <filesystem>

#include "formats/base/text.h"

namespace ogrecook::project {
namespace {

void applySetting(const Setting& setting, const Option& option) try {
    if (option.arity != Option::Arity::Repeated) {
        const std::string value = join(setting.values, ",");  // eye = [1, 2, 3]
        if (option.isPath && setting.values.size() != 1) failUsage("it takes one path");
        return option.set(option.isPath ? tidyPath(value) : value);
    }
    for (const std::string& value : setting.values) option.set(option.isPath ? tidyPath(value) : value);
} catch (const Error& error) {
    fail("project/bad-value", setting.place, fmt::format("{}: {}", setting.key, error.diagnostic().message),
         error.diagnostic().hint);
}

}  // namespace

Settings applyKnownSettings(const Settings& settings, const OptionList& options) {
    Settings others;
    for (const Setting& setting : settings) {
        if (const Option* option = options.find(setting.key)) {
            applySetting(setting, *option);
        } else {
            others.push_back(setting);
        }
    }
    return others;
}

void applySettings(const Settings& settings, const OptionList& options, std::string_view table,
                   std::span<const std::string_view> otherKeys) {
    const Settings unknown = applyKnownSettings(settings, options);
    if (unknown.empty()) return;
    std::vector<std::string_view> keys = keysOf(options);
    keys.insert(keys.end(), otherKeys.begin(), otherKeys.end());
    const std::string hint = didYouMean(unknown.front().key, keys);
    fail("project/unknown-key", unknown.front().place, fmt::format("{} has no key '{}'", table, unknown.front().key),
         hint.empty() ? "its keys are " + join(keys, ", ") : hint);
}

std::vector<std::string_view> keysOf(const OptionList& options) {
    std::vector<std::string_view> keys;
    for (const Option& option : options.all()) keys.emplace_back(option.name);
    return keys;
}

std::string tidyPath(std::string_view path) {
    std::string slashed(path);
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    std::string tidy = std::filesystem::path(slashed).lexically_normal().generic_string();
    if (tidy.size() > 1 && tidy.ends_with('/')) tidy.pop_back();
    return tidy.empty() ? "." : tidy;
}

}  // namespace ogrecook::project
