#include "converters/cook/cook_context.h"

#include "formats/script/library.h"

namespace ogrecook {

CookContext::CookContext(const Resources& searchedResources, Diagnostics& sink, const CookOptions& chosenOptions)
    : resources(searchedResources), diagnostics(sink), options(chosenOptions) {}

CookContext::~CookContext() = default;

script::Library& CookContext::scripts() {
    if (scripts_) return *scripts_;
    script::ScriptFiles files;
    const auto list = [&](const Resource& resource) {
        if (scriptFiles_.emplace(resource.file, resource).second) files.names.push_back(resource.file);
    };
    if (preferredScript_) list(*preferredScript_);
    for (const std::string_view suffix : {".material", ".program", ".particle", ".fontdef", ".overlay", ".os"}) {
        for (const Resource& resource : resources.list(suffix)) list(resource);
    }
    files.locate = [this](std::string_view import) {
        const std::optional<Resource> found = resources.find(import);
        return found ? scriptFiles_.emplace(found->file, *found).first->first : std::string();
    };
    files.read = [this](const std::string& name) { return resources.read(scriptFiles_.at(name)); };
    scripts_ = std::make_unique<script::Library>(std::move(files));
    return *scripts_;
}

void CookContext::reportMissing(std::string_view kind, std::string_view name, const Referrer& referrer,
                                std::string hint) {
    std::string message = fmt::format("{} asks for the {} '{}', which was not found", referrer.who, kind, name);
    if (!reported_.insert(message).second) return;
    const std::string code = fmt::format("ref/missing-{}", kind);
    if (options.allowMissing) return diagnostics.warning(code, referrer.place, std::move(message), std::move(hint));
    if (hint.empty()) hint = "add its folder or archive with -I, or cook with --allow-missing";
    diagnostics.error(code, referrer.place, std::move(message), std::move(hint));
}

}  // namespace ogrecook
