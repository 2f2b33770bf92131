#include "converters/cook/cook_context.h"

#include "formats/base/text.h"
#include "formats/script/resource_files.h"

namespace ogrecook {

CookContext::CookContext(const Resources& searchedResources, Diagnostics& sink, const PackOptions& chosenOptions)
    : resources(searchedResources), diagnostics(sink), options(chosenOptions) {}

CookContext::~CookContext() = default;

script::Library& CookContext::scripts() {
    if (scripts_) return *scripts_;
    script::ScriptFiles files = script::scriptFilesOf(resources);
    files.candidates = [this, search = std::move(files.candidates)](std::string_view extension, std::string_view name) {
        std::vector<std::string> found = search(extension, name);
        std::stable_partition(found.begin(), found.end(),
                              [&](const std::string& file) { return file == preferredScript_; });
        return found;
    };
    scripts_ = std::make_unique<script::Library>(std::move(files));
    return *scripts_;
}

void CookContext::reportMissing(std::string_view kind, std::string_view name, const Referrer& referrer,
                                std::string hint) {
    constexpr size_t kMostReferrers = 5;
    const std::string subject = fmt::format("{} '{}'", kind, name);
    std::set<std::string>& referrers = referrersOfMissing_[subject];
    if (referrers.size() == kMostReferrers || !referrers.insert(referrer.who).second) return;
    std::string message = fmt::format("{} asks for the {}, which was not found", referrer.who, subject);
    const std::string code = fmt::format("ref/missing-{}", kind);
    if (options.allowMissing) return diagnostics.warning(code, referrer.place, std::move(message), std::move(hint));
    if (hint.empty()) hint = "add its folder or archive with -I, or cook with --allow-missing";
    diagnostics.error(code, referrer.place, std::move(message), std::move(hint));
}

void CookContext::reportMissingObject(std::string_view kind, std::string_view name, const Referrer& referrer) {
    reportMissing(kind, name, referrer, suggestsNames() ? didYouMean(name, scripts().namesOf(kind)) : "");
}

bool CookContext::suggestsNames() const {
    constexpr size_t kMostSuggestions = 20;
    return diagnostics.items().size() < kMostSuggestions;
}

}  // namespace ogrecook
